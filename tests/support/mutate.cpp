#include "support/mutate.h"

#include <limits>

namespace copse::test {

Json mutated(const Json& json, Random& random) {
    const auto anyOf = [&random](const auto& items) { return random.below(static_cast<std::uint32_t>(items.size())); };
    if (!json.members().empty() && random.below(32) != 0) {
        Json copy = json;
        const JsonMember& member = json.members()[anyOf(json.members())];
        copy.set(member.key, mutated(member.value, random));
        return copy;
    }
    if (Json::Array items = json.items(); !items.empty()) {
        const std::uint32_t chosen = anyOf(items);
        switch (random.below(6)) {
        case 0: items.erase(items.begin() + chosen); break;
        case 1: std::swap(items[chosen], items[anyOf(items)]); break;
        case 2: items.push_back(json.items()[chosen]); break;
        default: items[chosen] = mutated(items[chosen], random);
        }
        return items;
    }
    if (json.isInteger() && random.below(4) != 0) {
        return random.below(8);
    }
    using Int = std::numeric_limits<std::int32_t>;
    static const Json::Array others{Json(),
                                    true,
                                    -1,
                                    Int::min(),
                                    Int::max(),
                                    1e300,
                                    "",
                                    "running",
                                    "success",
                                    "failure",
                                    "start",
                                    "halt",
                                    "18446744073709551615",
                                    Json::array()};
    return others[anyOf(others)];
}

} // namespace copse::test
