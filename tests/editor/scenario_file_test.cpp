// A scenario's file is edited in another program while its world runs.

#include "editor/support/rig.h"
#include "support/text.h"
#include "workbench/file_commands.h"

#include <QListWidget>

namespace copse::test {
namespace {

constexpr const char* kMeal = "interrupted-meal.scenario.json";
constexpr int kPatienceMs = 30'000;

class ScenarioFileTest : public QObject {
    Q_OBJECT
private slots:
    void aChangeStartsTheWorldAgainWithTheChosenTree();
    void aMistakeIsListedUntilItIsMended();
    void aChangeThatDoesNotTouchTheWorldKeepsTheRun();
    void aTreeThatCannotBeReadIsNamed();
};

void replaceInMeal(Rig& rig, const QString& from, const QString& to) {
    QString text = QString::fromStdString(contentsOf(rig.files.path(kMeal)));
    QVERIFY(text.contains(from));
    rig.files.write(kMeal, text.replace(from, to).toStdString());
}

bool comesToList(const Rig& rig, const QString& words) {
    const QListWidget& problems = rig.listIn("problems");
    return QTest::qWaitFor([&] { return problems.count() == 1 && problems.item(0)->text().contains(words); },
                           kPatienceMs);
}

void ScenarioFileTest::aChangeStartsTheWorldAgainWithTheChosenTree() {
    Rig rig;
    const std::string idle = rig.files.write("idle.bt.json", treeText(R"({"type": "Running"})"));
    rig.run.assignTree(rig.run.watchedRole(), idle);
    rig.run.playback()->runTicks(20);
    replaceInMeal(rig, R"("health": 40)", R"("health": 5)");
    QVERIFY(QTest::qWaitFor([&rig] { return rig.run.tick() == 0; }, kPatienceMs));
    QCOMPARE(rig.entity("s1")["health"].number(), 5.0);
    QCOMPARE(rig.run.watchedTree(), idle);
    QVERIFY2(rig.notice().contains("the world has started again"), qPrintable(rig.notice()));
}

void ScenarioFileTest::aMistakeIsListedUntilItIsMended() {
    Rig rig;
    rig.run.playback()->runTicks(20);
    replaceInMeal(rig, R"("map": [)", R"("map": [,)");
    QVERIFY(comesToList(rig, "bad JSON"));
    QCOMPARE(rig.run.tick(), 20);
    replaceInMeal(rig, R"("map": [,)", R"("map": [)");
    replaceInMeal(rig, R"("health": 40)", R"("helth": 40)");
    QVERIFY(comesToList(rig, R"(did you mean "health"?)"));

    rig.window.files().open(rig.files.path("skeleton.scenario.json"));
    QCOMPARE(rig.listIn("problems").count(), 0);
    rig.window.files().open(rig.files.path(kMeal));
    QVERIFY(comesToList(rig, R"(did you mean "health"?)"));
}

void ScenarioFileTest::aChangeThatDoesNotTouchTheWorldKeepsTheRun() {
    Rig rig;
    rig.run.playback()->runTicks(20);
    replaceInMeal(rig, R"("map": [)", R"("map": [,)");
    QVERIFY(comesToList(rig, "bad JSON"));
    replaceInMeal(rig, R"("map": [,)", "\"map\":\n[");
    QVERIFY(QTest::qWaitFor([&rig] { return rig.listIn("problems").count() == 0; }, kPatienceMs));
    QCOMPARE(rig.run.tick(), 20);
}

void ScenarioFileTest::aTreeThatCannotBeReadIsNamed() {
    Rig rig(nullptr);
    rig.files.write("skeleton.bt.json", "{\"copse\": 1,");
    rig.window.files().open(rig.files.path(kMeal));
    QCOMPARE(rig.notice(),
             "The agents stand still. skeleton.bt.json:1:13: error: the file ends too early; it may have been cut off");
}

COPSE_SUITE(ScenarioFileTest);

} // namespace
} // namespace copse::test

#include "scenario_file_test.moc"
