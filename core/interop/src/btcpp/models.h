// Reads a TreeNodesModel, and the values of ports.
#pragma once

#include "btcpp/builtins.h"
#include "btcpp/xml_file.h"

namespace copse::interop {

void readModels(const XmlFile& file, pugi::xml_node models, BtcppVersion version, Foreign& into);

/// Tells a key from a literal, as that version does.
[[nodiscard]] Attribute readPortValue(const std::string& port, const std::string& text, BtcppVersion version);

/// The kind that `<Action>`, `<Control>` and so on stand for.
[[nodiscard]] std::optional<NodeKind> kindOfTag(std::string_view tag);

} // namespace copse::interop
