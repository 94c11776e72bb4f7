#pragma once

#include <QString>

#include <string>
#include <vector>

namespace copse::editor {

/// The one spelling of a path that the editor compares by.
std::string absolutePath(const QString& path);

std::string folderOf(const std::string& file);
bool isInFolder(const std::string& path, const std::string& folder);

/// Copse's files in a folder and below it, as absolute paths, nearest first. Hidden folders, build folders and links
/// to folders are left out.
struct Listing {
    std::vector<std::string> trees;
    std::vector<std::string> nodeFiles;
    std::vector<std::string> scenarios;
    /// False if the folder is so large, such as a home folder, that its depths were left out.
    bool isComplete = true;

    friend bool operator==(const Listing&, const Listing&) = default;
};

Listing listFolder(const std::string& folder);

/// A path with no file or folder yet, among the user's documents, for copies of their own.
std::string newUserFolder(const QString& name);

} // namespace copse::editor
