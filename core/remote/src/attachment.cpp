#include "attachment.h"

#include "messages.h"
#include <copse/base/values.h>
#include <copse/json/exact_value.h>
#include <copse/load/compile.h>
#include <copse/load/export_file.h>

#include <copse/load.h>
#include <copse/remote/protocol.h>
#include <copse/runtime/program_parts.h>

#include <algorithm>
#include <utility>

namespace copse::remote {
namespace {

/// How often the editor hears who has come and gone, and what the crowd does.
constexpr std::chrono::milliseconds kSummaryInterval(200);
constexpr std::size_t kMostBreakpoints = 1000;

} // namespace

Attachment::Attachment(debug::RecordedGame& game, std::unique_ptr<Connection> editor, const ListenOptions& options)
    : game_(&game),
      options_(&options),
      editor_(std::move(editor)),
      directory_(game, *editor_),
      rewinder_(debug::Rewinder::canRewind(game) ? std::make_unique<debug::Rewinder>(game) : nullptr),
      gate_(game, *editor_, directory_, rewinder_.get()) {
    const std::string& name = options.game == ListenOptions().game ? game.game().name : options.game;
    Json hello = message("hello", {{"copseDebug", kProtocolVersion}, {"game", name}, {"tick", game.tick()}});
    hello.set("can",
              Json::object(
                  {{"past", true}, {"draw", static_cast<bool>(game.game().draw)}, {"rewind", rewinder_ != nullptr}}));
    editor_->send(hello);
    gate_.reporter().catchUp();
    noteChange();
}

void Attachment::finish() {
    if (rewinder_) {
        rewinder_->returnToPresent();
    }
}

bool Attachment::poll() {
    const Clock::time_point start = Clock::now();
    const Clock::time_point until = start + options_->budget;
    if (rewinder_ && !game_->isReplaying()) {
        rewinder_->keepIfDue();
    }
    const bool stays = (isRewinding_ && !moveInTime(until)) || handleAll(until);
    if (stays && Clock::now() < until) {
        moveInTime(until);
    }
    if (stays && !game_->isReplaying() && start - lastSummary_ >= kSummaryInterval && !editor_->isBehind()) {
        lastSummary_ = start;
        gate_.reporter().catchUp();
        gate_.reporter().sendCrowdStats();
    }
    editor_->flush();
    past_.sendSome(*editor_, until);
    gate_.startFrame();
    return stays;
}

bool Attachment::handleAll(Clock::time_point until) {
    while (const std::optional<Json> request = editor_->receive()) {
        try {
            handle(*request);
        } catch (const BadMessage& error) {
            refuse(*request, error.what());
            return false;
        }
        if (Clock::now() > until || (isRewinding_ && !moveInTime(until))) {
            return true; // More may be waiting, so silence means nothing yet.
        }
    }
    return editor_->isOpen() && editor_->silence() < options_->patience;
}

bool Attachment::moveInTime(Clock::time_point until) {
    if (!rewinder_) {
        return true;
    }
    if (rewinder_->work(until) && std::exchange(isRewinding_, false)) {
        rewinder_->playOn();
        editor_->send(message("rewound", {{"tick", game_->tick()}}));
        gate_.reporter().catchUp();
        std::ranges::for_each(gate_.reporter().tracers(), &PoolTracer::restart);
    }
    for (const std::string& complaint : rewinder_->takeComplaints()) {
        editor_->send(message("error", {{"message", complaint}}));
    }
    return !isRewinding_;
}

void Attachment::noteChange() {
    if (rewinder_) {
        rewinder_->keep();
    }
}

void Attachment::handle(const Json& request) {
    struct Handler {
        void (Attachment::*run)(const Json&);
        bool needsPresent = true;
    };
    static const std::map<std::string_view, Handler> handlers{{"watch", {&Attachment::watch}},
                                                              {"pause", {&Attachment::pause, false}},
                                                              {"resume", {&Attachment::resume}},
                                                              {"step", {&Attachment::step}},
                                                              {"poke", {&Attachment::poke}},
                                                              {"breakpoints", {&Attachment::setBreakpoints}},
                                                              {"force", {&Attachment::force}},
                                                              {"reload", {&Attachment::reload}},
                                                              {"survey", {&Attachment::setTraceLevel, false}},
                                                              {"clearTallies", {&Attachment::clearTallies, false}},
                                                              {"ping", {&Attachment::ping, false}},
                                                              {"past", {&Attachment::sendPast, false}},
                                                              {"pictures", {&Attachment::sendPictures, false}},
                                                              {"seek", {&Attachment::seek, false}},
                                                              {"rewind", {&Attachment::rewind, false}}};
    const auto found = handlers.find(readText(request["type"]));
    if (found == handlers.end()) {
        refuse(request, "the game does not know the request " + quote(request["type"].text()));
        return;
    }
    const std::optional<debug::Tick> shown =
        rewinder_ && found->second.needsPresent ? rewinder_->target() : std::nullopt;
    if (shown) {
        rewinder_->returnToPresent();
    }
    (this->*found->second.run)(request);
    if (shown && !mayTick()) {
        rewinder_->seek(*shown);
    }
}

void Attachment::watch(const Json& request) {
    gate_.reporter().catchUp();
    gate_.reporter().setWatched(readText(request["agent"]));
    gate_.reporter().sendState(Reporter::WithTrace::OfLastTurn);
}

void Attachment::sendPast(const Json& request) {
    past_.start(*game_, request["request"], request.find("agent") != nullptr ? &readText(request["agent"]) : nullptr);
}

void Attachment::sendPictures(const Json& /*request*/) {
    gate_.reporter().wantPictures();
}

void Attachment::seek(const Json& request) {
    const debug::Tick tick = readTick(request["tick"]);
    if (!rewinder_) {
        refuse(request, "the game cannot go back, since it has given no snapshot and restore");
        return;
    }
    gate_.stop();
    rewinder_->seek(tick);
}

void Attachment::rewind(const Json& request) {
    seek(request);
    isRewinding_ = rewinder_ != nullptr;
}

void Attachment::pause(const Json& /*request*/) {
    gate_.pause();
}

void Attachment::resume(const Json& /*request*/) {
    gate_.resume();
}

void Attachment::step(const Json& /*request*/) {
    gate_.step();
}

void Attachment::setBreakpoints(const Json& request) {
    if (request["list"].items().size() > kMostBreakpoints) {
        refuse(request, "a game takes at most " + std::to_string(kMostBreakpoints) + " breakpoints");
        return;
    }
    std::vector<debug::Breakpoint> breakpoints;
    Json::Array ids;
    for (const Json& entry : request["list"].items()) {
        const auto on = static_cast<debug::Breakpoint::On>(readName(entry["on"], kBreakpointNames));
        breakpoints.push_back({on, entry["tree"].text(),
                               readText(entry[on == debug::Breakpoint::On::Change ? "key" : "node"]),
                               entry["condition"].text(), entry["agent"].text()});
        ids.push_back(entry["id"]);
    }
    gate_.setBreakpoints(breakpoints, std::move(ids));
}

void Attachment::poke(const Json& request) {
    const std::optional<debug::RecordedGame::Address> address = agentIn(request);
    if (!address) {
        return;
    }
    PooledAgent agent = address->pool->pool().agent(address->id);
    const std::optional<KeyPosition> key = agent.program().findKey(readText(request["key"]));
    const auto value =
        key ? detail::readExact(request["value"], typeToSet(agent.program().keys()[*key].type)) : std::nullopt;
    if (key && value && agent.set(*key, *value)) {
        std::ranges::for_each(gate_.reporter().tracers(), &PoolTracer::noteKeys);
        noteChange();
        gate_.reporter().sendState(Reporter::WithTrace::No);
    } else {
        refuse(request, "the agent has no key " + quote(request["key"].text()) + " that can hold that value");
    }
}

void Attachment::force(const Json& request) {
    static constexpr std::array<std::string_view, 2> kResults{"failure", "success"};
    const Json& result = request["result"];
    const auto succeeds = result.is(Json::Kind::Null) ? std::nullopt : std::optional(readName(result, kResults) == 1);
    const std::optional<debug::RecordedGame::Address> address = agentIn(request);
    if (address && succeeds &&
        !address->pool->pool().agent(address->id).program().findNode(readText(request["node"]))) {
        refuse(request, "the agent has no node " + quote(request["node"].text()));
    } else if (address) {
        gate_.reporter().tracerOf(*address->pool).force(address->id, readText(request["node"]), succeeds);
        noteChange();
        gate_.reporter().sendState(Reporter::WithTrace::No);
    }
}

void Attachment::reload(const Json& request) {
    directory_.tellOfTrees();
    const auto role = directory_.roles().find(readText(request["role"]));
    if (role == directory_.roles().end() || !detail::isExport(request["export"])) {
        refuse(request, "a reload needs a role that the game has, and an export");
        return;
    }
    const Program former = role->second.tree->program;
    const Result<Program> later = compileExport(request["export"], {}, registryOf(former));
    if (later) {
        directory_.expect(*later, request["request"]);
    }
    const Problems problems =
        later ? role->second.pool->state().replaceTree(former, *later, request["restart"].flag()) : later.problems;
    if (hasErrors(problems)) {
        refuse(request, "the game keeps its former tree: " + firstErrorMessage(problems));
        return;
    }
    if (!problems.empty()) {
        editor_->send(message("error", {{"message", "in the game, " + summaryOf(problems)}}));
    }
    hasEdits_ = true;
    noteChange();
    gate_.reporter().sendState(Reporter::WithTrace::No);
}

void Attachment::setTraceLevel(const Json& request) {
    gate_.reporter().setTraceLevel(static_cast<debug::TraceLevel>(readName(request["level"], kTraceLevelNames)));
}

void Attachment::clearTallies(const Json& /*request*/) {
    for (PoolTracer& tracer : gate_.reporter().tracers()) {
        tracer.crowd().clearTallies();
    }
    gate_.reporter().markCrowdStatsStale();
}

void Attachment::ping(const Json& /*request*/) {
    editor_->send(message("pong"));
}

void Attachment::refuse(const Json& request, const std::string& reason) {
    editor_->send(message("error", {{"message", reason}, {"request", request["request"]}}));
}

std::optional<debug::RecordedGame::Address> Attachment::agentIn(const Json& request) {
    const std::optional<debug::RecordedGame::Address> address = game_->find(readText(request["agent"]));
    if (!address) {
        refuse(request, "the game has no agent " + quote(request["agent"].text()));
    }
    return address;
}

} // namespace copse::remote
