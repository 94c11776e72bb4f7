#pragma once

#include "canvas/tree_canvas.h"
#include "document/disk_watcher.h"

#include <QTabWidget>

namespace copse::editor {

class Notice;
class Preferences;

/// The middle of the window: the start page, a canvas for each open tree, and what must be said about the one in front.
class TreeTabs : public QWidget {
    Q_OBJECT

public:
    /// It takes over `startPage`.
    TreeTabs(Workspace& workspace, LiveRun& run, Preferences& preferences, QWidget* startPage);
    ~TreeTabs() override;

    // Null while the start page is in front.
    [[nodiscard]] TreeCanvas* canvas() const;
    [[nodiscard]] TreeDocument* document() const;
    [[nodiscard]] DiskWatcher& watcher() const { return *watcher_; }

    void bringToFront(const TreeDocument& document);
    void showStartPage();
    void cycle(int steps);
    void focusFront();
    /// Gives each a button before the tabs.
    void offerCommands(const QList<QAction*>& commands);

    [[nodiscard]] Flow flow() const { return flow_; }
    void setFlow(Flow flow);
    void setMinimapWanted(bool wanted);
    /// Says something in passing, such as why an edit was refused.
    void flash(const QString& message);
    /// The same, but it goes as soon as the tick in view changes.
    void flashForTick(const QString& message);

signals:
    void frontChanged();
    /// Something that commands depend on may have changed: content, selection, or how it is shown.
    void frontTouched();
    /// A tree's name or its unsaved state changed.
    void titlesChanged();
    void closeRequested(copse::editor::TreeDocument* document);
    void runRequested(const std::string& path);
    void attachRequested();
    void sandboxRequested(const std::string& path);
    // From the canvas in front.
    void subtreeActivated(const std::string& path);
    void detailsRequested();
    void menuRequested(QPoint pixel);
    void searchRequested(const copse::editor::Placement& placement, QPoint pixel);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    [[nodiscard]] TreeCanvas* canvasAt(int index) const;
    [[nodiscard]] int indexOf(const TreeDocument& document) const;
    void add(TreeDocument* document);
    void refreshTitles();
    void refreshNotice();
    void tellOfEarlierTree();
    void tellOfGame(GameLink& game);
    void refreshConflict();

    LiveRun* run_;
    Preferences* preferences_;
    DiskWatcher* watcher_;
    Flow flow_ = Flow::TopDown;
    bool wantsMinimap_ = true;
    QTabWidget* tabs_;
    QWidget* startPage_;
    Notice* notice_;
    Notice* conflict_;
    QString flash_;
    std::optional<Tick> flashTick_;
    QTimer flashTimer_;
};

} // namespace copse::editor
