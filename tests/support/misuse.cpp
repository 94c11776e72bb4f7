#include "support/misuse.h"

#include "support/files.h"

#include <copse/handlers.h>

#include <csignal>
#include <exception>
#include <sys/wait.h>
#include <unistd.h>

namespace copse::test {

std::string misuseHeardBeforeAbort(const std::function<void()>& call) {
    constexpr int kAborted = 42;
    Scratch scratch;
    const std::string heard = scratch.write("heard", "");
    const pid_t child = fork();
    if (child == 0) {
        std::signal(SIGABRT, [](int /*signal*/) { std::_Exit(kAborted); });
        std::set_terminate([] { std::_Exit(1); }); // Another exception is not the abort that is wanted.
        setLogHandler([](std::string_view /*line*/) {});
        setMisuseHandler([&scratch](std::string_view message) { scratch.write("heard", message); });
        [&call]() noexcept { call(); }(); // NOLINT(bugprone-exception-escape): it must not unwind into the test
        std::_Exit(0);
    }
    int status = 0;
    waitpid(child, &status, 0);
    return WIFEXITED(status) && WEXITSTATUS(status) == kAborted ? contentsOf(heard) : std::string();
}

} // namespace copse::test
