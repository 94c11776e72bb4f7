#pragma once

#include <copse/base/messages.h>
#include <copse/json/object_reader.h>
#include <copse/json/parse.h>
#include <copse/load/document.h>

#include <type_traits>

namespace copse::detail {

/// Reads as much of a tree file as makes sense, so that one pass can report all of its problems.
std::optional<Document> readDocumentLeniently(std::string_view bytes, ProblemSink& sink);

/// The same for one that has been parsed.
std::optional<Document> readParsedLeniently(const JsonFile& file, ProblemSink& sink);
/// All but the version.
std::optional<Document> readFieldsLeniently(ObjectReader& fields);

/// The same for a node and all below it.
std::optional<Node> readBranchLeniently(const Json& json, ProblemSink& sink);

/// Runs one of those, and keeps its value only if it met no error.
template <class T, class Input>
Result<T> readStrictly(std::optional<T> (*readLeniently)(Input, ProblemSink&), std::type_identity_t<Input> input,
                       const std::string& file) {
    Result<T> result;
    ProblemSink sink(result.problems, file);
    result.value = readLeniently(input, sink);
    if (sink.errorCount() > 0) {
        result.value.reset();
    }
    sortProblems(result.problems);
    return result;
}

} // namespace copse::detail
