#pragma once

#include <cstdint>
#include <memory_resource>
#include <vector>

namespace copse::detail {

/// The order in which a pool's agents tick. Each has a place in it, and a new one takes the first that is free. So the
/// places of the living say all about the order, which lets a save bring it back one agent at a time.
class TurnOrder {
public:
    static constexpr std::uint32_t kFree = 0xffff'ffff;

    explicit TurnOrder(std::pmr::memory_resource* memory) : slots_(memory), freePlaces_(memory) {}

    [[nodiscard]] std::size_t size() const { return slots_.size(); }
    /// kFree if nobody is there.
    [[nodiscard]] std::uint32_t slotAt(std::size_t place) const { return slots_[place]; }

    /// After this, up to `count` agents can come and go without allocating.
    void reserve(std::size_t count);
    /// Gives its place.
    std::uint32_t add(std::uint32_t slot);
    void remove(std::uint32_t place);
    /// Exchanges an agent's place with any other, which may be free or past the end.
    void exchange(std::uint32_t first, std::uint32_t second);

private:
    std::pmr::vector<std::uint32_t> slots_;
    /// A heap, with the first on top. After an exchange it may list places that are taken.
    std::pmr::vector<std::uint32_t> freePlaces_;
};

} // namespace copse::detail
