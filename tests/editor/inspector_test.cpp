#include "editor/rig.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QTextEdit>
#include <QToolButton>

namespace copse::test {
namespace {

constexpr const char* kTypedTree = R"({"copse": 1,
  "types": {"Mood": {"enum": ["calm", "angry"]}},
  "blackboard": {"hp": {"type": "int"}, "home": {"type": "vec2"}, "foe": {"type": "entity"}},
  "nodes": {"Act": {"kind": "action", "params": {
    "count": {"type": "int", "default": 2, "min": 1, "max": 9}, "speed": {"type": "float", "default": 1},
    "loud": {"type": "bool"}, "mood": {"type": "Mood"}, "say": {"type": "string"}, "to": {"type": "vec2"},
    "found": {"type": "entity", "direction": "out"}}}},
  "root": {"id": "pick", "type": "Random", "children": [
    {"id": "act", "type": "Act"},
    {"id": "set", "type": "Set", "params": {"key": "hp", "value": 1}},
    {"id": "odd", "type": "Mystery", "params": {"extra": [1, {"a": null}]}}]}})";

class InspectorTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Rig> rig_;

    [[nodiscard]] std::string paramsOf(const std::string& id) const { return rig_->document().node(id)->params.dump(); }

    template <class Widget>
    [[nodiscard]] Widget& in(const char* field) const {
        QCoreApplication::processEvents();
        return rig_->find<Widget>({}, &rig_->find<QWidget>(field));
    }

    void choose(const char* field, const QString& text) const {
        auto& box = in<QComboBox>(field);
        box.setFocus();
        QTest::keyClicks(&box, text);
    }

private slots:
    void init() {
        rig_ = std::make_unique<Rig>(nullptr);
        rig_->window.resize(1500, 1300);
        rig_->openText("typed.bt.json", kTypedTree);
        rig_->click(rig_->onNode("act"));
    }

    void cleanup() { rig_.reset(); }

    void eachTypeHasItsEditor() {
        rig_->type("params/count", "4");
        rig_->type("params/speed", "2.5");
        rig_->type("params/say", "<b>hi</b>");
        rig_->type("params/to", "3");
        auto& loud = in<QCheckBox>("params/loud");
        QTest::mouseClick(&loud, Qt::LeftButton, {}, {6, loud.height() / 2});
        choose("params/mood", "a");
        choose("params/found", "f");
        QCOMPARE(paramsOf("act"), R"({"count": 4, "speed": 2.5, "say": "<b>hi</b>", "to": [3, 0], "loud": true, )"
                                  R"("mood": "angry", "found": {"expr": "foe"}})");
        QCOMPARE(rig_->document().undoStack().count(), 7);
    }

    void anOutputOffersOnlyKeysOfItsType() {
        const auto& box = in<QComboBox>("params/found");
        QCOMPARE(box.count(), 2);
        QCOMPARE(box.itemText(1), "foe");
    }

    void badNumbersAreRefusedWithTheReason_data() {
        QTest::addColumn<QString>("typed");
        QTest::addColumn<QString>("reason");
        QTest::newRow("low") << "0" << "at least 1";
        QTest::newRow("high") << "10" << "at most 9";
        QTest::newRow("fraction") << "1.5" << "whole number";
        QTest::newRow("word") << "many" << "not a number";
        QTest::newRow("thousands") << "1,000" << "not a number";
        QTest::newRow("infinite") << "inf" << "not a number";
    }

    void badNumbersAreRefusedWithTheReason() {
        QFETCH(QString, typed);
        QFETCH(QString, reason);
        rig_->type("params/count", typed);
        QCOMPARE(paramsOf("act"), "{}");
        QVERIFY(in<QLabel>("params/count").text().contains(reason));
    }

    void aDecimalCommaWorksWhereItIsUsual() {
        QLocale::setDefault(QLocale(QLocale::German));
        rig_->type("params/speed", "2,5");
        QLocale::setDefault(QLocale::system());
        QCOMPARE(paramsOf("act"), R"({"speed": 2.5})");
    }

    void clearingAFieldLeavesTheParameterOut() {
        rig_->type("params/count", "4");
        rig_->type("params/count", "");
        QCOMPARE(paramsOf("act"), "{}");
        QCOMPARE(in<QLineEdit>("params/count").placeholderText(), "2");
    }

    void aValueSwitchesToAnExpressionAndBack() {
        rig_->type("params/to", "3");
        rig_->click(rig_->centreOf(in<QToolButton>("params/to")));
        QCOMPARE(paramsOf("act"), R"x({"to": {"expr": "vec2(3, 0)"}})x");
        rig_->click(rig_->centreOf(in<QToolButton>("params/to")));
        QCOMPARE(paramsOf("act"), R"({"to": [3, 0]})");

        rig_->click(rig_->centreOf(in<QToolButton>("params/speed")));
        rig_->type("params/speed", "hp / 2");
        QCOMPARE(rig_->document().node("act")->params["speed"], makeExpression("hp / 2"));
    }

    void undoShowsInTheField() {
        rig_->type("params/count", "4");
        rig_->key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(paramsOf("act"), "{}");
        QCOMPARE(in<QLineEdit>("params/count").text(), "");
    }

    void typingIsKeptWhenAnotherNodeIsClicked() {
        rig_->type("params/count", "4", false);
        rig_->click(rig_->onNode("set"));
        QCOMPARE(paramsOf("act"), R"({"count": 4})");
        QCOMPARE(rig_->document().selection(), "set");
    }

    void typingIsKeptWhenAnotherTreeComesToTheFront() {
        const editor::TreeDocument& typedIn = rig_->document();
        rig_->type("name", "Shout", false);
        rig_->key(Qt::Key_N, Qt::ControlModifier);
        QVERIFY(&rig_->document() != &typedIn);
        QCOMPARE(typedIn.node("act")->name, "Shout");
    }

    void typingIsKeptByOtherEdits() {
        rig_->type("name", "Shout", false);
        rig_->click(rig_->centreOf(in<QToolButton>("params/speed")));
        QCOMPARE(rig_->document().node("act")->name, "Shout");
        rig_->type("params/count", "4", false);
        rig_->key(Qt::Key_E, Qt::ControlModifier);
        QVERIFY(rig_->document().node("act")->disabled);
        QCOMPARE(paramsOf("act"), R"({"count": 4})");
    }

    void aCommentCanHaveLines() {
        auto& comment = in<QTextEdit>("comment");
        rig_->click(rig_->centreOf(comment));
        QTest::keyClicks(&comment, "one");
        QTest::keyClick(&comment, Qt::Key_Return, Qt::ShiftModifier);
        QTest::keyClicks(&comment, "two");
        rig_->click(rig_->onNode("set"));
        QCOMPARE(rig_->document().node("act")->comment, "one\ntwo");
    }

    void tabGoesDownTheFormAlsoAfterASwitch() {
        rig_->click(rig_->centreOf(in<QToolButton>("params/speed")));
        QVERIFY(in<QLineEdit>("params/speed").hasFocus());
        rig_->key(Qt::Key_Tab);
        QVERIFY(in<QToolButton>("params/speed").hasFocus());
        rig_->key(Qt::Key_Tab);
        QVERIFY(in<QLineEdit>("params/to").hasFocus());
    }

    void typingIsKeptBySave() {
        rig_->type("name", "Shout", false);
        rig_->key(Qt::Key_S, Qt::ControlModifier);
        QVERIFY(contentsOf(rig_->document().path()).find(R"("name": "Shout")") != std::string::npos);
    }

    void deleteInAFieldDeletesText() {
        rig_->type("name", "ab", false);
        rig_->key(Qt::Key_Home);
        rig_->key(Qt::Key_Delete);
        rig_->key(Qt::Key_Return);
        QCOMPARE(rig_->document().node("act")->name, "b");
    }

    void aChildOfRandomHasAWeight() {
        rig_->type("weight", "5");
        QCOMPARE(rig_->document().node("act")->weight.value(), Json(5));
    }

    void setsValueTakesItsKeysType() {
        rig_->click(rig_->onNode("set"));
        rig_->type("params/value", "1.5");
        QCOMPARE(paramsOf("set"), R"({"key": "hp", "value": 1})");
        choose("params/key", "ho");
        rig_->type("params/value", "1.5");
        QCOMPARE(paramsOf("set"), R"({"key": "home", "value": [1.5, 0]})");
    }

    void anUnknownTypesParametersAreShownAsJson() {
        rig_->click(rig_->onNode("odd"));
        QCOMPARE(in<QLineEdit>("params/extra").text(), R"([1, {"a": null}])");
    }

    void aSubtreeShowsItsArguments() {
        rig_->openText("main.bt.json", contentsOf(rig_->files.path("skeleton.bt.json")));
        rig_->click(rig_->onNode("chase"));
        rig_->type("args/speed", "9");
        QCOMPARE(rig_->document().node("chase")->args.dump(), R"({"speed": 9})");
    }
};

COPSE_SUITE(InspectorTest);

} // namespace
} // namespace copse::test

#include "inspector_test.moc"
