#include "json/encoding.h"

#include <algorithm>
#include <bit>
#include <cstdint>

namespace copse::detail {
namespace {

constexpr char kInvalidByte = '\xff';

void appendCodePoint(std::string& out, std::uint32_t point) {
    const auto put = [&out](std::uint32_t byte) { out += static_cast<char>(byte); };
    if (point < 0x80) {
        put(point);
        return;
    }
    const unsigned trailing = 1U + (point >= 0x800 ? 1U : 0U) + (point >= 0x10000 ? 1U : 0U);
    put((0xff80U >> trailing) | (point >> (6 * trailing)));
    for (unsigned left = trailing; left-- > 0;) {
        put(0x80U | ((point >> (6 * left)) & 0x3fU));
    }
}

std::string fromUtf16(std::string_view bytes, bool bigEndian) {
    const auto unitAt = [&](std::size_t at) -> std::uint32_t {
        const std::uint32_t first = static_cast<unsigned char>(bytes[at]);
        const std::uint32_t second = static_cast<unsigned char>(bytes[at + 1]);
        return bigEndian ? (first << 8U) | second : (second << 8U) | first;
    };
    const auto isHigh = [](std::uint32_t unit) { return (unit & 0xfc00U) == 0xd800U; };
    const auto isLow = [](std::uint32_t unit) { return (unit & 0xfc00U) == 0xdc00U; };

    std::string out;
    out.reserve(bytes.size() / 2);
    for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
        const std::uint32_t unit = unitAt(at);
        if (isHigh(unit) && at + 3 < bytes.size() && isLow(unitAt(at + 2))) {
            at += 2;
            appendCodePoint(out, 0x10000 + ((unit & 0x3ffU) << 10U) + (unitAt(at) & 0x3ffU));
        } else if (isHigh(unit) || isLow(unit)) {
            out += kInvalidByte;
        } else {
            appendCodePoint(out, unit);
        }
    }
    if (bytes.size() % 2 != 0) {
        out += kInvalidByte;
    }
    return out;
}

/// The length of the character beyond ASCII that a text starts with, or 0 if it starts with none.
std::size_t characterLength(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text.front());
    const auto length = static_cast<std::size_t>(std::countl_one(lead));
    if (length < 2 || length > std::min<std::size_t>(text.size(), 4)) {
        return 0;
    }
    std::uint32_t point = lead & (0x7fU >> length);
    for (const char byte : text.substr(1, length - 1)) {
        point = (point << 6U) | (static_cast<unsigned char>(byte) & 0x3fU);
    }
    std::string shortest;
    appendCodePoint(shortest, point);
    const bool isCharacter = point <= 0x10ffff && (point < 0xd800 || point > 0xdfff);
    return isCharacter && shortest == text.substr(0, length) ? length : 0;
}

} // namespace

std::string repairUtf8(std::string_view text) {
    std::string repaired;
    repaired.reserve(text.size());
    while (!text.empty()) {
        const auto ascii = std::ranges::find_if(text, [](unsigned char byte) { return byte >= 0x80; }) - text.begin();
        const std::size_t length = ascii > 0 ? static_cast<std::size_t>(ascii) : characterLength(text);
        repaired += length > 0 ? text.substr(0, length) : "\xef\xbf\xbd";
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return repaired;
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
