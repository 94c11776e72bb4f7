#include <copse/json/encoding.h>

#include <copse/base/text.h>

#include <algorithm>
#include <locale>
#include <nlohmann/json.hpp>

namespace copse::detail {
namespace {

constexpr char kInvalidByte = '\xff';

/// Whatever could not be converted is left as invalid bytes.
std::string fromUnits(std::u16string_view units) {
    std::u8string text(3 * units.size(), 0);
    const char16_t* read = nullptr;
    char8_t* written = nullptr;
    std::mbstate_t state{};
// The standard deprecates this conversion, and offers no other that works without a file system or exceptions.
#ifdef __GNUC__
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
#endif
    std::use_facet<std::codecvt<char16_t, char8_t, std::mbstate_t>>(std::locale::classic())
        .out(state, units.data(), units.data() + units.size(), read, text.data(), text.data() + text.size(), written);
#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif
    std::string converted(text.data(), written);
    const auto unread = static_cast<std::size_t>(units.data() + units.size() - read);
    converted.append(unread, kInvalidByte);
    return converted;
}

std::string fromUtf16(std::string_view bytes, bool bigEndian) {
    std::u16string units;
    for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
        const auto high = static_cast<unsigned char>(bytes[bigEndian ? at : at + 1]);
        const auto low = static_cast<unsigned char>(bytes[bigEndian ? at + 1 : at]);
        units += static_cast<char16_t>((high << 8U) | low);
    }
    return fromUnits(units).append(bytes.size() % 2, kInvalidByte);
}

std::string quoteAndRepair(std::string_view text) {
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

bool isAscii(std::string_view text) {
    return std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
}

} // namespace

std::string repairUtf8(std::string_view text) {
    return nlohmann::json::parse(quoteAndRepair(text)).get<std::string>();
}

void appendUtf8JsonString(std::string& out, std::string_view text) {
    if (isAscii(text)) { // Nearly all text is, and the library is slow to start.
        appendJsonString(out, text);
    } else {
        out += quoteAndRepair(text);
    }
}

std::string_view toUtf8(std::string_view bytes, std::string& storage) {
    if (bytes.starts_with("\xef\xbb\xbf")) {
        return bytes.substr(3);
    }
    const bool bigEndian = bytes.starts_with("\xfe\xff");
    if (bigEndian || bytes.starts_with("\xff\xfe")) {
        storage = fromUtf16(bytes.substr(2), bigEndian);
        return storage;
    }
    return bytes;
}

} // namespace copse::detail
