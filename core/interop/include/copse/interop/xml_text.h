#pragma once

#include <pugixml.hpp>
#include <string>

namespace copse::interop {

/// Indented UTF-8. It passes pugixml no standard type, so the two can be built with different standard libraries.
[[nodiscard]] inline std::string xmlText(const pugi::xml_document& document) {
    struct Writer final : pugi::xml_writer {
        std::string text;
        void write(const void* data, std::size_t size) override { text.append(static_cast<const char*>(data), size); }
    };
    Writer writer;
    document.save(writer, "  ", pugi::format_default, pugi::encoding_utf8);
    return writer.text;
}

} // namespace copse::interop
