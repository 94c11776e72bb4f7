#pragma once

#include <copse/json.h>

// Each gives a table for printTable, or throws std::runtime_error if what it timed did not do its work.

namespace copse::bench {

Json timeWorkloads();
Json timeGrowth();
Json timeLoading();
Json timeThreads();

Json timeShippedTrees();
Json timeWorlds();
Json timeSeeking();
Json timeAnHour();

} // namespace copse::bench
