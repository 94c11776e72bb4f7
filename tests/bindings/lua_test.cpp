// The Lua module, in both Luas, as real processes.

#include "support/conformance.h"
#include "support/lua.h"
#include "support/suite.h"
#include "support/text.h"

#include <copse/copse.h>
#include <copse/files.h>

#include <QRegularExpression>

namespace copse::test {
namespace {

class LuaTest : public QObject {
    Q_OBJECT
private slots:
    void conformanceCasesPass_data() { addLuaRows(); }
    void conformanceCasesPass();
    void theModuleKeepsItsPromises_data() { addLuaRows(); }
    void theModuleKeepsItsPromises();
    void aSaveGoesFromCppToLuaAndBack_data() { addLuaRows(); }
    void aSaveGoesFromCppToLuaAndBack();
    void theLoveGamesNodeFileIsUpToDate();
    void theManualListsExactlyTheModulesCalls_data() { addLuaRows(); }
    void theManualListsExactlyTheModulesCalls();
};

/// Null is the global `NULL`.
std::string asLua(const Json& json) {
    std::string items;
    for (const Json& item : json.items()) {
        items += asLua(item) + ", ";
    }
    for (const JsonMember& member : json.members()) {
        items += "[ " + asLua(member.key) + " ] = " + asLua(member.value) + ", ";
    }
    switch (json.kind()) {
    case Json::Kind::Null: return "NULL";
    case Json::Kind::String: return "[==[\n" + json.text() + "]==]";
    case Json::Kind::Array:
    case Json::Kind::Object: return '{' + items + '}';
    default: return json.dump();
    }
}

void LuaTest::conformanceCasesPass() {
    QFETCH(std::string, lua);
    Json::Array cases;
    std::size_t ticks = 0;
    for (const std::string& path : sourceFiles("schemas/conformance", ".json")) {
        Json& given = cases.emplace_back(jsonOf(contentsOf(path)));
        Json kinds = Json::object();
        for (const auto& [name, kind] : gameTypesOf(given)) {
            kinds.set(name, nameOf(kind));
        }
        given.set("export", exportOf(given));
        given.set("kinds", kinds);
        given.set("path", path);
        ticks += given["expect"].items().size();
    }
    Scratch scratch;
    const std::string data = scratch.write("cases.lua", "local NULL = ...\nreturn " + asLua(cases));
    const Finished run = runLua(lua, {sourcePath("tests/bindings/conformance.lua"), data});
    COPSE_VERIFY_EMPTY(run.err);
    QCOMPARE(run.out, std::to_string(ticks) + " ticks agree\n");
}

void LuaTest::theModuleKeepsItsPromises() {
    QFETCH(std::string, lua);
    const Finished run = runLua(lua, {sourcePath("tests/bindings/module.lua")});
    COPSE_VERIFY_EMPTY(run.err);
    QCOMPARE(run.out, "all hold\n");
    QCOMPARE(run.exitCode, 0);
}

void LuaTest::aSaveGoesFromCppToLuaAndBack() {
    QFETCH(std::string, lua);
    Registry<int> registry;
    auto count = registry.action("Count");
    count.onTick([n = count.state<std::int32_t>("n")](int& seen, Call call) {
        seen = ++call.state(n);
        return Status::Running;
    });
    Agent agent(treeOf(registry, R"({"id": "s", "type": "Sequence", "children": [{"id": "c", "type": "Count"}]})"));
    int seen = 0;
    agent.tick(seen, 1);
    Scratch scratch;
    scratch.write("first.save", save(agent));
    scratch.write("tree", treeText(R"({"id": "s", "type": "Sequence", "children": [{"type": "Failure"},
                                                                                       {"id": "c", "type": "Count"}]})"));
    const Finished run = runLua(lua, {"-e", R"(
        local copse = require "copse"
        local nodes = copse.registry()
        nodes:action("Count", {state = {n = "int"}, tick = function(_, call)
            call:set("n", call:get("n") + 10)
            return "running"
        end})
        local agent = copse.pool():spawn(assert(nodes:load_file "tree"))
        assert(agent:restore(io.open("first.save"):read "*a"))
        agent:tick(1)
        io.write(agent:save()))"},
                                scratch.path());
    COPSE_VERIFY_EMPTY(run.err + textOf(restore(run.out, agent, seen)));
    agent.tick(seen, 1);
    QCOMPARE(seen, 12);
}

void LuaTest::theManualListsExactlyTheModulesCalls() {
    QFETCH(std::string, lua);
    const Finished run = runLua(lua, {sourcePath("tests/bindings/list_calls.lua")});
    COPSE_VERIFY_EMPTY(run.err);
    QStringList calls = QString::fromStdString(run.out).split('\n', Qt::SkipEmptyParts);
    QVERIFY(calls.contains("agent:get"));
    const QString page = QString::fromStdString(contentsOf(sourcePath("docs/lua-reference.md")));
    QStringList listed;
    for (const QRegularExpressionMatch& row : QRegularExpression(R"(\n\| `([\w.:]+))").globalMatch(page)) {
        listed << row.captured(1);
    }
    calls.sort();
    listed.sort();
    QCOMPARE(listed, calls);
}

void LuaTest::theLoveGamesNodeFileIsUpToDate() {
    const Finished run =
        runLua("luajit", {"-e", "io.write(require('wolf_nodes'):node_file())"}, sourcePath("samples/love"));
    const std::string path = sourcePath("samples/love/wolf.nodes.json");
    if (updatesGeneratedFiles() && run.exitCode == 0) {
        COPSE_VERIFY_EMPTY(textOf(writeFile(path, run.out)));
    }
    QCOMPARE(run.out + run.err, contentsOf(path));
}

COPSE_SUITE(LuaTest);

} // namespace
} // namespace copse::test

#include "lua_test.moc"
