#include "editor/rig.h"
#include "support/process.h"

#include <QListWidget>
#include <QProcess>

namespace copse::test {
namespace {

/// A process that is ended with the test.
class Background : public QProcess {
public:
    ~Background() override {
        terminate();
        waitForFinished();
    }
};

class RealProgramTest : public QObject {
    Q_OBJECT

    static Finished runEditor(std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), {"-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "-u", "QT_QPA_PLATFORM",
                                             builtProgram("copse-editor")});
        return runProgram("env", arguments);
    }

private slots:
    void takesAScreenshotWithNoDisplay() {
        const Scratch scratch;
        QCOMPARE(runEditor({"--ticks", "0", "--screenshot", scratch.path("a.png")}).exitCode, 0);
        QCOMPARE(runEditor({"--ticks", "200", "--screenshot", scratch.path("b.png")}).exitCode, 0);
        const QImage before(QString::fromStdString(scratch.path("a.png")));
        const QImage after(QString::fromStdString(scratch.path("b.png")));
        QCOMPARE(before.size(), QSize(1500, 900));
        QCOMPARE(after.size(), before.size());
        QVERIFY(after != before);
    }

    void explainsWhatIsWrong() {
        const Scratch scratch;
        const Finished missing = runEditor({scratch.path("none.bt.json"), "--screenshot", scratch.path("a.png")});
        QCOMPARE(missing.exitCode, 1);
        QVERIFY(missing.err.find("none.bt.json:1:1: error: cannot read") != std::string::npos);
        QCOMPARE(runEditor({"--screenshot", scratch.path("no/folder.png")}).exitCode, 1);
        QCOMPARE(runEditor({"--ticks", "many"}).exitCode, 2);
        QCOMPARE(runEditor({"--nonsense"}).exitCode, 2);
        QVERIFY(runEditor({}).err.find("no display") != std::string::npos);
        QVERIFY(runEditor({"--help"}).out.find("Example:") != std::string::npos);
    }

    /// Only a real window system carries a drag from one widget to another.
    void aNodeIsDraggedFromThePaletteInARealWindow() {
        // The same window offscreen tells where things are.
        const Rig rig;
        const QPoint from = rig.onItem(rig.listIn("nodes"), "Parallel");
        const QPoint to = rig.onNode("feed");
        const std::string tree = rig.document().path();

        Background server;
        server.start("Xvfb", {"-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1600x1000x24", "-dpi", "96"});
        QVERIFY2(server.waitForReadyRead(60'000), "Xvfb did not start");
        const QString display = "DISPLAY=:" + server.readLine().trimmed();
        Background editor;
        editor.start("env",
                     {display, "QT_QPA_PLATFORM=xcb", "XDG_CONFIG_HOME=" + QString::fromStdString(rig.files.path()),
                      QString::fromStdString(builtProgram("copse-editor")), QString::fromStdString(tree), "--ticks",
                      "1"});
        const auto xdotool = [&display](const QString& commands) {
            std::vector<std::string> arguments{display.toStdString(), "timeout", "60", "xdotool"};
            for (const QString& word : commands.split(' ')) {
                arguments.push_back(word.toStdString());
            }
            return runProgram("env", arguments);
        };
        const QString window =
            QString::fromStdString(xdotool("search --sync --onlyvisible --name ^skeleton.bt.json").out).trimmed();
        QVERIFY(!window.isEmpty());
        const auto moveTo = [&window](QPoint at) {
            return QString("mousemove --window %1 %2 %3").arg(window).arg(at.x()).arg(at.y());
        };

        // Nothing outside the window can tell when it has taken in an event, so the gesture is tried until it lands.
        const auto dragAndSave = [&] {
            xdotool("windowfocus " + window + ' ' + moveTo(from) + " mousedown 1");
            for (int step = 1; step <= 12; ++step) {
                xdotool(moveTo(from + ((to - from) * step / 12)) + " sleep 0.03");
            }
            xdotool("mouseup 1 sleep 0.2 key ctrl+s sleep 0.2");
            return contentsOf(tree).find("Parallel") != std::string::npos;
        };
        QVERIFY(QTest::qWaitFor(dragAndSave, 60'000));
        const Document saved = *readDocument(contentsOf(tree), tree);
        QCOMPARE(saved.root->children.at(1).children.at(3).type, "Parallel");
    }
};

COPSE_SUITE(RealProgramTest);

} // namespace
} // namespace copse::test

#include "real_program_test.moc"
