#include "panels/blackboard_model.h"

#include "document/text.h"
#include "edits/keys.h"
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

QString typeTextOf(Scope scope, std::string_view type) {
    return scope == Scope::Agent ? toQt(type) : toQt(nameOf(scope)) + ' ' + toQt(type);
}

QString defaultTextOf(const TreeDocument& document, const std::string& name) {
    const std::vector<KeyInfo>& keys = document.analysis().keys;
    const auto key = std::ranges::find(keys, name, &KeyInfo::name);
    return key != keys.end() ? textOf(key->defaultValue, key->type, nullptr) : QString();
}

/// Whether a key of a running program is one that a file declares. A Subtree node's callee comes right after it.
bool isDeclaredAs(const Program& program, const KeyInfo& key, const std::string& file, const JsonMember& declared) {
    if (key.name != declared.key || key.scope != scopeOf(declared.value) ||
        key.type.name() != declared.value["type"].text()) {
        return false;
    }
    const std::size_t owner = key.caller == kNoNode ? 0 : key.caller + 1;
    return isShared(declared.value) || (owner < program.nodes().size() && *program.nodes()[owner].file == file);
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

void BlackboardModel::show(const TreeDocument* document, const LiveRun* run) {
    const AgentBase* agent = run != nullptr ? run->watchedAgent() : nullptr;
    const std::span<const KeyInfo> keys = agent != nullptr ? agent->program().keys() : std::span<const KeyInfo>();
    std::vector<bool> isListed(keys.size());
    const auto valueOf = [&](std::size_t key) {
        isListed[key] = true;
        return textOf(agent->get(static_cast<KeyIndex>(key)), keys[key].type, &run->simulation()->world());
    };
    std::vector<Row> rows;
    const Json none;
    for (const JsonMember& declared : (document != nullptr ? document->content().file.blackboard : none).members()) {
        const auto live = std::ranges::find_if(
            keys, [&](const KeyInfo& key) { return isDeclaredAs(agent->program(), key, document->path(), declared); });
        rows.push_back({toQt(declared.key), typeTextOf(scopeOf(declared.value), declared.value["type"].text()),
                        live != keys.end() ? valueOf(live - keys.begin()) : defaultTextOf(*document, declared.key),
                        toQt(declared.value["description"].text()), true});
    }
    std::ranges::sort(rows, {}, &Row::key);
    for (std::size_t key = 0; key < keys.size(); ++key) {
        if (!isListed[key]) {
            rows.push_back({keyTextOf(agent->program(), keys[key]), typeTextOf(keys[key].scope, keys[key].type.name()),
                            valueOf(key), tr("Another tree declares it.")});
        }
    }
    showRows(std::move(rows), agent != nullptr ? std::optional(run->simulation()->tick()) : std::nullopt);
}

std::string BlackboardModel::keyAt(int row) const {
    return row >= 0 && row < rowCount({}) && rows_[row].isDeclared ? rows_[row].key.toStdString() : std::string();
}

int BlackboardModel::rowOf(const std::string& key) const {
    const auto row = std::ranges::find(rows_, toQt(key), &Row::key);
    return row != rows_.end() && row->isDeclared ? static_cast<int>(row - rows_.begin()) : -1;
}

void BlackboardModel::showRows(std::vector<Row> rows, std::optional<std::int64_t> tick) {
    const auto identity = [](const Row& row) { return std::tie(row.key, row.type, row.description, row.isDeclared); };
    if (!std::ranges::equal(rows, rows_, {}, identity, identity)) {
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
    case Qt::ToolTipRole: return plainTooltip((row.key + " = " + row.value + '\n' + row.description).trimmed());
    case Qt::ForegroundRole:
        if (index.column() == TypeColumn || (index.column() == KeyColumn && !row.isDeclared)) {
            return theme.muted;
        }
        return row.isFresh ? theme.running : theme.text;
    default: return {};
    }
}

} // namespace copse::editor
