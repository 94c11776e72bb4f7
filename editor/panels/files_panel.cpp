#include "panels/files_panel.h"

#include "document/text.h"
#include "style/icons.h"
#include "style/widgets.h"

#include <QDir>
#include <QVBoxLayout>

#include <utility>

namespace copse::editor {

FilesPanel::FilesPanel(const LiveRun& run, QWidget* parent)
    : DocumentPanel(parent), run_(&run), list_(new HintedList(tr("No trees."))) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 2, 0, 0);
    layout->addWidget(list_);
    connect(run_, &LiveRun::recompiled, this, &FilesPanel::refresh);
    const auto choose = [this](const QListWidgetItem* item) { emit chosen(paths_.at(list_->row(item)).toStdString()); };
    connect(list_, &QListWidget::itemClicked, this, choose);
    connect(list_, &QListWidget::itemActivated, this, choose);
}

void FilesPanel::refresh() {
    QStringList paths;
    if (const sim::Setup* setup = run_->setup()) {
        for (const auto& [role, path] : setup->treePaths) {
            paths << toQt(path);
        }
    }
    for (const std::string& path : run_->trees()) {
        paths << toQt(path);
    }
    const QString front = document() != nullptr ? toQt(document()->path()) : QString();
    if (!front.isEmpty()) {
        for (const QFileInfo& file : QFileInfo(front).dir().entryInfoList({"*.bt.json"}, QDir::Files)) {
            paths << file.absoluteFilePath();
        }
        paths << front;
    }
    paths.removeDuplicates();
    if (std::exchange(paths_, paths) != paths) {
        list_->clear();
        for (const QString& path : paths) {
            auto* item = new QListWidgetItem(QFileInfo(path).fileName(), list_);
            item->setToolTip(plainTooltip(QDir::toNativeSeparators(path)));
        }
    }
    for (int row = 0; row < list_->count(); ++row) {
        const bool runs = run_->trees().contains(paths[row].toStdString());
        list_->item(row)->setIcon(themedIcon("subtree", runs ? &Theme::running : &Theme::muted));
    }
    list_->setCurrentRow(static_cast<int>(paths.indexOf(front)));
}

} // namespace copse::editor
