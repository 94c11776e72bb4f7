#include <copse/base/paths.h>

#include <algorithm>
#include <vector>

namespace copse {
namespace {

using PathParts = std::vector<std::string>;

/// Not the empty part before the "/" of a root or between the two of a scheme, and not "res:" or "C:".
bool isFolderName(std::string_view part) {
    return !part.empty() && part != ".." && !part.ends_with(':');
}

bool startsAtRoot(std::string_view path) {
    const std::size_t slash = path.find_first_of("/\\");
    return slash != std::string_view::npos && (slash == 0 || path[slash - 1] == ':');
}

void appendParts(PathParts& parts, std::string_view path) {
    for (std::size_t start = 0; start <= path.size();) {
        const std::size_t end = std::min(path.find_first_of("/\\", start), path.size());
        const std::string_view part = path.substr(start, end - start);
        const bool followsFolder = !parts.empty() && isFolderName(parts.back());
        if (part == ".." && followsFolder) {
            parts.pop_back();
        } else if (part != "." && (!part.empty() || !followsFolder)) {
            parts.emplace_back(part);
        }
        start = end + 1;
    }
}

PathParts foldersOf(const std::string& file) {
    PathParts parts;
    if (const std::size_t slash = file.find_last_of("/\\"); slash != std::string::npos) {
        appendParts(parts, std::string_view(file).substr(0, slash));
    }
    return parts;
}

std::string joinParts(const PathParts& parts) {
    std::string path;
    for (std::size_t index = 0; index < parts.size(); ++index) {
        path += index > 0 ? "/" : "";
        path += parts[index];
    }
    return path;
}

std::string resolveText(const std::string& file, std::string_view reference) {
    PathParts parts = startsAtRoot(reference) ? PathParts() : foldersOf(file);
    appendParts(parts, reference);
    return joinParts(parts);
}

std::string textPathFrom(const std::string& file, const std::string& target) {
    const PathParts from = foldersOf(file);
    PathParts to;
    appendParts(to, target);
    const auto [ownFolders, rest] = std::ranges::mismatch(from, to);
    const bool hasOtherRoot = rest == to.begin() && startsAtRoot(target);
    if (hasOtherRoot || !std::all_of(ownFolders, from.end(), isFolderName)) {
        return joinParts(to); // No number of ".." leads there.
    }
    PathParts way(static_cast<std::size_t>(from.end() - ownFolders), "..");
    way.insert(way.end(), rest, to.end());
    return joinParts(way);
}

std::string noNameMeant(const std::string& /*path*/) {
    return {};
}

} // namespace

const detail::PathRules detail::kTextPaths{resolveText, textPathFrom, noNameMeant};

std::string_view lastPartOf(std::string_view path) {
    return path.substr(path.find_last_of("/\\") + 1);
}

} // namespace copse
