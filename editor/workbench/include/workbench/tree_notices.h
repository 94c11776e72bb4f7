#pragma once

#include "widgets/notice.h"
#include "workbench/tree_tabs.h"

namespace copse::editor {

/// What must be said about the tree in front: above it, that its file has changed; below it, why it is not running.
class TreeNotices : public QObject {
    Q_OBJECT

public:
    TreeNotices(TreeTabs& tabs, LiveRun& run);

    /// Says something in passing, such as why an edit was refused.
    void flash(const QString& message);
    /// The same, but it goes as soon as the tick in view changes.
    void flashForTick(const QString& message);
    void refresh();

signals:
    void runRequested(const std::string& path);
    void sandboxRequested(const std::string& path);
    void attachRequested();

private:
    void refreshNotice();
    [[nodiscard]] Notice::Button showButton();
    void tellOfEarlierTree();
    void tellOfGame(GameLink& game);
    void refreshConflict();

    TreeTabs* tabs_;
    LiveRun* run_;
    Notice* notice_;
    Notice* conflict_;
    QString flash_;
    std::optional<Tick> flashTick_;
    QTimer flashTimer_;
};

} // namespace copse::editor
