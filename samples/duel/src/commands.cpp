#include "duel/src/commands.h"

#include <algorithm>
#include <array>

namespace copse::duel {
namespace {

/// A fighter's commands come first, in the order of Command::Kind.
enum class Action : std::uint8_t { Move, Stop, TakeStance, HoldBlock, ReleaseBlock, Attack, Resume, Place, Remove };

struct PlayerCommand {
    Action action = Action::Stop;
    std::size_t side = kPlayer;
    Command command{};
    double x = 0;
    bool takesOver = true;
};

std::optional<PlayerCommand> readInput(const Json& json, ObjectReader::Range floor, ProblemSink& sink) {
    const std::size_t errorsBefore = sink.errorCount();
    ObjectReader fields(json, "a script step", sink);
    const std::optional<std::size_t> action = fields.choice(
        "do", {"move", "stop", "stance", "holdBlock", "releaseBlock", "attack", "resume", "place", "remove"});
    if (!action) {
        return std::nullopt;
    }
    PlayerCommand input{static_cast<Action>(*action),
                        fields.choice("entity", {kSides.begin(), kSides.end()}).value_or(kPlayer)};
    if (input.action <= Action::Attack) {
        input.command.kind = static_cast<Command::Kind>(*action);
        input.takesOver = fields.flag("takeOver", true);
    }
    if (input.action == Action::Move && fields.require("direction", Json::Kind::String) != nullptr) {
        input.command.forward = fields.choice("direction", {"forward", "back"}) == 0U;
    } else if (input.action == Action::TakeStance && fields.require("stance", Json::Kind::String) != nullptr) {
        input.command.stance = readStance(fields).value_or(Stance::Middle);
    } else if (input.action == Action::Place) {
        input.x = fields.require("x", Json::Kind::Number) != nullptr ? fields.number("x", 0, floor) : 0;
        fields.number("y", 0, {});
    }
    fields.finish();
    return sink.errorCount() == errorsBefore ? std::optional(input) : std::nullopt;
}

int headingOf(const sim::HeldKeys& keys) {
    return static_cast<int>(keys.contains("right")) - static_cast<int>(keys.contains("left"));
}

Stance stanceOf(const sim::HeldKeys& keys) {
    if (keys.contains("up") == keys.contains("down")) {
        return Stance::Middle;
    }
    return keys.contains("up") ? Stance::High : Stance::Low;
}

} // namespace

bool give(Fighter& fighter, const Command& command) {
    Orders& orders = fighter.orders;
    switch (command.kind) {
    case Command::Kind::Move: orders.heading = command.forward ? 1 : -1; break;
    case Command::Kind::Stop: orders.heading = 0; break;
    case Command::Kind::TakeStance: orders.stance = command.stance; break;
    case Command::Kind::HoldBlock: orders.block = true; break;
    case Command::Kind::ReleaseBlock: orders.block = false; break;
    case Command::Kind::Attack:
        if (!fighter.isFree()) {
            return false;
        }
        orders.attack = orders.stance;
        break;
    }
    return true;
}

void applyInput(Bout& bout, const Json& input) {
    Problems ignored;
    ProblemSink sink(ignored, {});
    const std::optional<PlayerCommand> read = readInput(input, {}, sink);
    if (!read) {
        return;
    }
    Fighter& fighter = bout.fighters.at(read->side);
    if (read->action == Action::Place) {
        bout.place(read->side, read->x);
    } else if (read->action == Action::Remove) {
        fighter.health = bout.verdict ? fighter.health : 0;
    } else if (read->action == Action::Resume) {
        fighter.takenOver = false;
    } else if (read->takesOver || fighter.takenOver) {
        if (!fighter.takenOver) { // What the tree last asked for must not linger.
            fighter.takenOver = true;
            fighter.orders = {.stance = fighter.orders.stance};
            fighter.guess.reset();
        }
        give(fighter, read->command);
    }
}

void checkInput(const Json& input, const Settings& settings, ProblemSink& sink) {
    readInput(input, {0, settings.length}, sink);
}

Json::Array commandsForKeys(const sim::HeldKeys& before, const sim::HeldKeys& now) {
    Json::Array commands;
    const auto changed = [&](const char* key) { return before.contains(key) != now.contains(key); };
    const char* block = now.contains("shift") ? "holdBlock" : "releaseBlock";
    if (changed("escape")) {
        return {Json::object({{"do", "resume"}})};
    }
    if (changed("shift") && std::ranges::none_of(std::array{"left", "right", "up", "down", "space"}, changed)) {
        return {Json::object({{"do", block}, {"takeOver", false}})}; // Shift is also part of many shortcuts.
    }
    if (before == now) {
        return commands;
    }
    // The whole keyboard each time, so that the first key also replaces the stance that the tree left.
    const int heading = headingOf(now);
    commands.push_back(heading == 0 ? Json::object({{"do", "stop"}})
                                    : Json::object({{"do", "move"}, {"direction", heading > 0 ? "forward" : "back"}}));
    commands.push_back(Json::object({{"do", "stance"}, {"stance", nameOf(stanceOf(now))}}));
    commands.push_back(Json::object({{"do", block}}));
    if (now.contains("space") && !before.contains("space")) {
        commands.push_back(Json::object({{"do", "attack"}}));
    }
    return commands;
}

std::optional<Stance> readStance(ObjectReader& fields) {
    const std::optional<std::size_t> index = fields.choice("stance", {kStanceNames.begin(), kStanceNames.end()});
    return index ? std::optional(kStances.at(*index)) : std::nullopt;
}

} // namespace copse::duel
