#pragma once

#include <copse/json/json.h>

#include <optional>
#include <string>
#include <vector>

namespace copse::bench {

double rounded(double value, int decimals = 2);
/// The median, the 95th percentile and the worst of some times in milliseconds.
Json spreadOf(std::vector<double> times);

/// What a shell command printed, unless it failed.
std::optional<std::string> outputOf(const std::string& command);

/// Prints an object of rows, each an object of figures.
void printTable(const std::string& title, const std::string& caption, const Json& rows);

} // namespace copse::bench
