#include "editor/rig.h"
#include "support/text.h"

#include <QApplication>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>

namespace copse::test {
namespace {

class GesturesTest : public QObject {
    Q_OBJECT

    /// Checks that the last gesture was one undo step, which undoes and redoes exactly.
    static void checkOneStep(const Rig& rig) {
        const std::string edited = rig.text();
        QCOMPARE(rig.document().undoStack().count(), 1);
        rig.key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(rig.text(), contentsOf(rig.document().path()));
        QVERIFY(!rig.document().isModified());
        rig.key(Qt::Key_Z, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(rig.text(), edited);
    }

    static QMenu* submenu(const QMenu& menu, const QString& title) {
        const QList<QAction*> actions = menu.actions();
        const auto found = std::ranges::find(actions, title, &QAction::text);
        return found != actions.end() ? (*found)->menu() : nullptr;
    }

private slots:
    void dragging_data() {
        QTest::addColumn<QString>("node");
        QTest::addColumn<QString>("near");
        QTest::addColumn<QPointF>("at");
        QTest::addColumn<QString>("parent");
        QTest::addColumn<QString>("children");
        QTest::newRow("to the end") << "hunt" << "patrol" << QPointF(1.1, 0.5) << "priorities" << "feed patrol hunt";
        QTest::newRow("one later") << "sees-corpse" << "seek-meal" << QPointF(1.03, 0.5) << "feed"
                                   << "seek-meal sees-corpse eat";
        QTest::newRow("onto a leaf's left half")
            << "eat" << "sees-corpse" << QPointF(0.3, 0.5) << "feed" << "eat sees-corpse seek-meal";
        QTest::newRow("into a composite")
            << "patrol" << "feed" << QPointF(0.5, 0.5) << "feed" << "sees-corpse seek-meal eat patrol";
        QTest::newRow("among cousins") << "eat" << "smells-crumb" << QPointF(-0.03, 0.5) << "detect"
                                       << "sees-player eat smells-crumb";
        QTest::newRow("up to the root") << "detect" << "priorities" << QPointF(0.5, 0.5) << "priorities"
                                        << "hunt feed patrol detect";
    }

    void dragging() {
        QFETCH(QString, node);
        QFETCH(QString, near);
        QFETCH(QPointF, at);
        QFETCH(QString, parent);
        QFETCH(QString, children);
        const Rig rig;
        rig.drag(rig.onNode(node.toStdString()), rig.onNode(near.toStdString(), at.x(), at.y()));
        QCOMPARE(rig.childrenOf(parent.toStdString()), children.toStdString());
        QCOMPARE(rig.document().selection(), node.toStdString());
        checkOneStep(rig);
    }

    void draggingWorksLeftToRight() {
        const Rig rig;
        rig.window.findChild<QAction*>("leftToRight")->trigger();
        QVERIFY(rig.onNode("hunt").x() > rig.onNode("priorities").x());
        QVERIFY(rig.onNode("hunt").y() < rig.onNode("feed").y());
        rig.drag(rig.onNode("feed"), rig.onNode("hunt", 0.5, -0.2));
        QCOMPARE(rig.childrenOf("priorities"), "feed hunt patrol");
        checkOneStep(rig);
    }

    void dragsThatMeanNothingChangeNothing() {
        const Rig rig;
        rig.drag(rig.onNode("hunt"), rig.onNode("detect"));             // Into itself.
        rig.drag(rig.onNode("priorities"), rig.onNode("feed"));         // The root.
        rig.drag(rig.onNode("feed"), rig.onNode("feed", -0.05));        // Where it already is.
        rig.drag(rig.onNode("eat"), rig.onNode("priorities", 0.5, -1)); // Only a new node can go above the root.
        rig.drag(rig.onNode("eat"), {5, 5});                            // Out of the canvas.
        QCOMPARE(rig.document().undoStack().count(), 0);
    }

    void escapeCancelsADrag() {
        const Rig rig;
        rig.pressAndMove(rig.onNode("feed"), rig.onNode("hunt", -0.2));
        rig.key(Qt::Key_Escape);
        rig.release(rig.onNode("hunt", -0.2));
        QCOMPARE(rig.document().undoStack().count(), 0);
    }

    void aFullDecoratorRefusesWithItsReason() {
        const Rig rig;
        rig.doubleClick(rig.onNode("chase"));
        QCOMPARE(rig.document().path(), rig.files.path("chase.bt.json"));
        const QPointF point = rig.canvas().camera().toScene(rig.canvas().viewRectOf("between-blows").center());
        const auto target = editor::findDropTarget(rig.canvas().scene(), rig.document(), {"search", {}}, point);
        QCOMPARE(target.value().refusal.value(), "Cooldown takes exactly one child");
        rig.drag(rig.onNode("search"), rig.onNode("between-blows"));
        QCOMPARE(rig.document().undoStack().count(), 0);
    }

    void droppingFromThePaletteAdds() {
        const Rig rig;
        rig.dropFromPalette("Wait", rig.onNode("eat", -0.03));
        const Node& added = rig.document().node("feed")->children.at(2);
        QCOMPARE(added.type, "Wait");
        QCOMPARE(rig.document().selection(), added.id);
        QVERIFY(rig.document().analysis().problems.empty());
        checkOneStep(rig);
    }

    void droppingAboveTheRootWrapsIt() {
        const Rig rig;
        rig.dropFromPalette("Wait", rig.onNode("priorities", 0.5, -0.8));
        QCOMPARE(rig.document().undoStack().count(), 0);
        rig.dropFromPalette("Guard", rig.onNode("priorities", 0.5, -0.8));
        QCOMPARE(rig.document().content().root->type, "Guard");
        QCOMPARE(rig.childrenOf(rig.document().content().root->id), "priorities");
        checkOneStep(rig);
    }

    void aTreeIsBuiltFromNothing() {
        const Rig rig;
        rig.key(Qt::Key_N, Qt::ControlModifier);
        rig.dropFromPalette("Sequence", rig.centreOf(rig.canvas()));
        const std::string root = rig.document().selection();
        rig.dropFromPalette("Turn", rig.onNode(root, 0.5, 2));
        rig.doubleClick(rig.onItem(rig.listIn("nodes"), "Wait"));
        const std::vector<Node>& children = rig.document().node(root)->children;
        QCOMPARE(children.size(), 2U);
        QCOMPARE(children[0].type, "Turn");
        QCOMPARE(children[1].type, "Wait");
        QVERIFY(rig.document().analysis().problems.empty());
    }

    void searchingThePaletteAddsTheExactMatch() {
        const Rig rig;
        rig.click(rig.onNode("seek-meal"));
        rig.key(Qt::Key_K, Qt::ControlModifier);
        QTest::keyClicks(QApplication::focusWidget(), "wait");
        rig.key(Qt::Key_Return);
        QCOMPARE(rig.document().node("feed")->children.at(2).type, "Wait");
        checkOneStep(rig);
    }

    void deleteRemovesTheBranch() {
        const Rig rig;
        rig.click(rig.onNode("hunt"));
        rig.key(Qt::Key_Delete);
        QCOMPARE(rig.childrenOf("priorities"), "feed patrol");
        QVERIFY(rig.document().node("detect") == nullptr);
        checkOneStep(rig);
    }

    void theCanvasMenuAddsAndDeletes() {
        const Rig rig;
        const auto openMenu = [&rig](const std::string& id) {
            const QPoint at = rig.canvas().mapFrom(&rig.window, rig.onNode(id));
            QContextMenuEvent event(QContextMenuEvent::Mouse, at, rig.canvas().mapToGlobal(at));
            QApplication::sendEvent(&rig.canvas(), &event);
            return qobject_cast<QMenu*>(QApplication::activePopupWidget());
        };
        QMenu* menu = openMenu("feed");
        submenu(*submenu(*menu, "Add Child"), "Composites")->actions().front()->trigger();
        menu->close();
        QCOMPARE(rig.document().node("feed")->children.back().type, "Sequence");

        menu = openMenu("patrol");
        QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(menu->actions().back()).center());
        QCOMPARE(rig.childrenOf("priorities"), "hunt feed");
        QCOMPARE(rig.document().undoStack().count(), 2);
    }

    void theKeyboardReorders() {
        const Rig rig;
        rig.click(rig.onNode("hunt"));
        rig.key(Qt::Key_Left, Qt::ControlModifier);
        rig.key(Qt::Key_Right, Qt::ControlModifier);
        QCOMPARE(rig.childrenOf("priorities"), "feed hunt patrol");
        checkOneStep(rig);
    }

    void draggingTheBackgroundPans() {
        const Rig rig;
        const QPoint before = rig.onNode("feed");
        const QPoint empty = rig.onNode("priorities", -1, 0);
        rig.drag(empty, empty + QPoint(40, 70));
        QCOMPARE(rig.onNode("feed"), before + QPoint(40, 70));
        rig.key(Qt::Key_0, Qt::ControlModifier);
        QCOMPARE(rig.onNode("feed"), before);
        QCOMPARE(rig.document().undoStack().count(), 0);
    }

    void theWheelZoomsAtThePointer() {
        const Rig rig;
        const QRectF before = rig.canvas().viewRectOf("eat");
        QWheelEvent wheel(before.center(), rig.canvas().mapToGlobal(before.center()), {}, {0, 240}, {}, {},
                          Qt::NoScrollPhase, false);
        QApplication::sendEvent(&rig.canvas(), &wheel);
        const QRectF after = rig.canvas().viewRectOf("eat");
        QVERIFY(after.width() > before.width() * 1.2);
        QVERIFY(QLineF(after.center(), before.center()).length() < 0.01);
    }

    void editsKeepTheWholeTreeInView() {
        const Rig rig;
        rig.drag(rig.onNode("feed"), rig.onNode("hunt", -0.2));
        rig.dropFromPalette("Wait", rig.onNode("feed"));
        rig.type("name", "A pause that makes the tree much wider");
        for (const editor::Card& card : rig.canvas().scene().cards()) {
            QVERIFY2(QRectF(rig.canvas().rect()).contains(rig.canvas().viewRectOf(card.id)), card.id.c_str());
        }
    }

    void aHugeTreeOpensReadablyAndCanStillBeFitted() {
        Rig rig(nullptr);
        rig.openText("huge.bt.json",
                     treeText(R"({"id": "top", "type": "Sequence", "children": [)" +
                              repeated(R"({"type": "Success"}, )", 500) + R"({"id": "last", "type": "Success"}]})"));
        const QRectF view = rig.canvas().rect();
        QVERIFY(view.contains(rig.canvas().viewRectOf("top")));
        QVERIFY(rig.canvas().viewRectOf("top").height() >= 19);
        rig.key(Qt::Key_0, Qt::ControlModifier);
        QVERIFY(view.contains(rig.canvas().viewRectOf("last")));
    }

    void theEditedNodeStaysPut() {
        const Rig rig;
        rig.click(rig.onNode("sees-corpse"));
        const QRectF before = rig.canvas().viewRectOf("sees-corpse");
        rig.type("name", "Looks about for something to eat");
        const QRectF after = rig.canvas().viewRectOf("sees-corpse");
        QVERIFY(after.width() > before.width());
        QVERIFY(QLineF(after.center(), before.center()).length() < 0.01);
    }
};

COPSE_SUITE(GesturesTest);

} // namespace
} // namespace copse::test

#include "gestures_test.moc"
