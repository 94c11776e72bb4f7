#include "widgets/dialogs.h"

#include "document/folder.h"
#include "document/text.h"
#include "widgets/icons.h"
#include "widgets/theme.h"
#include "widgets/widgets.h"

#include <QAbstractButton>
#include <QApplication>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFileIconProvider>
#include <QTextEdit>
#include <QVBoxLayout>

#include <algorithm>
#include <span>

namespace copse::editor {
namespace {

class FileIcons : public QFileIconProvider {
public:
    [[nodiscard]] QIcon icon(IconType type) const override { return type == File ? file_ : folder_; }
    [[nodiscard]] QIcon icon(const QFileInfo& info) const override { return info.isDir() ? folder_ : file_; }

private:
    QIcon file_ = themedIcon("file", &Theme::muted);
    QIcon folder_ = themedIcon("folder", &Theme::accent);
};

/// Gives Qt's own dialog, which shows where the desktop has none, the look of the editor.
void restyle(QFileDialog& dialog) {
    static auto* const icons = new FileIcons; // Never destroyed, since an icon must not outlive the application.
    dialog.setIconProvider(icons);
    dialog.setViewMode(QFileDialog::List); // It clips the columns of its detail view, and long filters.
    dialog.setOption(QFileDialog::HideNameFilterDetails);
    for (const auto& [name, icon] : {std::pair{"backButton", "chevron-left"},
                                     {"forwardButton", "chevron-right"},
                                     {"toParentButton", "chevron-up"},
                                     {"newFolderButton", "plus"}}) {
        if (auto* button = dialog.findChild<QAbstractButton*>(name)) {
            button->setIcon(themedIcon(icon, &Theme::text));
        }
    }
    for (const char* name : {"listModeButton", "detailModeButton"}) {
        if (auto* button = dialog.findChild<QWidget*>(name)) {
            button->hide();
        }
    }
}

std::string choosePath(QFileDialog& dialog) {
    restyle(dialog);
    return dialog.exec() == QDialog::Accepted ? absolutePath(dialog.selectedFiles().constFirst()) : std::string();
}

} // namespace

QMessageBox::StandardButton ask(QWidget* parent, const QString& text, QMessageBox::StandardButtons buttons,
                                QMessageBox::StandardButton usual,
                                const std::vector<std::pair<QMessageBox::StandardButton, QString>>& titles) {
    QMessageBox box(QMessageBox::NoIcon, QApplication::applicationDisplayName(), {}, buttons, parent);
    box.setTextFormat(Qt::PlainText);
    box.setText(text);
    box.setDefaultButton(usual);
    box.setTextInteractionFlags(Qt::TextSelectableByMouse);
    for (const auto& [button, title] : titles) {
        box.button(button)->setText(title);
    }
    return static_cast<QMessageBox::StandardButton>(box.exec());
}

bool confirmSave(QWidget* parent, const QString& warning) {
    return ask(parent, warning + "\n\n" + QObject::tr("Save anyway?"), QMessageBox::Save | QMessageBox::Cancel,
               QMessageBox::Cancel) == QMessageBox::Save;
}

void showProblems(QWidget* parent, const QString& headline, const Problems& problems) {
    constexpr std::size_t kMostShown = 8;
    QStringList lines{headline};
    for (const Problem& problem : std::span(problems).first(std::min(problems.size(), kMostShown))) {
        lines << toQt(problem.text());
    }
    if (problems.size() > kMostShown) {
        lines << QObject::tr("… and %1 more.").arg(problems.size() - kMostShown);
    }
    ask(parent, lines.join("\n\n"), QMessageBox::Ok, QMessageBox::Ok);
}

void showReport(QWidget* parent, const QString& title, const QString& headline, const QString& report) {
    QDialog dialog(parent);
    dialog.setWindowTitle(title);
    dialog.resize(860, 520);
    auto* text = new QTextEdit;
    text->setReadOnly(true);
    QTextCursor cursor(text->document());
    for (const QString& line : report.split('\n', Qt::SkipEmptyParts)) {
        // Indents become margins, so that they hold where a line wraps. The deepest are only places.
        const QString words = line.trimmed();
        const bool isPlace = line.startsWith("    ");
        QTextBlockFormat block;
        block.setLeftMargin(6 * static_cast<double>(line.indexOf(words)));
        block.setTopMargin(isPlace ? 0 : 7);
        QTextCharFormat letters;
        letters.setFontWeight(!line.startsWith(' ') && words.endsWith(':') ? QFont::DemiBold : QFont::Normal);
        letters.setForeground(isPlace ? Theme::current().muted : Theme::current().text);
        if (cursor.atStart()) {
            cursor.setBlockFormat(block);
        } else {
            cursor.insertBlock(block);
        }
        cursor.insertText(words.startsWith("- ") ? words.mid(2) : words, letters);
    }
    text->moveCursor(QTextCursor::Start);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok);
    auto* column = new QVBoxLayout(&dialog);
    column->setContentsMargins(16, 16, 16, 14);
    column->setSpacing(12);
    column->addWidget(wrappingLabel("", headline));
    column->addWidget(text, 1);
    column->addWidget(buttons);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    dialog.exec();
}

std::vector<std::string> chooseForeignFiles(QWidget* parent, const std::string& folder) {
    QFileDialog dialog(
        parent, QObject::tr("Import a Tree, with Any Palettes"), toQt(folder),
        QObject::tr("BehaviorTree.CPP and Behavior3 (*.xml *.btproj *.json *.b3 *.b3-setting);;All files (*)"));
    dialog.setFileMode(QFileDialog::ExistingFiles);
    std::vector<std::string> paths;
    if (!choosePath(dialog).empty()) {
        std::ranges::transform(dialog.selectedFiles(), std::back_inserter(paths), absolutePath);
    }
    return paths;
}

std::string chooseFile(QWidget* parent, const std::string& folder) {
    QFileDialog dialog(
        parent, QObject::tr("Open"), toQt(folder),
        QObject::tr("Copse files (*.bt.json *.scenario.json *.recording.json *.export.json);;All files (*)"));
    dialog.setFileMode(QFileDialog::ExistingFile);
    return choosePath(dialog);
}

std::string chooseFolder(QWidget* parent, const QString& title, const std::string& folder) {
    QFileDialog dialog(parent, title, toQt(folder));
    dialog.setFileMode(QFileDialog::Directory);
    return choosePath(dialog);
}

std::string chooseNewFile(QWidget* parent, const QString& title, const std::string& suggested, const QString& kind,
                          const QString& ending) {
    // Not among the installed samples, nor where a game's trees would go.
    const QString start = QFileInfo(toQt(folderOf(suggested))).isWritable()
                              ? toQt(suggested)
                              : QDir::home().filePath(fileNameOf(suggested));
    QFileDialog dialog(parent, title, start, QObject::tr("%1 (*%2);;All files (*)").arg(kind, ending));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(ending.mid(1));
    std::string path = choosePath(dialog);
    // The dialog takes the end of a name such as "guard.v2" for its suffix.
    if (!path.empty() && path != suggested && !toQt(path).endsWith(ending, Qt::CaseInsensitive)) {
        const std::string last = ending.mid(ending.lastIndexOf('.')).toStdString();
        path = path.substr(0, path.size() - (path.ends_with(last) ? last.size() : 0)) + ending.toStdString();
        if (QFileInfo::exists(toQt(path)) &&
            !confirmSave(parent, QObject::tr("%1 already exists.").arg(fileNameOf(path)))) {
            return {};
        }
    }
    return path;
}

} // namespace copse::editor
