#pragma once

#include <copse/problem.h>

namespace copse::editor {

/// Replaces a file in one step, once all of the new one is on the disk. A failure leaves the old one whole.
Problems saveFile(const std::string& path, std::string_view bytes);

/// The same, unless the file there was written by a newer Copse, or the new one would be too large to open.
Problems saveCopseFile(const std::string& path, const std::string& text);

} // namespace copse::editor
