#pragma once

#include <array>
#include <cstddef>
#include <memory_resource>
#include <string>

namespace copse::detail {

/// Text that allocates nothing while it has at most `Room` bytes.
template <std::size_t Room>
class StackText {
public:
    StackText() { text_.reserve(Room); } // NOLINT(cppcoreguidelines-pro-type-member-init): raw storage

    [[nodiscard]] std::pmr::string& text() { return text_; }

private:
    static constexpr std::size_t kSlack = 32; ///< A string rounds its capacity up.

    std::array<std::byte, Room + kSlack> bytes_;
    std::pmr::monotonic_buffer_resource memory_{bytes_.data(), bytes_.size(), std::pmr::new_delete_resource()};
    std::pmr::string text_{&memory_};
};

} // namespace copse::detail
