#pragma once

#include "document/tree_document.h"

#include <QObject>

#include <memory>
#include <set>
#include <vector>

namespace copse::editor {

/// The one spelling of a path that the editor compares by.
std::string absolutePath(const QString& path);

/// The open trees. Anything loaded through `sources` sees their unsaved edits.
class Workspace : public QObject {
    Q_OBJECT

public:
    /// Gives the tree that is already open, if it is.
    Result<TreeDocument*> open(const std::string& path);
    /// An empty tree that will be saved in `folder`, with the node files that it can use.
    TreeDocument& create(const QString& folder, const std::vector<std::string>& nodeFiles);
    void close(TreeDocument& document);

    [[nodiscard]] TreeDocument* find(const std::string& path) const;
    [[nodiscard]] const std::vector<std::unique_ptr<TreeDocument>>& documents() const { return documents_; }
    [[nodiscard]] Sources sources() const;

    /// These trees run in a game, so they are checked against its nodes. All others are taken at their word.
    void setGame(std::shared_ptr<const RegistryBase> registry, std::set<std::string> trees);

signals:
    void opened(copse::editor::TreeDocument* document);
    void closing(copse::editor::TreeDocument* document);
    /// Loading this path now gives something else.
    void treeChanged(const std::string& path);
    void treeMoved(const std::string& from, const std::string& to);

private:
    TreeDocument& adopt(std::unique_ptr<TreeDocument> document);
    void check(TreeDocument& document) const;
    void announce(const std::string& path);

    std::vector<std::unique_ptr<TreeDocument>> documents_;
    std::shared_ptr<const RegistryBase> registry_;
    std::set<std::string> gameTrees_;
};

} // namespace copse::editor
