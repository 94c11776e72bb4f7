#pragma once

#include <copse/value.h>

namespace copse::detail {

/// The texts of names that last only while somebody holds them. Safe on any thread.
struct HeldTexts {
    /// The name of a text, without remembering the text.
    static Name nameOf(std::string_view text);
    /// Each hold needs one release.
    static void hold(std::string_view text);
    static void release(std::uint64_t hash);
};

} // namespace copse::detail
