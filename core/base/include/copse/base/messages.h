#pragma once

// Collecting problems, and wording them.

#include <copse/problem.h>

#include <cstdlib>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace copse {

/// A literal text with `Count` gaps. `{}` takes a text as it is, and `{q}` takes it as `quote` gives it. Other braces
/// stand for themselves.
template <std::size_t Count>
struct MessagePattern {
    consteval MessagePattern(const char* literal) : text(literal) {
        std::size_t gaps = 0;
        for (std::string_view rest = literal; !rest.empty(); rest.remove_prefix(1)) {
            gaps += rest.starts_with("{}") || rest.starts_with("{q}") ? 1 : 0;
        }
        if (gaps != Count) {
            std::abort(); // Does not compile: there must be one part for each gap.
        }
    }

    const char* text;
};

namespace detail {
[[nodiscard]] std::string fillGaps(const char* pattern, std::initializer_list<std::string_view> parts);
}

/// `formatted("the key {q} is {}", name, type)`. It is far less code than a chain of `+`, where each step makes a
/// string that must be destroyed on two paths.
template <class... Parts>
[[nodiscard]] std::string formatted(MessagePattern<sizeof...(Parts)> pattern, const Parts&... parts) {
    return detail::fillGaps(pattern.text, {std::string_view(parts)...});
}

/// Orders problems by file and place, and drops repeats.
void sortProblems(Problems& problems);

/// Null if there is none.
[[nodiscard]] const Problem* firstError(const Problems& problems);
/// Empty if there is none.
[[nodiscard]] std::string firstErrorMessage(const Problems& problems);
/// The first one's message, and the count of the others. There must be one.
[[nodiscard]] std::string summaryOf(const Problems& problems);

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
    // These spare each caller the code that makes and destroys a string. See `formatted`.
    void error(Place place, const char* message);
    void warning(Place place, const char* message);
    template <class... Parts>
    void error(Place place, MessagePattern<sizeof...(Parts)> pattern, const Parts&... parts)
        requires(sizeof...(Parts) > 0)
    {
        add(Severity::Error, place, pattern.text, {std::string_view(parts)...});
    }
    template <class... Parts>
    void warning(Place place, MessagePattern<sizeof...(Parts)> pattern, const Parts&... parts)
        requires(sizeof...(Parts) > 0)
    {
        add(Severity::Warning, place, pattern.text, {std::string_view(parts)...});
    }

    /// Later problems belong to this node; an empty id means the file itself.
    void setNode(std::string_view id) { node_ = id; }

    [[nodiscard]] const std::string& file() const { return file_; }
    [[nodiscard]] std::size_t errorCount() const { return errorCount_; }

    /// A `suggestion`, while they are wanted.
    [[nodiscard]] std::string suggest(std::string_view name, const std::vector<std::string_view>& known) const;

    /// False once there are so many problems that collecting names to suggest would only cost time.
    [[nodiscard]] bool wantsSuggestions() const;

private:
    void add(Severity severity, Place place, const char* pattern, std::initializer_list<std::string_view> parts);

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
