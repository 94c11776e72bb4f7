#include "commands.h"
#include "output.h"

#include <copse/tools/dry_run.h>

#include <iostream>

namespace copse::cli {

Exit trace(const TraceOptions& options) {
    const DryRunOutput output{
        .onTick = [](const Json& line) { std::cout << line.dump() << '\n'; },
        .onReport = [](std::int64_t tick,
                       const Report& report) { std::cerr << report.text() << " (tick " << tick << ")\n"; },
        .privateKeys = options.privateKeys,
    };
    return reportFailure(dryRun(options.tree, options.script, output)) ? Exit::Invalid : Exit::Fine;
}

} // namespace copse::cli
