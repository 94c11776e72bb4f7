// For builds that RapidCheck cannot be part of: it needs exceptions, and the standard library that it was built with.

#include "support/property.h"

#include <copse/random.h>

namespace copse::test {
namespace {

Random& generator() {
    static Random random;
    return random;
}

} // namespace

std::string findCounterexample(int runs, const std::function<std::string()>& property) {
    generator() = Random(testSeed());
    for (int run = 0; run < runs; ++run) {
        if (const std::string complaint = property(); !complaint.empty()) {
            return "with COPSE_TEST_SEED=" + std::to_string(testSeed()) + ": " + complaint;
        }
    }
    return {};
}

int pick(int count) {
    return static_cast<int>(generator().below(static_cast<std::uint32_t>(count)));
}

} // namespace copse::test
