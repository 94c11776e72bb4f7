#pragma once

#include <copse/base/messages.h>
#include <copse/json/json.h>
#include <copse/node_type.h>
#include <copse/program.h>
#include <copse/registry.h>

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
    /// For an enum that the game has added values to: where its first declared value is now.
    Table<std::int32_t> firstValues;
};

struct Keys {
    std::vector<KeyInfo> declared;
    std::vector<Place> places;
    Table<std::uint32_t> indexOf;
};

/// Those of its parameters, by name.
Table<Type> gameEnumsOf(const RegistryBase& registry);

/// Adds a file's `types` and `nodes`. An enum is taken to be the game's, if that has all of its values.
void readDeclarations(const Json& types, const Json& nodes, Declarations& into, ProblemSink& sink,
                      const Table<Type>& gameEnums = {});

/// Adds the declarations of a node file that is named at `place`.
void mergeDeclarations(const Declarations& from, Place place, Declarations& into, ProblemSink& sink);

/// Reads as much of a node file as makes sense.
Declarations readNodeFileLeniently(const Json& file, ProblemSink& sink, const Table<Type>& gameEnums = {});

/// They come in the order of their names, so that every copy of a tree numbers them alike.
Keys readKeys(const Json& blackboard, const Declarations& declarations, ProblemSink& sink);

/// How a declared type fails to fit the real one, or nothing if trees written for it work with the real one.
/// A parameter that the real one lacks matters only to the nodes that give it, so it does not count.
std::optional<std::string> findMismatch(const NodeType& declared, const NodeType& real);
std::optional<std::string> findMismatch(const ParamType& declared, const ParamType& real);
bool haveSameParams(const NodeType& a, const NodeType& b);

/// Reports a number outside the parameter's range.
bool checkRange(const ParamType& param, const Json& literal, std::string_view subject, ProblemSink& sink);

} // namespace copse::detail
