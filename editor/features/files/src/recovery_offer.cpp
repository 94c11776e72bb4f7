#include "files/recovery_offer.h"

#include "document/text.h"
#include "widgets/dialogs.h"
#include "workbench/file_commands.h"

#include <QDir>

#include <set>
#include <span>

namespace copse::editor {

void offerRecovery(Recovery& recovery, FileCommands& files, QWidget* parent) {
    const std::vector<Recovery::Copy> copies = recovery.claimAbandoned();
    if (copies.empty()) {
        return;
    }
    QStringList lines{QObject::tr("Copse did not close properly. It kept your unsaved work on:")};
    constexpr std::size_t kMostListed = 6;
    for (const Recovery::Copy& copy : std::span(copies).first(std::min(copies.size(), kMostListed))) {
        lines << QDir::toNativeSeparators(toQt(copy.path)) + '\n' + QLocale().toString(copy.time, QLocale::ShortFormat);
    }
    if (copies.size() > kMostListed) {
        lines << QObject::tr("… and %1 more.").arg(copies.size() - kMostListed);
    }
    lines << QObject::tr("Restoring changes no file until you save.");
    std::set<std::string> trees;
    std::ranges::transform(copies, std::inserter(trees, trees.end()), &Recovery::Copy::path);
    if (trees.size() < copies.size()) {
        lines << QObject::tr("Of two copies of one tree, the earlier opens as a new tree beside it.");
    }
    const auto answer = ask(parent, lines.join("\n\n"), QMessageBox::Open | QMessageBox::Discard | QMessageBox::Cancel,
                            QMessageBox::Open,
                            {{QMessageBox::Open, QObject::tr("Restore")},
                             {QMessageBox::Discard, QObject::tr("Discard")},
                             {QMessageBox::Cancel, QObject::tr("Later")}});
    if (answer == QMessageBox::Discard) {
        std::ranges::for_each(copies, Recovery::discard);
    }
    if (answer != QMessageBox::Open) {
        return;
    }
    std::string latest;
    Problems problems;
    for (Result<std::string>& restored : recovery.restoreAll(copies)) {
        latest = latest.empty() ? restored.value.value_or("") : latest;
        std::ranges::move(restored.problems, std::back_inserter(problems));
    }
    if (!problems.empty()) {
        showProblems(parent, QObject::tr("Some of the work could not be restored."), problems);
    }
    files.open(latest);
}

} // namespace copse::editor
