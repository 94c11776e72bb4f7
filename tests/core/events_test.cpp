// Each listener takes each event once.

#include "core/short_game.h"
#include "support/allocations.h"
#include "support/property.h"
#include "support/suite.h"
#include "support/text.h"

#include <copse/text_store.h>

namespace copse::test {
namespace {

class EventsTest : public QObject {
    Q_OBJECT
private slots:
    void fiveHundredHitsAreEachHandledOnce();
    void aSmallQueueServesForEver();
    void whatAHookSendsComesOnTheNextTick();
    void theGameSeesWhatIsWaiting();
    void aTracerHearsOfMissedEvents();
    void allMembersHearOnTheNextFrameInAnyOrder();
    void aSlowMemberMissesNothing();
    void aJoinerHearsOnlyWhatIsNew();
    void aLeaverTakesAlongWhatItHasNotHeard();
    void aGroupAllocatesNothing();
    void aSaveKeepsWhatIsWaitingAndItsAge();
    void aRestoredGroupGoesOnAsTheSavedOne();
    void aRestoredSlowMemberMissesWhatTheSavedOneDoes();
    void aSaveInMidFrameChangesNothing();
    void aSaveKeepsWhatNoMemberHasHeard();
    void aQuickLoadAfterAPatchKeepsWhatWasWaiting();
    void theRunThatAQuickLoadEndsLeavesTheGroupAlone();
    void aSaveOfNoEventsGivesNoWarningAfterAPatch();
    void aReloadedGroupGoesOnAsItWas();
    void aNewListenerStartsAtWhatIsWaiting();
    void aPatchConvertsWhatIsWaiting_data();
    void aPatchConvertsWhatIsWaiting();
    void whatAMemberHasJustSentOutlastsAPatch();
    void aSwappedTreeGetsWhatWasWaiting();
    void textsOfWaitingEventsOutlastASweep();
};

constexpr const char* kListens = "OnEvent{event=hit; value=$n}(Log{message=$n})";

std::string hitKey(int capacity, const std::string& scope = "agent", const std::string& carries = "int") {
    const Json key = Json::object({{"type", "event"}, {"carries", carries}, {"capacity", capacity}, {"scope", scope}});
    return "\"hit\": " + key.dump();
}

template <class Receiver>
void sendAll(Receiver& receiver, std::initializer_list<std::int32_t> values) {
    for (const std::int32_t value : values) {
        receiver.send("hit", value);
    }
}

std::string numbersBelow(int count) {
    std::vector<std::string> numbers(count);
    std::ranges::generate(numbers, [next = 0]() mutable { return std::to_string(next++); });
    return joined(numbers);
}

/// It sends `n` while `on` is true, and logs what it hears, with the time.
Tree<Diary> shouterTree() {
    return diaryTree("Parallel(Do1(Guard{when=on}(Send{event=hit; value=$n})) Do2(OnEvent{event=hit; "
                     "value=$got}(Log{message=$got + '@' + now()})))",
                     hitKey(8, "group") + R"(, "got": {"type": "int"})");
}

/// Members that think on every tick, on one in two and on one in three.
struct Squad {
    explicit Squad(const Tree<Diary>& tree) {
        for (const std::uint16_t every : std::initializer_list<std::uint16_t>{3, 1, 2, 1}) {
            ids.push_back(pool.spawn(tree, {}, {.every = every}));
            problems += textOf(pool.join(ids.back(), group));
        }
    }

    void restoreFrom(Squad& other) {
        SaveWriter out;
        out.add("group", other.group);
        for (std::size_t member = 0; member < ids.size(); ++member) {
            other.pool.save(other.ids[member], out, std::to_string(member));
        }
        const SaveReader saved = *SaveReader::read(out.text());
        problems += textOf(saved.restore("group", group));
        for (std::size_t member = 0; member < ids.size(); ++member) {
            problems += textOf(pool.restore(ids[member], saved, std::to_string(member)));
        }
    }

    /// Gives what each member logged.
    std::string play(std::uint64_t seed) {
        Random random(seed);
        if (random.below(3) == 0) {
            group.send("hit", static_cast<std::int32_t>(random.below(100)));
        }
        for (const AgentId id : ids) {
            pool.agent(id).set("on", random.below(6) == 0);
            pool.agent(id).set("n", static_cast<std::int32_t>(random.below(100)));
        }
        pool.tick(1);
        std::string logs = problems;
        for (const AgentId id : ids) {
            logs += pool.context(id).take() + '|';
        }
        return logs;
    }

    Group group;
    Pool<Diary> pool;
    std::vector<AgentId> ids;
    std::string problems;
};

Tree<Diary> squadTree(const std::string& more = {}) {
    return diaryTree(
        "Parallel(" + more +
            "Repeat1{ignoreFailure=true}(Guard{when=on}(Send{event=hit; value=$n})) "
            "Repeat2{ignoreFailure=true}(OnEvent{event=hit; value=$got; within=4}(Log1{message=$got})) "
            "Repeat3{ignoreFailure=true}(Cooldown{seconds=2; key=pause}(Delay{seconds=1}(Log2{message=throw}))))",
        hitKey(4, "group") + R"(, "got": {"type": "int"}, "pause": {"type": "cooldown", "scope": "group"})");
}

void EventsTest::fiveHundredHitsAreEachHandledOnce() {
    // Handling one takes three ticks, while up to five more come.
    Agent agent(
        diaryTree("ReactiveSelector(OnEvent{event=hit; value=$n}(Delay{seconds=2}(Log{message=$n})) a)", hitKey(512)));
    Random random(testSeed());
    Diary diary;
    for (std::int32_t sent = 0; sent < 500; agent.tick(diary, 1)) {
        for (std::uint32_t burst = 2 + random.below(4); burst > 0 && sent < 500; --burst) {
            QVERIFY(agent.send("hit", sent++));
        }
    }
    for (int tick = 0; tick < 1500; ++tick) {
        agent.tick(diary, 1);
    }
    QCOMPARE(diary.take(), numbersBelow(500));
}

void EventsTest::aSmallQueueServesForEver() {
    Agent agent(diaryTree(kListens, hitKey(3)));
    std::vector<std::string> logs;
    for (std::int32_t first = 0; first < 501; first += 3) {
        sendAll(agent, {first, first + 1, first + 2});
        logs.push_back(logOf(agent, 4));
    }
    QCOMPARE(joined(logs), numbersBelow(501));
}

void EventsTest::whatAHookSendsComesOnTheNextTick() {
    Registry<Diary> registry = diaryNodes();
    AgentBase* self = nullptr;
    registry.action("Hurt").onTick([&self](Diary& /*diary*/) { self->send("hit", 7); });
    Agent agent(diaryTree("Sequence(Do(Limit{count=1}(Hurt)) " + std::string(kListens) + ')', hitKey(8), registry));
    self = &agent;
    QCOMPARE(logOf(agent), "");
    QCOMPARE(logOf(agent, 3), "7");
}

void EventsTest::theGameSeesWhatIsWaiting() {
    Agent agent(diaryTree(kListens, hitKey(2)));
    sendAll(agent, {1, 2, 3});
    QVERIFY(agent.get("hit") == Value(Compound::of({2, 3})));
    QCOMPARE(logOf(agent), "2");
    QVERIFY(agent.get("hit") == Value(Compound::of({3})));
    QVERIFY(!agent.send("hit", Vec2{}) && !agent.send("hit") && !agent.send("hot", 1));
    QCOMPARE(logOf(agent, 3), "3");
}

void EventsTest::aTracerHearsOfMissedEvents() {
    struct Misses final : Tracer {
        void onEvent(const TraceEvent& /*event*/) noexcept override {}
        void onDetail(const TraceDetail& detail) noexcept override {
            if (detail.kind == TraceDetail::Kind::Missed) {
                counts.push_back(detail.value);
            }
        }
        std::vector<Value> counts;
    };
    for (const char* scope : {"agent", "group"}) {
        Group group;
        Agent agent(diaryTree(kListens, hitKey(2, scope)));
        COPSE_VERIFY_EMPTY(textOf(agent.join(group)));
        sendAll(agent, {1, 2, 3, 4, 5});
        Misses misses;
        misses.wantsDetails = true;
        Diary diary;
        for (int tick = 0; tick < 3; ++tick) {
            agent.tick(diary, 1, &misses);
        }
        QCOMPARE(diary.take(), "4 5");
        QVERIFY(misses.counts == std::vector<Value>{3});
    }
}

void EventsTest::allMembersHearOnTheNextFrameInAnyOrder() {
    const Tree<Diary> tree = shouterTree();
    COPSE_VERIFY_EMPTY(findCounterexample(100, [&tree]() -> std::string {
        Group group;
        std::vector members(4, Agent(tree));
        std::string problems;
        for (Agent<Diary>& member : members) {
            problems += textOf(member.join(group));
        }
        std::array order{0, 1, 2, 3};
        std::string wanted;
        for (std::int32_t frame = 1; frame < 20 && problems.empty(); ++frame) {
            std::swap(order.at(pick(4)), order.at(pick(4)));
            const int sender = pick(6);
            for (const int member : order) {
                members[member].set("on", member == sender);
                members[member].set("n", frame);
                const std::string heard = logOf(members[member]);
                problems += heard == wanted ? "" : "it heard <" + heard + "> on frame " + std::to_string(frame);
            }
            wanted = sender < 4 ? std::to_string(frame) + '@' + std::to_string(frame + 1) : "";
        }
        return problems;
    }));
}

void EventsTest::aSlowMemberMissesNothing() {
    Squad squad(diaryTree(kListens, hitKey(64, "group")));
    for (std::int32_t tick = 0; tick < 160; ++tick) {
        if (tick < 50) {
            squad.group.send("hit", tick);
        }
        squad.pool.tick(1);
    }
    for (const AgentId id : squad.ids) {
        QCOMPARE(squad.pool.context(id).take(), numbersBelow(50));
    }
}

void EventsTest::aJoinerHearsOnlyWhatIsNew() {
    const Tree<Diary> tree = diaryTree(kListens, hitKey(8, "group"));
    Group group;
    Agent first(tree);
    Agent second(tree);
    COPSE_VERIFY_EMPTY(textOf(first.join(group)));
    group.send("hit", 1);
    QCOMPARE(logOf(first), "1");
    group.send("hit", 2);
    second.send("hit", 9); // Its own, since it has no group yet.
    COPSE_VERIFY_EMPTY(textOf(second.join(group)));
    second.send("hit", 3);
    QCOMPARE(logOf(first, 4), "2 3");
    QCOMPARE(logOf(second, 4), "9 2 3");

    second.leave();
    group.send("hit", 4);
    second.send("hit", 5);
    QCOMPARE(logOf(first, 2) + ' ' + logOf(second, 2), "4 5");
    COPSE_VERIFY_EMPTY(textOf(second.join(group)));
    group.send("hit", 6);
    QCOMPARE(logOf(second, 3), "6");
}

void EventsTest::aLeaverTakesAlongWhatItHasNotHeard() {
    const Tree<Diary> tree = diaryTree(kListens, hitKey(8, "group"));
    Group group;
    Agent first(tree);
    Agent second(tree);
    COPSE_VERIFY_EMPTY(textOf(first.join(group)) + textOf(second.join(group)));
    group.send("hit", 1);
    QCOMPARE(logOf(first), "1");
    group.send("hit", 2);
    second.leave();
    COPSE_VERIFY_EMPTY(textOf(second.join(group)));
    QCOMPARE(logOf(second, 4), "1 2");
    QCOMPARE(logOf(first, 4), "2");

    group.send("hit", 3);
    first.leave();
    Agent relief(tree);
    COPSE_VERIFY_EMPTY(textOf(relief.join(group)));
    QCOMPARE(logOf(relief, 2), "3");
}

void EventsTest::aGroupAllocatesNothing() {
    Registry<int> registry;
    Group group;
    std::vector members(
        3,
        Agent(Tree<int>(compileText(
            shortTree("OnEvent{event=hit; value=$n}(Send{event=hit; value=$n + 1})", hitKey(4, "group")), registry))));
    for (Agent<int>& member : members) {
        COPSE_VERIFY_EMPTY(textOf(member.join(group)));
    }
    const std::size_t before = allocationCount();
    int context = 0;
    group.send("hit", 1);
    for (int tick = 0; tick < 60; ++tick) {
        members[tick % 3].tick(context, 1);
    }
    QCOMPARE(allocationCount(), before);
    QVERIFY(members[0].get("n") != Value(1));
}

void EventsTest::aSaveKeepsWhatIsWaitingAndItsAge() {
    const Tree<Diary> tree = diaryTree("OnEvent{event=hit; value=$n; within=1}(Log{message=$n})", hitKey(8));
    Agent agent(tree);
    sendAll(agent, {1, 2, 3});
    QCOMPARE(logOf(agent), "1");
    agent.send("hit", 4);
    Agent loaded(tree);
    Diary diary;
    COPSE_VERIFY_EMPTY(textOf(restore(save(agent), loaded, diary)));
    QCOMPARE(logOf(loaded, 4), "2 4");
}

void EventsTest::aRestoredGroupGoesOnAsTheSavedOne() {
    const Tree<Diary> tree = squadTree();
    Squad plain(tree);
    auto restored = std::make_unique<Squad>(tree);
    Squad rewound(tree); // It has had another future each time.
    std::string all;
    for (std::uint64_t frame = 0; frame < 80; ++frame) {
        rewound.restoreFrom(plain);
        const std::string wanted = plain.play(testSeed() + frame);
        QCOMPARE(restored->play(testSeed() + frame), wanted);
        QCOMPARE(rewound.play(testSeed() + frame), wanted);
        rewound.play(frame * 7);
        auto next = std::make_unique<Squad>(tree);
        next->restoreFrom(*restored);
        restored = std::move(next);
        all += wanted;
    }
    QVERIFY(all.size() > 600 && all.find("throw") != std::string::npos);
}

void EventsTest::aRestoredSlowMemberMissesWhatTheSavedOneDoes() {
    const Tree<Diary> listener = diaryTree(kListens, hitKey(2, "group"));
    const Tree<Diary> sender =
        diaryTree("Sequence(Send{event=hit; value=2} Send1{event=hit; value=3})", hitKey(2, "group"));
    std::array<Group, 2> groups;
    std::array<Agent<Diary>, 2> slow{Agent(listener), Agent(listener)};
    QVERIFY(slow[0].join(groups[0]).empty() && slow[1].join(groups[1]).empty());
    groups[0].send("hit", 1);
    COPSE_VERIFY_EMPTY(textOf(restoreWithGroup(slow[0], groups[0], slow[1], groups[1])));
    for (std::size_t copy = 0; copy < 2; ++copy) {
        Agent quick(sender);
        QVERIFY(quick.join(groups.at(copy)).empty());
        logOf(quick); // What it sends pushes the first event out of the group.
        QCOMPARE(logOf(slow.at(copy), 4), "2 3");
    }
}

void EventsTest::aSaveInMidFrameChangesNothing() {
    const Tree<Diary> listener = diaryTree(kListens, hitKey(2, "group"));
    Group group;
    Group loadedGroup;
    Agent sender(diaryTree("Send{event=hit; value=7}", hitKey(2, "group")));
    Agent member(listener);
    Agent loaded(listener);
    QVERIFY(sender.join(group).empty() && member.join(group).empty() && loaded.join(loadedGroup).empty());
    logOf(sender);
    COPSE_VERIFY_EMPTY(textOf(restoreWithGroup(member, group, loaded, loadedGroup)));
    for (const char* heard : {"", "7"}) {
        QCOMPARE(logOf(member), heard);
        QCOMPARE(logOf(loaded), heard);
    }
}

void EventsTest::aSaveKeepsWhatNoMemberHasHeard() {
    const Tree<Diary> tree = diaryTree(kListens, hitKey(4, "group"));
    Group group;
    Group loadedGroup;
    Agent member(tree);
    Agent loaded(tree);
    QVERIFY(member.join(group).empty() && loaded.join(loadedGroup).empty());
    sendAll(group, {1, 2});
    COPSE_VERIFY_EMPTY(textOf(restoreWithGroup(member, group, loaded, loadedGroup)));
    Agent joiner(tree);
    QVERIFY(joiner.join(loadedGroup).empty());
    QCOMPARE(logOf(joiner, 4), "1 2");
    QCOMPARE(logOf(loaded, 4), "1 2");
}

void EventsTest::aQuickLoadAfterAPatchKeepsWhatWasWaiting() {
    Group group;
    Group usedGroup;
    Agent agent(diaryTree(kListens, hitKey(8, "group")));
    Agent patched(diaryTree(kListens, hitKey(4, "group")));
    QVERIFY(agent.join(group).empty() && patched.join(usedGroup).empty());
    sendAll(usedGroup, {8, 9});
    QCOMPARE(logOf(patched, 3), "8 9");
    sendAll(group, {1, 2});
    COPSE_VERIFY_EMPTY(textOf(restoreWithGroup(agent, group, patched, usedGroup)));
    QCOMPARE(logOf(patched, 5), "1 2");
}

void EventsTest::theRunThatAQuickLoadEndsLeavesTheGroupAlone() {
    Group group;
    Agent agent(diaryTree(
        "Cooldown{seconds=9; after=any; key=pause}(Finally(a Sequence(Send{event=hit; value=1} Log{message=tidy})))",
        hitKey(8, "group") + R"(, "pause": {"type": "cooldown", "scope": "group"})"));
    COPSE_VERIFY_EMPTY(textOf(agent.join(group)));
    SaveWriter out;
    out.add("all", group);
    out.add("one", agent);
    Diary diary;
    logOf(agent);
    const SaveReader saved = *SaveReader::read(out.text());
    COPSE_VERIFY_EMPTY(textOf(saved.restore("all", group)));
    COPSE_VERIFY_EMPTY(textOf(saved.restore("one", agent, diary)));
    QCOMPARE(diary.take(), "tidy");
    QVERIFY(group.get("pause") == Value(0.0) && agent.get("hit") == Value(Compound::of({})));

    // A group that goes on does hear of the halt.
    logOf(agent);
    COPSE_VERIFY_EMPTY(textOf(SaveReader::read(out.text())->restore("one", agent, diary)));
    QVERIFY(group.get("pause") == Value(9.0) && group.get("hit") == Value(Compound::of({1})));
}

void EventsTest::aSaveOfNoEventsGivesNoWarningAfterAPatch() {
    Agent patched(diaryTree("Do(a)", hitKey(8)));
    Diary diary;
    COPSE_VERIFY_EMPTY(textOf(restore(save(Agent(diaryTree("a", hitKey(8)))), patched, diary)));
}

void EventsTest::aReloadedGroupGoesOnAsItWas() {
    Tree<Diary> tree = squadTree();
    Squad plain(tree);
    Squad reloaded(tree);
    for (std::uint64_t frame = 0; frame < 60; ++frame) {
        QCOMPARE(reloaded.play(testSeed() + frame), plain.play(testSeed() + frame));
        const Tree<Diary> later = squadTree(frame % 2 == 0 ? "Wait{seconds=9} " : "");
        COPSE_VERIFY_EMPTY(textOf(reloaded.pool.reload(std::exchange(tree, later), later)));
    }
}

void EventsTest::aNewListenerStartsAtWhatIsWaiting() {
    Agent agent(diaryTree(kListens, hitKey(8)));
    sendAll(agent, {1, 2, 3});
    QCOMPARE(logOf(agent), "1");
    const Tree<Diary> later = diaryTree(
        "Sequence(OnEvent2{event=hit; value=$n}(Log2{message=$-n}) " + std::string(kListens) + ')', hitKey(8));
    Diary diary;
    COPSE_VERIFY_EMPTY(textOf(agent.reload({agent.tree(), later}, diary)));
    QCOMPARE(logOf(agent, 4), "-2 2 -3 3");
}

void EventsTest::aPatchConvertsWhatIsWaiting_data() {
    QTest::addColumn<std::string>("before");
    QTest::addColumn<std::string>("after");
    QTest::addColumn<std::string>("heard");
    QTest::addColumn<std::string>("warning");
    const std::string dropped =
        R"(the key "hit" has another type or capacity now, so events that were waiting are dropped)";
    const auto row = [](const char* title, const std::string& before, const std::string& after,
                        const std::string& heard, const std::string& warning = {}) {
        QTest::newRow(title) << before << after << heard << warning;
    };
    row("larger", hitKey(4), hitKey(9), "2 3 4");
    row("smaller", hitKey(4), hitKey(2), "3 4", dropped);
    row("from floats", hitKey(4, "agent", "float"), hitKey(4), "2 3 4");
    row("larger, in a group", hitKey(4, "group"), hitKey(9, "group"), "2 3 4");
    row("from floats, in a group", hitKey(4, "group", "float"), hitKey(4, "group"), "2 3 4");
    row("into the group", hitKey(4), hitKey(4, "group"), "2 3 4");
    row("out of the group", hitKey(4, "group"), hitKey(4), "2 3 4");
}

void EventsTest::aPatchConvertsWhatIsWaiting() {
    QFETCH(std::string, before);
    QFETCH(std::string, after);
    QFETCH(std::string, heard);
    QFETCH(std::string, warning);
    const auto treeFor = [](const std::string& key) {
        const std::string got = R"(, "got": {"type": )" + jsonOf('{' + key + '}')["hit"]["carries"].dump() + '}';
        return diaryTree("OnEvent{event=hit; value=$got}(Log{message=$got})", key + got);
    };
    Group group;
    Agent agent(treeFor(before));
    COPSE_VERIFY_EMPTY(textOf(agent.join(group)));
    sendAll(agent, {1, 2, 3});
    QCOMPARE(logOf(agent), "1");
    agent.send("hit", 4);
    Group loadedGroup;
    Agent loaded(treeFor(after));
    COPSE_VERIFY_EMPTY(textOf(loaded.join(loadedGroup)));
    QVERIFY(!hasErrors(restoreWithGroup(agent, group, loaded, loadedGroup)));
    QCOMPARE(logOf(loaded, 5), heard);
    Diary diary;
    const std::string warnings = messagesOf(agent.reload({agent.tree(), treeFor(after)}, diary));
    QCOMPARE(logOf(agent, 5), heard);
    QCOMPARE(warnings, warning);
    agent.send("hit", 5);
    QCOMPARE(logOf(agent, 2), "5");
}

void EventsTest::whatAMemberHasJustSentOutlastsAPatch() {
    const std::string shape =
        "Selector(Limit{count=1}(Send{event=hit; value=7}) OnEvent{event=hit; value=$got}(Log{message=$got}))";
    Group group;
    Group loadedGroup;
    Agent agent(diaryTree(shape, hitKey(4, "group") + R"(, "got": {"type": "int"})"));
    Agent loaded(diaryTree(shape, hitKey(2, "group", "float") + R"(, "got": {"type": "float"})"));
    QVERIFY(agent.join(group).empty() && loaded.join(loadedGroup).empty());
    QCOMPARE(logOf(agent), "");
    COPSE_VERIFY_EMPTY(textOf(restoreWithGroup(agent, group, loaded, loadedGroup)));
    QCOMPARE(logOf(loaded, 3), "7");
    Diary diary;
    COPSE_VERIFY_EMPTY(textOf(agent.reload({agent.tree(), loaded.tree()}, diary)));
    QCOMPARE(logOf(agent, 3), "7");
}

void EventsTest::aSwappedTreeGetsWhatWasWaiting() {
    for (const char* scope : {"agent", "group"}) {
        Squad squad(diaryTree(kListens, hitKey(8, scope)));
        const AgentId id = squad.ids[1];
        PooledAgent agent = squad.pool.agent(id);
        sendAll(agent, {1, 2});
        squad.pool.tick(1);
        agent.send("hit", 3);
        COPSE_VERIFY_EMPTY(textOf(
            squad.pool.swapTree(id, diaryTree("OnEvent2{event=hit; value=$n}(Log{message=$-n})", hitKey(8, scope)))));
        for (int tick = 0; tick < 4; ++tick) {
            squad.pool.tick(1);
        }
        QCOMPARE(squad.pool.context(id).take(), "1 -2 -3");
    }
}

void EventsTest::textsOfWaitingEventsOutlastASweep() {
    Agent agent(diaryTree("OnEvent{event=hit; value=$word}(Log{message=$word})",
                          hitKey(2, "agent", "string") + R"(, "word": {"type": "string"})"));
    TextStore texts;
    agent.send("hit", texts.name("said once"));
    texts.keep(agent);
    texts.sweep();
    QCOMPARE(logOf(agent), "said once");
}

COPSE_SUITE(EventsTest);

} // namespace
} // namespace copse::test

#include "events_test.moc"
