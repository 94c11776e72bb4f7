// Other versions of a tree, to compare it with.
#pragma once

#include "document/tree_document.h"

namespace copse::editor {

enum class VersionSource : std::uint8_t { Saved, Opened, GitHead, OtherFile };

struct EarlierVersion {
    QString name; ///< Such as "git HEAD", or a file's name.
    std::shared_ptr<const Document> document;
};

/// `file` counts only for OtherFile, and `bytesWhenOpened` only for Opened.
Result<EarlierVersion> readEarlierVersion(const TreeDocument& document, VersionSource source, const std::string& file,
                                          const std::optional<std::string>& bytesWhenOpened);

/// The same sources, but with that version in place of a tree.
Sources withVersion(Sources sources, const std::string& path, const EarlierVersion& version);

} // namespace copse::editor
