#include <copse/debug/target.h>

namespace copse::debug {

std::optional<Tick> findTick(Target& target, bool forwards, const History::Test& test) {
    const Tick to = forwards ? target.lastTick() : target.firstTick() + 1;
    Tick from = target.tick() + (forwards ? 1 : -1);
    while (forwards ? from <= to : from >= to) {
        const History::Search search = target.history().search(from, to, test);
        if (!search.gap || !target.fillHistory(*search.gap)) {
            return search.found;
        }
        from = *search.gap;
    }
    return std::nullopt;
}

} // namespace copse::debug
