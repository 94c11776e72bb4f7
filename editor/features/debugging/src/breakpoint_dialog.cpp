#include "breakpoint_dialog.h"

#include "breakpoints_panel.h"
#include "document/text.h"
#include "widgets/fields.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QPushButton>

namespace copse::editor {

bool askAboutBreakpoint(QWidget* parent, Breakpoint& breakpoint, const QString& subject, const Debugger& debugger) {
    using On = Breakpoint::On;
    QDialog dialog(parent);
    dialog.setWindowTitle(QObject::tr("Breakpoint"));
    dialog.setMinimumWidth(420);
    auto* when = new DropDown;
    when->setObjectName("when");
    for (const On on : {On::Start, On::Success, On::Failure, On::Halt, On::Change}) {
        if ((on == On::Change) == (breakpoint.on == On::Change)) {
            when->addItem(subject + ' ' + verbOf(on), static_cast<int>(on));
        }
    }
    when->setCurrentIndex(when->findData(static_cast<int>(breakpoint.on)));
    auto* condition = new QLineEdit(toQt(breakpoint.condition));
    condition->setObjectName("condition");
    condition->setProperty("expression", true);
    condition->setPlaceholderText(QObject::tr("always, or such as: health < 20"));
    auto* agent = new DropDown;
    agent->setObjectName("agent");
    agent->addItem(QObject::tr("any agent"), QString());
    // The watched one comes first, since it is the likely choice among a thousand.
    QStringList ids{toQt(debugger.watched()), toQt(breakpoint.agent)};
    std::ranges::transform(debugger.agents(), std::back_inserter(ids),
                           [](const debug::AgentInfo& each) { return toQt(each.id); });
    ids.removeAll({});
    ids.removeDuplicates();
    for (const QString& id : ids) {
        agent->addItem(id, id);
    }
    agent->setCurrentIndex(std::max(0, agent->findData(toQt(breakpoint.agent))));
    QLabel* error = wrappingLabel("error");
    error->setObjectName("error");
    error->setMinimumHeight(32);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);

    auto* form = new QFormLayout(&dialog);
    form->setContentsMargins(16, 16, 16, 14);
    form->setHorizontalSpacing(14);
    form->addRow(QObject::tr("Stop &when"), when);
    form->addRow(QObject::tr("&If"), condition);
    form->addRow(QObject::tr("&For"), agent);
    form->addRow(error);
    form->addRow(buttons);

    const auto typed = [&] {
        return Breakpoint{static_cast<On>(when->currentData().toInt()), breakpoint.file, breakpoint.subject,
                          condition->text().trimmed().toStdString(), agent->currentData().toString().toStdString()};
    };
    const auto check = [&] {
        // One whose node is disabled for now has a problem whatever is typed, and can still be edited.
        const Refusal problem = problemOf(typed(), debugger);
        error->setText(problem.value_or(QString()));
        buttons->button(QDialogButtonBox::Ok)
            ->setEnabled(!problem || problemOf({breakpoint.on, breakpoint.file, breakpoint.subject}, debugger));
    };
    QObject::connect(condition, &QLineEdit::textChanged, &dialog, check);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    check();
    condition->setFocus();
    const bool isAccepted = dialog.exec() == QDialog::Accepted;
    breakpoint = isAccepted ? typed() : breakpoint;
    return isAccepted;
}

} // namespace copse::editor
