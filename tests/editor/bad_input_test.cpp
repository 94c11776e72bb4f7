// Every kind of file that the editor opens, in every form that people bring, in a locale with decimal commas.

#include "editor/support/rig.h"
#include "support/forms.h"
#include "support/process.h"
#include "support/text.h"
#include "workbench/file_commands.h"

#include <locale>

namespace copse::test {
namespace {

class BadInputTest : public QObject {
    Q_OBJECT
private slots:
    void eachFormOpensOrIsRefused_data();
    void eachFormOpensOrIsRefused();
};

/// The tree in front, and where its world is after a while.
std::string outcomeIn(Rig& rig) {
    rig.run.playback()->runTicks(70);
    return rig.text() + (rig.run.recorder() != nullptr ? rig.run.recorder()->simulation().hashText() : "");
}

/// For the whole process, as a desktop or a game would set it.
class CommaLocale {
public:
    CommaLocale() {
        qputenv("LOCPATH", QByteArray::fromStdString(buildCommaLocale(folder_)));
        std::locale::global(std::locale(kCommaLocale));
        QLocale::setDefault(QLocale(QLocale::German));
    }
    CommaLocale(const CommaLocale&) = delete;
    CommaLocale& operator=(const CommaLocale&) = delete;
    ~CommaLocale() {
        std::locale::global(std::locale::classic());
        QLocale::setDefault(QLocale::system());
    }

private:
    Scratch folder_;
};

void BadInputTest::eachFormOpensOrIsRefused_data() {
    for (const char* column : {"file", "opened", "key"}) {
        QTest::addColumn<QString>(column);
    }
    const auto row = [](const char* file, const char* opened, const char* key) {
        QTest::newRow(file) << file << opened << key;
    };
    row("skeleton.bt.json", "skeleton.bt.json", "blackboard");
    row("skeleton.nodes.json", "sneaking-past.scenario.json", "nodes");
    row("sneaking-past.scenario.json", "sneaking-past.scenario.json", "entities");
    row("a.export.json", "a.export.json", "trees");
    row("a.recording.json", "a.recording.json", "hashes");
}

void BadInputTest::eachFormOpensOrIsRefused() {
    QFETCH(const QString, file);
    QFETCH(const QString, opened);
    QFETCH(const QString, key);
    const std::string name = file.toStdString();
    Scratch originals;
    originals.copySample("skeleton");
    runCopse({"export", "skeleton.bt.json", "-o", "a.export.json"}, originals.path());
    runCopse({"run", "sneaking-past.scenario.json", "--ticks", "100", "--record", "a.recording.json"},
             originals.path());
    const std::string clean = contentsOf(originals.path(name));
    // Gives the problems, or else the outcome.
    const auto open = [&](const std::string& bytes) {
        Rig rig(nullptr);
        rig.files.write(name, bytes);
        const Problems problems =
            rig.window.files().tryOpen(QString::fromStdString(rig.files.path(opened.toStdString())));
        const std::string complaints = textOf(problems) + textOf(rig.run.problems());
        return complaints.empty() ? outcomeIn(rig) : complaints;
    };
    const std::string usual = open(clean);
    COPSE_VERIFY_CONTAINS(usual, R"("speed": 2.8)");
    const CommaLocale commas;
    QCOMPARE(std::to_string(1.5), "1,500000");
    for (const Form& form : otherFormsOf(clean)) {
        const std::string outcome = open(form.bytes);
        QVERIFY2(outcome == usual, (form.name + ": " + outcome).c_str());
    }
    for (const Form& form : brokenFormsOf(clean, key.toStdString())) {
        COPSE_VERIFY_EMPTY(faultOf(open(form.bytes), name, form));
    }
}

COPSE_SUITE(BadInputTest);

} // namespace
} // namespace copse::test

#include "bad_input_test.moc"
