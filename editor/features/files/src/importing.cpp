#include "importing.h"
#include "document/text.h"
#include "widgets/dialogs.h"
#include "workbench/file_commands.h"
#include "workbench/workbench.h"

#include <copse/interop/import.h>

namespace copse::editor {
namespace {

bool mayReplace(QWidget* parent, const std::vector<std::string>& paths) {
    QStringList names;
    std::ranges::transform(paths, std::back_inserter(names), fileNameOf);
    return paths.empty() ||
           ask(parent, QObject::tr("That folder has other files of these names: %1.").arg(names.join(", ")),
               QMessageBox::Save | QMessageBox::Cancel, QMessageBox::Cancel,
               {{QMessageBox::Save, QObject::tr("Replace")}}) == QMessageBox::Save;
}

} // namespace

void importTrees(const Workbench& bench) {
    const std::vector<std::string> sources = chooseForeignFiles(bench.tabs, bench.files->currentFolder());
    if (sources.empty()) {
        return;
    }
    const QString failure = QObject::tr("%1 was not imported.").arg(fileNameOf(sources.front()));
    Result<interop::Import> imported = interop::importFiles(sources);
    if (!imported) {
        showProblems(bench.tabs, failure, imported.problems);
        return;
    }
    const interop::Import::File main = imported->files.front();
    const QString reportName = stemOf(main.name) + ".import.txt";
    const std::string report = imported->report();
    imported->files.push_back({reportName.toStdString(), report});
    const std::string folder =
        chooseFolder(bench.tabs, QObject::tr("Choose a Folder for the Copse Files"), folderOf(sources.front()));
    if (folder.empty() || !mayReplace(bench.tabs, interop::filesInTheWay(*imported, folder))) {
        return;
    }
    if (const Problems problems = interop::writeImport(*imported, folder); !problems.empty()) {
        showProblems(bench.tabs, failure, problems);
        return;
    }
    bench.workspace->relist();
    bench.workspace->noticeChangedSources();
    bench.files->open(main.kind == FileKind::Tree ? folder + '/' + main.name : folder);
    QStringList headline{QObject::tr("This report is saved beside the trees, as %1.").arg(reportName)};
    if (!imported.problems.empty()) {
        headline << asSentence(imported.problems.front().message);
    }
    showReport(bench.tabs, QObject::tr("Imported"), headline.join('\n'),
               toQt(report).remove(toQt(folderOf(sources.front())) + '/'));
}

} // namespace copse::editor
