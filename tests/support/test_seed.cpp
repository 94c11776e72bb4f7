#include "support/property.h"

#include <QString>

namespace copse::test {

std::uint64_t testSeed() {
    bool isNumber = false;
    const std::uint64_t seed = qEnvironmentVariable("COPSE_TEST_SEED", "20240229").toULongLong(&isNumber);
    if (!isNumber) {
        qFatal("COPSE_TEST_SEED must be a whole number");
    }
    return seed;
}

} // namespace copse::test
