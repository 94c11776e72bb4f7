#pragma once

#include <cstdint>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace copse {

/// A position in a text file. Both parts count from 1, columns in characters; 0 means unknown.
struct Place {
    std::uint32_t line = 0;
    std::uint32_t column = 0;

    friend bool operator==(const Place&, const Place&) = default;
};

enum class Severity : std::uint8_t { Warning, Error };

struct Problem {
    Severity severity = Severity::Error;
    std::string file;
    Place place;
    std::string node; ///< The id of the node at fault, if there is one.
    std::string message;
    std::string code{}; ///< Of a warning about a likely mistake: the name by which a node can silence it.

    /// `file:line:column: severity: message [code]`
    [[nodiscard]] std::string text() const;

    friend bool operator==(const Problem&, const Problem&) = default;
};

using Problems = std::vector<Problem>;

[[nodiscard]] bool hasErrors(const Problems& problems);

/// Orders problems by file and place, and drops repeats.
void sortProblems(Problems& problems);

/// Writes one problem a line.
std::ostream& operator<<(std::ostream& out, const Problems& problems);

/// A value, or the errors that kept it from being made. Warnings can come with either.
template <class T>
struct Result {
    std::optional<T> value;
    Problems problems;

    explicit operator bool() const { return value.has_value(); }

    // Throwing on a missing value is the contract, as it is for std::optional::value.
    // NOLINTBEGIN(bugprone-unchecked-optional-access)
    T& operator*() { return value.value(); }
    const T& operator*() const { return value.value(); }
    T* operator->() { return &value.value(); }
    const T* operator->() const { return &value.value(); }
    // NOLINTEND(bugprone-unchecked-optional-access)
};

/// Adds problems to a list on behalf of one file, and of one node in it.
class ProblemSink {
public:
    ProblemSink(Problems& problems, std::string file) : problems_(&problems), file_(std::move(file)) {}

    void error(Place place, std::string message);
    void warning(Place place, std::string message);

    /// Later problems belong to this node; an empty id means the file itself.
    void setNode(std::string_view id) { node_ = id; }

    [[nodiscard]] const std::string& file() const { return file_; }
    [[nodiscard]] std::size_t errorCount() const { return errorCount_; }

    /// The end of a message about an unknown name: the nearest known name, or else the few that there are.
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

} // namespace copse
