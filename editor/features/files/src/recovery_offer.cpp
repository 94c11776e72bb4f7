#include "files/recovery_offer.h"

#include "document/text.h"
#include "widgets/dialogs.h"
#include "workbench/file_commands.h"

#include <QDir>

namespace copse::editor {

void offerRecovery(Recovery& recovery, FileCommands& files, QWidget* parent) {
    const std::vector<Recovery::Copy> copies = recovery.claimAbandoned();
    if (copies.empty()) {
        return;
    }
    QStringList lines{QObject::tr("Copse did not close properly. It kept your unsaved work on:")};
    for (const Recovery::Copy& copy : copies) {
        lines << QDir::toNativeSeparators(toQt(copy.path)) + '\n' + QLocale().toString(copy.time, QLocale::ShortFormat);
    }
    lines << QObject::tr("Restoring changes no file until you save.");
    const auto answer = ask(parent, lines.join("\n\n"), QMessageBox::Open | QMessageBox::Discard | QMessageBox::Cancel,
                            QMessageBox::Open,
                            {{QMessageBox::Open, QObject::tr("Restore")},
                             {QMessageBox::Discard, QObject::tr("Discard")},
                             {QMessageBox::Cancel, QObject::tr("Later")}});
    for (const Recovery::Copy& copy : copies) {
        if (answer == QMessageBox::Discard) {
            Recovery::discard(copy);
        } else if (answer != QMessageBox::Open) {
            return;
        } else if (const Problems problems = recovery.restore(copy); problems.empty()) {
            files.open(copy.path);
        } else {
            showProblems(parent, QObject::tr("%1 could not be restored.").arg(fileNameOf(copy.path)), problems);
        }
    }
}

} // namespace copse::editor
