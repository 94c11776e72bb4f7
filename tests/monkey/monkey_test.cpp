// Random gestures and commands, in the real window, while a world runs.
//
// A seed gives the same run every time: the clock moves only between acts, and ids and folder names follow the seed.

#include "editor/support/rig.h"
#include "monkey/frozen_clock.h"
#include "support/process.h"
#include "support/property.h"
#include "support/text.h"
#include "workbench/file_commands.h"

#include <copse/base/fnv.h>

#include <QAbstractButton>
#include <QApplication>
#include <QFile>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>
#include <QPointer>
#include <QRegularExpression>
#include <QThread>
#include <QThreadPool>
#include <QWheelEvent>

namespace copse::test {
namespace {

class MonkeyTest : public QObject {
    Q_OBJECT
private slots:
    void aSeedRepeatsItsRun();
    void everyTreeAlwaysSavesAndReopens(); ///< Last, since it leaves the clock frozen.
};

/// The start page and the scenario list lead to these, so that the monkey cannot reach the real samples.
struct Copies {
    Copies() {
        for (sim::WorldType& world : worlds) {
            Scratch& folder = folders.emplace_back();
            folder.copySample(world.name);
            QFile::remove(QString::fromStdString(folder.path("horde.scenario.json")));
            world.folder = editor::absolutePath(QString::fromStdString(folder.path()));
        }
    }

    sim::WorldTypes worlds = samples::worlds();
    std::list<Scratch> folders;
};

class Monkey {
public:
    explicit Monkey(std::uint64_t seed) : random_(seed) {
        QCoreApplication::processEvents();
        freezeClock();
        goHome();
        for (QAction* action : rig_.window.findChildren<QAction*>()) {
            // These would end the test, or reach outside it.
            if (QStringList{"quit", "newWindow", "attach"}.contains(action->objectName())) {
                QObject::disconnect(action, &QAction::triggered, nullptr, nullptr);
            } else if (!action->objectName().isEmpty() && action->menu() == nullptr) {
                commands_ << action;
            }
        }
        QObject::connect(&dialogs_, &QTimer::timeout, [this] { answer(); });
        dialogs_.start(0);
    }

    Rig& rig() { return rig_; }
    [[nodiscard]] qsizetype commandsUntried() const { return commands_.size() - tried_.size(); }
    [[nodiscard]] qsizetype commandCount() const { return commands_.size(); }

    void act() {
        const int roll = below(100);
        if (QWidget* popup = QApplication::activePopupWidget()) {
            usePopup(*popup);
        } else if (rig_.window.tabs().canvas() == nullptr && roll < 30) {
            goHome();
        } else if (roll < 26) {
            command();
        } else if (roll < 46) {
            QTest::mouseClick(window(), below(8) == 0 ? Qt::RightButton : Qt::LeftButton, modifiers(), point());
        } else if (roll < 50) {
            rig_.doubleClick(point());
        } else if (roll < 64) {
            drag();
        } else if (roll < 67) {
            const QPoint at = point();
            QWheelEvent wheel(at, rig_.window.mapToGlobal(at), {}, {0, below(480) - 240}, {}, {}, Qt::NoScrollPhase,
                              false);
            QApplication::sendEvent(window(), &wheel);
        } else if (roll < 90) {
            rig_.press(anyKey());
        } else {
            rig_.write(anyText());
        }
        if (below(10) == 0) { // Many commands pause it.
            rig_.run.setPlaying(true);
        }
        QThreadPool::globalInstance()->waitForDone();
        advanceClock(std::chrono::milliseconds(50));
        QApplication::processEvents();
        QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }

    /// All that would show if two runs had parted.
    std::string state() {
        const editor::TreeDocument* front = rig_.window.tabs().document();
        return Json::array({std::to_string(random_.state()), rig_.run.tick(), front != nullptr ? front->current() : ""})
            .dump();
    }

    /// Brings it back from wherever it has got stuck.
    void tidyUp() {
        for (QDialog* dialog : rig_.window.findChildren<QDialog*>()) {
            dialog->close();
        }
        for (QAction* action : rig_.window.findChildren<QAction*>()) {
            if (action->text() == "Reset Layout") {
                action->trigger();
                break; // That may have deleted some of the other actions.
            }
        }
        goHome();
    }

private:
    int below(qsizetype count) { return static_cast<int>(random_.below(static_cast<std::uint32_t>(count))); }
    QWindow* window() { return rig_.window.windowHandle(); }
    Qt::KeyboardModifiers modifiers() { return below(6) == 0 ? Qt::ShiftModifier : Qt::NoModifier; }

    QString anyKey() {
        static const QStringList keys =
            QString("Up Down Left Right Up Down Ctrl+Up Ctrl+Down Ctrl+Left Ctrl+Right Shift+Right Home "
                    "Return Return Return Esc Tab Tab Shift+Tab Backspace Space Ctrl+Z Alt+Return")
                .split(' ');
        return keys[below(keys.size())];
    }

    QString anyText() {
        static const QStringList texts{"seq",  "wait", "guard", "health < 20", "0",   "-1", "1e999", "1,5",
                                       "true", "<b>&", "%1",    "\"",          "a/b", "((", "meal",  " "};
        return texts[below(texts.size())];
    }

    /// Mostly on or just beside a card, where the ports are.
    QPoint point() {
        const editor::TreeCanvas* canvas = rig_.window.tabs().canvas();
        if (canvas != nullptr && !canvas->scene().cards().empty() && below(5) < 3) {
            const std::string id = canvas->scene().cards()[below(std::ssize(canvas->scene().cards()))].id();
            const double across = below(2) == 0 ? 0.5 : (below(14) - 2) / 10.0;
            const QPoint at = rig_.onNode(id, across, (below(18) - 4) / 10.0);
            if (rig_.window.rect().contains(at)) {
                return at;
            }
        }
        const int x = below(rig_.window.width());
        return {x, below(rig_.window.height())};
    }

    void goHome() {
        const sim::WorldType& world = copies_.worlds[below(std::ssize(copies_.worlds))];
        std::ignore =
            rig_.window.files().tryOpen(QString::fromStdString(world.folder + '/' + world.name + ".scenario.json"));
        rig_.run.setPlaying(true);
    }

    void command() {
        QAction* action = commands_[below(commands_.size())];
        if (action->isEnabled()) {
            tried_.insert(action);
            action->trigger();
        }
    }

    /// Sometimes with a key or a command in the middle of it.
    void drag() {
        const QPoint from = point();
        const QPoint to = point();
        rig_.pressAndMove(from, to);
        if (const int roll = below(10); roll < 2) {
            if (roll == 0) {
                command();
            } else {
                rig_.press(anyKey());
            }
        }
        rig_.release(to);
    }

    void usePopup(QWidget& popup) {
        if (below(5) == 0) {
            popup.close();
        } else if (below(3) == 0) {
            const QPointer<QWidget> target = popup.focusWidget() != nullptr ? popup.focusWidget() : &popup;
            for (const QChar letter : anyText()) {
                if (target != nullptr) { // A letter can choose an item, and so delete the menu.
                    QTest::keyClick(target.data(), letter.toLatin1());
                }
            }
        } else {
            const int x = below(popup.width());
            QTest::mouseClick(popup.windowHandle(), Qt::LeftButton, {}, {x, below(popup.height())});
        }
    }

    /// For what may open another dialog, since the timer that answers would not fire again inside that one.
    void putOff(QWidget* target, const std::function<void()>& step) {
        dialogs_.stop(); // Or it could answer again first, by the chance of the event loop.
        QTimer::singleShot(0, &dialogs_, [this, target = QPointer(target), step] {
            dialogs_.start(0);
            if (target != nullptr) {
                step();
            }
        });
    }

    void answer() {
        if (QWidget* popup = QApplication::activePopupWidget();
            popup != nullptr && QThread::currentThread()->loopLevel() > 0) {
            // A menu that waits in a loop of its own.
            putOff(popup, [this, popup] { usePopup(*popup); });
            return;
        }
        auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
        if (dialog == nullptr) {
            return;
        }
        const QList<QLineEdit*> fields = dialog->findChildren<QLineEdit*>();
        const QList<QAbstractButton*> buttons = dialog->findChildren<QAbstractButton*>();
        if (auto* files = qobject_cast<QFileDialog*>(dialog)) {
            const bool saves = files->acceptMode() == QFileDialog::AcceptSave && below(2) == 0;
            if (saves) {
                files->findChild<QLineEdit*>("fileNameEdit")
                    ->setText(QString::fromStdString(rig_.files.path("new-" + std::to_string(++filesMade_))));
            }
            putOff(dialog, [dialog, saves] { saves ? dialog->accept() : dialog->reject(); });
        } else if (below(6) == 0 || buttons.isEmpty()) {
            dialog->reject();
        } else if (below(2) == 0 && !fields.isEmpty()) {
            QLineEdit* field = fields[below(fields.size())];
            QTest::keyClicks(field, anyText());
        } else {
            QAbstractButton* button = buttons[below(buttons.size())];
            putOff(button, [button] { button->click(); });
        }
    }

    Random random_;
    Copies copies_;
    Rig rig_{nullptr, "skeleton", copies_.worlds};
    QList<QAction*> commands_;
    QSet<QAction*> tried_;
    int filesMade_ = 0;
    QTimer dialogs_;
};

void MonkeyTest::everyTreeAlwaysSavesAndReopens() {
    const int acts = qEnvironmentVariable("COPSE_MONKEY_ACTS", "1000").toInt();
    constexpr int kActsBetweenTidyings = 250;
    QHashSeed::setDeterministicGlobalSeed();
    editor::seedIds(testSeed());
    Scratch::nameFoldersBySeed(testSeed());
    Monkey monkey(testSeed());
    std::uint64_t digest = detail::kFnvBasis;
    const Scratch saves;
    std::map<std::string, std::shared_ptr<const Document>> checked;
    int versions = 0;
    int actsWhilePlaying = 0;
    for (int act = 1; act <= acts; ++act) {
        monkey.act();
        digest = detail::fnv1a(monkey.state(), digest);
        actsWhilePlaying += monkey.rig().run.isPlaying() ? 1 : 0;
        for (const auto& document : monkey.rig().workspace.documents()) {
            if (checked[document->path()] != document->snapshot()) {
                checked[document->path()] = document->snapshot();
                ++versions;
                const std::string text = document->text();
                digest = detail::fnv1a(text, digest);
                const std::string path = saves.path(document->isNodeFile() ? "a.nodes.json" : "a.bt.json");
                COPSE_VERIFY_EMPTY(textOf(writeFile(path, text)));
                editor::Workspace elsewhere;
                const Result<editor::TreeDocument*> reopened = elsewhere.open(path);
                COPSE_VERIFY_EMPTY(reopened ? "" : textOf(reopened.problems) + text);
                QCOMPARE((*reopened)->text(), text);
            }
        }
        if (act % kActsBetweenTidyings == 0) {
            monkey.tidyUp();
        }
    }
    qInfo("%d versions of trees, %d acts while playing, %lld of %lld commands untried", versions, actsWhilePlaying,
          monkey.commandsUntried(), monkey.commandCount());
    qInfo("The run's digest is %s", std::to_string(digest).c_str());
    QVERIFY(versions > acts / 40 && actsWhilePlaying > acts / 5);
    QVERIFY(acts < 20'000 || monkey.commandsUntried() < monkey.commandCount() / 5);
}

void MonkeyTest::aSeedRepeatsItsRun() {
    const auto digestOf = [](std::uint64_t seed) {
        const Finished run = runProgram("env", {"COPSE_TEST_SEED=" + std::to_string(seed), builtProgram("copse-monkey"),
                                                "monkey", "everyTreeAlwaysSavesAndReopens"});
        return QRegularExpression("digest is (\\d+)").match(QString::fromStdString(run.out)).captured(1);
    };
    const QString first = digestOf(testSeed() + 1);
    QVERIFY(!first.isEmpty());
    QCOMPARE(digestOf(testSeed() + 1), first);
    QVERIFY(digestOf(testSeed() + 2) != first);
}

COPSE_SUITE(MonkeyTest);

} // namespace
} // namespace copse::test

#include "monkey_test.moc"
