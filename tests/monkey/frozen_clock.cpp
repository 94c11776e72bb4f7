#include "monkey/frozen_clock.h"

#include <ctime>
#include <optional>
#include <sys/syscall.h>
#include <unistd.h>

namespace {
thread_local std::optional<std::chrono::nanoseconds> frozenTime;
}

void copse::test::freezeClock() {
    // On a whole second, since Qt rounds its coarse timers by the clock's milliseconds.
    frozenTime = std::chrono::ceil<std::chrono::seconds>(std::chrono::steady_clock::now().time_since_epoch());
}

void copse::test::advanceClock(std::chrono::milliseconds time) {
    frozenTime = frozenTime.value() + time;
}

/// Takes the place of the C library's, for Qt too.
// NOLINTNEXTLINE(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
extern "C" int clock_gettime(clockid_t clock, timespec* time) noexcept {
    if (clock != CLOCK_MONOTONIC || !frozenTime) {
        return static_cast<int>(syscall(SYS_clock_gettime, clock, time));
    }
    const auto seconds = std::chrono::floor<std::chrono::seconds>(*frozenTime);
    *time = {seconds.count(), (*frozenTime - seconds).count()};
    return 0;
}
