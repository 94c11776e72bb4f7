#include "duel/src/read_bout.h"

#include "duel/src/commands.h"

#include <copse/sim/settings.h>

#include <algorithm>

namespace copse::duel {
namespace {

constexpr double kLargest = 1e6;

Settings readSettings(const Json& json, ProblemSink& sink) {
    Settings settings;
    ObjectReader fields(json, "the settings", sink);
    sim::readNumbers(fields, settings,
                     {
                         {"length", &Settings::length, {8, 100}},
                         {"startGap", &Settings::startGap},
                         {"closestGap", &Settings::closestGap, {0, 6}},
                         {"reach", &Settings::reach},
                         {"walkSpeed", &Settings::walkSpeed},
                         {"blockingSpeed", &Settings::blockingSpeed},
                         {"acceleration", &Settings::acceleration},
                         {"knockback", &Settings::knockback},
                         {"maxHealth", &Settings::maxHealth, {1, kLargest}},
                         {"damage", &Settings::damage},
                         {"stanceSeconds", &Settings::stanceSeconds},
                         {"windUpSeconds", &Settings::windUpSeconds},
                         {"strikeSeconds", &Settings::strikeSeconds},
                         {"recoverySeconds", &Settings::recoverySeconds},
                         {"parriedSeconds", &Settings::parriedSeconds},
                         {"staggerSeconds", &Settings::staggerSeconds},
                         {"roundSeconds", &Settings::roundSeconds, {1, kLargest}},
                         {"restSeconds", &Settings::restSeconds},
                     });
    settings.rounds = fields.integer("rounds", settings.rounds, {0, kLargest});
    settings.memory = fields.integer("memory", settings.memory, {0, 1000});
    fields.finish();
    return settings;
}

/// Gives the side that the entity sets up, if it names one.
std::optional<std::size_t> readFighter(const Json& json, Bout& bout, ProblemSink& sink) {
    ObjectReader fields(json, "an entity", sink);
    if (fields.require("kind", Json::Kind::String) == nullptr || !fields.choice("kind", {"fighter"}) ||
        fields.require("id", Json::Kind::String) == nullptr) {
        return std::nullopt;
    }
    const std::optional<std::size_t> side = fields.choice("id", {kSides.begin(), kSides.end()});
    if (!side) {
        return std::nullopt;
    }
    const double length = bout.settings.length;
    Start& start = bout.fighters.at(*side).start;
    if (json.find("x") != nullptr) {
        const double usual = *side == kPlayer ? start.advance : length - start.advance;
        const double x = fields.number("x", usual, {kBodyRadius, length - kBodyRadius});
        start.advance = *side == kPlayer ? x : length - x;
    }
    fields.number("y", 0, {});
    start.health = fields.number("health", start.health, {1, bout.settings.maxHealth});
    start.stance = readStance(fields);
    fields.finish();
    return side;
}

void readFighters(const Json& entities, Bout& bout, ProblemSink& sink) {
    constexpr double kRounding = 1e-9;
    const Settings& settings = bout.settings;
    const double gap = std::clamp(settings.startGap, settings.closestGap, settings.length - (2 * kBodyRadius));
    for (Fighter& fighter : bout.fighters) {
        fighter.start = {(settings.length - gap) / 2, settings.maxHealth};
    }
    std::array<bool, 2> given{};
    for (const Json& entity : entities.items()) {
        if (const std::optional<std::size_t> side = readFighter(entity, bout, sink)) {
            if (given.at(*side)) {
                sink.error(entity["id"].place(), "duplicate entity id " + quote(kSides.at(*side)));
            }
            given.at(*side) = true;
        }
    }
    const double taken = bout.fighters[0].start.advance + bout.fighters[1].start.advance;
    if (settings.length - taken < settings.closestGap - kRounding) {
        sink.error(entities.place(),
                   "the player must start at least " + Json(settings.closestGap).dump() + " to the left of the enemy");
    }
}

} // namespace

Bout readBout(const sim::Scenario& scenario, std::uint64_t seed, ProblemSink& sink) {
    Bout bout;
    bout.random = Random(seed);
    bout.settings = readSettings(scenario.settings, sink);
    if (!scenario.map.items().empty()) {
        sink.error(scenario.map.place(), R"(the duel has no map; the setting "length" sizes its floor)");
    }
    readFighters(scenario.entities, bout, sink);
    for (const sim::ScriptStep& step : scenario.script) {
        checkInput(step.command, bout.settings, sink);
    }
    bout.startRound();
    return bout;
}

} // namespace copse::duel
