#pragma once

#include <copse/program.h>

#include <map>
#include <span>

namespace copse::sim {

/// What each node of each file did, summed over runs, agents and the uses of subtrees.
class Coverage {
public:
    enum class Gap : std::uint8_t { None, NeverRan, NeverEnded, NeverSucceeded, NeverFailed };

    struct Entry {
        std::string id;
        std::string title;
        Place place;
        NodeTally tally{};
        bool canSucceed = true;
        bool canFail = true;

        /// What a node cannot do, such as a Wait failing, is no gap.
        [[nodiscard]] Gap gap() const;
    };

    /// `tallies` has one for each node of the program.
    void add(const Program& program, std::span<const NodeTally> tallies);

    /// By path. The nodes of each are in reading order.
    [[nodiscard]] const std::map<std::string, std::vector<Entry>>& files() const { return files_; }

private:
    std::map<std::string, std::vector<Entry>> files_;
};

/// "never ran" and so on.
[[nodiscard]] std::string_view describe(Coverage::Gap gap);

} // namespace copse::sim
