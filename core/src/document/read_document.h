#pragma once

#include <copse/tools/document.h>
#include <copse/tools/reading.h>

#include <type_traits>

namespace copse::detail {

/// Reads as much of a tree file as makes sense, so that one pass can report all of its problems.
std::optional<Document> salvageDocument(std::string_view bytes, ProblemSink& sink);

/// The two halves of that.
std::optional<JsonFile> parseTreeFile(std::string_view bytes, ProblemSink& sink);
std::optional<Document> salvageParsed(const JsonFile& file, ProblemSink& sink);
/// All but the version.
std::optional<Document> salvageFields(ObjectReader& fields);

/// The same for a node and all below it.
std::optional<Node> salvageBranch(const Json& json, ProblemSink& sink);

/// Runs one of those, and keeps its value only if it met no error.
template <class T, class Input>
Result<T> readStrictly(std::optional<T> (*salvage)(Input, ProblemSink&), std::type_identity_t<Input> input,
                       const std::string& file) {
    Result<T> result;
    ProblemSink sink(result.problems, file);
    result.value = salvage(input, sink);
    if (sink.errorCount() > 0) {
        result.value.reset();
    }
    sortProblems(result.problems);
    return result;
}

} // namespace copse::detail
