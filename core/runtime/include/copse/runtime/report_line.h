#pragma once

#include <copse/base/stack_text.h>
#include <copse/registry.h>

namespace copse::detail {

/// A log line or an error up to this long allocates nothing.
inline constexpr std::size_t kReportRoom = 2000;

/// What Report::text gives, for use in a tick.
class ReportLine : public StackText<kReportRoom> {
public:
    explicit ReportLine(const Report& report);
};

} // namespace copse::detail
