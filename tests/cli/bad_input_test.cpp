// Every kind of file, in every form that people bring, through the command that reads it.

#include "support/forms.h"
#include "support/process.h"
#include "support/suite.h"
#include "support/text.h"

#include <copse/base/limits.h>
#include <copse/files.h>
#include <copse/load/document.h>
#include <copse/save.h>

namespace copse::test {
namespace {

class BadInputTest : public QObject {
    Q_OBJECT
private slots:
    void otherFormsGiveTheSameResult_data();
    void otherFormsGiveTheSameResult();
    void brokenFormsAreRefusedWithPlaceAndCause_data();
    void brokenFormsAreRefusedWithPlaceAndCause();
    void anUnknownKeyIsNamedAndANewerVersionRefused_data();
    void anUnknownKeyIsNamedAndANewerVersionRefused();
    void savesAreReadLikeAnyFile();
    void decimalCommasChangeNothing();
    void whatWouldFillMemoryIsRefused();
    void aNewerFileIsKeptHoweverItIsLaidOut();
    void noOutputReplacesAFileOfAnotherKind();
    void outputGoesThroughPipesAndLinks();
};

using Words = std::vector<std::string>;

/// One file of each kind, in a folder whose name is in several scripts.
struct Project {
    Project() {
        write(
            "a.nodes.json",
            R"({"copse": 1, "nodes": {"Çağır": {"kind": "action", "params": {"n": {"type": "int", "default": 2}}}}})");
        write("a.bt.json",
              R"({"copse": 1, "uses": [".\\a.nodes.json"], "blackboard": {"x": {"type": "float", "default": 1.5}},
            "root": {"type": "Sequence", "children": [{"id": "猫", "type": "Çağır", "params": {"n": 3}},
            {"type": "Set", "params": {"key": "x", "value": {"expr": "x * 2.5"}}}]}})");
        write("script.json", R"({"ticks": 3, "dt": 0.5, "leaves": {"猫": "RS"}})");
        write("a.scenario.json", R"({"copse": 1, "world": "skeleton", "ticks": 5, "seed": 3, "map": ["....", "...."],
            "entities": [{"id": "s1", "kind": "skeleton", "x": 1.5, "y": 1, "waypoints": [[3, 1]]}]})");
        write("classic.json",
              R"({"root": "r", "nodes": {"r": {"name": "Wait", "properties": {"milliseconds": 1500}}}})");
        write("nested.json", R"({"name": "n", "root": {"name": "Go", "args": {"speed": 1.5, "steps": 2}}})");
        run({"export", "a.bt.json", "-o", "a.export.json"});
        run({"run", "a.scenario.json", "--record", "a.recording.json"});
    }

    [[nodiscard]] std::string path(const std::string& name = {}) const { return files.path("путь 道/" + name); }
    void write(const std::string& name, const std::string& bytes) { files.write("путь 道/" + name, bytes); }
    Finished run(const Words& words) const { return runCopse(words, path()); } // NOLINT(modernize-use-nodiscard)

    /// What a command gives; of an import, the tree that it writes.
    [[nodiscard]] Finished use(const QString& command) const {
        Words words;
        std::ranges::transform(command.split(' '), std::back_inserter(words), &QString::toStdString);
        Finished finished = run(words);
        if (words.front() == "import" && finished.exitCode == 0) {
            finished.out = contentsOf(path("out/" + finished.jsonLines().at(0)["files"].items().at(0)["name"].text()));
        }
        return finished;
    }

    Scratch files;
};

void addKinds() {
    for (const char* column : {"file", "command", "key"}) {
        QTest::addColumn<QString>(column);
    }
    const auto row = [](const char* file, const char* command, const char* key) {
        QTest::newRow(file) << file << command << key;
    };
    row("a.bt.json", "trace a.bt.json --script script.json", "blackboard");
    row("a.nodes.json", "export a.bt.json", "nodes");
    row("script.json", "trace a.bt.json --script script.json", "leaves");
    row("a.export.json", "trace a.export.json --script script.json", "trees");
    row("a.scenario.json", "run a.scenario.json --states", "entities");
    row("a.recording.json", "run a.recording.json --states", "hashes");
    row("classic.json", "import classic.json -o out --force --json", "nodes");
    row("nested.json", "import nested.json -o out --force --json", "root");
}

/// Runs `copse validate` with 2 GiB of memory.
Finished validateInLittleMemory(const std::string& path) {
    return runProgram("bash", {"-c", R"(ulimit -v 2097152; exec "$0" validate "$1")", builtProgram("copse"), path});
}

void BadInputTest::otherFormsGiveTheSameResult_data() {
    addKinds();
}

void BadInputTest::otherFormsGiveTheSameResult() {
    QFETCH(const QString, file);
    QFETCH(const QString, command);
    Project project;
    const Finished clean = project.use(command);
    COPSE_VERIFY_EMPTY(clean.err);
    QVERIFY(clean.exitCode == 0 && !clean.out.empty());
    for (const Form& form : otherFormsOf(contentsOf(project.path(file.toStdString())))) {
        project.write(file.toStdString(), form.bytes);
        const Finished other = project.use(command);
        QVERIFY2(other.exitCode == 0 && other.out == clean.out, (form.name + ": " + other.err + other.out).c_str());
    }
}

void BadInputTest::brokenFormsAreRefusedWithPlaceAndCause_data() {
    addKinds();
}

void BadInputTest::brokenFormsAreRefusedWithPlaceAndCause() {
    QFETCH(const QString, file);
    QFETCH(const QString, command);
    QFETCH(const QString, key);
    Project project;
    for (const Form& form : brokenFormsOf(contentsOf(project.path(file.toStdString())), key.toStdString())) {
        project.write(file.toStdString(), form.bytes);
        const Finished refused = project.use(command);
        COPSE_VERIFY_EMPTY(faultOf(refused.err, file.toStdString(), form));
        QCOMPARE(refused.exitCode, 1);
    }
}

void BadInputTest::anUnknownKeyIsNamedAndANewerVersionRefused_data() {
    addKinds();
}

void BadInputTest::anUnknownKeyIsNamedAndANewerVersionRefused() {
    QFETCH(const QString, file);
    QFETCH(const QString, command);
    const std::string name = file.toStdString();
    Project project;
    Json json = jsonOf(contentsOf(project.path(name)));
    json.set("oddity", 1);
    project.write(name, json.dump());
    const Finished warned = project.use(command);
    QCOMPARE(warned.exitCode, 0);
    COPSE_VERIFY_CONTAINS(command.startsWith("import") ? project.run({"import", name, "-o", "more"}).out : warned.err,
                          "oddity");
    if (json.find("copse") != nullptr) {
        json.set("copse", 7);
        project.write(name, json.dump());
        COPSE_VERIFY_EMPTY(faultOf(project.use(command).err, name, {"a newer version", {}, "7.*1"}));
        project.run({"fmt", name});
        project.run({"export", "a.bt.json", "-o", name});
        project.run({"run", "a.scenario.json", "--record", name});
        QCOMPARE(contentsOf(project.path(name)), json.dump());
    }
}

void BadInputTest::savesAreReadLikeAnyFile() {
    int context = 0;
    Agent agent(treeOf(Registry<int>(), R"({"type": "Wait", "params": {"seconds": 3}})",
                       R"("x": {"type": "float", "default": 1.5})"));
    const Agent fresh = agent;
    agent.tick(context, 1);
    const std::string saved = save(agent);
    for (const Form& form : otherFormsOf(saved)) {
        Agent other = fresh;
        COPSE_VERIFY_EMPTY(textOf(restore(form.bytes, other, context)));
        QCOMPARE(save(other), saved);
    }
    for (const Form& form : brokenFormsOf(saved, "copseSave")) {
        const std::string complaint = textOf(SaveReader::read(form.bytes, "slot").problems);
        COPSE_VERIFY_EMPTY(form.name == "too large" ? complaint
                                                    : faultOf(complaint, "slot", form)); // Saves have no limit.
    }
}

void BadInputTest::decimalCommasChangeNothing() {
    const Project project;
    const Scratch locales;
    const Words env{"LOCPATH=" + buildCommaLocale(locales), std::string("LC_ALL=") + kCommaLocale};
    QCOMPARE(runProgram("env", {env[0], env[1], "printf", "%.1f", "2"}).out, "2,0");
    for (Words words : {Words{"trace", "a.bt.json", "--script", "script.json"},
                        {"run", "a.scenario.json", "--states"},
                        {"export", "a.bt.json", "--format", "btcpp"}}) {
        const std::string usual = project.run(words).out;
        words.insert(words.begin(), {env[0], env[1], builtProgram("copse")});
        QCOMPARE(runProgram("env", words, project.path()).out, usual);
    }
}

void BadInputTest::whatWouldFillMemoryIsRefused() {
    Scratch files;
    constexpr std::size_t kMany = 30'000'000;
    const std::string zeros = R"({"copse": 1, "x": [)" + repeated("0,", kMany) + "0]}";
    COPSE_VERIFY_CONTAINS(validateInLittleMemory(files.write("a.bt.json", zeros)).out, "limit of 8,000,000 values");
    const std::string sum =
        treeText(R"({"type": "Check", "params": {"when": ")" + repeated("1+", kMany) + R"(1 > 0"}})");
    COPSE_VERIFY_CONTAINS(validateInLittleMemory(files.write("a.bt.json", sum)).out, "limit of 1,000,000 words");
    std::string path = files.write("0.bt.json", treeText(R"({"type": "Success"})"));
    for (int level = 1; level < 60; ++level) {
        const std::string call =
            R"({"type": "Subtree", "params": {"tree": ")" + std::to_string(level - 1) + R"(.bt.json"}})";
        path = files.write(std::to_string(level) + ".bt.json",
                           treeText(R"({"type": "Sequence", "children": [)" + joined({call, ",", call}) + "]}"));
    }
    COPSE_VERIFY_CONTAINS(validateInLittleMemory(path).out, "limit of 1,000,000 nodes");
}

void BadInputTest::aNewerFileIsKeptHoweverItIsLaidOut() {
    Project project;
    for (const std::string text : {R"({"name": "x", "copse": 2})", "// Mine\n{\"copse\": 2}", R"({"copseSave": 2})"}) {
        project.write("new.json", text);
        COPSE_VERIFY_CONTAINS(textOf(writeFile(project.path("new.json"), "{}")), "format version 2");
        QCOMPARE(contentsOf(project.path("new.json")), text);
    }
    project.write("large.json", R"({"copseSave": 2,)" + std::string(kMaxFileBytes, ' '));
    COPSE_VERIFY_CONTAINS(textOf(writeFile(project.path("large.json"), "{}")), "format version 2");
}

void BadInputTest::noOutputReplacesAFileOfAnotherKind() {
    Project project;
    for (const std::string& work : {contentsOf(project.path("a.bt.json")), SaveWriter().text()}) {
        project.write("work.json", work);
        COPSE_VERIFY_CONTAINS(project.run({"run", "a.scenario.json", "--record", "work.json"}).err, "not a recording");
        COPSE_VERIFY_CONTAINS(project.run({"export", "a.bt.json", "-o", "work.json"}).err, "not an export");
        QCOMPARE(contentsOf(project.path("work.json")), work);
    }
}

void BadInputTest::outputGoesThroughPipesAndLinks() {
    const Project project;
    const char* script = R"(mkfifo pipe; ln -s later.json link; timeout 60 cat pipe > piped.json &
        "$0" export a.bt.json -o pipe && "$0" export a.bt.json -o link && wait && test -p pipe -a -L link)";
    QCOMPARE(runProgram("bash", {"-c", script, builtProgram("copse")}, project.path()).exitCode, 0);
    QCOMPARE(contentsOf(project.path("piped.json")), contentsOf(project.path("a.export.json")));
    QCOMPARE(contentsOf(project.path("later.json")), contentsOf(project.path("a.export.json")));
}

COPSE_SUITE(BadInputTest);

} // namespace
} // namespace copse::test

#include "bad_input_test.moc"
