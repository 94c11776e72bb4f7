#include "report.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <iomanip>
#include <iostream>
#include <sstream>

namespace copse::bench {
namespace {

/// Parsing sorts the members of what a helper printed.
Json::Object inWrittenOrder(const Json& object) {
    Json::Object members = object.members();
    if (members.front().place.line != 0) {
        std::ranges::sort(members, {}, [](const JsonMember& member) { return member.place.column; });
    }
    return members;
}

int decimalsOf(const Json& value) {
    const std::string text = value.is(Json::Kind::Number) ? value.dump() : "";
    return text.find('.') == std::string::npos ? 0 : static_cast<int>(text.size() - text.find('.') - 1);
}

} // namespace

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

void printTable(const std::string& title, const std::string& caption, const Json& rows) {
    if (rows.members().empty()) {
        return;
    }
    std::vector<std::vector<std::string>> lines{{""}};
    for (const JsonMember& row : rows.members()) {
        lines.push_back({row.key});
    }
    for (const JsonMember& column : inWrittenOrder(rows.members().front().value)) {
        std::ranges::replace_copy(column.key, std::back_inserter(lines[0].emplace_back()), '_', ' ');
        int decimals = 0;
        for (const JsonMember& row : rows.members()) {
            decimals = std::max(decimals, decimalsOf(row.value[column.key]));
        }
        for (std::size_t line = 1; const JsonMember& row : rows.members()) {
            const Json& value = row.value[column.key];
            std::ostringstream number;
            number << std::fixed << std::setprecision(decimals) << value.number();
            lines[line++].push_back(value.is(Json::Kind::Number) ? number.str() : value.text());
        }
    }
    std::cout << title << ": " << caption << '\n';
    for (const std::vector<std::string>& line : lines) {
        for (std::size_t column = 0; column < line.size(); ++column) {
            const auto widthOf = [column](const std::vector<std::string>& each) { return each[column].size(); };
            const auto width = static_cast<int>(widthOf(std::ranges::max(lines, {}, widthOf)));
            std::cout << "  " << (column == 0 ? std::left : std::right) << std::setw(width) << line[column];
        }
        std::cout << '\n';
    }
    std::cout << '\n' << std::flush;
}

} // namespace copse::bench
