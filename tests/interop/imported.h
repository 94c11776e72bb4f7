#pragma once

#include "support/files.h"

#include <copse/interop/import.h>
#include <copse/load/document.h>

namespace copse::test {

/// Real files, imported. The first is the one that is asked for.
class Imported {
public:
    using Files = std::vector<std::pair<std::string, std::string>>;

    /// `named` is how many of them are asked for.
    explicit Imported(const Files& files, std::size_t named = 1);

    /// With paths from the folder of the files.
    [[nodiscard]] std::string problems() const;
    [[nodiscard]] std::string report() const;

    /// With no name, the main tree. If there is none such, the problems.
    [[nodiscard]] std::string text(std::string_view name = {}) const;
    [[nodiscard]] Json json(std::string_view name = {}) const;
    [[nodiscard]] std::string sketch(std::string_view name = {}) const;

    /// The declaration of a game type.
    [[nodiscard]] Json type(std::string_view name) const;

    Scratch folder;
    Result<interop::Import> result;

private:
    [[nodiscard]] std::string shortened(const std::string& text) const;
};

/// What differs between an import, and that of its main tree's XML; empty if nothing does.
std::string instabilityOf(const interop::Import& first);

} // namespace copse::test
