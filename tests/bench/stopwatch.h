#pragma once

#include <functional>
#include <map>
#include <string>

namespace copse::bench {

using Jobs = std::map<std::string, std::function<void()>>;

/// How long each job takes, in nanoseconds by the wall clock: the median of many short runs. They are shuffled
/// together, so that a noisy neighbour slows all alike.
std::map<std::string, double> timeTogether(const Jobs& jobs, int runs = 21);

} // namespace copse::bench
