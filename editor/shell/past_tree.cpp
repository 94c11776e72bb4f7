#include "shell/past_tree.h"

#include "canvas/tree_canvas.h"
#include "document/text.h"

#include <QDialog>
#include <QVBoxLayout>

namespace copse::editor {
namespace {

class PastTree final : public QDialog {
public:
    PastTree(QWidget* parent, LiveRun& run, std::string file, Flow flow)
        : QDialog(parent), run_(&run), file_(std::move(file)), flow_(flow) {
        setObjectName("pastTree");
        setAttribute(Qt::WA_DeleteOnClose);
        (new QVBoxLayout(this))->setContentsMargins(0, 0, 0, 0);
        resize(parent->size());
        connect(run_, &LiveRun::advanced, this, &PastTree::refresh);
        connect(run_, &LiveRun::restarted, this, &QWidget::close);
        refresh();
    }

private:
    void refresh() {
        setWindowTitle(tr("%1 as it was on tick %2").arg(fileNameOf(file_), QString::number(run_->tick())));
        for (const Program& program : run_->programsInView()) {
            if (const SourceFile* file = program.findFile(run_->pathIn(program, file_))) {
                present(program, file->path, file->tree);
                return;
            }
        }
    }

    void present(const Program& program, const std::string& pathThen, const std::shared_ptr<const Document>& tree) {
        if (std::exchange(shown_, tree) == tree) {
            return;
        }
        const auto find = [&program](const std::string& path) {
            const SourceFile* file = program.findFile(path);
            return file != nullptr ? *file : SourceFile();
        };
        const Sources sources{[&find](const std::string& path) { return Result<std::string>{find(path).nodeFile, {}}; },
                              [&find](const std::string& path) { return find(path).tree; }};
        canvas_.reset();
        document_ = std::make_unique<TreeDocument>(pathThen, *tree, std::nullopt);
        document_->setAnalysis(analyze(pathThen, sources, &program.registry()));
        document_->lock(tr("The past cannot be edited."));
        canvas_ = std::make_unique<TreeCanvas>(*document_, *run_);
        canvas_->setFlow(flow_);
        layout()->addWidget(canvas_.get());
    }

    LiveRun* run_;
    std::string file_;
    Flow flow_;
    std::shared_ptr<const Document> shown_;
    std::unique_ptr<TreeDocument> document_;
    std::unique_ptr<TreeCanvas> canvas_;
};

} // namespace

void showPastTree(QWidget* parent, LiveRun& run, const std::string& file, Flow flow) {
    delete parent->findChild<QDialog*>("pastTree");
    (new PastTree(parent, run, file, flow))->show();
}

} // namespace copse::editor
