// Plays schemas/conformance/. A case has `about`, `tree`, `script`, `expect` and, for subtrees, `files`.

#include "support/files.h"
#include "support/process.h"
#include "support/suite.h"
#include "support/text.h"

#include <copse/agent.h>

#include <filesystem>
#include <set>

using namespace copse;
using namespace copse::test;

class ConformanceTest : public QObject {
    Q_OBJECT
private slots:
    void traceGivesWhatIsExpected_data();
    void traceGivesWhatIsExpected();
    void twoAgentsShareNoState_data() { traceGivesWhatIsExpected_data(); }
    void twoAgentsShareNoState();
    void casesUseEveryBuiltin();
};

namespace {

/// Gives the path of the main tree.
std::string writeTrees(const Json& conformanceCase, Scratch& scratch) {
    for (const JsonMember& file : conformanceCase["files"].members()) {
        scratch.write(file.key, file.value.dump());
    }
    return scratch.write("main.bt.json", conformanceCase["tree"].dump());
}

/// A game whose leaves follow a case's script.
struct Stage {
    const Program* program = nullptr;
    Json script;
    std::int64_t tick = 0;
    Json calls = Json::array();

    void record(Call call, const std::string& what) { calls.push(program->nodePath(call.node()) + ':' + what); }

    Status play(Call call) {
        const NodeInfo& node = program->nodes()[call.node()];
        const Json* byId = script["leaves"].find(node.source->id);
        const std::string& letters = (byId != nullptr ? *byId : script["leaves"][node.type->name]).text();
        const char letter = letters.empty() ? 'S' : letters[std::min<std::size_t>(tick, letters.size()) - 1];
        record(call, {letter});
        return static_cast<Status>(std::string_view("FSR").find(letter));
    }

    Status step(Agent<Stage>& agent) {
        calls = Json::array();
        Problems problems;
        ProblemSink sink(problems, {});
        for (const JsonMember& write : script["set"][std::to_string(++tick)].members()) {
            const KeyIndex key = program->findKey(write.key).value();
            agent.set(key, readLiteral(write.value, program->keys()[key].type, write.key, sink).value());
        }
        if (std::ranges::count(script["halt"].items(), Json(tick)) > 0) {
            agent.halt(*this);
        }
        return agent.tick(*this, script["dt"].number());
    }
};

Registry<Stage> registryFor(const std::string& treePath) {
    std::map<std::string, NodeKind> kinds;
    for (const TreeAnalysis::File& file : analyze(treePath).trees) {
        for (const NodeType& type : analyze(file.path).gameTypes) {
            kinds.emplace(type.name, type.kind);
        }
    }
    Registry<Stage> registry;
    for (const auto& [name, kind] : kinds) {
        if (kind == NodeKind::Condition) {
            registry.condition(name).onTick(
                [](Stage& stage, Call call) { return stage.play(call) == Status::Success; });
        } else {
            registry.action(name)
                .onStart([](Stage& stage, Call call) { stage.record(call, "start"); })
                .onTick([](Stage& stage, Call call) { return stage.play(call); })
                .onHalt([](Stage& stage, Call call) { stage.record(call, "halt"); });
        }
    }
    registry.onReport([](Stage& /*stage*/, const Report& /*report*/) {});
    return registry;
}

} // namespace

void ConformanceTest::traceGivesWhatIsExpected_data() {
    QTest::addColumn<std::string>("path");
    for (const std::string& path : sourceFiles("schemas/conformance", ".json")) {
        QTest::newRow(std::filesystem::path(path).stem().string().c_str()) << path;
    }
}

void ConformanceTest::traceGivesWhatIsExpected() {
    QFETCH(std::string, path);
    const Json given = jsonOf(contentsOf(path));
    Scratch scratch;
    const Finished trace = runCopse(
        {"trace", writeTrees(given, scratch), "--script", scratch.write("script.json", given["script"].dump())});
    QVERIFY2(trace.exitCode == 0 && trace.err.find("warning") == std::string::npos, trace.err.c_str());
    const Json::Array lines = trace.jsonLines();
    QVERIFY(!lines.empty());
    QCOMPARE(lines.size(), given["expect"].items().size());
    for (std::size_t line = 0; line < lines.size(); ++line) {
        QCOMPARE(lines[line], given["expect"].items()[line]);
    }
}

/// Two agents of one program take turns, one a tick ahead. Each must do just what a lone agent does.
void ConformanceTest::twoAgentsShareNoState() {
    QFETCH(std::string, path);
    const Json given = jsonOf(contentsOf(path));
    Scratch scratch;
    const std::string treePath = writeTrees(given, scratch);
    const Result<Tree<Stage>> tree = load(treePath, registryFor(treePath));
    COPSE_VERIFY_EMPTY(textOf(tree.problems));
    const Json* seed = given["script"].find("seed");
    std::vector agents(2, Agent<Stage>(*tree, seed != nullptr ? seed->integer() : 1));
    std::vector stages(2, Stage{&*tree, given["script"]});
    const Json::Array& expected = given["expect"].items();
    for (std::size_t turn = 1; turn <= 2 * expected.size(); ++turn) {
        const std::size_t who = turn == 1 || (turn % 2 == 0 && turn < 2 * expected.size()) ? 0 : 1;
        const Json& line = expected[stages[who].tick];
        QCOMPARE(Json(nameOf(stages[who].step(agents[who]))), line["status"]);
        QCOMPARE(stages[who].calls, line["calls"]);
        for (const JsonMember& value : line["blackboard"].members()) {
            const KeyIndex key = tree->findKey(value.key).value();
            QCOMPARE(writeLiteral(agents[who].get(key), tree->keys()[key].type), value.value);
        }
    }
}

void ConformanceTest::casesUseEveryBuiltin() {
    std::set<std::string> used;
    for (const std::string& path : sourceFiles("schemas/conformance", ".json")) {
        const Result<Document> document = readDocument(jsonOf(contentsOf(path))["tree"].dump(), path);
        forEachNode(document->root.value(), [&used](const Node& node) { used.insert(node.type); });
    }
    for (const NodeType& type : builtinNodeTypes()) {
        QVERIFY2(used.contains(type.name), type.name.c_str());
    }
}

COPSE_SUITE(ConformanceTest);
#include "conformance_test.moc"
