// What every reader of a file is built from.
#pragma once

#include <copse/tools/json.h>
#include <copse/value.h>

#include <charconv>
#include <limits>

namespace copse {

/// Orders problems by file and place, and drops repeats.
void sortProblems(Problems& problems);

/// Null if there is none.
[[nodiscard]] const Problem* firstError(const Problems& problems);
/// Empty if there is none.
[[nodiscard]] std::string firstErrorMessage(const Problems& problems);

/// `file:line:column`. Tools that parse this form need both numbers, so an unknown place is the file's start.
[[nodiscard]] std::string locationText(std::string_view file, Place place);

/// The end of a message about an unknown name: the nearest known name, or else the few that there are.
[[nodiscard]] std::string suggestion(std::string_view name, const std::vector<std::string_view>& known);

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

struct JsonFile {
    Json value;
    std::optional<Place> firstComment;
};

/// Parses UTF-8, or UTF-16 with a byte order mark. Members come out sorted by key. A duplicate key is an error that
/// still gives a value, so that callers can go on to find the file's other problems.
[[nodiscard]] std::optional<JsonFile> parseJson(std::string_view bytes, ProblemSink& sink);

/// The same, for a caller that has no use for the reason.
[[nodiscard]] std::optional<Json> parseQuietly(std::string_view bytes);

/// Nothing unless all of the text is such a number.
template <class Number>
[[nodiscard]] std::optional<Number> parseNumber(std::string_view text) {
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

/// "a number", "a list" and so on, for messages.
[[nodiscard]] std::string_view describe(Json::Kind kind);

/// Takes typed fields from an object, and reports those that are missing, of the wrong type or unknown.
/// Keys must outlive the reader, as literals do.
class ObjectReader {
public:
    struct Range {
        double min = std::numeric_limits<double>::lowest();
        double max = std::numeric_limits<double>::max();
    };

    /// `what` names the object in messages, such as "a node".
    ObjectReader(const Json& object, std::string_view what, ProblemSink& sink);

    const Json* find(std::string_view key);
    const Json* find(std::string_view key, Json::Kind kind);
    const Json* require(std::string_view key, Json::Kind kind);

    std::string text(std::string_view key, std::string_view fallback = {});
    bool flag(std::string_view key, bool fallback);
    double number(std::string_view key, double fallback, Range range);
    std::int64_t integer(std::string_view key, std::int64_t fallback, Range range);
    /// The position in `names` of the field's text.
    std::optional<std::size_t> choice(std::string_view key, const std::vector<std::string_view>& names);

    /// Warns of each member that nothing asked for, and returns them so that a save can keep them.
    Json finish();

    [[nodiscard]] ProblemSink& sink() const { return *sink_; }
    /// Where a field's value stands, or else the object.
    [[nodiscard]] Place placeOf(std::string_view key) const;

private:
    bool checkRange(std::string_view key, const Json& value, Range range);

    const Json* object_;
    std::string_view what_;
    ProblemSink* sink_;
    std::vector<std::string_view> known_;
};

[[nodiscard]] Value zeroValue(const Type& type);

/// The value as `type` holds it (an int widens to a float), or nothing if it does not fit.
[[nodiscard]] std::optional<Value> convertValue(const Value& value, const Type& type);

/// Reads a literal as files write it. `subject` names what it is for in the error.
[[nodiscard]] std::optional<Value> readLiteral(const Json& literal, const Type& type, std::string_view subject,
                                               ProblemSink& sink);
[[nodiscard]] std::optional<Value> readQuietly(const Json& literal, const Type& type);
[[nodiscard]] Json writeLiteral(const Value& value, const Type& type);

} // namespace copse
