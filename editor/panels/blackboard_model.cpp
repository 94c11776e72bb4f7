#include "panels/blackboard_model.h"

#include "document/text.h"
#include "style/theme.h"
#include "style/widgets.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace copse::editor {
namespace {

/// How long a value that changed stays lit.
constexpr std::int64_t kFreshTicks = 30;

QString shortNumber(double number) {
    constexpr double kShownExactly = 1e-2;
    const bool suitsDecimals = number == 0 || (std::abs(number) >= kShownExactly && std::abs(number) < 1e9);
    return QString::number(number, suitsDecimals ? 'f' : 'g', 2);
}

QString textOf(const Value& value, const Type& type, const sim::World* world) {
    const Json literal = writeLiteral(value, type);
    if (const auto* entity = std::get_if<Entity>(&value); entity != nullptr && *entity && world != nullptr) {
        const std::string name = world->nameOf(*entity);
        return name.empty() ? QObject::tr("gone") : toQt(name);
    }
    if (const auto* number = std::get_if<double>(&value)) {
        return shortNumber(*number);
    }
    QStringList components;
    for (const Json& component : literal.items()) {
        components << shortNumber(component.number());
    }
    return components.isEmpty() ? valueText(literal) : components.join(", ");
}

QString typeTextOf(const KeyInfo& key) {
    return key.scope == Scope::Agent ? toQt(key.type.name()) : toQt(nameOf(key.scope)) + ' ' + toQt(key.type.name());
}

/// Private keys go behind their callers' names, since ids that the editor made mean nothing to a reader.
QString keyTextOf(const Program& program, const KeyInfo& key) {
    QString text = toQt(key.name);
    for (NodeIndex caller = key.caller; caller != kNoNode; caller = program.nodes()[caller].caller) {
        text.prepend(titleOf(*program.nodes()[caller].source) + " / ");
    }
    return text;
}

} // namespace

void BlackboardModel::showAgent(const AgentBase& agent, const sim::Simulation& simulation) {
    std::vector<Row> rows;
    const Program& program = agent.program();
    for (KeyIndex index = 0; index < program.keys().size(); ++index) {
        const KeyInfo& key = program.keys()[index];
        rows.push_back(
            {keyTextOf(program, key), typeTextOf(key), textOf(agent.get(index), key.type, &simulation.world())});
    }
    show(std::move(rows), simulation.tick());
}

void BlackboardModel::showDefaults(const std::vector<KeyInfo>& keys) {
    std::vector<Row> rows;
    rows.reserve(keys.size());
    for (const KeyInfo& key : keys) {
        rows.push_back({toQt(key.name), typeTextOf(key), textOf(key.defaultValue, key.type, nullptr)});
    }
    show(std::move(rows), std::nullopt);
}

void BlackboardModel::show(std::vector<Row> rows, std::optional<std::int64_t> tick) {
    if (!std::ranges::equal(rows, rows_,
                            [](const Row& a, const Row& b) { return a.key == b.key && a.type == b.type; })) {
        beginResetModel();
        rows_ = std::move(rows);
        endResetModel();
        return;
    }
    for (int line = 0; line < static_cast<int>(rows.size()); ++line) {
        Row& row = rows_[line];
        const bool changed = row.value != rows[line].value;
        row.value = rows[line].value;
        row.changedAt = changed ? tick : row.changedAt;
        const bool fresh =
            tick && row.changedAt && *tick > 0 && *tick >= *row.changedAt && *tick < *row.changedAt + kFreshTicks;
        if (std::exchange(row.isFresh, fresh) != fresh || changed) {
            emit dataChanged(index(line, KeyColumn), index(line, ValueColumn));
        }
    }
}

int BlackboardModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(rows_.size());
}

int BlackboardModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : ColumnCount;
}

QVariant BlackboardModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) {
        return {};
    }
    const Row& row = rows_[index.row()];
    const Theme& theme = Theme::current();
    switch (role) {
    case Qt::DisplayRole: return std::array{row.key, row.type, row.value}.at(index.column());
    case Qt::ToolTipRole: return plainTooltip(row.key + " = " + row.value);
    case Qt::ForegroundRole:
        if (index.column() == TypeColumn) {
            return theme.muted;
        }
        return row.isFresh ? theme.running : theme.text;
    default: return {};
    }
}

} // namespace copse::editor
