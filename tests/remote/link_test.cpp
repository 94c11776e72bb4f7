// A game's server and a debugger's client, over a real socket.

#include "remote/test_game.h"
#include "support/property.h"
#include "support/short_tree.h"
#include "support/suite.h"
#include "support/text.h"

#include <copse/debug/why.h>
#include <copse/runtime/program_parts.h>
#include <copse/text_store.h>

namespace copse::test {
namespace {

using debug::Breakpoint;
using On = Breakpoint::On;

class LinkTest : public QObject {
    Q_OBJECT
private slots:
    void theGameGivesItsTreesTypesAndAgents();
    void aBreakpointOnAnUnwatchedAgentCanBeExplained();
    void aKeysBreakpointSeesTheGamesWrites();
    void pausingLetsAnyAgentBeAskedWhy();
    void agentsThatAreTickedAloneLoseNoTurn();
    void thePastCanBeViewed();
    void aSlowAgentHasAnUnbrokenHistory();
    void pokesAndForcedResultsReachTheGame();
    void eventsListsAndReasonsCrossTheLink();
    void aTextLastsAsLongAsTheTicksThatHaveIt();
    void aVariantCanBeEdited();
    void anEditKeepsWhatIsRunning();
    void afterAnyEditsTheDebuggerShowsWhatTheGameHas();
    void aTreeThatTheGameCannotRunIsRefused();
    void theCrowdIsReportedOnRequest();
    void aWatchedAgentsLastTickIsKept();
    void theGameIsLeftAsItWasFound();
    void aTokenKeepsOthersOut();
};

/// The test game with a client attached, and watching rex.
struct AttachedGame {
    TestGame host;
    std::optional<remote::Client> storage{std::in_place, remote::GameAddress{.port = host.server.port()}};
    remote::Client& client = *storage;
    std::optional<debug::Hit> hit;
    std::vector<std::string> refusals;
    debug::Tick ticksRun = 0;

    AttachedGame() {
        await([this] { return client.isAttached(); });
        watch("rex");
    }

    /// Lets both ends talk, with no tick of the game.
    void await(const std::function<bool()>& isDone) {
        const bool came = keepTrying([&] {
            host.server.poll();
            std::ranges::move(client.poll().refusals, std::back_inserter(refusals));
            if (client.hasNewTick()) {
                client.seek(client.lastTick());
                hit = client.step();
            }
            return isDone();
        });
        if (!came) {
            throw std::runtime_error("what was waited for did not happen");
        }
    }

    /// Until the game has dealt with all that was sent, which it has once it refuses what comes after.
    void settle() {
        client.setTree("no such role", host.tree, false);
        await([this] { return !refusals.empty() && refusals.back().starts_with("a reload needs a role"); });
        refusals.pop_back();
    }

    void watch(const std::string& agent) {
        client.watch(agent);
        settle();
    }

    void tick(int count = 1) {
        settle();
        for (; count > 0; --count) {
            ticksRun += host.pool.tick(0.05) ? 1 : 0;
            await([this] { return client.lastTick() == ticksRun; });
        }
    }

    [[nodiscard]] NodeIndex node(const char* path) const { return client.state()->program.findNode(path).value(); }
    [[nodiscard]] std::string why(const char* path) const {
        return explain(client.trace(), node(path), client.history(), client).text();
    }
    [[nodiscard]] std::string agents() const {
        std::vector<std::string> names;
        std::ranges::transform(client.agents(), std::back_inserter(names),
                               [](const debug::AgentInfo& agent) { return agent.id + ':' + agent.role; });
        return joined(names);
    }
    [[nodiscard]] std::string logOf(AgentId id) { return joined(host.pool.context(id).log); }
    void feed(AgentId id, bool hungry = true) { host.pool.agent(id).set("hungry", hungry); }
};

void LinkTest::theGameGivesItsTreesTypesAndAgents() {
    AttachedGame link;
    QCOMPARE(link.client.game(), "Yard");
    QCOMPARE(link.agents(), "rex:dog fido:dog");
    QCOMPARE(link.client.trees().at("dog").files()[1].path, "parts/meal.bt.json");
    QVERIFY(link.client.registry()->find("Bark") != nullptr); // No tree uses it.
    QCOMPARE(link.client.registry()->find("Eat")->type.description, "Eats for a while.");

    link.host.pool.remove(link.host.fido);
    link.host.pool.spawn(link.host.tree, {}, {.name = "rex"});
    link.host.pool.spawn(link.host.tree, {}, {.name = "\xff"});
    link.host.pool.spawn(Tree<Dog>(*TestGame::compileEdited(registryOf(link.host.tree))), {});
    link.await([&link] { return link.client.agents().size() == 4; });
    QCOMPARE(link.agents(), "rex:dog rex#3:dog \xef\xbf\xbd:dog dog#2-5:dog#2");
}

void LinkTest::aBreakpointOnAnUnwatchedAgentCanBeExplained() {
    AttachedGame link;
    link.client.setBreakpoints(
        {{On::Start, "dog.bt.json", "nap", "weight > 1"}, {On::Halt, "parts/meal.bt.json", "eat"}});
    link.feed(link.host.fido);
    link.tick();
    QVERIFY(!link.hit);
    link.feed(link.host.fido, false);
    link.tick();
    QVERIFY(link.hit && link.hit->breakpoint == 1 && link.hit->node == "meal/eat");
    QCOMPARE(link.client.watched(), "fido");
    COPSE_VERIFY_CONTAINS(link.why("meal/eat"), "Eat was halted on tick 2");
    COPSE_VERIFY_CONTAINS(link.why("meal/eat"), "hungry");
    QVERIFY(link.client.isPaused() && !link.host.server.poll());
    link.tick(3);
    QCOMPARE(link.ticksRun, 2);

    link.client.step();
    link.tick(3);
    QCOMPARE(link.client.tick(), 3);
    link.client.setPaused(false);
    link.tick(3);
    QCOMPARE(link.client.tick(), 6);
}

void LinkTest::aKeysBreakpointSeesTheGamesWrites() {
    AttachedGame link;
    link.client.setBreakpoints({{On::Change, "dog.bt.json", "hungry"}});
    link.client.poke(0, true);
    link.tick(2);
    QVERIFY(!link.hit);
    link.feed(link.host.fido);
    link.tick();
    QVERIFY(link.hit && link.hit->agent == "fido");
    COPSE_VERIFY_CONTAINS(link.why("nap"), "halted");
}

void LinkTest::pausingLetsAnyAgentBeAskedWhy() {
    AttachedGame link;
    link.tick(5);
    link.client.setPaused(true);
    link.tick(5);
    QCOMPARE(link.client.tick(), 6);
    link.watch("fido");
    COPSE_VERIFY_CONTAINS(link.why("peckish"), "failed on tick 6");
}

void LinkTest::agentsThatAreTickedAloneLoseNoTurn() {
    AttachedGame link;
    link.client.setBreakpoints({{On::Start, "dog.bt.json", "nap", "", "rex"}});
    link.settle();
    const auto playRound = [&link] {
        const bool ran = link.host.server.poll();
        return std::array{ran, link.host.pool.tick(link.host.rex, 1), link.host.pool.tick(link.host.fido, 1)};
    };
    QCOMPARE(playRound(), (std::array{true, true, true}));
    QCOMPARE(playRound(), (std::array{false, false, false}));
    link.await([&link] { return link.hit.has_value(); });
    link.client.step();
    link.settle();
    QCOMPARE(playRound(), (std::array{true, true, true}));
    QCOMPARE(playRound(), (std::array{false, false, false}));
    link.settle();
    QCOMPARE(link.client.lastTick(), 2);
}

void LinkTest::thePastCanBeViewed() {
    AttachedGame link;
    link.tick(3);
    link.feed(link.host.rex);
    link.tick(40);
    QCOMPARE(link.client.ticksPerSecond(), 20);
    link.client.seek(2);
    QVERIFY(link.client.state()->values[0] == Value(false));
    QCOMPARE(link.client.state()->running.back(), link.node("nap"));
    const auto naps = [](const Program& program) { return debug::usesOf(program, "dog.bt.json", "nap"); };
    QCOMPARE(findTick(link.client, true, debug::whenAny(naps, TraceEvent::Kind::Halt)), std::optional<debug::Tick>(4));
    link.client.step();
    link.client.step();
    COPSE_VERIFY_CONTAINS(link.why("nap"), "halted on tick 4, 3 ticks after it started on tick 1");
    link.client.seek(6);
    QVERIFY(std::ranges::count(link.client.trace().details, "Burp", &debug::Detail::message) == 1);
    QCOMPARE(link.ticksRun, 43);
}

void LinkTest::aSlowAgentHasAnUnbrokenHistory() {
    AttachedGame link;
    link.host.pool.setEvery(link.host.rex, 4);
    link.tick(7);
    for (debug::Tick tick = 1; tick <= 7; ++tick) {
        QVERIFY(link.client.history().at(tick)->nodes[link.node("nap")].has(TraceEvent::Kind::Running));
    }
    QCOMPARE(link.client.trace().tick, 5);
    link.client.step();
    link.tick(9);
    QCOMPARE(link.client.tick(), 9);
}

void LinkTest::pokesAndForcedResultsReachTheGame() {
    AttachedGame link;
    QVERIFY(link.client.poke(0, true) && !link.client.poke(0, 1.5));
    link.tick();
    link.client.force(link.node("meal/eat"), Status::Failure);
    link.watch("fido");
    link.tick(2);
    QCOMPARE(link.logOf(link.host.rex), "1 halt");
    link.watch("rex");
    QCOMPARE(link.client.state()->forced.size(), std::size_t{1});
    link.client.force(link.node("meal/eat"), std::nullopt);
    link.tick();
    QCOMPARE(link.logOf(link.host.rex), "1 halt 1");
    QCOMPARE(link.logOf(link.host.fido), "");
}

/// Some of a few keys, in any order and of any type and scope.
std::string pickKeys() {
    std::vector<std::string> names{"anger", "hungry", "mood", "weight", "zeal"};
    Json keys = Json::object();
    for (int count = pick(6); count > 0; --count) {
        const auto name = names.begin() + pick(static_cast<int>(names.size()));
        keys.set(*name, Json::object({{"type", std::array{"int", "float", "bool"}.at(pick(3))},
                                      {"scope", pick(3) == 0 ? "local" : "agent"}}));
        names.erase(name);
    }
    const std::string text = keys.dump();
    return text.substr(1, text.size() - 2);
}

void LinkTest::afterAnyEditsTheDebuggerShowsWhatTheGameHas() {
    AttachedGame link;
    COPSE_VERIFY_EMPTY(findCounterexample(60, [&link]() -> std::string {
        const std::map<std::string, std::string> files{
            {"ai/dog.bt.json", treeText(R"({"type": "Subtree", "params": {"tree": "nap.bt.json"}})", pickKeys())},
            {"ai/nap.bt.json",
             treeText(R"({"type": "Running"})", R"("zz": {"type": "int"}, "aa": {"type": "float"})")}};
        const Sources sources{[&files](const std::string& path) { return Result<std::string>{files.at(path), {}}; }};
        const Program edited = *compile("ai/dog.bt.json", *link.client.registry(), sources);
        link.client.setTree("dog", edited, false);
        link.settle();
        auto dog = link.host.pool.agent(link.host.rex);
        for (KeyPosition key = 0; key < edited.keys().size(); ++key) {
            const Value value = edited.keys()[key].type == TypeKind::Bool ? Value(pick(2) == 0) : Value(pick(100));
            dog.set(edited.keyPath(key), value);
        }
        link.tick();
        const debug::Target::State shown = link.client.state().value();
        for (KeyPosition key = 0; key < edited.keys().size(); ++key) {
            if (shown.values.at(key) != dog.get(shown.program.keyPath(key))) {
                return shown.program.keyPath(key) + " differs in " + files.at("ai/dog.bt.json");
            }
        }
        return shown.program == edited ? "" : "the game did not take " + files.at("ai/dog.bt.json");
    }));
}

void LinkTest::eventsListsAndReasonsCrossTheLink() {
    Registry<Dog> registry;
    registry.action("Bite").onTick([](Dog& /*dog*/, Call call) {
        call.explain("out of reach: ", 1.9);
        return false;
    });
    const Tree<Dog> tree(compileText(
        shortTree(
            "OnEvent{event=hit; value=$last}(Sequence(Append{key=hits; value=$last} Bite))",
            R"("hit": {"type": "event", "carries": "Hit", "capacity": 1}, "last": {"type": "Hit"}, "hits": {"type": "Hits"},
           "pause": {"type": "cooldown"})"),
        registry));
    AttachedGame link;
    const AgentId wolf = link.host.pool.spawn(tree, {}, {.name = "wolf"});
    link.await([&link] { return link.client.agents().size() == 3; });
    link.watch("wolf");
    const auto key = [&tree](const char* name) -> KeyPosition { return tree.findKey(name).value_or(0); };
    const Value blow = Compound::of({2.5, Entity{7}});
    link.client.setBreakpoints({{On::Change, tree.files().front().path, "hit"}});
    QVERIFY(link.client.poke(key("hit"), blow) && link.client.poke(key("hit"), blow) &&
            link.client.poke(key("pause"), 2.0));
    QVERIFY(link.client.poke(key("hits"), Compound::of({blow})) && !link.client.poke(key("hits"), blow));
    link.settle();
    QVERIFY(link.client.state()->values[key("hit")] == Value(Compound::of({blow})));
    link.tick();
    QVERIFY(link.hit && link.hit->agent == "wolf");
    QVERIFY(link.host.pool.agent(wolf).get("hits") == Value(Compound::of({blow, blow})));
    for (const char* name : {"hit", "hits", "last", "pause"}) {
        QVERIFY(link.host.pool.agent(wolf).get(name) == link.client.state()->values[key(name)]);
    }
    COPSE_VERIFY_CONTAINS(link.why("Bite"), "out of reach: 1.9");
    COPSE_VERIFY_CONTAINS(link.why("Sequence"), "missed 1 event");
}

void LinkTest::aTextLastsAsLongAsTheTicksThatHaveIt() {
    const Tree<Dog> tree(compileText(shortTree("Running", R"("line": {"type": "string"})"), Registry<Dog>()));
    AttachedGame link;
    const AgentId wolf = link.host.pool.spawn(tree, {}, {.name = "wolf"});
    link.await([&link] { return link.client.agents().size() == 3; });
    link.watch("wolf");
    const auto say = [&](const std::string& text) {
        TextStore texts; // So that only the debugger has the text afterwards.
        const Name line = texts.name(text);
        link.host.pool.agent(wolf).set("line", line);
        link.tick();
        return line;
    };
    const Name plain = say("a first howl");
    const Name notUtf8 = say("a second \xff");
    QCOMPARE(plain.text(), "a first howl");
    QCOMPARE(notUtf8.text(), "a second \xff");
    link.watch("rex"); // The wolf's ticks are forgotten.
    QVERIFY(plain.text().empty() && notUtf8.text().empty());
}

void LinkTest::aVariantCanBeEdited() {
    const auto variantOf = [](const RegistryBase& registry, int n) {
        const std::map<std::string, std::string> files{
            {"ai/kinds/alpha.bt.json",
             R"({"copse": 1, "extends": "../wolf.bt.json", "replace": {"../nap.bt.json": "howl.bt.json"},
                                          "defaults": {"n": )" +
                 std::to_string(n) + "}}"},
            {"ai/wolf.bt.json", shortTree("Subtree{tree=nap.bt.json}")},
            {"ai/kinds/howl.bt.json", shortTree("Running")}};
        return *compile("ai/kinds/alpha.bt.json", registry,
                        {[&files](const std::string& path) { return Result<std::string>{files.at(path), {}}; }});
    };
    AttachedGame link;
    const AgentId alpha = link.host.pool.spawn(Tree<Dog>(variantOf(Registry<Dog>(), 1)), {}, {.name = "alpha"});
    link.await([&link] { return link.client.agents().size() == 3; });
    link.watch("alpha");
    link.tick();
    link.client.setTree("alpha", variantOf(Registry<Dog>(), 2), false);
    link.tick();
    COPSE_VERIFY_EMPTY(joined(link.refusals));
    QVERIFY(link.host.pool.agent(alpha).get("n") == Value(2));
    COPSE_VERIFY_CONTAINS(link.why("Subtree/Running"), "after it started on tick 1");
}

void LinkTest::anEditKeepsWhatIsRunning() {
    AttachedGame link;
    link.feed(link.host.rex);
    link.tick();
    const Program edited = *TestGame::compileEdited(*link.client.registry(), R"({"id": "burp",)",
                                                    R"({"id": "bark", "type": "Bark"}, {"id": "burp",)");
    link.client.setBreakpoints({{On::Halt, "dog.bt.json", "nap"}});
    link.settle();
    link.host.pool.spawn(link.host.tree, {}, {.every = 0}); // The reload is the first to need its name.
    link.client.setTree("dog", edited, false);
    link.client.setBreakpoints({{On::Success, "ai/parts/meal.bt.json", "bark"}});
    link.tick(4);
    QCOMPARE(link.logOf(link.host.rex), "1 2 3 bark");
    QVERIFY(link.hit && link.client.state()->program == edited && link.client.trace().pattern.program == edited);
    QVERIFY(link.host.pool.agent(link.host.pool.spawn(link.host.tree, {})).program().findNode("meal/bark"));
}

void LinkTest::aTreeThatTheGameCannotRunIsRefused() {
    AttachedGame link;
    Registry<Dog> wishful;
    wishful.action("Fly").onTick([](Dog& /*dog*/) {});
    link.client.setTree("dog", treeOf(wishful, R"({"type": "Fly"})"), false);
    link.tick();
    QCOMPARE(joined(link.refusals),
             R"(the game keeps its former tree: "Fly" is declared, but the game has not registered it)");
    QVERIFY(link.host.pool.agent(link.host.rex).program() == link.host.tree && link.client.isAttached());
}

void LinkTest::theCrowdIsReportedOnRequest() {
    AttachedGame link;
    link.host.pool.setEvery(link.host.fido, 5);
    link.feed(link.host.fido);
    link.tick(5);
    QVERIFY(link.client.crowd().reportOn("fido").program == nullptr);
    link.client.setTraceLevel(debug::TraceLevel::All);
    link.tick(3);
    link.await([&link] { return link.client.crowd().reportOn("fido").program != nullptr; });
    QCOMPARE(link.client.crowd().reportOn("fido").doing, std::vector{link.node("meal/eat")});
    const std::vector<std::uint32_t> heads = link.client.crowd().headcounts(link.client.state()->program);
    QVERIFY(heads[0] == 2 && heads[link.node("nap")] == 1);
    QVERIFY(link.client.crowd().treeStats().at(0)->tallies[link.node("nap")].count(TraceEvent::Kind::Start) == 1);
}

void LinkTest::aWatchedAgentsLastTickIsKept() {
    AttachedGame link;
    link.tick(2);
    link.host.pool.remove(link.host.rex);
    link.tick(2);
    link.await([&link] { return link.client.agents().back().id == "rex"; });
    QVERIFY(!link.client.state() && link.client.agents().back().presentAt == 2);
    link.client.seek(3);
    QCOMPARE(link.client.trace().events.at(0).kind, TraceEvent::Kind::Halt);
    link.host.pool.spawn(link.host.tree, {}, {.name = "rex"});
    link.await([&link] { return link.host.pool.tick(1), link.client.state().has_value(); });
}

void LinkTest::theGameIsLeftAsItWasFound() {
    AttachedGame link;
    link.feed(link.host.rex);
    link.client.force(link.node("meal/eat"), Status::Failure);
    link.client.setBreakpoints({{On::Start, "parts/meal.bt.json", "eat"}});
    link.tick();
    QVERIFY(!link.host.server.poll());
    link.storage.reset();
    QVERIFY(keepTrying([&link] { return link.host.server.poll(); }));
    for (int tick = 0; tick < 4; ++tick) {
        link.host.pool.tick(1);
    }
    QCOMPARE(link.logOf(link.host.rex), "1 2 3 1");
}

void LinkTest::aTokenKeepsOthersOut() {
    TestGame host({.token = "sesame"});
    const auto outcomeOf = [&host](remote::Client& client) {
        const bool ended = keepTrying([&] {
            host.server.poll();
            client.poll();
            return client.isAttached() || !client.trouble().empty();
        });
        return ended && client.isAttached() ? "attached" : client.trouble();
    };
    remote::Client none({.port = host.server.port()});
    remote::Client wrong({.port = host.server.port(), .token = "sesame!"});
    remote::Client right({.host = "localhost", .port = host.server.port(), .token = "sesame"});
    remote::Client second({.port = host.server.port(), .token = "sesame"});
    QCOMPARE(outcomeOf(none), "the game wants a token");
    QCOMPARE(outcomeOf(wrong), "the token is wrong");
    QCOMPARE(outcomeOf(right), "attached");
    QCOMPARE(outcomeOf(second), "another editor is attached");
}

COPSE_SUITE(LinkTest);

} // namespace
} // namespace copse::test

#include "link_test.moc"
