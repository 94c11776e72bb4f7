#pragma once

#include "debugging/paced_refresh.h"

#include <QTreeWidget>

namespace copse::editor {

/// For each node of the watched agent's tree: what all agents have done there while this panel showed, and how long it
/// took.
class ProfilePanel : public QTreeWidget {
    Q_OBJECT

public:
    enum Column : std::uint8_t { Name, Agents, Started, Succeeded, Failed, Halted, Time, Share, ColumnCount };

    explicit ProfilePanel(Debugger& debugger, QWidget* parent = nullptr);

    [[nodiscard]] PacedRefresh& pace() { return pace_; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void refresh();
    void list(const std::optional<Program>& program);

    Debugger* debugger_;
    PacedRefresh pace_;
    std::optional<Program> program_;
    std::vector<QTreeWidgetItem*> rows_; ///< By node.
};

} // namespace copse::editor
