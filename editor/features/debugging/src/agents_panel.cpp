#include "debugging/agents_panel.h"

#include "document/text.h"
#include "widgets/icons.h"

#include <copse/debug/why.h>

#include <utility>

namespace copse::editor {
namespace {

constexpr int kIconRole = Qt::UserRole;

} // namespace

AgentsPanel::AgentsPanel(Debugger& debugger, QWidget* parent)
    : HintedList(tr("No agents."), parent),
      debugger_(&debugger),
      pace_(
          debugger, [this] { refresh(); }, debug::TraceLevel::All),
      counting_(debugger, [this] {
          const auto count = std::ranges::count_if(debugger_->agents(), [this](const debug::AgentInfo& agent) {
              return debugger_->target()->crowd().reportOn(agent.id).dither.has_value();
          });
          if (ditherers_ != count) {
              ditherers_ = static_cast<int>(count);
              emit ditherersChanged(ditherers_);
          }
      }) {
    setUniformItemSizes(true);
    setAccessibleName(tr("Agents"));
    counting_.setShowing(true);
    connect(this, &QListWidget::currentTextChanged, this, [this](const QString& id) {
        if (!id.isEmpty() && id != toQt(debugger_->watched())) {
            debugger_->watch(id.toStdString());
        }
    });
    onChosen([this](const QListWidgetItem* item) {
        if (debugger_->state() == nullptr || item->text() != toQt(debugger_->watched())) {
            debugger_->watch(item->text().toStdString());
        }
    });
}

void AgentsPanel::setFilter(const QString& filter) {
    filter_ = filter.trimmed();
    refresh();
}

void AgentsPanel::refresh() {
    const QSignalBlocker quiet(this);
    const std::vector<debug::AgentInfo>& agents = debugger_->agents();
    while (std::cmp_greater(count(), agents.size())) {
        delete takeItem(count() - 1);
    }
    int watched = -1;
    for (int row = 0; const debug::AgentInfo& agent : agents) {
        describe(row < count() ? *item(row) : *addRow({}, {}), agent);
        watched = agent.id == debugger_->watched() ? row : watched;
        ++row;
    }
    if (watched != currentRow()) {
        setCurrentRow(watched);
    }
}

void AgentsPanel::describe(QListWidgetItem& item, const debug::AgentInfo& agent) const {
    const debug::Crowd::Report report = debugger_->target()->crowd().reportOn(agent.id);
    QStringList doing;
    for (const NodeIndex node : report.doing) {
        doing << titleOf(*report.program->nodes()[node].source);
    }
    QStringList path; // So that a filter finds all who are anywhere in a branch.
    for (NodeIndex node = report.doing.empty() ? kNoNode : report.doing.back(); node != kNoNode;
         node = report.program->nodes()[node].parent) {
        path.prepend(titleOf(*report.program->nodes()[node].source));
    }
    QString tip = toQt(agent.role) + (path.isEmpty() ? "" : ": " + path.join(" › "));
    if (agent.presentAt) {
        doing = QStringList{*agent.presentAt < debugger_->tick() ? tr("gone") : tr("still to come")};
        tip = tr("Choosing it goes to tick %1, where it was seen.").arg(*agent.presentAt);
    } else if (report.dither) {
        tip += '\n' + toQt(debug::textOf(debug::describe(*report.dither, *report.program)));
    }
    item.setText(toQt(agent.id));
    item.setData(kAsideRole, doing.join(", "));
    item.setToolTip(plainTooltip(tip));
    if (const bool isHidden = !(item.text() + ' ' + doing.join(' ') + ' ' + tip).contains(filter_, Qt::CaseInsensitive);
        isHidden != item.isHidden()) {
        item.setHidden(isHidden);
    }
    const int look = agent.presentAt ? 2 : static_cast<int>(report.dither.has_value());
    if (item.data(kIconRole) != look) {
        item.setData(kIconRole, look);
        item.setIcon(look == 1 ? themedIcon("warning", &Theme::running)
                               : themedIcon("dot", look == 0 ? &Theme::muted : &Theme::border));
    }
}

} // namespace copse::editor
