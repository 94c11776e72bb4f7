#include "support/allocations.h"
#include "support/misuse.h"
#include "support/property.h"
#include "support/suite.h"
#include "support/text.h"

#include <copse/copse.h>

namespace copse::test {
namespace {

class PoolTest : public QObject {
    Q_OBJECT
private slots:
    void slowAgentsAreSpreadOverTheTicks();
    void aSlowAgentsWaitsKeepTime();
    void aSlowMemberMissesNoTriggerOfItsGroup();
    void aLeafSpawnsWithoutDisturbingItself();
    void aLeafRemovesItsOwnAgent();
    void aSwapKeepsWhatBothTreesHave();
    void aReloadReachesLaterSpawns();
    void aReloadFindsAgentsOfBothVersions();
    void contextsMayUseAPoolThatIsGoing();
    void aHookCannotTickOrSave();
    void anIdOutlivesItsAgentHarmlessly();
    void aSaveKeepsThePace();
    void aReservedPoolAllocatesNothing();
    void everyStartHasOneEndWhateverHooksDo();
    void reloadsLeaveNoFormerVersionsBehind();
};

/// Its Job runs for `ticks` turns.
struct Worker {
    std::function<void(std::string_view hook)> onHook{};
    int turns = 0;
    double now = 0;

    void enter(std::string_view hook) const {
        if (onHook) {
            onHook(hook);
        }
    }
};

const Registry<Worker>& registry() {
    static const Registry<Worker> all = [] {
        Registry<Worker> made;
        auto job = made.action("Job");
        const auto ticks = job.input<std::int32_t>("ticks", 1'000'000);
        const auto done = job.state<std::int32_t>("done");
        job.onStart([](Worker& worker) { worker.enter("start"); });
        job.onHalt([](Worker& worker) { worker.enter("halt"); });
        job.onEnd([](Worker& worker) { worker.enter("end"); });
        job.onTick([=](Worker& worker, Call call) {
            worker.enter("tick");
            ++worker.turns;
            worker.now = call.now();
            return ++call.state(done) < call.get(ticks) ? Status::Running : Status::Success;
        });
        made.onReport([](Worker& worker, const Report& report) { worker.enter(report.message); });
        return made;
    }();
    return all;
}

Tree<Worker> job(std::string_view keys = {}) {
    return treeOf(registry(), R"({"id": "job", "type": "Job"})", keys);
}

void PoolTest::slowAgentsAreSpreadOverTheTicks() {
    const Tree<Worker> tree = job();
    Pool<Worker> pool;
    int turns = 0;
    for (int count = 0; count < 24; ++count) {
        pool.spawn(tree, {[&turns](std::string_view hook) { turns += hook == "tick" ? 1 : 0; }},
                   {.every = static_cast<std::uint16_t>(count % 2 == 0 ? 4 : 6)});
    }
    for (int tick = 0; tick < 30; ++tick) {
        pool.tick(0.1);
        QCOMPARE(std::exchange(turns, 0), 3 + 2);
    }
}

void PoolTest::aSlowAgentsWaitsKeepTime() {
    const Tree<Worker> tree = treeOf(registry(), R"({"type": "Wait", "params": {"seconds": 0.5}})");
    for (const auto& [every, wanted] : {std::pair(1, 30), {5, 30}, {4, 32}, {7, 35}}) {
        Pool<Worker> pool;
        const AgentId id = pool.spawn(tree, {}, {.every = static_cast<std::uint16_t>(every)});
        int ticks = -1; // It starts on the first.
        for (; pool.status(id) == Status::Running; ++ticks) {
            pool.tick(1.0 / 60);
        }
        QCOMPARE(ticks, wanted);
    }
    Pool<Worker> pool;
    const AgentId id = pool.spawn(job(), {}, {.every = 7});
    for (int tick = 0; tick <= 7 * 144 * 100; ++tick) {
        pool.tick(1.0 / 144);
        pool.setEvery(id, 7);
    }
    QVERIFY(pool.context(id).now == Duration::ofUnits(Duration(700).units() + Duration(1.0 / 144).units()).seconds());
}

void PoolTest::aSlowMemberMissesNoTriggerOfItsGroup() {
    Pool<Worker> pool;
    Group group;
    const AgentId id = pool.spawn(treeOf(registry(), R"({"type": "WaitUntil", "params": {"when": "alarm"}})",
                                         R"("alarm": {"type": "trigger", "scope": "group"})"),
                                  {}, {.every = 50});
    QVERIFY(pool.join(id, group).empty());
    pool.tick(1);
    QVERIFY(group.set("alarm", true));
    pool.tick(1);
    QCOMPARE(pool.status(id), Status::Success);
}

void PoolTest::aLeafSpawnsWithoutDisturbingItself() {
    const Tree<Worker> parent =
        treeOf(registry(), R"({"type": "Sequence", "children": [{"type": "Job", "params": {"ticks": 1}},
        {"type": "Set", "params": {"key": "n", "value": 5}}]})",
               R"("n": {"type": "int", "scope": "group"})");
    const Tree<Worker> child =
        job(R"("a": {"type": "vec3", "scope": "group"}, "b": {"type": "vec3", "scope": "group"})");
    Pool<Worker> pool;
    Group group;
    std::vector<AgentId> children;
    const auto breed = [&](std::string_view hook) {
        while (hook == "tick" && children.size() < 500) {
            children.push_back(
                pool.spawn(children.size() % 2 == 0 ? child : parent, {}, {.name = "one of many children"}));
            QVERIFY(pool.join(children.back(), group).empty());
        }
    };
    const AgentId id = pool.spawn(parent, {breed});
    QVERIFY(pool.join(id, group).empty());
    pool.tick(1);
    QVERIFY(pool.status(id) == Status::Success && group.get("n") == Value(5));
    QCOMPARE(pool.context(children.front()).turns, 0);
    pool.tick(1);
    QCOMPARE(pool.context(children.back()).turns, 1);
    QVERIFY(pool.context(children.back()).now == 1);
}

void PoolTest::aLeafRemovesItsOwnAgent() {
    Pool<Worker> pool;
    std::vector<std::string> log;
    const auto life = std::make_shared<int>();
    const AgentId id = pool.spawn(job(), {[&, life](std::string_view hook) {
                                      pool.remove(pool.current());
                                      log.emplace_back(hook);
                                  }});
    pool.tick(1);
    QCOMPARE(joined(log), "start tick halt end");
    QVERIFY(!pool.contains(id) && pool.size() == 0 && life.use_count() == 1 && !pool.current());
}

void PoolTest::aSwapKeepsWhatBothTreesHave() {
    const Tree<Worker> other = job(R"("hp": {"type": "int"}, "mood": {"type": "float", "default": 2})");
    Pool<Worker> pool;
    std::vector<std::string> log;
    const AgentId id =
        pool.spawn(job(R"("hp": {"type": "int", "default": 9}, "mood": {"type": "int"})"), {[&](std::string_view hook) {
                       if (log.emplace_back(hook); log.size() == 2) {
                           pool.swapTree(pool.current(), other);
                       }
                   }});
    pool.tick(1);
    pool.tick(1);
    QCOMPARE(joined(log), "start tick halt end start tick");
    QVERIFY(pool.agent(id).program() == other && pool.context(id).now == 2);
    QVERIFY(pool.agent(id).get("hp") == Value(9) && pool.agent(id).get("mood") == Value(2.0));

    Group group;
    QVERIFY(group.add(job(R"("g": {"type": "int", "scope": "group"})")).empty() && pool.join(id, group).empty());
    QVERIFY(hasErrors(pool.swapTree(id, job(R"("g": {"type": "bool", "scope": "group"})"))));
    QVERIFY(hasErrors(pool.reload(other, job(R"("g": {"type": "bool", "scope": "group"})"))));
    QVERIFY(pool.agent(id).program() == other);
}

void PoolTest::aReloadReachesLaterSpawns() {
    const Tree<Worker> first = job();
    Pool<Worker> pool;
    int hooks = 0;
    const AgentId early = pool.spawn(first, {[&hooks](std::string_view /*hook*/) { ++hooks; }});
    pool.tick(1);
    QVERIFY(pool.reload(first, job(R"("a": {"type": "int"})")).empty());
    QVERIFY(pool.reload(first, job(R"("b": {"type": "int"})")).empty());
    QCOMPARE(hooks, 2);
    QCOMPARE(pool.agent(early).runningNodes().size(), std::size_t{1});
    QVERIFY(pool.agent(early).get("b") && pool.agent(pool.spawn(first, {})).get("b"));
}

void PoolTest::aReloadFindsAgentsOfBothVersions() {
    const std::array versions{job(), job(), job()};
    Pool<Worker> pool;
    const std::array ids{pool.spawn(versions[0], {}), pool.spawn(versions[1], {})};
    QVERIFY(pool.reload(versions[0], versions[1]).empty() && pool.reload(versions[1], versions[2]).empty());
    QVERIFY(pool.agent(ids[0]).program() == versions[2] && pool.agent(ids[1]).program() == versions[2]);
}

void PoolTest::contextsMayUseAPoolThatIsGoing() {
    std::vector<std::string> log;
    {
        Pool<Worker> pool;
        const AgentId pet = pool.spawn(job(), {[&log](std::string_view hook) { log.emplace_back(hook); }});
        const auto mourn = [&, pet](void* /*nothing*/) {
            log.emplace_back(pool.contains(pet) ? "there" : "gone");
            pool.remove(pet);
            pool.spawn(job(), {});
        };
        pool.spawn(job(), {[owner = std::shared_ptr<void>(nullptr, mourn)](std::string_view /*hook*/) {}});
        pool.tick(1);
    }
    QCOMPARE(joined(log), "start tick gone");
}

void PoolTest::aHookCannotTickOrSave() {
    Pool<Worker> pool;
    std::vector<std::string> log;
    const AgentId id = pool.spawn(job(), {[&](std::string_view hook) {
                                      if (hook == "tick") {
                                          pool.tick(1);
                                      } else {
                                          log.emplace_back(hook);
                                      }
                                  }});
#ifdef __cpp_exceptions
    pool.tick(1);
    QCOMPARE(pool.status(id), Status::Failure);
    QCOMPARE(joined(log), "start a hook cannot tick, save or restore the agents of its own pool end");
#else
    COPSE_VERIFY_CONTAINS(misuseHeardBeforeAbort([&pool] { pool.tick(1); }), "a hook cannot tick");
#endif
    pool.remove(id);
    QCOMPARE(pool.size(), std::size_t{0});
}

void PoolTest::anIdOutlivesItsAgentHarmlessly() {
    const Tree<Worker> tree = job();
    Pool<Worker> pool;
    const AgentId gone = pool.spawn(tree, {}, {.name = "gone"});
    pool.remove(gone);
    const AgentId heir = pool.spawn(tree, {}, {.every = 0});
    QVERIFY(heir.slot == gone.slot && heir != gone && pool.nameOf(heir).empty());
    pool.remove(gone);
    pool.tick(gone, 1);
    pool.tick(1);
    QCOMPARE(pool.context(heir).turns, 0);
    pool.tick(heir, 3);
    QVERIFY(pool.context(heir).now == 3);
    QCOMPARE(misuseIn<std::out_of_range>([&] { static_cast<void>(pool.agent(gone)); }), "the agent is not in the pool");
    QCOMPARE(misuseIn<std::out_of_range>([&] { static_cast<void>(pool.context({})); }), "the agent is not in the pool");
}

void PoolTest::aSaveKeepsThePace() {
    Pool<Worker> before;
    const AgentId saved = before.spawn(job(), {}, {.every = 4});
    before.tick(1);
    before.tick(1);
    SaveWriter out;
    before.save(saved, out, "slow");

    Pool<Worker> after;
    const AgentId id = after.spawn(job(), {});
    COPSE_VERIFY_EMPTY(textOf(after.restore(id, *SaveReader::read(out.text()), "slow")));
    after.tick(1);
    after.tick(1);
    QCOMPARE(after.context(id).turns, 0);
    after.tick(1);
    QVERIFY(after.context(id).turns == 1 && after.context(id).now == 5);
}

void PoolTest::aReservedPoolAllocatesNothing() {
    const Tree<Worker> tree = job();
    Pool<Worker> pool;
    pool.reserve(tree, 1000);
    std::vector<AgentId> ids(1000);
    const std::size_t before = allocationCount();
    for (int round = 0; round < 3; ++round) {
        std::ranges::generate(ids, [&] { return pool.spawn(tree, {}, {.every = 2}); });
        pool.tick(1);
        pool.tick(1);
        std::ranges::for_each(ids, [&pool](AgentId id) { pool.remove(id); });
    }
    QCOMPARE(allocationCount(), before);
}

/// Hooks that spawn, remove, halt, swap and reload at random.
class PoolFuzzer {
public:
    explicit PoolFuzzer(std::uint64_t seed) : random_(seed) {}

    std::string run() {
        for (int tick = 0; tick < 30; ++tick) {
            spawn();
            pool_.tick(1);
            act();
        }
        actsLeft_ = 0;
        std::ranges::for_each(pool_.ids(), [this](AgentId id) { pool_.remove(id); });
        return isBroken_ || std::ranges::count(isRunning_, true) > 0 ? "a job did not end once" : "";
    }

private:
    void spawn() {
        isRunning_.push_back(false);
        const auto onHook = [this, index = ids_.size()](std::string_view hook) {
            isBroken_ = isBroken_ || isRunning_[index] == (hook == "start") || pool_.current() != ids_[index];
            isRunning_[index] = hook != "end";
            act();
        };
        ids_.push_back(pool_.spawn(anyTree(), {onHook}, {.every = static_cast<std::uint16_t>(1 + random_.below(3))}));
    }

    const Tree<Worker>& anyTree() { return trees_.at(random_.below(3)); }

    void act() {
        const AgentId any =
            random_.below(2) == 0 ? pool_.current() : ids_[random_.below(static_cast<std::uint32_t>(ids_.size()))];
        switch (actsLeft_-- > 0 ? random_.below(12) : 12) {
        case 0:
        case 1: spawn(); break;
        case 2: pool_.remove(any); break;
        case 3: pool_.halt(any); break;
        case 4: pool_.swapTree(any, anyTree()); break;
        case 5: pool_.reload(anyTree(), anyTree()); break;
        default: break;
        }
    }

    Random random_;
    std::array<Tree<Worker>, 3> trees_{job(), job(R"("v": {"type": "vec3"})"),
                                       treeOf(registry(), R"({"id": "job", "type": "Job", "params": {"ticks": 2}})")};
    Pool<Worker> pool_;
    std::vector<AgentId> ids_;
    std::vector<bool> isRunning_;
    int actsLeft_ = 2000;
    bool isBroken_ = false;
};

void PoolTest::everyStartHasOneEndWhateverHooksDo() {
    COPSE_VERIFY_EMPTY(findCounterexample(200, [] { return PoolFuzzer(pick(1'000'000)).run(); }));
}

void PoolTest::reloadsLeaveNoFormerVersionsBehind() {
    constexpr std::string_view kShared = R"("alarm": {"type": "bool", "scope": "group"})";
    Group group;
    Pool<Worker> pool;
    std::optional<Tree<Worker>> tree = job(kShared);
    const std::weak_ptr<const Document> first = tree->files()[0].tree;
    QVERIFY(pool.join(pool.spawn(*tree, {}), group).empty());
    for (int edit = 0; edit < 3; ++edit) {
        const Tree<Worker> next = job(kShared);
        COPSE_VERIFY_EMPTY(textOf(pool.reload(*tree, next)));
        tree = next;
    }
    QVERIFY(first.expired());
}

COPSE_SUITE(PoolTest);

} // namespace
} // namespace copse::test

#include "pool_test.moc"
