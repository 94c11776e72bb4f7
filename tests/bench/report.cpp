#include "report.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <iomanip>
#include <iostream>

namespace copse::bench {

double rounded(double value, int decimals) {
    const double scale = std::pow(10, decimals);
    return std::round(value * scale) / scale;
}

Json spreadOf(std::vector<double> times) {
    std::ranges::sort(times);
    const auto at = [&times](double share) {
        return rounded(times[std::lround(share * static_cast<double>(times.size() - 1))]);
    };
    return Json::object({{"median_ms", at(0.5)}, {"p95_ms", at(0.95)}, {"worst_ms", at(1)}});
}

std::optional<std::string> outputOf(const std::string& command) {
    std::string printed;
    FILE* output = popen(command.c_str(), "r"); // NOLINT(bugprone-command-processor): only our own commands
    for (int letter = 0; output != nullptr && (letter = std::fgetc(output)) != EOF;) {
        printed += static_cast<char>(letter);
    }
    return output != nullptr && pclose(output) == 0 ? std::optional(printed) : std::nullopt;
}

void printTable(const std::string& title, const Json& rows) {
    constexpr int kFirstWidth = 22;
    constexpr int kWidth = 17;
    std::cout << std::left << std::setw(kFirstWidth) << title << std::right;
    for (const JsonMember& column : rows.members().front().value.members()) {
        std::cout << std::setw(kWidth) << column.key;
    }
    for (const JsonMember& row : rows.members()) {
        std::cout << '\n' << std::left << std::setw(kFirstWidth) << "  " + row.key << std::right;
        for (const JsonMember& column : row.value.members()) {
            std::cout << std::setw(kWidth) << column.value.dump();
        }
    }
    std::cout << "\n\n" << std::flush;
}

} // namespace copse::bench
