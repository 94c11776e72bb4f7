// The only file that includes RapidCheck, which is slow to compile.

#include "support/property.h"

#include <rapidcheck.h>
#include <rapidcheck/detail/TestListenerAdapter.h>

#include <sstream>

namespace copse::test {

std::string findCounterexample(int runs, const std::function<std::string()>& property) {
    rc::detail::TestParams params;
    params.seed = testSeed();
    params.maxSuccess = runs;
    rc::detail::TestListenerAdapter quiet;
    const rc::detail::TestResult result = rc::detail::checkTestable(
        [&property] {
            if (const std::string complaint = property(); !complaint.empty()) {
                RC_FAIL(complaint);
            }
        },
        rc::detail::TestMetadata(), params, quiet, std::unordered_map<std::string, rc::detail::Reproduce>());
    if (result.is<rc::detail::SuccessResult>()) {
        return {};
    }
    if (result.is<rc::detail::FailureResult>()) {
        return "with COPSE_TEST_SEED=" + std::to_string(testSeed()) + ": " +
               result.get<rc::detail::FailureResult>().description;
    }
    std::ostringstream message;
    rc::detail::printResultMessage(result, message);
    return message.str();
}

int pick(int count) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, count));
}

} // namespace copse::test
