#pragma once

// The only places that know whether exceptions are on.

#include <cstdint>
#include <string>

namespace copse::detail {

/// Which exception a misuse throws.
enum class Misuse : std::uint8_t { InvalidArgument, OutOfRange, Logic, EmptyResult, OutOfMemory };

/// See `setMisuseHandler`.
[[noreturn]] void misuse(Misuse kind, const std::string& message);

/// Gives `index`. One that is not below `count` is a misuse of a tree, which has no such `what`.
std::uint32_t checkIndex(std::uint32_t index, std::size_t count, const char* what);

/// See `setLogHandler`.
void logLine(std::string_view line) noexcept;

/// Calls `run`, and then `onException` if it threw.
template <class Run, class OnException>
[[gnu::always_inline]] inline void tryTo(const Run& run, [[maybe_unused]] const OnException& onException) {
#ifdef __cpp_exceptions
    try {
        run();
    } catch (...) {
        onException();
    }
#else
    run();
#endif
}

/// Call inside `onException`. The text is good until that returns.
const char* exceptionText() noexcept;

} // namespace copse::detail
