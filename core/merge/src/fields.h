// What a node or a file holds besides nodes, as JSON that can be compared piece by piece.
#pragma once

#include <copse/merge/diff.h>

#include <span>

namespace copse::interop {

using FieldPath = std::vector<std::string>;

Json jsonOf(const NodeFields& node);
Json jsonOf(const DocumentFields& file);
/// These give false, and change nothing, if a tree file could not hold the value.
bool assign(NodeFields& node, const Json& json);
bool assign(DocumentFields& file, const Json& json);

/// Null takes the field away.
void setField(Json& json, std::span<const std::string> path, const Json* value);
std::string textOf(const FieldPath& path);
/// Cut short if it is long; "not set" for null.
std::string valueText(const Json* value);

std::vector<FieldChange> diffFields(const Json& before, const Json& after);

/// Adds an entry to `conflicts` for each field to which the sides gave different values, and takes ours for it.
Json mergeFields(const Json& base, const Json& ours, const Json& theirs, bool isFile, Json::Array& conflicts);

} // namespace copse::interop
