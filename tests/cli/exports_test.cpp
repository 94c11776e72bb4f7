// Keeping the exports of a project up to date.

#include "support/files.h"
#include "support/process.h"
#include "support/suite.h"
#include "support/text.h"

#include <filesystem>

namespace copse::test {
namespace {

struct Project : Scratch {
    Project() {
        write("ai/guard.bt.json", treeText(R"({"type": "Subtree", "params": {"tree": "patrol.bt.json"}})"));
        write("ai/patrol.bt.json", treeText(R"({"type": "Running"})"));
        write("ai/boss/boss.bt.json", treeText(R"({"type": "Failure"})"));
    }

    [[nodiscard]] Finished run(const std::vector<std::string>& words) const { return runCopse(words, path()); }
};

class ExportsTest : public QObject {
    Q_OBJECT
private slots:
    void oneCommandRefreshesAllThatAreRemembered() {
        Project project;
        QCOMPARE(project.run({"export", "--all", "ai"}).exitCode, 1);
        QCOMPARE(project.run({"export", "ai/guard.bt.json", "-o", "data/guard.json", "--remember"}).exitCode, 0);
        QCOMPARE(project.run({"export", "ai/boss/boss.bt.json", "-o", "data/boss.json", "--remember"}).exitCode, 0);
        QCOMPARE(project.run({"export", "--all", "--check", "ai"}).exitCode, 0);
        QCOMPARE(project.run({"validate", "ai"}).exitCode, 0);

        project.write("ai/patrol.bt.json", treeText(R"({"type": "Success"})"));
        QCOMPARE(project.run({"export", "--all", "--check", "ai"}).exitCode, 1);
        QCOMPARE(project.run({"export", "--all", "ai"}).out, "data/guard.json: exported\n");
        QCOMPARE(contentsOf(project.path("data/guard.json")), project.run({"export", "ai/guard.bt.json"}).out);
    }

    void aSubtreeDoesNotReplaceItsRootsExportUnasked() {
        const Project project;
        QCOMPARE(project.run({"export", "ai/guard.bt.json", "-o", "guard.json"}).exitCode, 0);
        const std::string before = contentsOf(project.path("guard.json"));
        COPSE_VERIFY_CONTAINS(project.run({"export", "ai/patrol.bt.json", "-o", "guard.json"}).err, "--force");
        QCOMPARE(contentsOf(project.path("guard.json")), before);
        QCOMPARE(project.run({"export", "ai/patrol.bt.json", "-o", "guard.json", "--force"}).exitCode, 0);
    }

    void norDoesATreeOfTheSameNameInAnotherFolder() {
        Project project;
        for (const std::string name : {"orc", "elf"}) {
            const Json child = Json::object({{"id", name + "Rest"}, {"type", "Running"}});
            const Json root = Json::object({{"id", name}, {"type", "Do"}, {"children", Json::array({child})}});
            project.write(name + "/ai/main.bt.json", treeText(root.dump()));
        }
        QCOMPARE(project.run({"export", "orc/ai/main.bt.json", "-o", "orc.json"}).exitCode, 0);
        COPSE_VERIFY_CONTAINS(project.run({"export", "elf/ai/main.bt.json", "-o", "orc.json"}).err,
                              "another main.bt.json");
    }

    void norDoesANeighbourWhoseIdsAreAllDerived() {
        Project project;
        project.write("orc/main.bt.json", treeText(R"({"type": "Running"})"));
        project.write("elf/main.bt.json", treeText(R"({"type": "Failure"})"));
        const auto exportOf = [&project](const std::string& name) {
            return project.run({"export", name + "/main.bt.json", "-o", "orc.json"});
        };
        QCOMPARE(project.run({"export", "orc/main.bt.json", "-o", "orc.json", "--remember"}).exitCode, 0);
        project.write("orc/main.bt.json", treeText(R"({"type": "Success"})"));
        COPSE_VERIFY_CONTAINS(exportOf("elf").err, "the export of ../orc/main.bt.json");
        QCOMPARE(exportOf("orc").exitCode, 0);

        project.write("bat/ai/main.bt.json", treeText(R"({"type": "Running"})"));
        project.write("rat/ai/main.bt.json", treeText(R"({"type": "Failure"})"));
        QCOMPARE(project.run({"export", "bat/ai/main.bt.json", "-o", "bat.json", "--remember"}).exitCode, 0);
        COPSE_VERIFY_CONTAINS(project.run({"export", "rat/ai/main.bt.json", "-o", "bat.json"}).err,
                              "../../bat/ai/main.bt.json");
    }

    void aRememberedExportIsKnownFromAnyFolder() {
        Project project;
        const std::string orc = "enemies/orc/main.bt.json";
        const std::string baker = "town/shops/baker/main.bt.json";
        project.write(orc, treeText(R"({"type": "Running"})"));
        project.write(baker, treeText(R"({"type": "Failure"})"));
        for (const std::string file : {"data/one.json", "enemies/orc/one.json"}) {
            QCOMPARE(project.run({"export", orc, "-o", file, "--remember"}).exitCode, 0);
            COPSE_VERIFY_CONTAINS(project.run({"export", baker, "-o", file, "--remember"}).err, orc);
            QCOMPARE(project.run({"export", baker, "-o", file, "--remember", "--force"}).exitCode, 0);
            COPSE_VERIFY_CONTAINS(project.run({"export", "--all", "enemies"}).err, baker);
            QCOMPARE(contentsOf(project.path(file)), project.run({"export", baker}).out);

            QCOMPARE(project.run({"export", orc, "-o", file, "--remember", "--force"}).exitCode, 0);
            COPSE_VERIFY_CONTAINS(project.run({"export", "--all", "town"}).err, orc);
            QCOMPARE(contentsOf(project.path(file)), project.run({"export", orc}).out);
        }
    }

    void aTreeThatHasMovedKeepsItsExport() {
        Project project;
        QCOMPARE(project.run({"export", "ai/patrol.bt.json", "-o", "patrol.json", "--remember"}).exitCode, 0);
        std::filesystem::rename(project.path("ai"), project.path("brains"));
        project.write("brains/patrol.bt.json", treeText(R"({"type": "Success"})"));
        QCOMPARE(project.run({"export", "--all", "brains"}).out, "patrol.json: exported\n");
        project.write("other/patrol.bt.json", treeText(R"({"type": "Failure"})"));
        COPSE_VERIFY_CONTAINS(project.run({"export", "other/patrol.bt.json", "-o", "patrol.json"}).err, "brains/");
    }

    void aSecondCheckoutTakesOverWithOneForce() {
        Project project;
        QCOMPARE(project.run({"export", "ai/patrol.bt.json", "-o", "patrol.json", "--remember"}).exitCode, 0);
        std::filesystem::copy(project.path("ai"), project.path("branch"));
        project.write("branch/patrol.bt.json", treeText(R"({"type": "Success"})"));
        QCOMPARE(project.run({"export", "--all", "branch"}).exitCode, 1);
        QCOMPARE(project.run({"export", "branch/patrol.bt.json", "-o", "patrol.json", "--force"}).exitCode, 0);
        project.write("branch/patrol.bt.json", treeText(R"({"type": "Failure"})"));
        QCOMPARE(project.run({"export", "--all", "branch"}).out, "patrol.json: exported\n");
    }

    void aCopyOfAFolderDoesNotStopItsExport() {
        for (const bool remembers : {false, true}) {
            Project project;
            std::vector<std::string> words{"export", "ai/patrol.bt.json", "-o", "patrol.json"};
            if (remembers) {
                words.emplace_back("--remember");
            }
            QCOMPARE(project.run(words).exitCode, 0);
            std::filesystem::copy(project.path("ai"), project.path("backup"));
            project.write("ai/patrol.bt.json", treeText(R"({"type": "Success"})"));
            QCOMPARE(project.run(words).exitCode, 0);
        }
    }

    void aListCannotReplaceATree() {
        Project project;
        const std::string before = contentsOf(project.path("ai/patrol.bt.json"));
        project.write("ai/copse-exports.json",
                      R"({"copse": 1, "exports": [{"tree": "guard.bt.json", "file": "patrol.bt.json"}]})");
        COPSE_VERIFY_CONTAINS(project.run({"export", "--all", "ai"}).err, "is not an export");
        QCOMPARE(contentsOf(project.path("ai/patrol.bt.json")), before);
    }

    void aFileIsSyncedBeforeItTakesItsName() {
        const Project project;
        const Finished run = runProgram("strace",
                                        {"-e", "trace=/^(fsync|rename)", "-E", "ASAN_OPTIONS=detect_leaks=0",
                                         builtProgram("copse"), "export", "ai/guard.bt.json", "-o", "guard.json"},
                                        project.path());
        COPSE_VERIFY_CONTAINS(run.err, "rename");
        QVERIFY2(run.err.find("fsync") < run.err.find("rename"), run.err.c_str());
    }
};

COPSE_SUITE(ExportsTest);

} // namespace
} // namespace copse::test

#include "exports_test.moc"
