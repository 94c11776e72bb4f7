// Real merges and checkouts, with git set up as the manual says.

#include "cli/change_tree.h"
#include "support/process.h"
#include "support/sketch.h"
#include "support/suite.h"
#include "support/text.h"

namespace copse::test {
namespace {

/// A repository of the skeleton samples, with the driver set up as the manual says.
struct Repository : Scratch {
    Repository() {
        copySample("skeleton");
        write(".gitattributes", "*.bt.json merge=copse\n");
        git({"init", "-b", "main"});
        git({"config", "merge.copse.driver", '\'' + builtProgram("copse") + "' merge %O %A %B -o %A"});
        git({"add", "."});
        git({"commit", "-m", "Base"});
    }

    // NOLINTNEXTLINE(modernize-use-nodiscard): most steps only set the scene
    Finished git(std::vector<std::string> words) const {
        words.insert(words.begin(),
                     {"-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"});
        return runProgram("git", words, path());
    }

    void commit(const std::string& text) {
        write("t.bt.json", text);
        git({"add", "."});
        git({"commit", "--allow-empty", "-m", "Change"});
    }

    /// Of three versions of t.bt.json.
    Finished mergeTexts(const std::string& base, const std::string& ours, const std::string& theirs) {
        commit(base);
        git({"checkout", "-b", "theirs"});
        commit(theirs);
        git({"checkout", "main"});
        commit(ours);
        return git({"merge", "--no-edit", "theirs"});
    }

    [[nodiscard]] std::string merged() const { return contentsOf(path("t.bt.json")); }

    Finished merge(const std::function<void(Document&)>& ours, const std::function<void(Document&)>& theirs) {
        git({"checkout", "-b", "theirs"});
        change(*this, "skeleton.bt.json", theirs);
        git({"commit", "-am", "Theirs"});
        git({"checkout", "main"});
        change(*this, "skeleton.bt.json", ours);
        git({"commit", "-am", "Ours"});
        return git({"merge", "--no-edit", "theirs"});
    }
};

std::string waitNode(const char* id, int seconds) {
    return Json::object({{"id", id}, {"type", "Wait"}, {"params", Json::object({{"seconds", seconds}})}}).dump();
}

std::string sequenceOf(const std::string& children, const std::string& before = {}) {
    return R"({"copse": 1, )" + before + R"("root": {"id": "r", "type": "Sequence", "children": [)" + children +
           "]}}\n";
}

class GitTest : public QObject {
    Q_OBJECT
private slots:
    void gitMergesAMoveWithAnEdit() {
        Repository repository;
        const auto move = [](Document& tree) {
            std::swap(nodeIn(tree, "priorities").children[0], nodeIn(tree, "priorities").children[1]);
        };
        const auto edit = [](Document& tree) {
            nodeIn(tree, "eat").params.set("fov", 30);
            nodeIn(tree, "chase").name = "Run it down";
        };
        Document wanted = *readDocument(contentsOf(repository.path("skeleton.bt.json")), "base");
        move(wanted);
        edit(wanted);
        const Finished merge = repository.merge(move, edit);
        QVERIFY2(merge.exitCode == 0 && merge.err.empty(), (merge.out + merge.err).c_str());
        QCOMPARE(repository.git({"show", "HEAD:skeleton.bt.json"}).out, writeDocument(wanted));
    }

    void gitStopsAtAConflictThatKeepsBothSides() {
        Repository repository;
        const auto narrow = [](int fov) {
            return [fov](Document& tree) { nodeIn(tree, "eat").params.set("fov", fov); };
        };
        const Finished merge = repository.merge(narrow(30), narrow(60));
        QCOMPARE(merge.exitCode, 1);
        COPSE_VERIFY_CONTAINS(merge.err, R"(conflict on "eat")");
        COPSE_VERIFY_CONTAINS(repository.git({"status", "--short"}).out, "UU skeleton.bt.json");
        Document tree = *readDocument(contentsOf(repository.path("skeleton.bt.json")), "merged");
        const Json conflict = nodeIn(tree, "eat").conflict.value_or(Json()).items().at(0);
        QVERIFY(conflict["ours"] == 30 && conflict["theirs"] == 60);
        QCOMPARE(runCopse({"validate", repository.path("skeleton.bt.json")}).exitCode, 1);
    }

    void anErrorThatNeitherSideHadIsAConflict() {
        Repository repository;
        const std::string a = waitNode("a", 1);
        const std::string b = waitNode("b", 1);
        const Finished merge = repository.mergeTexts(sequenceOf(a + ',' + b), sequenceOf(a), sequenceOf(b));
        QCOMPARE(merge.exitCode, 1);
        COPSE_VERIFY_CONTAINS(merge.err, "together, the two sides make an error: ");
        COPSE_VERIFY_CONTAINS(repository.merged(), "\"conflict\"");
    }

    void aKeyThatOneSideRenamesAndTheOtherUsesIsAConflict() {
        const auto withKey = [](const std::string& key, const std::string& children) {
            return sequenceOf(children,
                              R"("uses": ["game.nodes.json"], "blackboard": {")" + key + R"(": {"type": "int"}}, )");
        };
        const std::string a = waitNode("a", 1);
        const std::string pay = R"(, {"id": "pay", "type": "Pay", "params": {"amount": {"expr": "gold"}}})";
        Repository repository;
        const Finished merge = repository.mergeTexts(withKey("gold", a), withKey("coins", a), withKey("gold", a + pay));
        QCOMPARE(merge.exitCode, 1);
        COPSE_VERIFY_CONTAINS(merge.err, R"(uses the key "gold")");
    }

    void aDeclarationThatOneSideDropsAndTheOtherUsesIsAConflict() {
        const std::string a = waitNode("a", 1);
        const std::string sulk = R"(, {"id": "s", "type": "Sulk", "params": {"long": {"expr": "mood == 'sad'"}}})";
        const std::string file = R"("uses": ["game.nodes.json"], )";
        const std::string key = R"("blackboard": {"mood": {"type": "Mood"}}, )";
        const std::string moods = key + R"("types": {"Mood": {"enum": ["glad", "sad"]}}, )";
        const std::string fewerMoods = key + R"("types": {"Mood": {"enum": ["glad"]}}, )";
        for (const std::string& ours : {moods, file + fewerMoods}) {
            const Finished merge = Repository().mergeTexts(sequenceOf(a, file + moods), sequenceOf(a, ours),
                                                           sequenceOf(a + sulk, file + moods));
            QCOMPARE(merge.exitCode, 1);
            COPSE_VERIFY_CONTAINS(merge.err, R"(conflict on "s")");
        }
    }

    void aSideThatCannotBeReadLeavesBothWhole() {
        Repository repository;
        const std::string ours = sequenceOf(waitNode("a", 2));
        const std::string theirs = sequenceOf(waitNode("a", 77) + ',');
        const Finished merge = repository.mergeTexts(sequenceOf(waitNode("a", 1)), ours, theirs);
        QCOMPARE(merge.exitCode, 1);
        COPSE_VERIFY_CONTAINS(merge.err, "in theirs, trailing comma");
        QCOMPARE(repository.merged(), "<<<<<<< ours\n" + ours + "=======\n" + theirs + ">>>>>>> theirs\n");
    }

    void commentsAreNotDroppedUnasked() {
        const auto noted = [](int a, int b) {
            return sequenceOf(waitNode("a", a) + ',' + waitNode("b", b), "\n// tuned by ear\n");
        };
        Repository repository;
        QCOMPARE(repository.mergeTexts(noted(1, 1), noted(2, 1), noted(1, 3)).exitCode, 1);
        COPSE_VERIFY_CONTAINS(repository.merged(), "tuned by ear");
    }

    void aCrissCrossMergeDropsNeitherSide() {
        const auto waiting = [](int seconds) { return sequenceOf(waitNode("a", seconds)); };
        Repository repository;
        repository.mergeTexts(waiting(1), waiting(3), waiting(2));
        repository.git({"tag", "three"});
        repository.commit(waiting(3));
        repository.git({"checkout", "theirs"});
        repository.git({"merge", "three"});
        repository.commit(waiting(2));
        repository.git({"checkout", "main"});
        QCOMPARE(repository.git({"merge", "--no-edit", "theirs"}).exitCode, 1);
        Document tree = *readDocument(repository.merged(), "merged");
        const Json conflict = nodeIn(tree, "a").conflict.value_or(Json()).items().at(0);
        QVERIFY2(conflict["ours"] == 3 && conflict["theirs"] == 2, conflict.dump().c_str());
    }

    void aCheckoutWithWindowsLineEndsPassesTheChecks() {
        const Repository repository;
        const auto copse = [&](const std::vector<std::string>& words) { return runCopse(words, repository.path()); };
        QCOMPARE(copse({"export", "skeleton.bt.json", "-o", "game.export.json", "--remember"}).exitCode, 0);
        repository.git({"add", "."});
        repository.git({"commit", "-m", "Export"});
        repository.git({"clone", "-c", "core.autocrlf=true", ".", "clone"});
        COPSE_VERIFY_CONTAINS(contentsOf(repository.path("clone/game.export.json")), "\r\n");
        QCOMPARE(copse({"fmt", "--check", "clone/skeleton.bt.json"}).exitCode, 0);
        QCOMPARE(copse({"export", "--all", "--check", "clone"}).exitCode, 0);
    }
};

COPSE_SUITE(GitTest);

} // namespace
} // namespace copse::test

#include "git_test.moc"
