// What a game's calls and hooks can rely on.

#include "support/allocations.h"
#include "support/suite.h"
#include "support/text.h"

#include <copse/copse.h>
#include <copse/text_store.h>

namespace copse::test {
namespace {

/// Takes the log's lines while it lives.
struct CaughtLog {
    std::string text;

    CaughtLog() {
        text.reserve(std::size_t{1} << 16U);
        setLogHandler([this](std::string_view line) { text.append(line).append("\n"); });
    }
    CaughtLog(const CaughtLog&) = delete;
    CaughtLog& operator=(const CaughtLog&) = delete;
    ~CaughtLog() { setLogHandler({}); }
};

constexpr const char* kIdle = R"({"id": "idle", "type": "Running"})";

class GameCallsTest : public QObject {
    Q_OBJECT
private slots:
    void aStartHookCanFailItsNode() {
        const CaughtLog log;
        Registry<std::string> registry;
        const auto declare = [&registry](const char* name, auto onStart) {
            registry.action(name)
                .onStart(onStart)
                .onEnd([](std::string& calls) { calls += "end "; })
                .onTick([](std::string& calls) { calls += "tick "; });
        };
        declare("ByStatus", [](std::string& /*calls*/) { return Status::Failure; });
        declare("ByBool", [](std::string& /*calls*/) { return false; });
        declare("ByCall", [](std::string& /*calls*/, Call call) { static_cast<void>(call.fail("no route")); });
        for (const char* type : {"ByStatus", "ByBool", "ByCall"}) {
            std::string calls;
            Agent agent(treeOf(registry, Json::object({{"type", type}}).dump()));
            QCOMPARE(agent.tick(calls, 1), Status::Failure);
            QCOMPARE(calls, "end ");
        }
        COPSE_VERIFY_CONTAINS(log.text, "no route");
    }

    void aKeyIndexKeepsItsMeaningAfterAnEdit() {
        const CaughtLog log;
        const Registry<int> registry;
        const Tree<int> tree = treeOf(registry, kIdle, R"("ammo": {"type": "int"}, "health": {"type": "int"})");
        const KeyIndex health = tree.findKey("health").value();
        const auto afterEdit = [&](const char* keys) {
            int context = 0;
            Agent agent(tree);
            static_cast<void>(agent.reload({tree, treeOf(registry, kIdle, keys)}, context));
            return agent;
        };
        Agent added = afterEdit(R"("alert": {"type": "int"}, "ammo": {"type": "int"}, "health": {"type": "int"})");
        QVERIFY(added.set(health, 15));
        QVERIFY(added.get("health") == Value(15) && added.get("ammo") == Value(0));
        Agent renamed = afterEdit(R"("life": {"type": "float", "formerly": ["health"]})");
        QVERIFY(renamed.set(health, 15));
        QVERIFY(renamed.get("life") == Value(15.0) && renamed.get(health) == Value(15));
        Agent reused = afterEdit(R"("health": {"type": "int"}, "life": {"type": "int", "formerly": ["health"]})");
        QVERIFY(reused.set(health, 15) && reused.get("life") == Value(15) && reused.get("health") == Value(0));
        COPSE_VERIFY_EMPTY(log.text);

        Agent deleted = afterEdit(R"("ammo": {"type": "int"})");
        QVERIFY(!deleted.set(health, 15) && deleted.get(health) == Value(0));
        COPSE_VERIFY_CONTAINS(log.text, "\"health\"");
    }

    void aMisspeltKeyIsLoggedOnce() {
        const CaughtLog log;
        Agent agent(treeOf(Registry<int>(), kIdle, R"("health": {"type": "int"})"));
        Group squad;
        for (int frame = 0; frame < 3; ++frame) {
            QVERIFY(!agent.set("helth", 1) && !agent.set("health", Name("full")) && !squad.set("alarm", true));
        }
        QCOMPARE(std::ranges::count(log.text, '\n'), 3);
        COPSE_VERIFY_CONTAINS(log.text, "\"helth\"");
    }

    void aSecondJoinIsRefusedUntilTheAgentLeaves() {
        const CaughtLog log;
        Agent agent(treeOf(Registry<int>(), kIdle, R"("alert": {"type": "int", "scope": "group"})"));
        Group red;
        Group blue;
        QVERIFY(agent.join(red).empty() && agent.join(red).empty());
        QVERIFY(hasErrors(agent.join(blue)));
        agent.set("alert", 2);
        QVERIFY(red.get("alert") == Value(2));
        agent.leave();
        QVERIFY(agent.join(blue).empty() && agent.get("alert") == Value(0));
    }

    void aStoreLetsGoOfTextsThatNoAgentHas() {
        Pool<int> pool;
        const Tree<int> tree = treeOf(Registry<int>(), kIdle, R"("line": {"type": "string"})");
        const AgentId quiet = pool.spawn(tree, 0);
        const AgentId chatty = pool.spawn(tree, 0);
        TextStore texts;
        pool.agent(quiet).set("line", texts.name("said only once"));
        const std::size_t before = heapInUse();
        for (int frame = 0; frame < 100'000; ++frame) {
            pool.agent(chatty).set("line", texts.name("frame " + std::to_string(frame)));
            if (texts.isDue()) {
                texts.keep(pool);
                texts.sweep();
            }
        }
        QVERIFY(heapInUse() < before + 1'000'000);
        QCOMPARE(std::get<Name>(pool.agent(quiet).get("line").value()).text(), "said only once");
    }

    void loggingAndFailingAllocateNothing() {
        const CaughtLog log;
        Registry<int> registry;
        registry.action("Trip").onTick(
            [](int& /*self*/, Call call) { return call.fail("tripped over a very long piece of rope"); });
        Agent agent(treeOf(registry, R"({"type": "Sequence", "children": [
            {"type": "Log", "params": {"message": "a message that is too long for a short string"}}, {"type": "Trip"}]})"));
        int context = 0;
        const std::size_t before = allocationCount();
        agent.tick(context, 1);
        QCOMPARE(allocationCount(), before);
        QCOMPARE(std::ranges::count(log.text, '\n'), 2);
    }

    void aShuffleDrawsItsOrderByWeight() {
        Registry<std::string> registry;
        for (const char* name : {"A", "B", "C"}) {
            registry.action(name).onTick([name](std::string& order) { order += name; });
        }
        Agent agent(treeOf(registry, R"({"type": "Sequence", "params": {"shuffle": true}, "children": [
            {"type": "A", "weight": 1}, {"type": "B", "weight": 3}, {"type": "C", "weight": 6}]})"));
        constexpr int kRounds = 20'000;
        std::map<std::string, double> shares;
        for (int round = 0; round < kRounds; ++round) {
            std::string order;
            agent.tick(order, 1);
            shares[order] += 1.0 / kRounds;
        }
        const std::map<std::string, double> wanted{{"ABC", 0.1 * 3 / 9}, {"ACB", 0.1 * 6 / 9}, {"BAC", 0.3 * 1 / 7},
                                                   {"BCA", 0.3 * 6 / 7}, {"CAB", 0.6 * 1 / 4}, {"CBA", 0.6 * 3 / 4}};
        for (const auto& [order, share] : wanted) {
            QVERIFY2(std::abs(shares[order] - share) < 0.012, order.c_str());
        }
    }
};

COPSE_SUITE(GameCallsTest);

} // namespace
} // namespace copse::test

#include "game_calls_test.moc"
