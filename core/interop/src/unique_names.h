#pragma once

#include <copse/base/text.h>

#include <map>
#include <set>

namespace copse::interop {

/// Hands out each name once.
class UniqueNames {
public:
    enum class Case : std::uint8_t { Counts, Ignored };

    explicit UniqueNames(Case letterCase = Case::Counts) : case_(letterCase) {}

    /// False if it was taken already.
    bool reserve(const std::string& name) {
        return taken_.insert(case_ == Case::Ignored ? detail::lowercase(name) : name).second;
    }

    /// The name itself if it is free, or else with a number.
    std::string take(const std::string& name) { return reserve(name) ? name : takeNumbered(name + '_', 2); }

    std::string takeNumbered(const std::string& stem, std::size_t first) {
        for (std::size_t& number = next_.try_emplace(stem, first).first->second;; ++number) {
            if (std::string name = stem + std::to_string(number); reserve(name)) {
                return name;
            }
        }
    }

private:
    Case case_;
    std::set<std::string> taken_;
    std::map<std::string, std::size_t> next_;
};

/// Puts "_" in place of control characters, and of those that are listed.
inline std::string withUnderscoresFor(std::string_view forbidden, std::string name) {
    for (char& letter : name) {
        const bool isControl = static_cast<unsigned char>(letter) < ' ' || letter == '\x7f';
        letter = isControl || forbidden.find(letter) != std::string_view::npos ? '_' : letter;
    }
    return name;
}

} // namespace copse::interop
