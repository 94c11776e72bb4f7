#pragma once

#include <copse/json/json.h>

#include <string>
#include <vector>

namespace copse::test {

struct Finished {
    int exitCode = -1; ///< -1 if it crashed or did not start.
    std::string out;
    std::string err;

    /// Each line of stdout, parsed. A line that is not JSON gives null.
    [[nodiscard]] Json::Array jsonLines() const;
};

/// Runs a program to its end, in `folder` if one is given.
Finished runProgram(const std::string& program, const std::vector<std::string>& arguments,
                    const std::string& folder = {});

/// The path of one of the project's own programs.
std::string builtProgram(const std::string& name);

Finished runCopse(const std::vector<std::string>& arguments, const std::string& folder = {});

} // namespace copse::test
