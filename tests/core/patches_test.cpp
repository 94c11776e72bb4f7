// What saves, hot reloads and old exports keep when a game is patched.

#include "support/files.h"
#include "support/property.h"
#include "support/suite.h"
#include "support/text.h"

#include <copse/copse.h>
#include <copse/json/literals.h>
#include <copse/write/export.h>

namespace copse::test {
namespace {

struct Hero {
    std::vector<std::string> log;
};

enum class Gait : std::int32_t {};

Tree<Hero> withKeys(const Registry<Hero>& registry, const std::string& keys, const std::string& mood) {
    return Tree<Hero>(compileText(R"({"copse": 1, "types": {"Mood": )" + mood + R"(}, "blackboard": {)" + keys +
                                      R"(}, "root": {"id": "idle", "type": "Running"}})",
                                  registry));
}

/// Moves an agent to a patched tree, by a save or by a hot reload.
Problems patch(Agent<Hero>& agent, const Tree<Hero>& tree, Hero& hero, bool isBySave) {
    if (!isBySave) {
        return agent.reload({agent.tree(), tree}, hero);
    }
    const std::string saved = save(agent);
    agent = Agent(tree);
    return restore(saved, agent, hero);
}

std::string keysOf(const Agent<Hero>& agent) {
    std::vector<std::string> words;
    for (const KeyInfo& key : agent.program().keys()) {
        words.push_back(key.name + '=' + writeLiteral(agent.get(key.name).value(), key.type).dump());
    }
    return joined(words);
}

/// Walk keeps its gait in its state, and logs that and its end.
Registry<Hero> walkers(const std::vector<std::string>& gaits, bool hasSpeed = true, const char* name = "Walk") {
    Registry<Hero> registry;
    const Type type = Type::enumeration("Gait", gaits);
    auto walk = registry.action(name);
    if (std::string_view(name) != "Walk") {
        walk.formerly("Walk");
    }
    const auto wanted = walk.required<Gait>("gait", {.type = type});
    if (hasSpeed) {
        walk.input("speed", 1.0);
    }
    const auto gait = walk.state<Gait>("gait", {.type = type});
    walk.onStart([=](Hero& /*self*/, Call call) { call.state(gait) = call.get(wanted); });
    walk.onEnd([](Hero& self) { self.log.emplace_back("end"); });
    walk.onTick([=](Hero& self, Call call) {
        self.log.push_back(gaits.at(static_cast<std::size_t>(call.state(gait))));
        return Status::Running;
    });
    return registry;
}

constexpr const char* kWalk = R"({"id": "walk", "type": "Walk", "params": {"gait": "run"}})";

// NOLINTBEGIN(performance-enum-size): an enum state field has 32 bits
enum class Phase : std::int32_t { Aim, Fire };
enum class PatchedPhase : std::int32_t { Load = 0, Aim = 1, Fire = 4 };
enum class NamedPhase : std::int32_t { Load = 0, Aim = 1, Draw = 2, Fire = 4 };
enum RenamedPhase : std::int32_t { Aim, Shoot };
// NOLINTEND(performance-enum-size)

/// Its one node starts with `first` in a state field that is given no type, and logs the field's number on each tick.
template <class T>
Tree<Hero> archer(T first) {
    Registry<Hero> registry;
    auto shoot = registry.action("Shoot");
    const auto phase = shoot.template state<T>("phase");
    shoot.onStart([=](Hero& /*self*/, Call call) { call.state(phase) = first; });
    shoot.onTick([=](Hero& self, Call call) {
        self.log.push_back(std::to_string(static_cast<std::int32_t>(call.state(phase))));
        return Status::Running;
    });
    return treeOf(registry, R"({"id": "shoot", "type": "Shoot"})");
}

/// What an archer logs before a save and after its restore, and then any warnings.
std::string shotsAcrossSave(const Tree<Hero>& saved, const Tree<Hero>& patched) {
    Hero hero;
    Agent agent(saved);
    agent.tick(hero, 1);
    const Problems problems = patch(agent, patched, hero, true);
    agent.tick(hero, 1);
    return joined(hero.log) + textOf(problems);
}

class PatchesTest : public QObject {
    Q_OBJECT
private slots:
    void aValueIsCarriedOverOrNamed_data() {
        for (const char* column : {"keys", "mood", "values", "warning"}) {
            QTest::addColumn<QString>(column);
        }
        const auto row = [](const char* name, const QString& keys, const char* mood, const char* values,
                            const char* warning) {
            QTest::newRow(name) << keys + R"(, "mood": {"type": "Mood"})" << mood << values << warning;
        };
        const char* gold = R"("gold": {"type": "int"})";
        const char* mood = R"({"enum": ["calm", "angry"]})";
        row("renamed", R"("coins": {"type": "int", "formerly": ["gold"]})", mood, R"(coins=500 mood="angry")", "");
        row("renamed without a word", R"("coins": {"type": "int"})", mood, R"(coins=0 mood="angry")", "\"gold\"");
        row("now a float", R"("gold": {"type": "float"})", mood, R"(gold=500 mood="angry")", "");
        row("now a vector", R"("gold": {"type": "vec2"})", mood, R"(gold=[0, 0] mood="angry")", "\"gold\"");
        row("value inserted", gold, R"({"enum": ["calm", "sad", "angry"]})", R"(gold=500 mood="angry")", "");
        row("value renamed", gold, R"({"enum": ["calm", "cross"], "formerly": {"cross": ["angry"]}})",
            R"(gold=500 mood="cross")", "");
        row("value gone", gold, R"({"enum": ["calm", "cross"]})", R"(gold=500 mood="calm")", "\"mood\"");
    }

    void aValueIsCarriedOverOrNamed() {
        QFETCH(QString, keys);
        QFETCH(QString, mood);
        QFETCH(QString, values);
        QFETCH(QString, warning);
        for (const bool isBySave : {true, false}) {
            const Registry<Hero> registry;
            Hero hero;
            Agent agent(withKeys(registry, R"("gold": {"type": "int"}, "mood": {"type": "Mood"})",
                                 R"({"enum": ["calm", "angry"]})"));
            QVERIFY(agent.set("gold", 500) && agent.set("mood", 1));
            const Problems problems =
                patch(agent, withKeys(registry, keys.toStdString(), mood.toStdString()), hero, isBySave);
            QCOMPARE(keysOf(agent), values.toStdString());
            QCOMPARE(problems.size(), warning.isEmpty() ? 0U : 1U);
            COPSE_VERIFY_CONTAINS(textOf(problems), warning.toStdString());
            QVERIFY(!hasErrors(problems));
        }
    }

    void aRestoreNamesAValueThatWasTheDefault() {
        const Registry<Hero> registry;
        const auto withGold = [&registry](const char* key) { return withKeys(registry, key, R"({"enum": ["calm"]})"); };
        for (const char* key : {R"("gold": {"type": "int"})", R"("coins": {"type": "int"})"}) {
            Hero hero;
            Agent agent(withGold(R"("gold": {"type": "int", "default": 500})"));
            COPSE_VERIFY_CONTAINS(textOf(patch(agent, withGold(key), hero, true)), "\"gold\"");
        }
    }

    void aGroupsValueIsCarriedOver_data() {
        QTest::addColumn<QString>("keys");
        QTest::addColumn<QString>("values");
        const auto row = [](const char* name, QString keys, const char* values) {
            QTest::newRow(name) << keys.replace("{", R"({"scope": "group", )") << values;
        };
        row("retyped", R"("gold": {"type": "float"}, "mood": {"type": "Mood"})", R"(gold=500 mood="angry")");
        row("renamed and retyped", R"("coins": {"type": "float", "formerly": ["gold"]}, "mood": {"type": "Mood"})",
            R"(coins=500 mood="angry")");
        row("its name is reused",
            R"("coins": {"type": "int", "formerly": ["gold"]}, "gold": {"type": "int"}, "mood": {"type": "Mood"})",
            R"(coins=500 gold=0 mood="angry")");
    }

    void aGroupsValueIsCarriedOver() {
        QFETCH(QString, keys);
        QFETCH(QString, values);
        const Registry<Hero> registry;
        const Tree<Hero> before = withKeys(
            registry, R"("gold": {"type": "int", "scope": "group"}, "mood": {"type": "Mood", "scope": "group"})",
            R"({"enum": ["calm", "angry"]})");
        const Tree<Hero> after = withKeys(registry, keys.toStdString(), R"({"enum": ["calm", "sad", "angry"]})");
        Hero hero;
        Group party;
        Agent agent(before);
        QVERIFY(agent.join(party).empty() && agent.set("gold", 500) && agent.set("mood", 1));
        SaveWriter writer;
        writer.add("hero", agent);
        writer.add("party", party);
        COPSE_VERIFY_EMPTY(textOf(agent.reload({before, after}, hero)));
        QCOMPARE(keysOf(agent), values.toStdString());
        QVERIFY(!hasErrors(agent.reload({after, before}, hero)));
        QVERIFY(agent.get("mood") == Value(1));

        std::string saved = writer.text();
        for (int round = 0; round < 2; ++round) { // The first restore must leave nothing that spoils the next save.
            Group loadedParty;
            Agent loaded(after);
            const Result<SaveReader> reader = SaveReader::read(saved);
            COPSE_VERIFY_EMPTY(textOf(loaded.join(loadedParty)));
            COPSE_VERIFY_EMPTY(textOf(reader->restore("party", loadedParty)));
            COPSE_VERIFY_EMPTY(textOf(reader->restore("hero", loaded, hero)));
            QCOMPARE(keysOf(loaded), values.toStdString());
            SaveWriter again;
            again.add("hero", loaded);
            again.add("party", loadedParty);
            saved = again.text();
        }
    }

    void restoringOneAgentRepeatsNoSeed() {
        std::vector<std::uint64_t> draws;
        Registry<int> registry;
        registry.action("Draw").onTick([&draws](int& /*self*/, Call call) { draws.push_back(call.random().next()); });
        const Tree<int> tree = treeOf(registry, R"({"type": "Draw"})");
        Pool<int> pool;
        const AgentId first = pool.spawn(tree, 0);
        SaveWriter writer;
        pool.save(first, writer, "first");
        pool.spawn(tree, 0);
        COPSE_VERIFY_EMPTY(textOf(pool.restore(first, *SaveReader::read(writer.text()), "first")));
        pool.spawn(tree, 0);
        pool.tick(1);
        QCOMPARE(std::set(draws.begin(), draws.end()).size(), 3U);
    }

    void aLimitThatMovesIntoASubtreeRemembers() {
        const std::string reward = R"({"id": "once", "type": "Limit", "params": {"count": 1}, "children": [
            {"id": "give", "type": "Success"}]})";
        Scratch files;
        files.write("reward.bt.json", treeText(reward));
        const std::string caller =
            files.write("main.bt.json", treeText(R"({"type": "Subtree", "params": {"tree": "reward.bt.json"}})"));
        for (const bool isBySave : {true, false}) {
            const Registry<Hero> registry;
            Hero hero;
            Agent agent(*loadBytes(treeText(reward), registry, "main.bt.json"));
            QCOMPARE(agent.tick(hero, 1), Status::Success);
            COPSE_VERIFY_EMPTY(textOf(patch(agent, *load(caller, registry), hero, isBySave)));
            QCOMPARE(agent.tick(hero, 1), Status::Failure);
        }
    }

    void aLimitWithNoIdKeepsItsCountWhenAnotherComesBeforeIt() {
        const auto limited = [](const std::string& reward) {
            const Json log = Json::object({{"type", "Log"}, {"params", Json::object({{"message", reward}})}});
            return R"({"type": "Limit", "params": {"count": 1}, "children": [)" + log.dump() + "]}";
        };
        Registry<Hero> registry;
        registry.onReport([](Hero& hero, const Report& report) { hero.log.emplace_back(report.message); });
        const auto treeWith = [&](const std::string& children) {
            return *loadBytes(treeText(R"({"type": "Selector", "children": [)" + children + "]}"), registry);
        };
        for (const bool isBySave : {true, false}) {
            Hero hero;
            Agent agent(treeWith(limited("sword")));
            agent.tick(hero, 1);
            COPSE_VERIFY_EMPTY(
                textOf(patch(agent, treeWith(limited("shield") + ',' + limited("sword")), hero, isBySave)));
            agent.tick(hero, 1);
            agent.tick(hero, 1);
            QCOMPARE(joined(hero.log), "sword shield");
        }
    }

    void aGroupKeyThatWasSavedAtItsDefaultTakesTheNewOne() {
        const auto treeWith = [](int number, const char* type) {
            const Json key = Json::object({{"type", type}, {"scope", "group"}, {"default", number}});
            return treeOf(Registry<Hero>(), R"({"type": "Running"})",
                          "\"tuned\": " + key.dump() + ", \"won\": " + key.dump());
        };
        const Tree<Hero> first = treeWith(3, "int");
        Group saved;
        QVERIFY(saved.add(first).empty() && saved.set("won", 4));
        SaveWriter out;
        out.add("squad", saved);
        const auto restoredWith = [&out](const std::vector<Tree<Hero>>& trees) {
            Group group;
            std::string text;
            for (const Tree<Hero>& tree : trees) {
                text += textOf(group.add(tree));
            }
            const std::size_t warnings = SaveReader::read(out.text())->restore("squad", group).size();
            for (const char* key : {"tuned", "won"}) {
                text += writeLiteral(group.get(key).value(), TypeKind::Int).dump() + ' ';
            }
            return text + "warnings: " + std::to_string(warnings);
        };
        QCOMPARE(restoredWith({first}), "3 4 warnings: 0");
        QCOMPARE(restoredWith({treeWith(5, "int")}), "5 4 warnings: 1");
        QCOMPARE(restoredWith({treeWith(5, "float")}), "5 4 warnings: 1");
        QCOMPARE(restoredWith({treeWith(5, "int"), first}), "3 4 warnings: 0"); // They only joined in another order.
        const std::string text = treeText(
            R"({"type": "Running"})",
            R"("tuned": {"type": "int", "scope": "group", "default": 7}, "won": {"type": "int", "scope": "group"})");
        QCOMPARE(restoredWith({*loadBytes(text, Registry<Hero>(), "another.bt.json")}), "3 4 warnings: 0");
    }

    void enumStateIsSavedByName() {
        Hero hero;
        Agent agent(treeOf(walkers({"stroll", "run"}), kWalk));
        agent.tick(hero, 1);
        COPSE_VERIFY_EMPTY(textOf(patch(agent, treeOf(walkers({"stroll", "creep", "run"}), kWalk), hero, true)));
        agent.tick(hero, 1);
        QCOMPARE(joined(hero.log), "run run");
    }

    void enumStateWithNoTypeIsSavedByItsNameInCpp() {
        QCOMPARE(shotsAcrossSave(archer(Phase::Fire), archer(PatchedPhase::Load)), "1 4");
        QCOMPARE(shotsAcrossSave(archer(PatchedPhase::Aim), archer(Phase::Fire)), "1 0");
        const std::string renamed = shotsAcrossSave(archer(Phase::Fire), archer(Aim));
        QVERIFY(renamed.starts_with("1 0"));
        COPSE_VERIFY_CONTAINS(renamed, "is halted");
    }

    void enumStateWithNoNameKeepsItsNumber() {
        for (const std::int32_t number : {2, 100, 1000, -1}) {
            const std::string word = std::to_string(number);
            QCOMPARE(shotsAcrossSave(archer(PatchedPhase{number}), archer(NamedPhase::Load)), joined({word, word}));
        }
    }

    void enumStateThatWasSavedAsAnIntStillOpens() {
        QCOMPARE(shotsAcrossSave(archer(std::int32_t{1}), archer(Phase::Aim)), "1 1");
    }

    void anActionThatIsDroppedGetsItsEndHook() {
        Hero hero;
        Agent agent(treeOf(walkers({"run"}), R"({"type": "Walk", "params": {"gait": "run", "speed": 2}})"));
        agent.tick(hero, 1);
        QVERIFY(!hasErrors(patch(agent, treeOf(walkers({"run"}, false), R"({"type": "Running"})"), hero, true)));
        QCOMPARE(joined(hero.log), "run end");
    }

    void aRestoreEndsWhatTheAgentWasRunning() {
        Hero hero;
        Agent agent(treeOf(walkers({"run"}), kWalk));
        const std::string saved = save(agent);
        agent.tick(hero, 1);
        COPSE_VERIFY_EMPTY(textOf(restore(saved, agent, hero)));
        QCOMPARE(joined(hero.log), "run end");
    }

    void anOldExportLoadsAfterAHarmlessPatch() {
        const std::string exported = exportProgram(treeOf(walkers({"stroll", "run"}), kWalk));
        for (const Registry<Hero>& patched :
             {walkers({"stroll", "run", "fly"}), walkers({"creep", "stroll", "run"}), walkers({"stroll", "run"}, false),
              walkers({"stroll", "run"}, true, "Go")}) {
            const Result<Tree<Hero>> tree = loadBytes(exported, patched);
            COPSE_VERIFY_EMPTY(textOf(tree.problems));
            Hero hero;
            Agent(*tree).tick(hero, 1);
            QCOMPARE(joined(hero.log), "run");
        }
        QVERIFY(!loadBytes(exported, walkers({"stroll"})));
    }

    void aRestoredPoolGoesOnAsTheOriginal() {
        std::string turns;
        Registry<std::string> registry;
        registry.action("Say").onTick([&turns](std::string& name, Call call) {
            turns += name + ':' + std::to_string(call.random().below(100)) + ' ';
        });
        const Tree<std::string> tree = treeOf(registry, R"({"type": "Say"})");
        COPSE_VERIFY_EMPTY(findCounterexample(200, [&] {
            const auto rate = [] { return static_cast<std::uint16_t>(1 + pick(3)); };
            Pool<std::string> original;
            for (int count = 2 + pick(7); count > 0; --count) {
                original.spawn(tree, std::to_string(count), {.every = rate()});
                original.tick(1);
            }
            for (int count = pick(3); count > 0 && original.size() > 1; --count) {
                original.remove(original.ids().at(pick(static_cast<int>(original.size()))));
            }
            SaveWriter writer;
            for (const AgentId id : original.ids()) {
                original.save(id, writer, original.context(id));
            }
            const Result<SaveReader> reader = SaveReader::read(writer.text());
            Pool<std::string> restored;
            std::string problems;
            for (const std::string& name : reader->agentNames()) {
                problems += textOf(restored.restore(restored.spawn(tree, name), *reader, name));
            }
            const std::uint16_t every = rate();
            const auto playOn = [&](Pool<std::string>& pool) {
                turns.clear();
                pool.spawn(tree, "new", {.every = every});
                for (int frame = 0; frame < 6; ++frame) {
                    pool.tick(1);
                    turns += "| ";
                }
                return turns;
            };
            const std::string wanted = playOn(original);
            return playOn(restored) == wanted ? problems : wanted + "\nbecame " + turns;
        }));
    }
};

COPSE_SUITE(PatchesTest);

} // namespace
} // namespace copse::test

#include "patches_test.moc"

#include <set>
