#include "panels/problems_panel.h"

#include "document/text.h"
#include "style/icons.h"
#include "style/widgets.h"

#include <QUndoStack>
#include <QVBoxLayout>

namespace copse::editor {
namespace {

constexpr std::size_t kMostListed = 500;

} // namespace

ProblemsPanel::ProblemsPanel(const Workspace& workspace, const LiveRun& run, QWidget* parent)
    : DocumentPanel(parent), workspace_(&workspace), run_(&run), list_(new HintedList(tr("No problems."))) {
    list_->setWordWrap(true);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 4, 0, 0);
    layout->addWidget(list_);
    setFocusProxy(list_);
    connect(run_, &LiveRun::recompiled, this, &ProblemsPanel::refresh);
    const auto choose = [this](const QListWidgetItem* item) {
        if (const auto row = static_cast<std::size_t>(list_->row(item));
            row < std::min(problems_.size(), kMostListed)) {
            emit chosen(Problem(problems_[row])); // A copy, since going there refreshes the list.
        }
    };
    connect(list_, &QListWidget::itemClicked, this, choose);
    connect(list_, &QListWidget::itemActivated, this, choose);
}

void ProblemsPanel::refresh() {
    problems_ = run_->problems();
    if (document() != nullptr) {
        if (document()->isForeseeing()) { // The run knows only the tree as it was before the typing began.
            std::erase_if(problems_, [this](const Problem& each) { return each.file == document()->path(); });
        }
        const Problems& ofTree = document()->problems();
        problems_.insert(problems_.end(), ofTree.begin(), ofTree.end());
    }
    sortProblems(problems_);
    list_->clear();
    for (const Problem& problem : std::span(problems_).first(std::min(problems_.size(), kMostListed))) {
        const bool isError = problem.severity == Severity::Error;
        auto* item =
            new QListWidgetItem(isError ? themedIcon("error", &Theme::failure) : themedIcon("warning", &Theme::running),
                                textOf(problem), list_);
        item->setToolTip(plainTooltip(toQt(problem.file)));
    }
    if (problems_.size() > kMostListed) {
        list_->addItem(tr("… and %1 more.").arg(problems_.size() - kMostListed));
    }
    emit countChanged(static_cast<int>(problems_.size()));
}

QString ProblemsPanel::textOf(const Problem& problem) const {
    const QString place = placeOf(problem);
    const QString message = toQt(problem.message);
    return message.startsWith(QString(place).remove(' ') + ' ') ? message : place + ": " + message;
}

QString ProblemsPanel::placeOf(const Problem& problem) const {
    // Once a tree has been edited its line numbers are out of date, and a designer thinks in nodes anyway.
    const TreeDocument* tree = workspace_->find(problem.file);
    if (const Node* node = tree != nullptr ? tree->node(problem.node) : nullptr) {
        return tree == document() ? titleOf(*node) : fileNameOf(problem.file) + ", " + titleOf(*node);
    }
    return problem.place.line == 0 || (tree != nullptr && tree->history().count() > 0)
               ? fileNameOf(problem.file)
               : tr("%1, line %2").arg(fileNameOf(problem.file), QString::number(problem.place.line));
}

} // namespace copse::editor
