// Conversations with a real game and a real client, by a peer that the test plays.
#pragma once

#include "remote/test_game.h"
#include "remote/wire.h"

#include <copse/json/json.h>

namespace copse::test {

inline constexpr std::string_view kHandshake = "{\"copseDebug\": 1}\n";
inline constexpr std::chrono::hours kEndlessPatience(1);

/// Sends lines, and gives all that the game says up to its answer to them, or until it hangs up.
std::vector<Json> converse(TestGame& host, Wire& wire, const std::string& lines);

/// Good requests of each kind, for a TestGame.
Json::Array everyRequest();

/// All that a game says in a short stay.
std::vector<Json> recordAGame();

/// Says lines to a new client, which does with each tick what the editor would. Gives how many ticks that was.
std::size_t ticksSeenBy(const WireListener& listener, const std::string& lines);

} // namespace copse::test
