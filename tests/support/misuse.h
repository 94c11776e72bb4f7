#pragma once

#include <cstdlib>
#include <functional>
#include <string>

namespace copse::test {

/// Runs `call` in a child process, and gives what the misuse handler heard there. Empty unless the child aborted.
std::string misuseHeardBeforeAbort(const std::function<void()>& call);

/// Runs a call that should be a misuse, and gives what the handler heard. Empty unless the call then threw an
/// `Exception` or, in a build without exceptions, aborted.
template <class Exception>
std::string misuseIn(const std::function<void()>& call) {
#ifdef __cpp_exceptions
    return misuseHeardBeforeAbort([&call] {
        try {
            call();
        } catch (const Exception&) {
            std::abort();
        }
    });
#else
    return misuseHeardBeforeAbort(call);
#endif
}

} // namespace copse::test
