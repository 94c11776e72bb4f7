#pragma once

#include <cstdint>
#include <functional>
#include <string>

namespace copse::test {

/// What COPSE_TEST_SEED says, or else always the same number.
std::uint64_t testSeed();

/// Tries a property on `runs` random cases, the same ones for the same `testSeed`. The property draws its case with
/// `pick` and returns what is wrong, or nothing. Gives the complaint about the smallest failing case, or nothing.
std::string findCounterexample(int runs, const std::function<std::string()>& property);

/// From 0 up to, but not including, `count`. A failing case shrinks towards 0.
int pick(int count);

} // namespace copse::test
