#include "btcpp/xml_file.h"

#include <copse/base/limits.h>
#include <copse/base/messages.h>
#include <copse/base/text.h>
#include <copse/json/encoding.h>

#include <algorithm>
#include <iconv.h>
#include <utility>

namespace copse::interop {
namespace {

constexpr std::size_t kStep = 256;

Place advance(Place place, std::string_view text) {
    for (const char byte : text) {
        place = byte == '\n' ? Place{place.line + 1, 1}
                             : Place{place.line, place.column + (detail::isContinuationByte(byte) ? 0 : 1)};
    }
    return place;
}

/// The text in UTF-8, if it declares another encoding and is whole in that.
std::optional<std::string> fromDeclaredEncoding(std::string text) {
    pugi::xml_document start;
    start.load_buffer(text.data(), std::min(text.find('>'), text.size() - 1) + 1, pugi::parse_declaration,
                      pugi::encoding_utf8);
    const std::string encoding = start.first_child().attribute("encoding").value();
    iconv_t converter = iconv_open("UTF-8", encoding.empty() ? "UTF-8" : encoding.c_str());
    if (reinterpret_cast<std::intptr_t>(converter) == -1) {
        return std::nullopt;
    }
    std::string converted(4 * text.size(), 0);
    char* in = text.data();
    char* out = converted.data();
    std::size_t inLeft = text.size();
    std::size_t outLeft = converted.size();
    iconv(converter, &in, &inLeft, &out, &outLeft);
    iconv_close(converter);
    return inLeft == 0 ? std::optional(converted.substr(0, converted.size() - outLeft)) : std::nullopt;
}

// Line breaks in attributes stay, since scripts and descriptions have them.
constexpr unsigned kOptions = (pugi::parse_default | pugi::parse_comments) & ~pugi::parse_wconv_attribute;

/// The name of the innermost element that is open where `start` ends, or empty.
std::string openElementAfter(std::string_view start) {
    // What was read before an error is kept, so an element that is added at the end shows where that is.
    const std::string probed = std::string(start) + "<probe/>";
    pugi::xml_document document;
    document.load_buffer(probed.data(), probed.size(), kOptions, pugi::encoding_utf8);
    pugi::xml_node last = document.root();
    while (!last.last_child().empty()) {
        last = last.last_child();
    }
    return last.parent().name();
}

std::string causeOf(const pugi::xml_parse_result& failure, std::string_view text) {
    const auto offset = static_cast<std::size_t>(failure.offset);
    if (offset + 1 >= text.size()) {
        return "the file ends too soon";
    }
    const std::size_t tag = text.rfind("</", offset);
    if (failure.status != pugi::status_end_element_mismatch || tag == std::string_view::npos) {
        return detail::lowercase(failure.description());
    }
    const std::string_view rest = text.substr(tag + 2);
    const std::string closed = quote(rest.substr(0, rest.find_first_of("> \t\r\n")));
    const std::string open = openElementAfter(text.substr(0, tag));
    return "this closes " + closed + ", but " + (open.empty() ? "nothing is open" : quote(open) + " is still open");
}

} // namespace

XmlFile::XmlFile(std::string path, std::string_view bytes) : path_(std::move(path)) {
    decode(bytes);
    // Found before parsing, which would take long. A file has a few elements besides its nodes.
    constexpr std::size_t kMostElements = kMaxTreeNodes + 1000;
    std::size_t elements = 0;
    for (std::size_t at = text_.find('<'); at != std::string::npos; at = text_.find('<', at + 1)) {
        elements += text_[at + 1] != '/' && text_[at + 1] != '!' ? 1 : 0;
        if (elements > kMostElements) {
            Foreign::fail(originAt(at), overLimit("the file is", kMaxNodesText));
        }
    }
    const pugi::xml_parse_result parsed =
        document_.load_buffer(text_.data(), text_.size(), kOptions, pugi::encoding_utf8);
    if (!parsed) {
        Foreign::fail(originAt(static_cast<std::size_t>(parsed.offset)), "bad XML: " + causeOf(parsed, text_));
    }
}

void XmlFile::decode(std::string_view bytes) {
    std::string storage;
    text_ = detail::toUtf8(bytes, storage);
    std::string repaired = detail::repairUtf8(text_);
    if (const std::optional<std::string> declared = repaired != text_ ? fromDeclaredEncoding(text_) : std::nullopt) {
        text_ = repaired = *declared;
    }
    checkpoints_.push_back({1, 1});
    for (std::size_t offset = 0; offset + kStep <= text_.size(); offset += kStep) {
        checkpoints_.push_back(advance(checkpoints_.back(), std::string_view(text_).substr(offset, kStep)));
    }
    if (repaired != text_) {
        Foreign::fail(originAt(static_cast<std::size_t>(std::ranges::mismatch(text_, repaired).in1 - text_.begin())),
                      "the text is not UTF-8 here; save the file as UTF-8");
    }
}

Origin XmlFile::originAt(std::size_t offset) const {
    const std::size_t within = std::min(offset, text_.size());
    const std::size_t checkpoint = within / kStep;
    return {path_,
            advance(checkpoints_[checkpoint], std::string_view(text_).substr(checkpoint * kStep, within % kStep))};
}

Origin XmlFile::originOf(pugi::xml_node node) const {
    // The offset is of the element's name, one past its "<".
    return originAt(static_cast<std::size_t>(std::max<std::ptrdiff_t>(node.offset_debug() - 1, 0)));
}

} // namespace copse::interop
