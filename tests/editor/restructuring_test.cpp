#include "editor/support/rig.h"
#include "support/text.h"

#include <QClipboard>
#include <QGuiApplication>

namespace copse::test {
namespace {

class RestructuringTest : public QObject {
    Q_OBJECT

private slots:
    void aCommandIsOneStep_data() {
        QTest::addColumn<QString>("keys");
        QTest::addColumn<QString>("typed");
        QTest::addColumn<QString>("shape");
        // It starts on Do in Sequence(Wait Do(Success) Failure).
        QTest::newRow("add, with no room") << "Ctrl+K" << "runn" << "Sequence(Wait Do(Success) Running Failure)";
        QTest::newRow("add below") << "Up Ins" << "runn" << "Sequence(Wait Do(Success) Failure Running)";
        QTest::newRow("add after") << "Left Ctrl+Shift+K" << "runn" << "Sequence(Wait Running Do(Success) Failure)";
        QTest::newRow("wrap") << "Ctrl+G" << "inverter" << "Sequence(Wait Invert(Do(Success)) Failure)";
        QTest::newRow("wrap two") << "Shift+Right Ctrl+G" << "par" << "Sequence(Wait Parallel(Do(Success) Failure))";
        QTest::newRow("unwrap") << "Ctrl+Shift+G" << "" << "Sequence(Wait Success Failure)";
        QTest::newRow("change type") << "Ctrl+R" << "retry" << "Sequence(Wait Retry(Success) Failure)";
        QTest::newRow("disable") << "Shift+Left Ctrl+E" << "" << "Sequence(-Wait -Do(Success) Failure)";
        QTest::newRow("duplicate") << "Ctrl+D" << "" << "Sequence(Wait Do(Success) Do(Success) Failure)";
        QTest::newRow("cut") << "Ctrl+X" << "" << "Sequence(Wait Failure)";
        QTest::newRow("paste") << "Ctrl+C Home Ctrl+V" << "" << "Sequence(Wait Do(Success) Failure Do(Success))";
        QTest::newRow("paste after") << "Down Ctrl+C Up Ctrl+Shift+V" << ""
                                     << "Sequence(Wait Do(Success) Success Failure)";
        QTest::newRow("delete two") << "Shift+Left Del" << "" << "Sequence(Failure)";
        QTest::newRow("earlier") << "Ctrl+Left" << "" << "Sequence(Do(Success) Wait Failure)";
        QTest::newRow("out") << "Down Ctrl+Up" << "" << "Sequence(Wait Do Success Failure)";
        QTest::newRow("cut the wire") << "Ctrl+L" << "" << "Sequence(Wait Failure)";
        QTest::newRow("make root") << "Ctrl+Shift+P" << "make root" << "Do(Success)";
        QTest::newRow("comment") << "Ctrl+/" << "why" << "Sequence(Wait Do(Success) Failure)";
    }

    void aCommandIsOneStep() {
        QFETCH(QString, keys);
        QFETCH(QString, typed);
        QFETCH(QString, shape);
        Rig rig(nullptr);
        rig.openText("small.bt.json",
                     treeText(R"({"type": "Sequence", "children": [{"type": "Wait", "params": {"seconds": 1}},
            {"id": "do", "type": "Do", "children": [{"type": "Success"}]}, {"type": "Failure"}]})"));
        rig.click(rig.onNode("do"));
        if (typed.isEmpty()) {
            rig.press(keys);
        } else {
            rig.search(keys, typed);
        }
        QCOMPARE(shapeOf(*rig.document().root()), shape.toStdString());
        QVERIFY(readDocument(rig.text(), {})); // No id is there twice.
        checkOneStep(rig);
    }

    void theSearchKnowsOtherNames_data() {
        QTest::addColumn<QString>("type");
        for (const auto& [typed, type] :
             std::initializer_list<std::pair<const char*, const char*>>{{"Fallback", "Selector"},
                                                                        {"ReactiveFallback", "ReactiveSelector"},
                                                                        {"ForceSuccess", "Do"},
                                                                        {"Inverter", "Invert"},
                                                                        {"rsel", "ReactiveSelector"},
                                                                        {"sequnce", "Sequence"},
                                                                        {"slector", "Selector"},
                                                                        {"see corp", "SeesCorpse"},
                                                                        {"do", "Do"},
                                                                        {"sleep", "Wait"},
                                                                        {"patrol", "Subtree"}}) {
            QTest::newRow(typed) << type;
        }
    }

    void theSearchKnowsOtherNames() {
        QFETCH(QString, type);
        const Rig rig;
        rig.search("Ctrl+K", QTest::currentDataTag());
        QCOMPARE(rig.current().type, type.toStdString());
    }

    void escapeOrAClickElsewhereClosesTheSearch() {
        const Rig rig;
        rig.press("Ctrl+K");
        const QPointer<QWidget> first = &rig.find<QWidget>("picker");
        rig.press("Esc");
        QVERIFY(first == nullptr || first->isHidden());
        QVERIFY(rig.canvas().hasFocus());
        rig.press("Ctrl+K");
        const QPointer<QWidget> second = &rig.find<QWidget>("picker");
        rig.click(rig.centreOf(rig.find<QWidget>("dockTitle")));
        QVERIFY(second == nullptr || second->isHidden());
        QCOMPARE(rig.steps(), 0);
    }

    void closingTheTreeClosesItsSearch() {
        const Rig rig;
        rig.press("Ctrl+N Ctrl+K");
        const QPointer<QWidget> search = &rig.find<QWidget>("picker");
        rig.press("Ctrl+W");
        QVERIFY(search == nullptr || search->isHidden());
    }

    void aPastedBranchBringsWhatItNeeds() {
        Rig rig;
        rig.click(rig.onNode("feed"));
        rig.press("Ctrl+C");
        QCOMPARE(jsonOf(QGuiApplication::clipboard()->text().toStdString())["branches"].items().at(0)["id"].text(),
                 "feed");
        rig.openText("far/other.bt.json",
                     treeText(R"({"id": "top", "type": "Sequence"})", R"("meal": {"type": "int", "external": true})"));
        rig.click(rig.onNode("top"));
        rig.press("Ctrl+V");
        COPSE_VERIFY_EMPTY(textOf(rig.document().problems()));
        QVERIFY(rig.document().node("feed") == nullptr);
        const Document& file = rig.document().content().file;
        QCOMPARE(file.uses.dump(), R"(["../skeleton.nodes.json"])");
        QCOMPARE(file.blackboard["meal"]["type"].text() + file.blackboard["meal2"]["type"].text(), "intentity");
        QVERIFY(file.blackboard.find("target") == nullptr);
        checkOneStep(rig);
    }

    void pastingTakesPlainNodesAndRefusesOtherText() {
        const Rig rig;
        rig.click(rig.onNode("feed"));
        QGuiApplication::clipboard()->setText("Dear Sir");
        rig.press("Ctrl+V");
        QVERIFY(rig.notice().startsWith("The clipboard holds no nodes"));
        QGuiApplication::clipboard()->setText(R"({"type": "Wait", "params": {"seconds": 2}})");
        rig.press("Ctrl+V");
        QCOMPARE(rig.document().node("feed")->children.back().type, "Wait");
        checkOneStep(rig);
    }

    void aWholeFileIsPastedWithItsNodeFile() {
        Rig rig(nullptr);
        rig.openText("blank.bt.json", "");
        QGuiApplication::clipboard()->setText(QString::fromStdString(contentsOf(rig.files.path("patrol.bt.json"))));
        rig.press("Ctrl+V");
        COPSE_VERIFY_EMPTY(textOf(rig.document().problems()));
        QCOMPARE(rig.document().content().file.uses.dump(), R"(["skeleton.nodes.json"])");
    }
};

COPSE_SUITE(RestructuringTest);

} // namespace
} // namespace copse::test

#include "restructuring_test.moc"
