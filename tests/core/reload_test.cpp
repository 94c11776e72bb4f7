// Moving running agents to an edited tree.

#include "core/random_game.h"
#include "support/misuse.h"
#include "support/property.h"
#include "support/suite.h"
#include "support/text.h"

#include <copse/agent.h>
#include <copse/pool.h>

#include <QRegularExpression>

namespace copse::test {
namespace {

class ReloadTest : public QObject {
    Q_OBJECT

private slots:
    void whatRunsGoesOnOrIsHaltedOnce_data();
    void whatRunsGoesOnOrIsHaltedOnce();
    void valuesSurviveByName();
    void aGroupIsKeptOrTheReloadRefused();
    void aGroupKeyAtItsDefaultTakesTheNewOne();
    void aGroupWithNoMembersIsReloadedToo();
    void aDroppedGroupKeyCanComeBackWithAnotherType();
    void aGroupThatItsAgentsHaveLeftIsNoPartOfAReload();
    void aGroupIsReloadedThoughItHasTheNewTreeAlready();
    void reloadingTheSameTreeChangesNothing();
    void everyStartHasOneEndThroughRandomEdits();
    void everyStartHasOneEndThroughEditsAndForcing();
};

/// Notes `+` for a start, `!` for a halt and `.` for a finish, after the job's name.
struct Game {
    std::vector<std::string> log;
};

/// A job is named by its node's `name` parameter, and runs for `ticks`.
const Registry<Game>& registry() {
    static const Registry<Game> all = [] {
        Registry<Game> made;
        auto job = made.action("Job");
        const auto name = job.required<Name>("name");
        const auto ticks = job.input<std::int32_t>("ticks", 3);
        const auto done = job.state<std::int32_t>("done");
        const auto note = [name](Game& game, Call call, char what) {
            game.log.push_back(std::string(call.get(name).text()) + what);
        };
        job.onStart([=](Game& game, Call call) { note(game, call, '+'); });
        job.onHalt([=](Game& game, Call call) { note(game, call, '!'); });
        job.onTick([=](Game& game, Call call) {
            if (++call.state(done) < call.get(ticks)) {
                return Status::Running;
            }
            note(game, call, '.');
            return Status::Success;
        });
        return made;
    }();
    return all;
}

/// Expands a short form: `a` or `a1` is a job and its ticks, and `Type(...)` or `Type{params}(...)` a node whose id is
/// its type.
Tree<Game> treeFrom(QString text, std::string_view keys = {}) {
    text.replace(QRegularExpression(R"((?<=[( ])([a-z])(?=[ )]))"), "\\13");
    text.replace(QRegularExpression(R"(([)\d]) (?=[a-zA-Z]))"), "\\1, ");
    text.replace(QRegularExpression(R"(([A-Z]\w+)\()"), "\\1{}(");
    text.replace(QRegularExpression(R"(([A-Z]\w+)(\{[^}]*\})\()"),
                 R"({"id": "\1", "type": "\1", "params": \2, "children": [)");
    text.replace(QRegularExpression(R"(\b([a-z])(\d)\b)"),
                 R"({"id": "\1", "type": "Job", "params": {"name": "\1", "ticks": \2}})");
    return treeOf(registry(), text.replace(')', "]}").toStdString(), keys);
}

void moveTo(Agent<Game>& agent, const Tree<Game>& tree, Game& game) {
    QVERIFY(!hasErrors(agent.reload({agent.tree(), tree}, game)));
}

/// Checks the trace of each node: a start, then a result or a halt, and no other order. A forced one never runs on.
struct LifeCycleChecker final : Tracer {
    std::vector<bool> isAlive;
    bool isBroken = false;

    void follow(const AgentBase& agent) {
        isAlive.assign(agent.program().nodes().size(), false);
        for (const NodeIndex node : agent.runningNodes()) {
            isAlive[node] = true;
        }
    }

    void onEvent(const TraceEvent& event) noexcept override {
        const bool starts = event.kind == TraceEvent::Kind::Start;
        isBroken = isBroken || isAlive[event.node] == starts ||
                   (event.kind == TraceEvent::Kind::Running &&
                    std::ranges::count(forced, event.node, &ForcedResult::node) > 0);
        isAlive[event.node] = starts || event.kind == TraceEvent::Kind::Running;
    }
};

/// Plays a random tree, and edits it at random every few ticks.
class EditedRun {
public:
    explicit EditedRun(RandomCase given)
        : given_(std::move(given)),
          agent_(*load(kMainFile, registry_, given_.sources()), given_.seed),
          game_{.seed = given_.seed} {}

    std::string tick(const Stimulus& stimulus, Tracer* tracer = nullptr) {
        game_.program = &agent_.program();
        ++game_.tick;
        stimulus.applyTo(agent_);
        const Status status = agent_.tick(game_, kTickSeconds, tracer);
        return joined(game_.calls) + std::string(nameOf(status));
    }

    /// Gives how many nodes still run.
    std::size_t reloadAs(const RandomCase& edited) {
        if (Result<Tree<RandomGame>> tree = load(kMainFile, registry_, edited.sources())) {
            game_.program = &agent_.program();
            agent_.reload({agent_.tree(), *tree}, game_);
            given_ = edited;
        }
        return agent_.runningNodes().size();
    }

    [[nodiscard]] const AgentBase& agent() const { return agent_; }
    [[nodiscard]] const RandomCase& given() const { return given_; }

    /// Halts it, and gives a node that did not end just once for each start.
    std::string findBrokenLife() {
        game_.program = &agent_.program();
        agent_.halt(game_);
        std::map<std::string, QString> lives;
        for (const std::string& call : game_.calls) {
            if (const std::size_t colon = call.find(':'); !call.ends_with(":error") && !call.ends_with(":after")) {
                lives[call.substr(0, colon)] += call[colon + 1];
            }
        }
        static const QRegularExpression wholeLives(
            "^((st*h?e)*|[tl]*(th[t]*)*)$"); // Some types have no start or end hook.
        const auto broken =
            std::ranges::find_if(lives, [](const auto& life) { return !wholeLives.match(life.second).hasMatch(); });
        return broken != lives.end() ? broken->first + " lived " + broken->second.toStdString() : std::string();
    }

private:
    Registry<RandomGame> registry_ = randomGameRegistry();
    RandomCase given_;
    Agent<RandomGame> agent_;
    RandomGame game_;
};

void ReloadTest::whatRunsGoesOnOrIsHaltedOnce_data() {
    QTest::addColumn<QString>("before");
    QTest::addColumn<QString>("after");
    QTest::addColumn<QString>("log"); // One tick, the edit, and two more ticks.
    const auto row = [](const char* title, const char* before, const char* after, const char* log) {
        QTest::newRow(title) << before << after << log;
    };
    row("a later sibling", "Sequence(a b)", "Sequence(a c b)", "a+ | a. c+");
    row("an earlier sibling", "Sequence(a b)", "Sequence(c a b)", "a+ | a. b+");
    row("reordered", "Sequence(a b c)", "Sequence(b a c)", "a+ | a. c+");
    row("deleted", "Sequence(a b)", "Sequence(b)", "a+ a! | b+");
    row("its own parameter", "Sequence(a b)", "Sequence(a2 b)", "a+ a! | a+ a. b+");
    row("wrapped", "Sequence(a b)", "Sequence(Do(a) b)", "a+ a! | a+");
    row("another type above", "Sequence(a b)", "Selector(a b)", "a+ a! | a+");
    row("outranked", "ReactiveSelector(a)", "ReactiveSelector(b a)", "a+ | a! b+");
    row("from condition to body", "Filter(a b)", "Filter(b a)", "a+ a! | b+");
    row("a guard's condition", R"(Guard{"when": "true"}(a))", R"(Guard{"when": "false"}(a))", "a+ | a!");
    row("below a decorator", "Repeat(Sequence(a b))", "Repeat(Sequence(a c))", "a+ | a. c+");
    row("in parallel, one added", "Parallel(a b)", "Parallel(c1 a b)", "a+ b+ | c+ c. a. b.");
    row("in parallel, one deleted", "Parallel(a b)", "Parallel(b)", "a+ b+ a! | b.");
    row("in parallel, one changed", "Parallel(a b)", "Parallel(a1 b)", "a+ b+ a! | a+ a. b.");
    row("in parallel, one done", "Parallel(a1 b2)", "Parallel(b2 a1)", "a+ a. b+ | b. b+ a+ a.");
    row("a success that is gone", R"(Parallel{"successes": 2}(a1 b2 c))", R"(Parallel{"successes": 2}(b2 c))",
        "a+ a. b+ c+ | b. c.");
    row("chosen at random", "Random(a)", "Random(b c a)", "a+ | a.");
    row("shuffled", R"(Sequence{"shuffle": true}(a))", R"(Sequence{"shuffle": true}(b a))", "a+ | a. b+");
    row("shuffled from now on", "Sequence(a)", R"(Sequence{"shuffle": true}(a))", "a+ a! | a+");
    row("cooling down", R"(Selector(Cooldown{"seconds": 2}(a1) b1))",
        R"(Selector(Sequence(Cooldown{"seconds": 2}(c1)) b1))", "a+ a. | b+ b. c+ c.");
    row("used up", R"(Selector(Limit{"count": 1}(a1) b1))", R"(Selector(Limit{"count": 1}(a1) c1))",
        "a+ a. | c+ c. c+ c.");
}

void ReloadTest::whatRunsGoesOnOrIsHaltedOnce() {
    QFETCH(QString, before);
    QFETCH(QString, after);
    QFETCH(QString, log);
    Game game;
    Agent agent(treeFrom(before));
    agent.tick(game, 1);
    moveTo(agent, treeFrom(after), game);
    game.log.emplace_back("|");
    agent.tick(game, 1);
    agent.tick(game, 1);
    QCOMPARE(joined(game.log), log.toStdString());
}

void ReloadTest::valuesSurviveByName() {
    const auto withKeys = [](const char* moods, const char* keys) {
        return Tree<Game>(compileText(R"({"copse": 1, "root": {"type": "Success"}, "types": {"Mood": {"enum": )" +
                                          std::string(moods) + R"(}}, "blackboard": {"mood": {"type": "Mood"}, )" +
                                          keys + "}}",
                                      registry()));
    };
    Game game;
    Agent agent(withKeys(
        R"(["calm", "angry"])",
        R"("kept": {"type": "int", "default": 1}, "retyped": {"type": "int"}, "tuned": {"type": "int", "default": 1})"));
    QVERIFY(agent.set("kept", 5) && agent.set("retyped", 5) && agent.set("mood", 1));
    moveTo(
        agent,
        withKeys(
            R"(["angry", "sad", "calm"])",
            R"("added": {"type": "vec3"}, "kept": {"type": "int", "default": 2}, "retyped": {"type": "float"}, "tuned": {"type": "int", "default": 2})"),
        game);
    QVERIFY(agent.get("kept") == Value(5));
    QVERIFY(agent.get("retyped") == Value(5.0));
    QVERIFY(agent.get("tuned") == Value(2));
    QVERIFY(agent.get("mood") == Value(0));
}

void ReloadTest::aGroupKeyAtItsDefaultTakesTheNewOne() {
    const Registry<int> registry;
    const auto withDefault = [&registry](int number, const char* type = "int") {
        const Json key = Json::object({{"type", type}, {"scope", "group"}, {"default", number}});
        return treeOf(registry, R"({"type": "Running"})", "\"tuned\": " + key.dump() + ", \"written\": " + key.dump());
    };
    const Tree<int> before = withDefault(1);
    Group group;
    Pool<int> pool;
    COPSE_VERIFY_EMPTY(textOf(pool.join(pool.spawn(before, 0), group)));
    QVERIFY(group.set("written", 5));
    const Tree<int> tuned = withDefault(2);
    COPSE_VERIFY_EMPTY(textOf(pool.reload(before, tuned)));
    QVERIFY(group.get("tuned") == Value(2));
    QVERIFY(group.get("written") == Value(5));
    COPSE_VERIFY_EMPTY(textOf(pool.reload(tuned, withDefault(3, "float"))));
    QVERIFY(group.get("tuned") == Value(3.0));
    QVERIFY(group.get("written") == Value(5.0));
}

Tree<int> goldTree(const char* goldType, int alarm) {
    const Json gold = Json::object({{"type", goldType}, {"scope", "group"}});
    const Json tuned = Json::object({{"type", "int"}, {"scope", "group"}, {"default", alarm}});
    return treeOf(Registry<int>(), R"({"type": "Running"})",
                  "\"gold\": " + gold.dump() + ", \"alarm\": " + tuned.dump());
}

void ReloadTest::aGroupWithNoMembersIsReloadedToo() {
    std::optional before = goldTree("int", 1);
    const Tree<int> after = goldTree("float", 2);
    Group group;
    auto gone = std::make_unique<Group>();
    Pool<int> pool;
    QVERIFY(pool.join(pool.spawn(*before, 0), group).empty() && pool.join(pool.spawn(*before, 0), *gone).empty());
    QVERIFY(group.set("gold", 500));
    pool.clear();
    gone.reset();
    COPSE_VERIFY_EMPTY(textOf(pool.reload(*before, after)));
    before.reset();
    const AgentId late = pool.spawn(after, 0);
    COPSE_VERIFY_EMPTY(textOf(pool.join(late, group)));
    QVERIFY(pool.agent(late).get("gold") == Value(500.0));
    QVERIFY(pool.agent(late).get("alarm") == Value(2));
}

void ReloadTest::aGroupThatItsAgentsHaveLeftIsNoPartOfAReload() {
    const Tree<int> before = goldTree("int", 1);
    Group group;
    Pool<int> pool;
    Agent stays(goldTree("int", 1));
    QVERIFY(pool.join(pool.spawn(before, 0), group).empty() && stays.join(group).empty());
    pool.clear();
    COPSE_VERIFY_EMPTY(textOf(pool.reload(before, goldTree("float", 2))));
    QVERIFY(stays.get("alarm") == Value(1));
}

void ReloadTest::aDroppedGroupKeyCanComeBackWithAnotherType() {
    const Tree<int> first = goldTree("int", 1);
    const Tree<int> without = treeOf(Registry<int>(), R"({"type": "Running"})", R"("own": {"type": "int"})");
    Group group;
    Pool<int> pool;
    COPSE_VERIFY_EMPTY(textOf(pool.join(pool.spawn(first, 0), group)));
    QVERIFY(!hasErrors(pool.reload(first, without)));
    COPSE_VERIFY_EMPTY(textOf(pool.reload(without, goldTree("bool", 1))));
    QVERIFY(group.get("gold") == Value(false));
}

void ReloadTest::aGroupIsReloadedThoughItHasTheNewTreeAlready() {
    Agent early(goldTree("int", 1));
    Agent late(goldTree("int", 2));
    Group group;
    QVERIFY(early.join(group).empty() && late.join(group).empty());
    int context = 0;
    COPSE_VERIFY_EMPTY(textOf(early.reload({early.tree(), late.tree()}, context)));
    QVERIFY(group.get("alarm") == Value(2));
}

void ReloadTest::aGroupIsKeptOrTheReloadRefused() {
    Game game;
    Group group;
    Agent agent(treeFrom("Do(a)", R"("alarm": {"type": "int", "scope": "group"})"));
    QVERIFY(agent.join(group).empty() && group.set("alarm", 7));
    Agent other(treeFrom("Do(c)", R"("alarm": {"type": "int", "scope": "group"})"));
    QVERIFY(other.join(group).empty());
    agent.tick(game, 1);
    QVERIFY(hasErrors(
        agent.reload({agent.tree(), treeFrom("Do(b)", R"("alarm": {"type": "bool", "scope": "group"})")}, game)));
    QCOMPARE(joined(game.log), "a+");
    moveTo(
        agent,
        treeFrom("Do(b)", R"("aid": {"type": "bool", "scope": "group"}, "alarm": {"type": "int", "scope": "group"})"),
        game);
    QVERIFY(agent.get("alarm") == Value(7));
    const auto reloadAnother = [&] { agent.reload({treeFrom("Do(a)"), treeFrom("Do(a)")}, game); };
    COPSE_VERIFY_CONTAINS(misuseIn<std::invalid_argument>(reloadAnother), "does not run the tree");
}

void ReloadTest::reloadingTheSameTreeChangesNothing() {
    COPSE_VERIFY_EMPTY(findCounterexample(300, [] {
        const RandomCase given = pickCase();
        EditedRun plain(given);
        EditedRun reloaded(given);
        for (const Stimulus& stimulus : given.ticks) {
            if (const std::string calls = reloaded.tick(stimulus); calls != plain.tick(stimulus)) {
                return calls + given.text();
            }
            reloaded.reloadAs(given);
        }
        return std::string();
    }));
}

void ReloadTest::everyStartHasOneEndThroughRandomEdits() {
    std::size_t survivors = 0;
    COPSE_VERIFY_EMPTY(findCounterexample(600, [&survivors] {
        const RandomCase given = pickCase();
        EditedRun run(given);
        for (int count = 1000; const Stimulus& stimulus : given.ticks) {
            run.tick(stimulus);
            survivors += stimulus.flag ? run.reloadAs(pickEdit(run.given(), count)) : 0;
        }
        const std::string complaint = run.findBrokenLife();
        return complaint.empty() ? complaint : complaint + given.text();
    }));
    QVERIFY(survivors > 5000);
}

void ReloadTest::everyStartHasOneEndThroughEditsAndForcing() {
    COPSE_VERIFY_EMPTY(findCounterexample(400, [] {
        const RandomCase given = pickCase();
        EditedRun run(given);
        for (int count = 1000; const Stimulus& stimulus : given.ticks) {
            LifeCycleChecker lives;
            lives.follow(run.agent());
            std::vector<ForcedResult> forced(pick(3));
            std::ranges::generate(forced, [&lives] {
                return ForcedResult{static_cast<NodeIndex>(pick(static_cast<int>(lives.isAlive.size()))), pick(2) == 0};
            });
            lives.forced = forced;
            lives.wantsDetails = true;
            run.tick(stimulus, &lives);
            const std::vector<bool> traced = lives.isAlive;
            lives.follow(run.agent());
            if (lives.isBroken || traced != lives.isAlive) {
                return "the trace is wrong: " + given.text();
            }
            if (stimulus.flag) {
                run.reloadAs(pickEdit(run.given(), count));
            }
        }
        const std::string complaint = run.findBrokenLife();
        return complaint.empty() ? complaint : complaint + given.text();
    }));
}

COPSE_SUITE(ReloadTest);

} // namespace
} // namespace copse::test

#include "reload_test.moc"
