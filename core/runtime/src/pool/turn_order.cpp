#include <copse/runtime/turn_order.h>

#include <algorithm>
#include <functional>

namespace copse::detail {

void TurnOrder::reserve(std::size_t count) {
    slots_.reserve(count);
    freePlaces_.reserve(count);
}

std::uint32_t TurnOrder::add(std::uint32_t slot) {
    while (!freePlaces_.empty()) {
        std::ranges::pop_heap(freePlaces_, std::greater());
        const std::uint32_t place = freePlaces_.back();
        freePlaces_.pop_back();
        if (slots_[place] == kFree) {
            slots_[place] = slot;
            return place;
        }
    }
    slots_.push_back(slot);
    return static_cast<std::uint32_t>(slots_.size() - 1);
}

void TurnOrder::remove(std::uint32_t place) {
    freePlaces_.push_back(place);
    std::ranges::push_heap(freePlaces_, std::greater());
    slots_[place] = kFree;
}

void TurnOrder::exchange(std::uint32_t first, std::uint32_t second) {
    // Room for every place to be freed, so that a lack of memory changes nothing and a removal allocates nothing.
    const std::size_t count = std::max<std::size_t>(slots_.size(), second + std::size_t{1});
    if (freePlaces_.capacity() <= freePlaces_.size() + count) {
        reserve(2 * (freePlaces_.size() + count));
    }
    while (slots_.size() < count) {
        slots_.push_back(kFree);
        remove(static_cast<std::uint32_t>(slots_.size() - 1));
    }
    std::swap(slots_[first], slots_[second]);
    if (slots_[first] == kFree) {
        remove(first);
    }
}

} // namespace copse::detail
