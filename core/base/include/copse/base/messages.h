#pragma once

// Collecting problems, and wording them.

#include <copse/problem.h>

#include <string>
#include <string_view>
#include <vector>

namespace copse {

/// Orders problems by file and place, and drops repeats.
void sortProblems(Problems& problems);

/// Null if there is none.
[[nodiscard]] const Problem* firstError(const Problems& problems);
/// Empty if there is none.
[[nodiscard]] std::string firstErrorMessage(const Problems& problems);

/// `file:line:column`. Tools that parse this form need both numbers, so an unknown place is the file's start.
[[nodiscard]] std::string locationText(std::string_view file, Place place);

/// The known name that this one is likely a slip for.
[[nodiscard]] std::optional<std::string_view> nearestName(std::string_view name,
                                                          const std::vector<std::string_view>& known);

/// The end of a message about an unknown name: the nearest known name, or else the few that there are.
[[nodiscard]] std::string suggestion(std::string_view name, const std::vector<std::string_view>& known);

/// Adds problems to a list on behalf of one file, and of one node in it.
class ProblemSink {
public:
    ProblemSink(Problems& problems, std::string file) : problems_(&problems), file_(std::move(file)) {}

    void add(Severity severity, Place place, std::string message);
    void error(Place place, std::string message);
    void warning(Place place, std::string message);

    /// Later problems belong to this node; an empty id means the file itself.
    void setNode(std::string_view id) { node_ = id; }

    [[nodiscard]] const std::string& file() const { return file_; }
    [[nodiscard]] std::size_t errorCount() const { return errorCount_; }

    /// A `suggestion`, while they are wanted.
    [[nodiscard]] std::string suggest(std::string_view name, const std::vector<std::string_view>& known) const;

    /// False once there are so many problems that collecting names to suggest would only cost time.
    [[nodiscard]] bool wantsSuggestions() const;

private:
    Problems* problems_;
    std::string file_;
    std::string node_;
    std::size_t errorCount_ = 0;
};

/// A user's text as it appears in a message: in quotes, on one line, and cut short if it is very long.
[[nodiscard]] std::string quote(std::string_view text);

/// "1 tree", "2 trees".
[[nodiscard]] std::string counted(std::size_t count, std::string_view noun);

} // namespace copse
