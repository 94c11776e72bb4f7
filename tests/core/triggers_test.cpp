// Each agent sees a trigger on exactly one tick, whoever raises it and when.

#include "support/property.h"
#include "support/suite.h"
#include "support/text.h"

#include <copse/copse.h>

namespace copse::test {
namespace {

struct Ear {
    int heard = 0;
    std::function<void()> act{};
};

Registry<Ear> earNodes() {
    Registry<Ear> registry;
    registry.action("Hear").onTick([](Ear& self) { ++self.heard; });
    registry.action("Act").onTick([](Ear& self) {
        if (self.act) {
            std::exchange(self.act, nullptr)();
        }
    });
    return registry;
}

constexpr const char* kListen = R"({"type": "Do", "children": [
    {"type": "Guard", "params": {"when": "alarm"}, "children": [{"type": "Hear"}]}]})";
constexpr const char* kAct = R"({"type": "Act"})";
constexpr const char* kShoutOnce =
    R"({"type": "Do", "children": [{"type": "Limit", "params": {"count": 1}, "children": [
    {"type": "Set", "params": {"key": "alarm", "value": true}}]}]})";
constexpr const char* kOwnAlarm = R"("alarm": {"type": "trigger"})";
constexpr const char* kGroupAlarm = R"("alarm": {"type": "trigger", "scope": "group"})";

Tree<Ear> inTurn(const std::string& first, const std::string& second, const char* keys) {
    return treeOf(earNodes(), R"({"type": "Sequence", "children": [)" + first + ',' + second + "]}", keys);
}

class TriggersTest : public QObject {
    Q_OBJECT
private slots:
    void oneThatAHookRaisesIsHeardOnce() {
        for (const Tree<Ear>& tree : {inTurn(kListen, kAct, kOwnAlarm), inTurn(kAct, kListen, kOwnAlarm)}) {
            Pool<Ear> pool;
            const AgentId id = pool.spawn(tree, {});
            pool.context(id).act = [&] { pool.agent(id).set("alarm", true); };
            for (int frame = 0; frame < 4; ++frame) {
                pool.tick(1);
            }
            QCOMPARE(pool.context(id).heard, 1);
        }
    }

    void oneThatTheTreeSetsIsHeardOnce() {
        for (const Tree<Ear>& tree : {inTurn(kListen, kShoutOnce, kOwnAlarm), inTurn(kShoutOnce, kListen, kOwnAlarm)}) {
            Ear ear;
            Agent agent(tree);
            for (int frame = 0; frame < 4; ++frame) {
                agent.tick(ear, 1);
            }
            QCOMPARE(ear.heard, 1);
        }
    }

    void leavingAndJoiningAgainChangesNothing() {
        // Before the member's tick or after it, on the frame of the raising or on a later one.
        for (int turn = 0; turn < 2; ++turn) {
            for (int moment = 0; moment < 4; ++moment) {
                Ear ear;
                Agent agent(treeOf(earNodes(), kListen, kGroupAlarm));
                Group squad;
                COPSE_VERIFY_EMPTY(textOf(agent.join(squad)));
                const auto rejoinAt = [&](int now) {
                    if (now == moment) {
                        agent.leave();
                        COPSE_VERIFY_EMPTY(textOf(agent.join(squad)));
                    }
                };
                squad.set("alarm", true);
                for (int frame = 0; frame < 3; ++frame) {
                    rejoinAt(2 * frame);
                    if (frame >= turn) {
                        agent.tick(ear, 1);
                    }
                    rejoinAt((2 * frame) + 1);
                    squad.clearTriggers();
                }
                QCOMPARE(ear.heard, 1);
            }
        }
    }

    void norDoesItWithAnotherGroupACopyAReloadOrASaveBetween() {
        const Registry<Ear> registry = earNodes();
        const Tree<Ear> tree = treeOf(registry, kListen, kGroupAlarm);
        for (int way = 0; way < 4; ++way) {
            Ear ear;
            Agent agent(tree);
            Group squad;
            Group other;
            COPSE_VERIFY_EMPTY(textOf(agent.join(squad)));
            squad.set("alarm", true);
            agent.tick(ear, 1);
            agent.leave();
            Agent later = way == 3 ? Agent(tree) : agent;
            if (way == 1) {
                COPSE_VERIFY_EMPTY(textOf(later.join(other)));
                later.leave();
            } else if (way == 2) {
                COPSE_VERIFY_EMPTY(textOf(later.reload(Reload(tree, treeOf(registry, kListen, kGroupAlarm)), ear)));
            } else if (way == 3) {
                SaveWriter writer;
                writer.add("ann", agent);
                COPSE_VERIFY_EMPTY(textOf(SaveReader::read(writer.text())->restore("ann", later, ear)));
            }
            COPSE_VERIFY_EMPTY(textOf(later.join(squad)));
            later.tick(ear, 1);
            QCOMPARE(ear.heard, 1);
            squad.set("alarm", true);
            later.tick(ear, 1);
            QCOMPARE(ear.heard, 2);
        }
    }

    void aHookThatRaisesOneAndLeavesHearsIt() {
        Pool<Ear> pool;
        Group squad;
        const AgentId id = pool.spawn(inTurn(kListen, kAct, kGroupAlarm), {});
        COPSE_VERIFY_EMPTY(textOf(pool.join(id, squad)));
        pool.context(id).act = [&] {
            squad.set("alarm", true);
            pool.leave(id);
        };
        for (int frame = 0; frame < 4; ++frame) {
            pool.tick(1);
            squad.clearTriggers();
        }
        QCOMPARE(pool.context(id).heard, 1);
    }

    void everyMemberHearsItOnceWhateverTheOrder() {
        COPSE_VERIFY_EMPTY(findCounterexample(300, [] {
            Pool<Ear> pool;
            Group squad;
            const int count = 1 + pick(5);
            const int raiser = pick(count);
            const int way = pick(4);
            for (int member = 0; member < count; ++member) {
                const char* other = member == raiser && way == 0 ? kShoutOnce : kAct;
                const Tree<Ear> tree =
                    pick(2) == 0 ? inTurn(kListen, other, kGroupAlarm) : inTurn(other, kListen, kGroupAlarm);
                const AgentId id = pool.spawn(tree, {}, {.every = static_cast<std::uint16_t>(1 + pick(3))});
                static_cast<void>(pool.join(id, squad));
                if (member == raiser && way == 1) {
                    pool.context(id).act = [&squad] { squad.set("alarm", true); };
                } else if (member == raiser && way == 2) {
                    pool.context(id).act = [&pool, id] { pool.agent(id).set("alarm", true); };
                }
            }
            if (way == 3) {
                squad.set("alarm", true);
            }
            for (int frame = 0; frame < 8; ++frame) {
                pool.tick(1);
                squad.clearTriggers();
            }
            std::string counts;
            for (const AgentId id : pool.ids()) {
                counts += std::to_string(pool.context(id).heard);
            }
            return counts == repeated("1", count) ? "" : counts + " heard, in way " + std::to_string(way);
        }));
    }

    void oneThatIsWaitingOutlastsASave() {
        const Tree<Ear> tree = inTurn(kListen, kAct, kOwnAlarm);
        Agent agent(tree);
        Ear ear{.act = [&agent] { agent.set("alarm", true); }};
        agent.tick(ear, 1);
        Agent loaded(tree);
        COPSE_VERIFY_EMPTY(textOf(restore(save(agent), loaded, ear)));
        loaded.tick(ear, 1);
        loaded.tick(ear, 1);
        QCOMPARE(ear.heard, 1);
    }
};

COPSE_SUITE(TriggersTest);

} // namespace
} // namespace copse::test

#include "triggers_test.moc"
