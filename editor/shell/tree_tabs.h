#pragma once

#include "canvas/tree_canvas.h"

#include <QTabWidget>

class QFrame;
class QLabel;
class QPushButton;

namespace copse::editor {

/// The middle of the window: a canvas for each open tree, and a line on anything that keeps it from running.
class TreeTabs : public QWidget {
    Q_OBJECT

public:
    TreeTabs(Workspace& workspace, LiveRun& run, QWidget* parent = nullptr);
    ~TreeTabs() override;

    // Null if no tree is open.
    [[nodiscard]] TreeCanvas* canvas() const;
    [[nodiscard]] TreeDocument* document() const;

    void bringToFront(const TreeDocument& document);
    void setFlow(Flow flow);
    /// Says something in passing, such as why an edit was refused.
    void flash(const QString& message);
    /// Gives the tree in front to the role of the watched agent.
    void runFrontTree();

signals:
    void frontChanged();
    /// A tree's name or its unsaved state changed.
    void titlesChanged();
    void closeRequested(copse::editor::TreeDocument* document);
    void subtreeActivated(const std::string& path);
    void menuRequested(QPoint globalPosition);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    [[nodiscard]] TreeCanvas* canvasAt(int index) const;
    [[nodiscard]] int indexOf(const TreeDocument& document) const;
    void add(TreeDocument* document);
    void refreshTitles();
    void refreshNotice();

    LiveRun* run_;
    Flow flow_ = Flow::TopDown;
    QTabWidget* tabs_;
    QFrame* notice_;
    QLabel* noticeText_;
    QPushButton* runButton_;
    QString flash_;
    QTimer flashTimer_;
};

} // namespace copse::editor
