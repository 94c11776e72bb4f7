#pragma once

#include <copse/base/messages.h>
#include <copse/json/json.h>
#include <copse/node_type.h>
#include <copse/program.h>

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace copse::detail {

/// Declarations by name. One that has an error is present but empty, so that its uses add no errors of their own.
template <class T>
using Table = std::map<std::string, std::optional<T>, std::less<>>;

struct Declarations {
    Table<Type> types;
    Table<NodeType> nodes;
};

struct Keys {
    std::vector<KeyInfo> declared;
    std::vector<Place> places;
    Table<std::uint32_t> indexOf;
};

/// Adds a file's `types` and `nodes`.
void readDeclarations(const Json& types, const Json& nodes, Declarations& into, ProblemSink& sink);

/// Adds the declarations of a node file that is named at `place`.
void mergeDeclarations(const Declarations& from, Place place, Declarations& into, ProblemSink& sink);

/// Reads as much of a node file as makes sense.
Declarations readNodeFileLeniently(const Json& file, ProblemSink& sink);

Keys readKeys(const Json& blackboard, const Table<Type>& types, ProblemSink& sink);

/// How a declared type fails to fit the real one, or nothing if trees written for it work with the real one.
std::optional<std::string> findMismatch(const NodeType& declared, const NodeType& real);

/// Reports a number outside the parameter's range.
bool checkRange(const ParamType& param, const Json& literal, std::string_view subject, ProblemSink& sink);

} // namespace copse::detail
