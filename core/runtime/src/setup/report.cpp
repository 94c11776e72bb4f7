#include <copse/base/text.h>
#include <copse/runtime/report_line.h>

#include <algorithm>
#include <charconv>

namespace copse {
namespace {

void appendPlacePart(std::pmr::string& line, std::uint32_t number) {
    std::array<char, 16> digits{};
    line += ':';
    line.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), std::max(number, 1U)).ptr);
}

} // namespace

detail::ReportLine::ReportLine(const Report& report) {
    std::pmr::string& line = text();
    line += report.file;
    appendPlacePart(line, report.place.line);
    appendPlacePart(line, report.place.column);
    line += report.kind == Report::Kind::Error ? ": error: node " : ": log: node ";
    appendJsonString(line, report.nodeId);
    line += ": ";
    line += report.message;
}

std::string Report::text() const {
    return std::string(detail::ReportLine(*this).text());
}

} // namespace copse
