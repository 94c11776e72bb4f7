// The editor and a game in another process, on loopback.

#include "editor/support/desktop.h"
#include "editor/support/rig.h"
#include "run/game_link.h"
#include "running/attach_dialog.h"
#include "support/process.h"
#include "support/text.h"
#include "workbench/file_commands.h"

#include <QAbstractButton>
#include <QDir>
#include <QLineEdit>
#include <QListWidget>
#include <QStandardPaths>

#include <dlfcn.h>

namespace copse::test {
namespace {

using editor::Mark;

class AttachingTest : public QObject {
    Q_OBJECT
private slots:
    void breaksReloadsAndOutlivesTheGame();
    void aGameOutlivesAnEditorThatPausedIt();
    void aGamesOwnTreesGetFilesOnlyWhenSaved();
    void aProjectThatDiffersIsSentOnlyWhenAsked();
    void editsReachATreeThatARestartedGameLoadsLate();
    void editsDoNotReachAnotherGameOnThePort();
    void aTreeIsExportedThoughItsNodeFileIsStale();
    void aSwapIsAskedAboutAndEndsWithTheGame();
    void thePastCanBeViewedAndChanged();
    void theLoveGameRunsWithTheEditorAttached();
    void addressesAreReadAsPeopleWriteThem();
    void aGameIsRewoundEditedAndPlayedOn();
};

/// For `env`, so that LuaJIT can load the module. If that was built with ASan, ASan must be loaded first.
QStringList luaJitSettings() {
    QStringList settings{"LUA_CPATH=" + QString::fromStdString(builtProgram("../lib/lua/5.1/?.so"))};
    Dl_info asan{};
    if (dladdr(dlsym(RTLD_DEFAULT, "__asan_init"), &asan) != 0) {
        settings << QString("LD_PRELOAD=") + asan.dli_fname << "ASAN_OPTIONS=detect_leaks=0";
    }
    return settings;
}

/// It starts no `sleep` process, which could still hold the game's port after the game has been killed.
constexpr std::string_view kLuaWait = R"(
    local ffi = require "ffi"
    ffi.cdef "int usleep(unsigned microseconds);"
    local function wait() ffi.C.usleep(20000) end)";

bool soon(const std::function<bool()>& holds) {
    return QTest::qWaitFor(holds, 60'000);
}

void attach(const Rig& rig, std::uint16_t port) {
    answering({[port](QDialog& dialog) {
                  auto* address = dialog.findChild<QLineEdit*>("address");
                  QTest::keyClicks(address, QString::number(port));
                  QTest::keyClick(address, Qt::Key_Return);
              }},
              [&rig] { rig.press("Alt+F5"); });
    QVERIFY(soon([&rig] { return rig.run.state() != nullptr && rig.window.tabs().document() != nullptr; }));
    QApplication::processEvents();
}

void openFolder(const Rig& rig) {
    QVERIFY(rig.window.files().tryOpen(QString::fromStdString(rig.files.path())).empty());
}

bool says(Background& game, const char* words) {
    QByteArray said;
    return soon([&] { return (said += game.readAllStandardOutput()).contains(words); });
}

void AttachingTest::breaksReloadsAndOutlivesTheGame() {
    Background game;
    const std::uint16_t port = game.startSentries();
    Rig rig(nullptr, "minimal");
    openFolder(rig);
    attach(rig, port);
    QCOMPARE(rig.document().path(), rig.files.path("sentry.bt.json"));
    QCOMPARE(rig.run.agents().size(), std::size_t{2});

    rig.click(rig.onNode("chase"));
    rig.press("F9");
    QVERIFY(soon([&rig] { return rig.notice().endsWith("Chase starts."); }));
    QVERIFY(!rig.run.isPlaying());
    QCOMPARE(rig.glowOf("chase").mark, Mark::Running);
    QVERIFY2(soon([&rig] { return why(rig).contains("Sees Intruder succeeded"); }), qPrintable(why(rig)));

    rig.click(rig.onNode("shout"));
    rig.type("params/message", "Halt!");
    rig.click(rig.onNode("chase"));
    rig.press("F9 F5");
    QVERIFY(says(game, "Halt!"));

    rig.click(rig.onNode("shout"));
    rig.press("F9");
    game.killNow();
    QVERIFY(soon([&rig] { return rig.notice().contains("has gone"); }));
    rig.press("Ctrl+F10 F10 F10 F7");
    QVERIFY(rig.run.state() != nullptr);

    Background again;
    again.startSentries(port);
    QVERIFY(soon([&rig] { return rig.notice().endsWith("Log starts."); }));
    QVERIFY(says(again, "Halt!"));
    QVERIFY(!rig.listIn("log").findItems("Halt!", Qt::MatchContains).isEmpty());

    rig.window.findChild<QAction*>("detach")->trigger();
    QVERIFY(!rig.run.isLoaded() && says(again, "Halt!"));
    rig.window.files().open(sourcePath("samples/duel/duel.scenario.json"));
    QVERIFY(rig.run.isPlaying());
}

void AttachingTest::aGameOutlivesAnEditorThatPausedIt() {
    Background game;
    const std::uint16_t port = game.startSentries();
    const Scratch home;
    Desktop desktop(home.path());
    Background editor;
    editor.start("env", desktop.environment()
                            << QString::fromStdString(builtProgram("copse-editor")) << "--attach"
                            << QString::number(port) << "--ticks" << "5" << QString::fromStdString(home.path()));
    QVERIFY(!desktop.windowOf(editor, "sentry").isEmpty()); // It shows once it has paused the game.
    editor.killNow();
    game.readAllStandardOutput();
    QVERIFY(says(game, "Got you!"));
    const Rig rig(nullptr);
    attach(rig, port);
    QVERIFY(rig.run.isPlaying());
}

void AttachingTest::aGamesOwnTreesGetFilesOnlyWhenSaved() {
    const QDir documents(QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation));
    Background game;
    const Rig rig(nullptr);
    attach(rig, game.startSentries());
    QVERIFY(rig.document().problems().empty() && rig.run.problems().empty());
    rig.window.files().show(rig.document().subtreePathOf(*rig.document().node("patrol")).value());
    rig.click(rig.onNode("look"));
    rig.type("params/seconds", "0.25");
    QVERIFY(soon([&rig] {
        const Program& running = rig.run.state()->program;
        return running.nodes()[*running.findNode("patrol/look")].source->params["seconds"] == Json(0.25);
    }));
    rig.click(rig.onNode("round"));
    rig.search("Ctrl+K", "Chase"); // The export does not declare it in this tree.
    QCOMPARE(rig.current().type, "Chase");
    QVERIFY(!documents.exists("Copse/game-trees"));

    rig.press("Ctrl+S");
    const std::string folder = documents.filePath("Copse/game-trees").toStdString();
    COPSE_VERIFY_CONTAINS(contentsOf(folder + "/patrol.bt.json"), "0.25");
    QCOMPARE(runCopse({"validate", folder + "/sentry.bt.json"}).exitCode, 0);
    QVERIFY(!rig.document().isModified());
}

void AttachingTest::aProjectThatDiffersIsSentOnlyWhenAsked() {
    Background game;
    Rig rig(nullptr, "minimal");
    rig.files.write("sentry.bt.json", QString::fromStdString(contentsOf(rig.files.path("sentry.bt.json")))
                                          .replace("Got you!", "Newer")
                                          .toStdString());
    attach(rig, game.startSentries());
    QVERIFY(rig.workspace.isVirtual(rig.document().path()));
    openFolder(rig);
    QVERIFY(soon([&rig] { return rig.notice().contains("another version"); }));
    QCOMPARE(rig.document().path(), rig.files.path("sentry.bt.json"));
    QVERIFY(says(game, "Got you!"));
    rig.click(rig.button("Send Mine"));
    QVERIFY(says(game, "Newer"));
    QCOMPARE(rig.notice(), "");
}

void AttachingTest::editsReachATreeThatARestartedGameLoadsLate() {
    Rig rig(nullptr);
    // It has a menu first, and then a level. Its one agent prints a key, and sets one that the edit will take away.
    const std::string script = rig.files.write("late.lua", std::string(kLuaWait) + R"(
        local copse = require "copse"
        local pool, nodes, agent = copse.pool(), copse.registry()
        nodes:on_report(function(_, message) print(message) io.stdout:flush() end)
        print("Listening on " .. pool:listen {port = tonumber(arg[1])})
        io.stdout:flush()
        for frame = 1, math.huge do
            local runs = pool:poll()
            if not agent and pool:is_attached() and frame % 20 == 0 then
                agent = pool:spawn(nodes:load([[{"copse": 1, "blackboard": {"hp": {"type": "int"}},
                    "root": {"id": "say", "type": "Log", "params": {"message": "old"}}}]], "late.bt.json"))
            elseif agent and runs then
                agent:set("hp", frame)
                pool:tick(0.02)
            end
            wait()
        end)");
    const auto start = [&script](Background& game, std::uint16_t port) {
        return game.startGame("env", luaJitSettings()
                                         << "luajit" << QString::fromStdString(script) << QString::number(port));
    };
    Background game;
    const std::uint16_t port = start(game, 0);
    attach(rig, port);
    rig.document().edit("Drop the key", [](editor::Draft& draft) { draft.file.blackboard.erase("hp"); });
    rig.click(rig.onNode("say"));
    rig.type("params/message", "new");
    QVERIFY(says(game, "new\nnew\n"));
    game.killNow();
    Background again;
    start(again, port);
    QVERIFY(says(again, "new"));
}

void AttachingTest::editsDoNotReachAnotherGameOnThePort() {
    Rig rig(nullptr);
    const std::string script = rig.files.write("game.lua", std::string(kLuaWait) + R"(
        local copse = require "copse"
        local pool, nodes = copse.pool(), copse.registry()
        nodes:on_report(function(_, message) print(message) io.stdout:flush() end)
        local text = '{"copse": 1, "root": {"id": "say", "type": "Log", "params": {"message": "I am %s"}}}'
        pool:spawn(nodes:load(text:format(arg[2]), "enemy.bt.json"))
        print("Listening on " .. pool:listen {port = tonumber(arg[1]), game = arg[2]})
        io.stdout:flush()
        while true do
            if pool:poll() then pool:tick(0.02) end
            wait()
        end)");
    const auto start = [&script](Background& game, std::uint16_t port, const char* name) {
        return game.startGame("env", luaJitSettings() << "luajit" << QString::fromStdString(script)
                                                      << QString::number(port) << name);
    };
    Background game;
    const std::uint16_t port = start(game, 0, "Castle");
    attach(rig, port);
    rig.click(rig.onNode("say"));
    rig.type("params/message", "edited");
    QVERIFY(says(game, "edited"));
    game.killNow();
    Background other;
    start(other, port, "Farm");
    QVERIFY(soon([&rig] { return rig.run.link()->title() == "Farm" && rig.run.state() != nullptr; }));
    QVERIFY(soon([&rig, tick = rig.run.tick()] { return rig.run.tick() > tick + 30; }));
    other.waitForReadyRead();
    const QByteArray said = other.readAllStandardOutput();
    QVERIFY2(said.contains("I am Farm") && !said.contains("edited"), said);
}

void AttachingTest::aTreeIsExportedThoughItsNodeFileIsStale() {
    Background game;
    Rig rig(nullptr, "minimal");
    const std::string upToDate = contentsOf(rig.files.path("sentry.nodes.json"));
    const std::string nodeFile = rig.files.write("sentry.nodes.json", R"({"copse": 1})");
    openFolder(rig);
    attach(rig, game.startSentries());
    const std::string out = rig.files.path("out.export.json");
    answering({out}, [&rig] { rig.press("Ctrl+Alt+E"); });
    QCOMPARE(contentsOf(out), contentsOf(rig.files.path("sentry.export.json")));
    QVERIFY(rig.notice().contains("older than the game"));
    QFile::remove(QString::fromStdString(nodeFile));
    answering({nodeFile}, [&rig] { rig.window.findChild<QAction*>("saveNodeFile")->trigger(); });
    QCOMPARE(contentsOf(nodeFile), upToDate);
}

void AttachingTest::aSwapIsAskedAboutAndEndsWithTheGame() {
    Background game;
    const std::uint16_t port = game.startSentries();
    Rig rig(nullptr, "minimal");
    openFolder(rig);
    attach(rig, port);
    const auto runs = [&rig](const char* file) {
        return soon([&] {
            return rig.run.state() != nullptr && rig.run.state()->program.files()[0].path == rig.files.path(file);
        });
    };
    rig.window.files().show(rig.files.path("patrol.bt.json"));
    QVERIFY(answering({QMessageBox::Ok}, [&rig] {
                rig.press("Ctrl+F5");
            }).contains("runs sentry.bt.json, and start it on patrol"));
    QVERIFY(runs("patrol.bt.json"));
    game.killNow();
    Background again;
    again.startSentries(port);
    QVERIFY(runs("sentry.bt.json") && says(again, "Got you!"));
}

void AttachingTest::thePastCanBeViewedAndChanged() {
    Background game;
    Rig rig(nullptr, "minimal");
    openFolder(rig);
    attach(rig, game.startSentries());
    const KeyPosition sight = *rig.run.state()->program.findKey("sight");
    QVERIFY(!rig.run.poke(sight, "0.5"));
    QVERIFY(soon([&rig] { return rig.liveValue("sight").startsWith("0.5"); }));
    QVERIFY(rig.run.force(rig.document().path(), "sees", Status::Failure));
    QVERIFY(soon([&rig, tick = rig.run.tick()] { return rig.run.tick() > tick + 20; }));
    QCOMPARE(rig.run.state()->forced.size(), std::size_t{1});

    rig.press("Ctrl+F10");
    const editor::Tick past = rig.run.tick();
    QVERIFY(soon([&rig] { return rig.run.link()->client().isPaused(); }));
    QCOMPARE(rig.run.tick(), past);

    QVERIFY(soon([&rig] { // Again if a tick that was still on its way has ended the step.
        rig.press("Ctrl+End F7");
        return QTest::qWaitFor([&rig] { return rig.run.nodeStep().has_value(); }, 2000);
    }));
    rig.press("F5");
    QVERIFY(soon([&] { return rig.run.tick() > past + 20; }));
    rig.run.seek(past);
    QVERIFY(!rig.run.poke(sight, "9"));
    QVERIFY(soon([&] { return rig.run.target()->lastTick() <= past && rig.liveValue("sight").startsWith("9"); }));
}

void AttachingTest::theLoveGameRunsWithTheEditorAttached() {
    Rig rig(nullptr, "love");
    Desktop desktop(rig.files.path());
    Background love;
    const std::uint16_t port = love.startGame(
        "env", desktop.environment() << luaJitSettings() << "love" << QString::fromStdString(sourcePath("samples/love"))
                                     << "--listen" << "0");
    openFolder(rig);
    attach(rig, port);
    QCOMPARE(rig.run.link()->title(), "Wolves");
    QCOMPARE(rig.document().path(), rig.files.path("wolf.bt.json"));
    QCOMPARE(rig.notice(), "");
    rig.click(rig.onNode("flee"));
    rig.press("F9");
    const KeyPosition sight = *rig.run.state()->program.findKey("sight");
    QVERIFY(!rig.run.poke(sight, "1000"));
    QTRY_VERIFY(rig.run.state()->values[sight] == Value(1000.0)); // So the game has the breakpoint too.
    const auto window = desktop.windowOf(love, "Wolves");
    // A wolf hears a shout only when it is near.
    COPSE_TRY_VERIFY_SLOWLY(rig.glowOf("bite").mark == Mark::Success);
    desktop.press(window, "space");
    COPSE_TRY_VERIFY_SLOWLY(!rig.run.isPlaying());
    QCOMPARE(rig.glowOf("flee").mark, Mark::Running);
    QVERIFY2(soon([&rig] { return why(rig).contains("startled"); }), qPrintable(why(rig)));

    const editor::Tick shout = rig.run.tick();
    rig.run.seek(shout - 7);
    QVERIFY(!rig.run.poke(sight, "1"));
    QVERIFY(soon([&] { return rig.run.target()->lastTick() < shout; }));
    QCOMPARE(rig.run.target()->lastTick(), shout - 7);
}

void AttachingTest::addressesAreReadAsPeopleWriteThem() {
    const auto read = [](const char* text) {
        const std::optional<remote::GameAddress> address = editor::readAddress(text);
        return address ? address->host + ' ' + std::to_string(address->port) : "none";
    };
    QCOMPARE(read(" 5000 "), "127.0.0.1 5000");
    QCOMPARE(read(":5000"), "127.0.0.1 5000");
    QCOMPARE(read("localhost"), "localhost 4517");
    QCOMPARE(read("127.0.0.2:80"), "127.0.0.2 80");
    QCOMPARE(read("[::1]:80"), "::1 80");
    for (const char* wrong : {"", "0", "70000", "a b", "host:port", "http://x"}) {
        QCOMPARE(read(wrong), "none");
    }
}

void AttachingTest::aGameIsRewoundEditedAndPlayedOn() {
    Background game;
    Rig rig(nullptr, "minimal");
    openFolder(rig);
    attach(rig, game.startSentries());
    const auto catches = [&rig] { return rig.liveValue("catches"); };
    rig.click(rig.onNode("shout"));
    rig.press("F9");
    QVERIFY(soon([&rig] { return rig.notice().endsWith("Log starts."); }));
    const editor::Tick caught = rig.run.tick();
    const std::string catcher = rig.run.watched();
    QCOMPARE(catches(), "1");
    QVERIFY(rig.run.picture()->agentAt({5, 2}, 4).has_value());

    QVERIFY(soon([&rig] { return rig.run.target()->firstTick() == 0; }));
    rig.press("Alt+,");
    QVERIFY(rig.run.tick() == caught - 60 && catches() == "0");
    rig.click(rig.onNode("count"));
    rig.type("params/value", "catches + 7");
    rig.press("F5");
    QVERIFY(soon([&] { return !rig.run.isPlaying() && rig.run.tick() == caught && catches() == "7"; }));
    QCOMPARE(rig.run.watched(), catcher);

    const std::string path = rig.files.path("caught.recording.json");
    answering({path}, [&rig] { rig.window.findChild<QAction*>("saveRecording")->trigger(); });
    QVERIFY(soon([&path] { return static_cast<bool>(readFile(path)); }));
    game.killNow();
    QVERIFY(rig.window.files().tryOpen(QString::fromStdString(path)).empty());
    rig.run.watch(catcher);
    QVERIFY(rig.run.link() == nullptr && rig.run.tick() == caught && catches() == "7" && rig.run.picture() != nullptr);
    rig.press("Ctrl+F10");
    rig.click(rig.onNode("chase"));
    QVERIFY2(why(rig).contains("Chase"), qPrintable(why(rig)));
    COPSE_VERIFY_CONTAINS(rig.run.poke(0, "9").value_or("").toStdString(), "can only be viewed");
}

COPSE_SUITE(AttachingTest);

} // namespace
} // namespace copse::test

#include "attaching_test.moc"
