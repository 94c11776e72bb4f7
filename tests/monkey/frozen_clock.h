#pragma once

// Stops the steady clock of the main thread, and with it every Qt timer, so that only the test says when time passes.

#include <chrono>

namespace copse::test {

void freezeClock();
void advanceClock(std::chrono::milliseconds time);

} // namespace copse::test
