#include <copse/base/numbers.h>

#include <cerrno>
#include <clocale>
#include <cmath>
#include <cstdlib>
#include <string>

namespace copse {

template <>
std::optional<double> parseNumber<double>(std::string_view text) {
    if (text.empty() || text.front() == '+' || text.find_first_not_of("0123456789.eE+-") != std::string_view::npos) {
        return std::nullopt;
    }
    std::string local(text);
    if (const std::size_t point = local.find('.'); point != std::string::npos) {
        local.replace(point, 1, std::localeconv()->decimal_point); // strtod follows the game's locale.
    }
    char* end = nullptr;
    errno = 0;
    const double number = std::strtod(local.c_str(), &end);
    const bool isOutOfRange = errno == ERANGE && (number == 0 || std::isinf(number));
    return *end == '\0' && !isOutOfRange ? std::optional(number) : std::nullopt;
}

} // namespace copse
