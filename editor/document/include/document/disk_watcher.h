#pragma once

#include "document/workspace.h"

#include <QDateTime>
#include <QFileSystemWatcher>
#include <QTimer>

namespace copse::editor {

/// Keeps the workspace in step with what other programs do to its files. A tree with no unsaved edits is reloaded; any
/// other is left alone until the user has chosen.
class DiskWatcher : public QObject {
    Q_OBJECT

public:
    /// Why an open tree and its file are out of step.
    struct Conflict {
        enum class Kind : std::uint8_t { Changed, Unreadable, Gone };

        Kind kind = Kind::Changed;
        QString cause{};
        std::optional<std::string> bytesOnDisk{}; ///< What the user is choosing against.

        friend bool operator==(const Conflict&, const Conflict&) = default;
    };

    explicit DiskWatcher(Workspace& workspace, QObject* parent = nullptr);

    /// Compares now. Otherwise that happens a moment after the system reports a change.
    void look();

    [[nodiscard]] std::optional<Conflict> conflictOf(const TreeDocument& document) const;
    /// Settles a conflict for the file, as a step that can be undone.
    void takeTheirs(TreeDocument& document);
    /// Settles it for the editor's version, which the next save then writes without asking. If the file has changed
    /// again since the conflict was found, the user is asked anew.
    void keepMine(TreeDocument& document);

signals:
    void conflictsChanged();

private:
    static std::optional<Conflict> compare(TreeDocument& document);
    void lookSoon();
    void rewatch();
    void checkFolders();

    Workspace* workspace_;
    QFileSystemWatcher watcher_;
    QTimer settling_;
    QTimer rewatching_;
    /// The system says nothing when a folder above a watched one is moved, nor when one that has gone comes back.
    QTimer folderCheck_;
    std::map<std::string, QDateTime> folderTimes_; ///< When each was made or last changed; invalid if it is not there.
    std::map<std::string, Conflict> conflicts_;
};

} // namespace copse::editor
