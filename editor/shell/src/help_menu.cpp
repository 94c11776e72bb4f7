#include "help_menu.h"

#include "document/text.h"
#include "manual_window.h"
#include "widgets/mark.h"
#include "widgets/preferences.h"
#include "widgets/widgets.h"

#include "widgets/dock.h"
#include "workbench/docks.h"
#include <QApplication>
#include <QDir>
#include <QGridLayout>
#include <QHBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QMessageBox>
#include <QPainter>
#include <QPushButton>

namespace copse::editor {
namespace {

class MarkSample final : public QWidget {
public:
    explicit MarkSample(Mark mark) : mark_(mark) { setFixedSize(16, 16); }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
        paintMark(painter, QRectF(rect()).center(), mark_);
    }

private:
    Mark mark_;
};

QWidget* newWelcome(Preferences& preferences, const std::function<void()>& showTutorial) {
    auto* welcome = new QFrame;
    welcome->setObjectName("welcome");
    auto* legend = new QGridLayout;
    legend->setSpacing(5);
    int count = 0;
    for (const auto& [mark, meaning] :
         {std::pair(Mark::Running, QObject::tr("running")), std::pair(Mark::Success, QObject::tr("succeeded")),
          std::pair(Mark::Failure, QObject::tr("failed")), std::pair(Mark::Halted, QObject::tr("halted"))}) {
        legend->addWidget(new MarkSample(mark), count / 4, count % 4);
        legend->addWidget(plainLabel(meaning), count / 4, (count % 4) + 1);
        count += 2;
    }
    auto* tutorial = new QPushButton(QObject::tr("Tutorial"));
    auto* done = new QPushButton(QObject::tr("Got It"));
    done->setProperty("role", "primary");
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(tutorial);
    buttons->addWidget(done);
    auto* column = new QVBoxLayout(welcome);
    column->setContentsMargins(12, 8, 10, 8);
    column->addWidget(wrappingLabel(
        "", QObject::tr("This is a behavior tree: the mind of the agent that you are watching. On each tick it starts "
                        "at the top, and tries its branches in order. Amber is what it is doing now. Click a node to "
                        "edit it, and to read why it ran. Drag the timeline to rewind.")));
    column->addLayout(legend);
    column->addLayout(buttons);
    QObject::connect(tutorial, &QPushButton::clicked, welcome, showTutorial);
    QObject::connect(done, &QPushButton::clicked, welcome, [welcome, &preferences] {
        preferences.setValue("wasWelcomed", true);
        welcome->hide();
    });
    welcome->setMinimumWidth(1);
    if (!preferences.lasts() || preferences.value("wasWelcomed").toBool()) {
        welcome->hide();
    }
    return welcome;
}

} // namespace

void fillHelpMenu(QMenu& menu, const Workbench& bench) {
    // It lies beside the samples, both in the source and in an installation.
    const QString manual =
        bench.worlds->empty() ? QString() : QDir::cleanPath(toQt(bench.worlds->front().folder) + "/../../docs");
    const auto showPage = [bench, manual](const char* page) {
        return [bench, manual, page] { showManual(bench.tabs->window(), manual, page); };
    };
    QWidget* welcome = newWelcome(*bench.preferences, showPage("tutorial.md"));
    // The canvas needs all its room for a sample to open whole.
    Dock* outline = bench.docks->get(dock::kOutline);
    outline->addBelowContent(welcome);
    bench.commands->add(menu, {"manual", QObject::tr("Manual"), {Qt::SHIFT | Qt::Key_F1}}, showPage("editor.md"));
    bench.commands->add(menu, {"tutorial", QObject::tr("Tutorial")}, showPage("tutorial.md"));
    bench.commands->add(menu, {"showWelcome", QObject::tr("What Am I Looking At?")}, [outline, welcome] {
        outline->bringUp();
        welcome->show();
    });
    menu.addSeparator();
    menu.addAction(QObject::tr("About Copse"), &menu, [bench] {
        QMessageBox::about(
            bench.tabs, QObject::tr("About Copse"),
            QObject::tr("Copse %1\nA behavior tree editor and runtime for games.\n\nMIT licence. Built with Qt %2.")
                .arg(QApplication::applicationVersion(), qVersion()));
    });
}

} // namespace copse::editor
