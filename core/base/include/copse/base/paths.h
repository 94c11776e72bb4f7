#pragma once

// Paths as text. They may be those of any asset system, such as `res://ai/guard.bt.json`.

#include <string>
#include <string_view>

namespace copse {

/// A path without its folders.
[[nodiscard]] std::string_view lastPartOf(std::string_view path);

namespace detail {

/// How the paths of some Sources relate to each other.
struct PathRules {
    /// The path that `reference` means when it is written in `file`. Either kind of slash separates folders.
    std::string (*resolve)(const std::string& file, std::string_view reference);
    /// How `file` would name `target`, with forward slashes.
    std::string (*pathFrom)(const std::string& file, const std::string& target);
    /// For a path that could not be read: the file name that was probably meant, or empty.
    std::string (*nameMeant)(const std::string& path);
};

/// They only join folders and names, and follow "." and "..".
extern const PathRules kTextPaths;

} // namespace detail

} // namespace copse
