#pragma once

#include <copse/problem.h>

namespace copse::editor {

/// Replaces a file in one step, once all of the new one is on the disk. A failure leaves the old one whole.
Problems saveFile(const std::string& path, std::string_view bytes);

/// The same, unless the file there was written by a newer Copse, or the new one would be too large to open.
Problems saveCopseFile(const std::string& path, const std::string& text);

/// Saves several of Copse's files, which belong together: all, or none. If one fails, those before it get back what
/// they held, and the problems then also name any that could not.
class FileChanges {
public:
    Problems save(const std::string& path, const std::string& text);
    /// For a later step that failed. Gives a problem for each file that stays changed.
    Problems takeBack();

private:
    struct Former {
        std::string path;
        std::optional<std::string> bytes;
    };

    std::vector<Former> changed_;
};

} // namespace copse::editor
