#pragma once

#include "duel/src/bout.h"

#include <copse/json/object_reader.h>
#include <copse/sim/world.h>

namespace copse::duel {

/// All that a fighter can be told, by a tree, a script or the keyboard.
struct Command {
    enum class Kind : std::uint8_t { Move, Stop, TakeStance, HoldBlock, ReleaseBlock, Attack };

    Kind kind = Kind::Stop;
    bool forward = true;            ///< For Move.
    Stance stance = Stance::Middle; ///< For TakeStance.
};

/// False if the fighter cannot take the command now, which is only ever so for an attack.
bool give(Fighter& fighter, const Command& command);

/// Obeys a script step or outside input. One that makes no sense does nothing.
void applyInput(Bout& bout, const Json& input);

/// Reports what is wrong with a script step.
void checkInput(const Json& input, const Settings& settings, ProblemSink& sink);

[[nodiscard]] Json::Array commandsForKeys(const sim::HeldKeys& before, const sim::HeldKeys& now);

/// The `stance` field, if there is a good one.
[[nodiscard]] std::optional<Stance> readStance(ObjectReader& fields);

} // namespace copse::duel
