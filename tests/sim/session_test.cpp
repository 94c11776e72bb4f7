// Rewinding, new futures and the memory limit, in all three worlds.

#include "debug/sandboxed.h"
#include "sim/random_user.h"
#include "support/allocations.h"
#include "support/suite.h"
#include "support/text.h"

#include <copse/load/document.h>

using namespace copse;
using namespace copse::sim;
using namespace copse::test;

class SessionTest : public QObject {
    Q_OBJECT
private slots:
    void rewindingAndReplayingGiveTheSameHashes_data() { addWorlds(); }
    void rewindingAndReplayingGiveTheSameHashes();
    void theDebuggerChangesNoHash_data() { addWorlds(); }
    void theDebuggerChangesNoHash();
    void historyMadeLaterIsTheSame_data() { addWorlds(); }
    void historyMadeLaterIsTheSame();
    void anEditInThePastWaitsAndKeepsInputs();
    void anEarlierTreeIsReplayedUntilAdopted();
    void takingTheKeyboardDropsLaterInputs();
    void theDeadCanBeWatched();
    void anHourStaysWithinTheLimit_data();
    void anHourStaysWithinTheLimit();
    void endlessEditsForgetTheStart();

private:
    static void addWorlds();
};

namespace {

constexpr std::size_t kKiB = 1024;
using Kind = TraceEvent::Kind;

Loaded sample(const std::string& name) {
    return Loaded(sourcePath("samples/" + name + ".scenario.json"));
}

void runUntil(Session& session, Tick tick) {
    while (session.tick() < tick) {
        session.step();
    }
}

bool isRunning(const Sandboxed& run, const char* id) {
    return run.session.trace().pattern.nodes.at(run.node(id)).has(Kind::Running);
}

} // namespace

void SessionTest::addWorlds() {
    QTest::addColumn<QString>("world");
    for (const char* world : {"skeleton", "duel", "kitten"}) {
        QTest::newRow(world) << world;
    }
}

void SessionTest::rewindingAndReplayingGiveTheSameHashes() {
    QFETCH(QString, world);
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
        RandomUser user(world.toStdString(), seed);
        Session session(user.loaded().setup, user.loaded().programs, seed);
        Random random(seed);
        std::vector<std::string> hashes;
        for (const std::uint32_t last : {400, 600, 700}) {
            user.playUntil(session, last, hashes);
            for (Tick tick = last; tick >= 0; tick -= last == 400 ? 1 : 1 + random.below(40)) {
                session.seek(tick);
                QCOMPARE(session.simulation().hashText(), hashes.at(tick));
            }
            for (session.seek(random.below(last)); session.tick() < last;) {
                session.step();
                QCOMPARE(session.simulation().hashText(), hashes.at(session.tick()));
            }
            session.seek(random.below(last)); // The next round makes another future from here.
            session.send(jsonOf(R"({"do": "stop"})"));
        }
        QVERIFY(session.futureCount() > 3 && session.timeline().inputs().size() > 20);
    }
}

void SessionTest::theDebuggerChangesNoHash() {
    QFETCH(QString, world);
    RandomUser user(world.toStdString(), 7);
    const Loaded& loaded = user.loaded();
    Session session(loaded.setup, loaded.programs, 7);
    std::vector<debug::Breakpoint> breakpoints;
    for (const auto& [role, program] : loaded.programs) {
        for (const NodeInfo& node : program.nodes()) {
            breakpoints.push_back({debug::Breakpoint::On::Failure, *node.file, node.source->id, "random(0, 1) < 0.01"});
        }
    }
    session.setBreakpoints(breakpoints);
    session.setTraceLevel(debug::TraceLevel::AllWithTimes);
    std::vector<std::string> hashes;
    user.playUntil(session, 1500, hashes);

    Simulation plain(loaded.setup, loaded.programs, 7);
    for (auto input = session.timeline().inputs().begin(); plain.tick() <= 1500; plain.step()) {
        for (; input != session.timeline().inputs().end() && input->tick == plain.tick() + 1; ++input) {
            plain.apply(input->input);
        }
        QCOMPARE(plain.hashText(), hashes.at(plain.tick()));
    }
}

void SessionTest::historyMadeLaterIsTheSame() {
    QFETCH(QString, world);
    RandomUser user(world.toStdString(), 4);
    Session session(user.loaded().setup, user.loaded().programs, 4);
    const std::string agent = session.agents().front().id;
    std::vector<std::string> hashes;
    user.playUntil(session, 700, hashes);
    session.watch(agent);
    std::vector<debug::TickTrace> played;
    for (session.seek(0); session.tick() < 700; played.push_back(session.trace())) {
        session.step();
    }
    session.watch("nobody");
    session.seek(333);
    session.watch(agent);
    int calls = 0;
    while (session.fillHistory(333)) {
        QVERIFY(++calls < 900);
    }
    for (const debug::TickTrace& trace : played) {
        QVERIFY2(*session.history().at(trace.tick) == trace.pattern, std::to_string(trace.tick).c_str());
    }
    for (Tick tick = 700; tick > 0; tick -= 3) {
        session.seek(tick);
        QVERIFY(session.trace().events == played.at(tick - 1).events);
        QVERIFY(session.trace().valuesBefore == played.at(tick - 1).valuesBefore);
    }
}

void SessionTest::anEditInThePastWaitsAndKeepsInputs() {
    Sandboxed run("ReactiveSelector(Sequence(c? a) b)");
    run.play("100 c:S 100");
    run.session.seek(50);
    run.edit("ReactiveSelector(Sequence(c? z) b)");
    QCOMPARE(run.session.lastTick(), 200);
    run.session.seek(40);
    run.play("1");
    QCOMPARE(run.session.lastTick(), 41);
    QVERIFY(run.session.hasLaterInputs() && run.session.history().at(42) == nullptr);
    run.play("59");
    QVERIFY(isRunning(run, "b"));
    run.play("1");
    QVERIFY(isRunning(run, "z"));

    run.session.seek(70);
    run.session.dropLaterInputs();
    run.play("100");
    QVERIFY(isRunning(run, "b"));
}

void SessionTest::anEarlierTreeIsReplayedUntilAdopted() {
    Sandboxed run("Sequence(a)");
    run.play("10");
    run.edit("Sequence(b)");
    run.play("10");
    run.session.seek(4);
    run.play("1");
    QVERIFY(run.session.runsEarlierTrees() && isRunning(run, "a"));
    QCOMPARE(run.session.lastTick(), 20);
    run.session.adoptLatestTrees();
    run.play("1");
    QVERIFY(!run.session.runsEarlierTrees() && isRunning(run, "b"));
    QCOMPARE(run.session.timeline().inputs().size(), 1U);
}

void SessionTest::takingTheKeyboardDropsLaterInputs() {
    const Loaded meal = sample("skeleton/interrupted-meal");
    Session session(meal.setup, meal.programs, 1);
    for (const auto& [tick, keys] : {std::pair<Tick, HeldKeys>(160, {"up"}), {180, {"left"}}, {200, {}}}) {
        runUntil(session, tick);
        session.setKeys(keys);
    }
    session.seek(170);
    QVERIFY(session.simulation().keys() == HeldKeys{"up"});
    session.setKeys({"up", "shift"}); // It means nothing in this world.
    QCOMPARE(session.lastTick(), 200);
    session.setKeys({"down"});
    QVERIFY(session.lastTick() == 170 && !session.hasLaterInputs());
    runUntil(session, 210);
    QVERIFY(session.simulation().keys() == HeldKeys{"down"});
}

void SessionTest::theDeadCanBeWatched() {
    const Loaded meal = sample("skeleton/interrupted-meal");
    Session session(meal.setup, meal.programs, 1);
    runUntil(session, 100);
    session.send(jsonOf(R"({"do": "remove", "entity": "s1"})"));
    runUntil(session, 300);
    const debug::AgentInfo dead = session.agents().at(0);
    session.watch(dead.id);
    QVERIFY(dead.id == "s1" && !session.state());
    session.seek(dead.presentAt.value_or(300));
    QVERIFY(session.state() && !session.agents().at(0).presentAt);
    session.seek(101);
    const NodeIndex eat = meal.programs.at("skeleton").findNode("eat").value_or(0);
    QVERIFY(session.trace().pattern.nodes.at(eat).has(Kind::Halt));
}

void SessionTest::anHourStaysWithinTheLimit_data() {
    QTest::addColumn<QString>("scenario");
    QTest::addColumn<std::size_t>("limit");
    QTest::newRow("skeleton") << "skeleton/skeleton" << Session::kUsualMemoryLimit;
    QTest::newRow("skeleton, thinned") << "skeleton/skeleton" << 2048 * kKiB;
    QTest::newRow("duel, thinned") << "duel/duel" << 2048 * kKiB;
    QTest::newRow("kitten, thinned") << "kitten/journey" << 512 * kKiB;
}

void SessionTest::anHourStaysWithinTheLimit() {
    QFETCH(QString, scenario);
    QFETCH(std::size_t, limit);
    const Loaded loaded = sample(scenario.toStdString());
    const Tick hour = Tick{3600} * loaded.setup.type->ticksPerSecond;
    const std::size_t before = heapInUse();
    Session session(loaded.setup, loaded.programs, 1, limit);
    session.watch(session.agents().front().id);
    std::map<Tick, std::string> hashes;
    std::size_t most = 0;
    while (session.tick() < hour) {
        session.step();
        most = std::max(most, heapInUse() - before);
        if (session.tick() % (hour / 7) == 3) {
            hashes[session.tick()] = session.simulation().hashText();
        }
    }
    QVERIFY2(most <= limit, std::to_string(most).c_str());
    const bool wasThinned = std::cmp_less(session.timeline().snapshotCount(), hour / Timeline::kTicksBetweenSnapshots);
    QCOMPARE(wasThinned, limit != Session::kUsualMemoryLimit);
    for (const auto& [tick, hash] : hashes) {
        session.seek(tick);
        QCOMPARE(session.simulation().hashText(), hash);
    }
}

void SessionTest::endlessEditsForgetTheStart() {
    constexpr std::size_t kLimit = 4096 * kKiB;
    const Loaded loaded = sample("skeleton/skeleton");
    const std::size_t before = heapInUse();
    Session session(loaded.setup, loaded.programs, 1, kLimit);
    session.watch("s1");
    for (int edit = 0; edit < 200; ++edit) {
        runUntil(session, session.tick() + (edit < 150 ? 20 : 0));
        session.setTree("skeleton", compileTrees(loaded.setup)->at("skeleton"), false);
        QVERIFY2(heapInUse() - before <= kLimit, std::to_string(heapInUse() - before).c_str());
    }
    runUntil(session, 3100);
    QVERIFY(session.firstTick() == 3000 && !session.record());
    session.seek(0);
    runUntil(session, 3200);
    Simulation unedited = loaded.start();
    test::runUntil(unedited, 3200);
    QCOMPARE(session.simulation().hashText(), unedited.hashText());
}

COPSE_SUITE(SessionTest);
#include "session_test.moc"
