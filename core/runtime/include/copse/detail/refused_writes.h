#pragma once

#include <copse/value.h>

#include <array>
#include <atomic>

namespace copse::detail {

/// Logs a game's mistaken writes to keys: each key once, since the game will make the same mistake on every frame.
/// Safe on any thread. A copy starts afresh.
class RefusedWrites {
public:
    RefusedWrites() = default;
    RefusedWrites(const RefusedWrites& /*other*/) noexcept {}
    RefusedWrites& operator=(const RefusedWrites& /*other*/) noexcept { return *this; } // NOLINT(cert-oop54-cpp)
    ~RefusedWrites() = default;

    /// True only the first time that it is asked about a key.
    [[nodiscard]] bool isNew(std::string_view key);

    static void logUnknown(std::string_view owner, std::string_view key, const std::vector<std::string_view>& known);
    static void logUnfit(std::string_view owner, std::string_view key, const Type& type);

private:
    std::array<std::atomic<std::uint32_t>, 16> hashes_{};
};

} // namespace copse::detail
