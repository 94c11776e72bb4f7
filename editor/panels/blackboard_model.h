#pragma once

#include "debug/live_run.h"

#include <QAbstractTableModel>

namespace copse::editor {

/// The watched agent's keys and their values now; with no agent, a tree's keys and their defaults.
class BlackboardModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column : std::uint8_t { KeyColumn, TypeColumn, ValueColumn, ColumnCount };

    using QAbstractTableModel::QAbstractTableModel;

    void showAgent(const AgentBase& agent, const sim::Simulation& simulation);
    void showDefaults(const std::vector<KeyInfo>& keys);

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;

private:
    struct Row {
        QString key;
        QString type;
        QString value;
        std::optional<std::int64_t> changedAt{};
        bool isFresh = false;
    };

    void show(std::vector<Row> rows, std::optional<std::int64_t> tick);

    std::vector<Row> rows_;
};

} // namespace copse::editor
