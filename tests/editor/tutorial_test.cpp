// Follows docs/tutorial.md, key by key.

#include "document/folder.h"
#include "editor/support/rig.h"
#include "support/text.h"
#include "workbench/file_commands.h"

#include <QComboBox>
#include <QTextBrowser>

namespace copse::test {
namespace {

// In the interrupted meal, the player appears on tick 150.
constexpr int kBeforeThePlayer = 140;
constexpr int kAfterThePlayer = 170;

class TutorialTest : public QObject {
    Q_OBJECT
private slots:
    void theSkeletonLearnsToRetreat();
    void aGamesBuildFolderIsNotPartOfItsProject();
    void aFolderOpensAtItsMainTree();
};

/// Does what a row of the tutorial's table says, after checking that it is there.
void addRow(const Rig& rig, const std::string& search, const std::string& value) {
    COPSE_VERIFY_CONTAINS(contentsOf(sourcePath("docs/tutorial.md")),
                          "| `" + search + "` |" + (value.empty() ? "" : " `" + value + '`') + " |");
    rig.search("Ctrl+K", QString::fromStdString(search));
    if (!value.empty()) {
        rig.write(QString::fromStdString(value));
        rig.press("Return");
    }
}

double skeletonsX(const Rig& rig) {
    return rig.entity("s1")["x"].number();
}

void TutorialTest::theSkeletonLearnsToRetreat() {
    Rig rig;
    rig.click(rig.onNode("priorities"));
    addRow(rig, "guard", "health < 70");
    const std::string guard = rig.current().id;
    addRow(rig, "filter", "Retreat");
    addRow(rig, "sees player", "");
    rig.click(rig.find<QComboBox>({}, &rig.find<QWidget>("params/position")));
    rig.write("last_known");
    rig.press("Return");
    addRow(rig, "flee", "last_known");
    rig.type("params/distance", "8");
    const std::string flee = rig.current().id;
    QCOMPARE(shapeOf(*rig.document().node(guard)), "Guard(Filter(SeesPlayer Flee))");
    QCOMPARE(rig.document().problems().size(), std::size_t{0});

    rig.press("Shift+F5");
    rig.run.playback()->runTicks(kBeforeThePlayer);
    const double atTheCorpse = skeletonsX(rig);
    rig.run.playback()->runTicks(kAfterThePlayer - kBeforeThePlayer);
    QVERIFY(rig.entity("player")["x"].number() > atTheCorpse && skeletonsX(rig) > atTheCorpse);
    rig.click(rig.onNode(guard));
    QApplication::processEvents();
    COPSE_VERIFY_CONTAINS(rig.find<QTextBrowser>("reasons").toPlainText().toStdString(),
                          "Priorities is busy with Hunt, which comes first.");

    rig.press("Ctrl+Left Ctrl+Left Ctrl+Left");
    QCOMPARE(rig.childrenOf("priorities"), guard + " hunt feed patrol");
    rig.run.seek(kBeforeThePlayer);
    rig.press("F5");
    QVERIFY(QTest::qWaitFor([&rig] { return rig.run.tick() >= kAfterThePlayer; }, 60'000));
    rig.press("F5");
    rig.run.seek(kAfterThePlayer);
    QCOMPARE(rig.glowOf(flee).mark, editor::Mark::Running);
    QVERIFY(skeletonsX(rig) < atTheCorpse);
}

void TutorialTest::aGamesBuildFolderIsNotPartOfItsProject() {
    Rig rig(nullptr, "minimal");
    rig.files.write("build/CMakeCache.txt", "");
    rig.files.write("build/_deps/sentry.bt.json", contentsOf(rig.files.path("sentry.bt.json")));
    rig.files.write("guards/spare.bt.json", treeText(R"({"type": "Running"})"));
    const std::vector<std::string> own{rig.files.path("patrol.bt.json"), rig.files.path("sentry.bt.json"),
                                       rig.files.path("guards/spare.bt.json")};
    QCOMPARE(editor::listFolder(editor::folderOf(own.front())).trees, own);
}

void TutorialTest::aFolderOpensAtItsMainTree() {
    const Rig rig;
    Scratch game;
    game.copySample("minimal");
    rig.window.files().open(editor::folderOf(game.path("sentry.bt.json")));
    QCOMPARE(rig.document().path(), game.path("sentry.bt.json"));
    QCOMPARE(rig.workspace.documents().size(), std::size_t{1});
    QVERIFY(rig.run.standIns() != nullptr);
}

COPSE_SUITE(TutorialTest);

} // namespace
} // namespace copse::test

#include "tutorial_test.moc"
