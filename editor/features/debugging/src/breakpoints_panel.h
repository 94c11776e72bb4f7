#pragma once

#include "debugging/paced_refresh.h"
#include "widgets/widgets.h"

namespace copse::editor {

/// The title of a breakpoint's node, or the name of its key.
QString subjectOf(const Breakpoint& breakpoint, Workspace& workspace);

/// Why a breakpoint cannot work as meant in the tree that the watched agent runs; nothing if it can, or is in another.
Refusal problemOf(const Breakpoint& breakpoint, const Debugger& debugger);

/// Lists the breakpoints in the running trees, each with its switch.
class BreakpointsPanel : public HintedList {
    Q_OBJECT

public:
    BreakpointsPanel(Workspace& workspace, Debugger& debugger, QWidget* parent = nullptr);

    [[nodiscard]] PacedRefresh& pace() { return pace_; }

signals:
    void chosen(const copse::debug::Breakpoint& breakpoint);
    void editRequested(std::size_t index);

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    void refresh();
    [[nodiscard]] std::optional<std::size_t> indexOf(const QListWidgetItem* item) const;

    Workspace* workspace_;
    Debugger* debugger_;
    PacedRefresh pace_;
};

} // namespace copse::editor
