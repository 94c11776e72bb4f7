// Trees, written as XML for BehaviorTree.CPP.

#include "interop/imported.h"
#include "support/suite.h"
#include "support/text.h"

#include <copse/interop/export_btcpp.h>

namespace copse::test {
namespace {

/// The XML on one line, and then the warnings.
std::string exported(const std::string& root, const std::string& keys = {}) {
    const std::string text =
        R"({"copse": 1, "nodes": {"Go": {"kind": "action", "params": {"speed": {"type": "float"}}}},
        "blackboard": {)" +
        keys + R"(}, "root": )" + root + '}';
    const Result<std::string> xml = interop::exportBtcpp("t.bt.json", sourcesOf(text));
    return QString::fromStdString(xml.value.value_or("")).simplified().replace('"', '\'').toStdString() +
           textOf(xml.problems);
}

class BtcppExportTest : public QObject {
    Q_OBJECT
private slots:
    void exportSaysWhatItCan() {
        const std::string keys = R"("hp": {"type": "int"})";
        const std::string xml =
            exported(R"({"type": "Guard", "name": "Hurt", "params": {"when": "hp < 5"}, "children": [
        {"type": "Repeat", "params": {"ignoreFailure": true}, "children": [
        {"type": "Set", "params": {"key": "hp", "value": {"expr": "hp + 1"}}}]}]})",
                     keys);
        COPSE_VERIFY_CONTAINS(
            xml, "<ReactiveSequence name='Hurt'> <ScriptCondition code='hp &lt; 5' /> <KeepRunningUntilFailure> "
                 "<ForceSuccess> <Script code='hp := hp + 1' />");
        QVERIFY(xml.ends_with("</root>"));
    }

    void exportNamesWhatItCannotSay_data() {
        QTest::addColumn<QString>("root");
        QTest::addColumn<QString>("warning");
        const auto row = [](const char* root, const char* warning) {
            QTest::newRow(warning) << QString(root).replace('\'', '"') << warning;
        };
        row("{'type': 'Cooldown', 'params': {'seconds': 1}, 'children': [{'type': 'Success'}]}",
            R"(written as "CopseCooldown")");
        row("{'type': 'Sequence', 'params': {'shuffle': true}, 'children': [{'type': 'Success'}]}",
            R"(written as "CopseSequence")");
        row("{'type': 'ReactiveSelector', 'children': [{'type': 'Success'}]}", R"("haltFirst" is lost)");
        row("{'type': 'Sequence', 'children': [{'type': 'Success'}, {'type': 'Failure', 'disabled': true}]}",
            "no disabled nodes");
        row("{'type': 'Wait', 'params': {'seconds': 0.0001}}", "seconds become 0 ms");
        row("{'type': 'Check', 'params': {'when': 'sqrt(hp) > 1'}}",
            R"(error: the scripts of BehaviorTree.CPP have no)");
        row("{'type': 'Check', 'params': {'when': 'random() > 0.5'}}", R"(written as the node "CopseRoll")");
        row("{'type': 'Repeat', 'params': {'count': 2}, 'children': [{'type': 'Success'}]}",
            "does not wait for the next tick");
    }

    void exportNamesWhatItCannotSay() {
        QFETCH(const QString, root);
        QFETCH(const QString, warning);
        COPSE_VERIFY_CONTAINS(exported(root.toStdString(), R"("hp": {"type": "int", "default": 3})"),
                              warning.toStdString());
    }

    void everySampleExportsAsXmlThatImports() {
        for (const std::string& path : sourceFiles("samples", ".bt.json")) {
            const Result<std::string> xml = interop::exportBtcpp(path);
            QVERIFY2(xml, path.c_str());
            const Imported again({{"a.xml", *xml}});
            COPSE_VERIFY_EMPTY(again.problems());
            COPSE_VERIFY_EMPTY(instabilityOf(*again.result));
        }
    }

    /// Each form has been run in version 4.10, where the more obvious one does not load, throws or hangs.
    void formsAreThoseThatTheLibraryRuns_data() {
        QTest::addColumn<QString>("root");
        QTest::addColumn<QString>("xml");
        const auto row = [](const char* name, const char* root, const char* xml) {
            QTest::newRow(name) << QString(root).replace('\'', '"') << xml;
        };
        row("a short tag", "{'type': 'ReactiveSequence', 'children': [{'type': 'Go'}]}", "<ReactiveSequence> <Go />");
        row("a number stays one", "{'type': 'Set', 'params': {'key': 'n', 'value': 9}}", "<Script code='n := 9' />");
        row("a key with no default", "{'type': 'Check', 'params': {'when': 'n < 3'}}",
            "<WasEntryUpdated entry='n' /> <Script code='n := 0' />");
        row("comparisons do not chain", "{'type': 'Check', 'params': {'when': 'n < 5 == false'}}",
            "(n &lt; 5) == false");
        row("an int for a float", "{'type': 'Go', 'params': {'speed': {'expr': 'n'}}}",
            "<Script code='_value1 := n' /> <Go speed='{_value1}' />");
        row("waiting returns from the tick", "{'type': 'WaitUntil', 'params': {'when': 'n > 0'}}",
            "<Inverter> <KeepRunningUntilFailure> <Inverter> <ScriptCondition");
    }

    void formsAreThoseThatTheLibraryRuns() {
        QFETCH(const QString, root);
        QFETCH(const QString, xml);
        COPSE_VERIFY_CONTAINS(exported(root.toStdString(), R"("n": {"type": "int"})"), xml.toStdString());
    }
};

COPSE_SUITE(BtcppExportTest);

} // namespace
} // namespace copse::test

#include "btcpp_export_test.moc"
