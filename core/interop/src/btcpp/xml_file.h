#pragma once

#include "import/foreign.h"

#include <pugixml.hpp>

namespace copse::interop {

/// XML that knows where its elements stood. It is read as leniently as BehaviorTree.CPP reads it: a bare `&` or `<` in
/// an attribute is text.
class XmlFile {
public:
    /// Fails on what cannot be read.
    XmlFile(std::string path, std::string_view bytes);

    [[nodiscard]] const std::string& path() const { return path_; }
    [[nodiscard]] const pugi::xml_document& document() const { return document_; }
    [[nodiscard]] Origin originOf(pugi::xml_node node) const;

private:
    void decode(std::string_view bytes);
    [[nodiscard]] Origin originAt(std::size_t offset) const;

    std::string path_;
    std::string text_;
    std::vector<Place> checkpoints_; ///< At even steps, so that a file of one long line is no slower.
    pugi::xml_document document_;
};

} // namespace copse::interop
