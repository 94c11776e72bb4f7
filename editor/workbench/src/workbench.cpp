#include "workbench/workbench.h"

#include "document/text.h"
#include "inspector/inspector.h"
#include "widgets/dialogs.h"

#include <QDir>

namespace copse::editor {

void Workbench::focusPanel(DockId id) const {
    Dock* shown = docks->get(id);
    shown->bringUp();
    shown->activateWindow(); // It may be floating.
    if (shown->widget() == inspector) {
        inspector->focusField("name");
    } else {
        shown->widget()->setFocus(Qt::ShortcutFocusReason);
    }
}

void Workbench::inspect(const QString& row) const {
    docks->get(dock::kInspector)->bringUp();
    inspector->focusField(row);
}

void Workbench::awaitTyping() const {
    if (TreeCanvas* canvas = tabs->canvas()) {
        inspector->awaitTyping(*canvas);
    }
}

void Workbench::tellOfWriting(const std::string& path, const Problems& problems, const QString& remark) const {
    if (problems.empty()) {
        tabs->flash((QObject::tr("Saved %1.").arg(QDir::toNativeSeparators(toQt(path))) + ' ' + remark).trimmed());
    } else {
        showProblems(tabs, QObject::tr("%1 was not written.").arg(fileNameOf(path)), problems);
    }
}

} // namespace copse::editor
