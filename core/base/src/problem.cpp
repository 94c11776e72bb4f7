#include <copse/problem.h>

#include <copse/base/errors.h>
#include <copse/base/limits.h>
#include <copse/base/messages.h>
#include <copse/base/text.h>

#include <algorithm>
#include <numeric>
#include <ostream>
#include <tuple>

namespace copse {
namespace {

constexpr std::size_t kLongestQuote = 80;
constexpr std::size_t kMostNamesListed = 8;
constexpr std::size_t kMostProblemsWithSuggestions = 200;

/// Edits needed to turn one name into the other, ignoring case. Swapping two neighbours counts as one.
std::size_t editDistance(const std::string& a, const std::string& b) {
    std::vector<std::size_t> beforeLast(b.size() + 1);
    std::vector<std::size_t> last(b.size() + 1);
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(last.begin(), last.end(), 0);
    for (std::size_t i = 1; i <= a.size(); ++i) {
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = std::min(row[j], beforeLast[j - 2] + 1);
            }
        }
        std::swap(beforeLast, last);
        std::swap(last, row);
    }
    return last[b.size()];
}

bool isReportedBefore(const Problem& a, const Problem& b) {
    const auto key = [](const Problem& problem) {
        return std::tie(problem.file, problem.place.line, problem.place.column, problem.node, problem.message,
                        problem.severity, problem.code);
    };
    return key(a) < key(b);
}

} // namespace

std::string detail::fillGaps(const char* pattern, std::initializer_list<std::string_view> parts) {
    std::string text;
    std::string_view rest = pattern;
    for (const std::string_view part : parts) {
        const std::size_t plain = rest.find("{}");
        const std::size_t gap = std::min(plain, rest.find("{q}"));
        text += rest.substr(0, gap);
        if (gap == plain) {
            text += part;
        } else {
            text += quote(part);
        }
        rest.remove_prefix(rest.find('}', gap) + 1);
    }
    text += rest;
    return text;
}

std::optional<std::string_view> nearestName(std::string_view name, const std::vector<std::string_view>& known) {
    const std::string wanted = detail::lowercase(name.substr(0, kLongestQuote));
    std::optional<std::string_view> nearest;
    std::size_t tooFar = std::max<std::size_t>(2, (wanted.size() / 2) + 1);
    for (const std::string_view candidate : known) {
        const std::size_t edits = editDistance(wanted, detail::lowercase(candidate.substr(0, kLongestQuote)));
        if (edits < tooFar) {
            tooFar = edits;
            nearest = candidate;
        }
    }
    return nearest;
}

std::string Problem::text() const {
    return formatted("{}: {}: {}{}", locationText(file, place), severity == Severity::Error ? "error" : "warning",
                     message, code.empty() ? "" : formatted(" [{}]", code));
}

bool hasErrors(const Problems& problems) {
    return firstError(problems) != nullptr;
}

const Problem* firstError(const Problems& problems) {
    const auto error = std::ranges::find(problems, Severity::Error, &Problem::severity);
    return error != problems.end() ? &*error : nullptr;
}

void detail::misuseEmptyResult(const Problems& problems) {
    const Problem* error = firstError(problems);
    misuse(Misuse::EmptyResult, formatted("a Result that has no value was used{}",
                                          error != nullptr ? formatted(": {}", error->text()) : ""));
}

std::string firstErrorMessage(const Problems& problems) {
    const Problem* error = firstError(problems);
    return error != nullptr ? error->message : std::string();
}

std::string summaryOf(const Problems& problems) {
    const std::string& first = problems.front().message;
    return problems.size() > 1 ? formatted("{} (and {} more like it)", first, std::to_string(problems.size() - 1))
                               : first;
}

std::string locationText(std::string_view file, Place place) {
    return formatted("{}:{}:{}", file, std::to_string(std::max(place.line, 1U)),
                     std::to_string(std::max(place.column, 1U)));
}

void sortProblems(Problems& problems) {
    // A heap sort is a third of the code of std::sort.
    std::ranges::make_heap(problems, isReportedBefore);
    std::ranges::sort_heap(problems, isReportedBefore);
    problems.erase(std::ranges::unique(problems).begin(), problems.end());
}

std::ostream& operator<<(std::ostream& out, const Problems& problems) {
    for (const Problem& problem : problems) {
        out << problem.text() << '\n';
    }
    return out;
}

void ProblemSink::add(Severity severity, Place place, std::string message) {
    errorCount_ += severity == Severity::Error ? 1 : 0;
    problems_->push_back({severity, file_, place, node_, std::move(message)});
}

void ProblemSink::error(Place place, std::string message) {
    add(Severity::Error, place, std::move(message));
}

void ProblemSink::warning(Place place, std::string message) {
    add(Severity::Warning, place, std::move(message));
}

void ProblemSink::error(Place place, const char* message) {
    add(Severity::Error, place, message);
}

void ProblemSink::warning(Place place, const char* message) {
    add(Severity::Warning, place, message);
}

void ProblemSink::add(Severity severity, Place place, const char* pattern,
                      std::initializer_list<std::string_view> parts) {
    add(severity, place, detail::fillGaps(pattern, parts));
}

bool ProblemSink::wantsSuggestions() const {
    return problems_->size() < kMostProblemsWithSuggestions;
}

std::string ProblemSink::suggest(std::string_view name, const std::vector<std::string_view>& known) const {
    return wantsSuggestions() ? suggestion(name, known) : std::string();
}

std::string suggestion(std::string_view name, const std::vector<std::string_view>& known) {
    if (const auto nearest = nearestName(name, known)) {
        return formatted("; did you mean {q}?", *nearest);
    }
    if (known.empty() || known.size() > kMostNamesListed) {
        return {};
    }
    std::string list = "; expected ";
    for (std::size_t i = 0; i < known.size(); ++i) {
        if (i > 0) {
            list += i + 1 == known.size() ? " or " : ", ";
        }
        list += quote(known[i]);
    }
    return list;
}

std::string quote(std::string_view text) {
    std::string quoted;
    if (text.size() <= kLongestQuote) { // Loading quotes a name for each value, in case it is wrong.
        detail::appendJsonString(quoted, text);
    } else {
        detail::appendJsonString(quoted, detail::shortened(text, kLongestQuote));
    }
    return quoted;
}

std::string overLimit(std::string_view subject, std::string_view limit) {
    return formatted("{} over the limit of {}", subject, limit);
}

std::string counted(std::size_t count, std::string_view noun) {
    return formatted("{} {}{}", std::to_string(count), noun, count == 1 ? "" : "s");
}

} // namespace copse
