#include "json/encoding.h"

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

} // namespace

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
