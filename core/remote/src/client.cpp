#include <copse/remote/client.h>

#include "game_trees.h"
#include "messages.h"
#include "reconnector.h"
#include "remote_history.h"
#include "remote_past.h"
#include <copse/base/limits.h>
#include <copse/base/values.h>
#include <copse/flight/write_flight.h>
#include <copse/json/exact_value.h>

#include <copse/write/export.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>
#include <utility>

namespace copse::remote {
namespace {

using debug::Tick;

/// A poll takes up no new message after this long, so that a flood cannot freeze a window.
constexpr std::chrono::milliseconds kReadBudget(5);
/// The rate of ticks is taken from the first few, so that the timeline's grid holds still.
constexpr int kTicksForRate = 30;

} // namespace

/// All that is forgotten when another game answers.
struct GameState {
    explicit GameState(Client::Locate locate) : trees(std::move(locate)) {}

    std::string game;
    GameTrees trees;
    std::vector<debug::AgentInfo> agents;
    std::string watched;
    std::string watchedRole;
    RemoteHistory past; ///< Since that agent came to be watched.
    /// Its past from before that, which the game's recorder had.
    std::optional<PastReceiver> earlierComing;
    std::unique_ptr<debug::FlightViewer> earlier;
    Tick firstOfEarlier = std::numeric_limits<Tick>::max(); ///< It stays while another agent's is coming.
    std::optional<Tick> earlierShown;
    std::optional<PastReceiver> picturesComing;
    RemotePictures pictures;
    std::optional<std::int64_t> recordingRequest;
    std::vector<std::string> recordingParts;
    std::size_t recordingBytes = 0;
    Json can;
    std::size_t futureCount = 1;
    bool hasEditInPast = false;
    debug::TraceLevel traceLevel = debug::TraceLevel::Watched;
    std::unique_ptr<debug::Crowd> crowd = std::make_unique<debug::Crowd>();
    bool isPaused = false;
    std::vector<debug::Breakpoint> breakpoints;
    std::int64_t firstBreakpointId = 0;
    int ticksTimed = 0;
    double secondsTimed = 0;
};

struct NewTick {
    RemoteHistory::Entry frame;
    std::string agent;
    Json hit;
};

struct Client::Impl {
    Impl(GameAddress address, Locate locator) : line(std::move(address)), locate(std::move(locator)) {}

    Reconnector line;
    Locate locate;
    std::unique_ptr<GameState> current = std::make_unique<GameState>(locate);
    /// A game that has said hello, and has yet to list its agents.
    std::unique_ptr<GameState> arriving;
    std::optional<NewTick> newTick;
    std::int64_t lastPastRequest = 0;
    std::string toldTrouble;
    bool toldAttached = false;

    [[nodiscard]] bool isAttached() const { return line.isUp() && !arriving; }

    void send(const Json& request) {
        if (isAttached()) {
            line.send(request);
        }
    }

    void take(const Json& received, News& news) {
        const std::string& type = readText(received["type"]);
        if (type == "hello") {
            arriving = std::make_unique<GameState>(locate);
            arriving->game = received["game"].text();
            arriving->can = received["can"];
            arriving->past.restart(readTick(received["tick"]));
        } else if (type == "tree") {
            takeTree(received, news);
        } else if (type == "agents") {
            takeAgents(received, news);
        } else if (arriving) {
            return;
        } else if (type == "tick") {
            takeTick(received);
        } else if (type == "state" && received["agent"].text() == current->watched) {
            current->past.amend(frameOf(received));
            showWatched();
        } else if (type == "past") {
            takePast(received, news);
            return;
        } else if (type == "rewound") {
            takeRewind(readTick(received["tick"]), news);
        } else if (type == "paused") {
            current->isPaused = received["paused"].flag();
        } else if (type == "survey") {
            takeCrowdStats(received);
        } else if (type == "error") {
            if (std::optional<std::string> role = current->trees.withdraw(received["request"])) {
                news.refusedRoles.push_back(std::move(*role));
            }
            news.refusals.push_back(received["message"].text());
        }
        news.changed = news.changed || (type != "pong" && type != "tick");
    }

    void takeTree(const Json& received, News& news) {
        if ((arriving ? arriving : current)->trees.take(received) && !arriving) {
            news.newTrees.push_back(received["role"].text());
        }
        if (!current->breakpoints.empty()) {
            sendBreakpoints(); // Their files may have other names now.
        }
    }

    void takeAgents(const Json& received, News& news) {
        std::set<std::string_view> outdated;
        std::vector<debug::AgentInfo> added;
        for (const Json& name : received["removed"].items()) {
            outdated.insert(readText(name));
        }
        for (const Json& entry : received["added"].items()) {
            added.push_back({readText(entry["agent"]), readText(entry["role"])});
            outdated.insert(entry["agent"].text());
        }
        if (arriving) {
            current = std::move(arriving);
            news = {};
            news.isNewGame = true;
            for (const auto& [role, program] : current->trees.byRole()) {
                news.newTrees.push_back(role);
            }
            if (current->can["draw"].flag()) {
                send(message("pictures"));
                current->picturesComing.emplace(requestPast(""), locate);
            }
        }
        std::erase_if(current->agents,
                      [&outdated](const debug::AgentInfo& each) { return outdated.contains(each.id); });
        std::ranges::move(added, std::back_inserter(current->agents));
        noteWatchedRole();
    }

    void takeTick(const Json& received) {
        RemoteHistory::Entry frame = frameOf(received);
        frame.tick = readTick(received["tick"]);
        if (frame.tick <= current->past.last().tick) {
            throw BadMessage("its ticks are out of order");
        }
        if (current->ticksTimed < kTicksForRate) {
            ++current->ticksTimed;
            current->secondsTimed += Duration(received["dt"].number()).seconds();
        }
        if (const Json* picture = received.find("picture")) {
            current->pictures.add(frame.tick, *picture);
        }
        newTick = {std::move(frame), received["agent"].text(), received["hit"]};
    }

    /// With no agent, all of it; with one of no name, the pictures.
    std::int64_t requestPast(const std::optional<std::string>& agent) {
        Json request = message("past", {{"request", ++lastPastRequest}});
        if (agent) {
            request.set("agent", *agent);
        }
        send(request);
        return lastPastRequest;
    }

    void takePast(const Json& received, News& news) const {
        GameState& game = *current;
        if (const auto flight = game.earlierComing ? game.earlierComing->take(received) : nullptr) {
            game.earlier = std::make_unique<debug::FlightViewer>(flight);
            game.firstOfEarlier = game.earlier->firstTick();
            game.earlier->watch(game.watched);
            show(tickShown());
            news.changed = news.hasMorePast = true;
        } else if (const auto pictures = game.picturesComing ? game.picturesComing->take(received) : nullptr) {
            game.pictures.setEarlier(pictures);
            news.changed = true;
        } else if (game.recordingRequest == received["request"].integer()) {
            takeRecording(received, news);
        }
    }

    void takeRecording(const Json& received, News& news) const {
        GameState& game = *current;
        if (const Json* header = received.find("header")) {
            news.recording = debug::flightText(*header, std::exchange(game.recordingParts, {}));
            game.recordingRequest.reset();
        } else if (game.recordingBytes <= kMaxFileBytes) { // Writing it will then say that it is too large.
            game.recordingBytes += game.recordingParts.emplace_back(received["part"].dump()).size();
        }
    }

    void takeRewind(Tick tick, News& news) {
        GameState& game = *current;
        if (tick != tickShown()) {
            news.refusals.push_back("the game goes on from tick " + std::to_string(tick) +
                                    ", the nearest that it can reach");
        }
        game.pictures.cutAfter(tick);
        game.earlierShown.reset();
        game.firstOfEarlier = std::min(game.firstOfEarlier, tick);
        ++game.futureCount;
        watch(std::string(game.watched), tick);
        news.hasGoneBack = true;
    }

    [[nodiscard]] Tick tickShown() const { return current->earlierShown.value_or(current->past.shown().tick); }

    /// Null unless the tick in view is from that.
    [[nodiscard]] const debug::FlightViewer* earlierInView() const {
        return current->earlierShown ? current->earlier.get() : nullptr;
    }

    void show(Tick tick) const {
        GameState& game = *current;
        tick = std::max(tick, std::min(game.firstOfEarlier, game.past.firstTick()));
        const bool isEarlier = tick < game.past.first().tick && game.firstOfEarlier <= tick;
        game.past.seek(tick);
        game.earlierShown = isEarlier ? std::optional(tick) : std::nullopt;
        if (isEarlier && game.earlier) {
            game.earlier->seek(tick);
        }
        showWatched();
    }

    /// What is sent after this happens at the tick in view.
    void rewindIfInPast() {
        if (current->can["rewind"].flag() && tickShown() < current->past.last().tick) {
            send(message("rewind", {{"tick", tickShown()}}));
        }
        current->hasEditInPast = false;
    }

    void takeCrowdStats(const Json& received) const {
        auto crowd = std::make_unique<debug::Crowd>();
        for (const Json& tree : received["trees"].items()) {
            crowd->setTreeStats(readTallies(tree["tallies"], current->trees.ofVersion(tree["version"])));
        }
        for (const Json& json : received["reports"].items()) {
            const debug::Crowd::Report report = readReport(json, current->trees.ofVersion(json["version"]));
            for (const Json& agent : json["agents"].items()) {
                crowd->setReport(readText(agent), report);
            }
        }
        current->crowd = std::move(crowd);
        showWatched();
    }

    [[nodiscard]] RemoteHistory::Entry frameOf(const Json& received) const {
        RemoteHistory::Entry frame;
        const detail::MakeName makeName = [&frame](std::string_view text) { return frame.name(text); };
        if (const Json* trace = received.find("trace")) {
            frame.trace = std::make_shared<const debug::TickTrace>(
                readTrace(*trace, current->trees.ofVersion((*trace)["version"]), makeName));
        }
        if (const Json* state = received.find("state")) {
            const Program& program = current->trees.ofVersion((*state)["version"]);
            frame.state = readState(*state, program, makeName);
            debug::Crowd::Report report = readReport(*state, program);
            frame.doing = std::move(report.doing);
            frame.dither = report.dither;
        }
        return frame;
    }

    /// Takes in the new tick, and gives its hit.
    std::optional<debug::Hit> append(NewTick taken) {
        const bool isHit = taken.hit.is(Json::Kind::Object);
        if (isHit && taken.agent != current->watched) {
            watch(taken.agent, taken.frame.tick);
            current->past.amend(std::move(taken.frame));
        } else { // A tick that set out before the game heard of another watched agent only moves the clock.
            current->past.add(taken.agent == current->watched ? std::move(taken.frame)
                                                              : RemoteHistory::Entry{taken.frame.tick});
        }
        current->isPaused = current->isPaused || isHit;
        // It may be on a breakpoint that has been changed since.
        const auto index = static_cast<std::size_t>(taken.hit["id"].integer()) - current->firstBreakpointId;
        return isHit && index < current->breakpoints.size()
                   ? std::optional(debug::Hit{index, taken.agent, taken.hit["node"].text()})
                   : std::nullopt;
    }

    void watch(const std::string& agent, Tick from) {
        current->watched = agent;
        current->past.restart(from);
        noteWatchedRole();
        send(message("watch", {{"agent", agent}}));
        current->earlier.reset();
        if (current->can["past"].flag() && !agent.empty()) {
            current->earlierComing.emplace(requestPast(agent), locate);
        }
    }

    void noteWatchedRole() const {
        const auto found = std::ranges::find(current->agents, current->watched, &debug::AgentInfo::id);
        current->watchedRole = found != current->agents.end() ? found->role : current->watchedRole;
    }

    /// Puts the watched agent into the crowd as it is at the tick in view.
    void showWatched() const {
        if (current->traceLevel == debug::TraceLevel::Watched) {
            current->crowd->clear();
        }
        if (const debug::FlightViewer* earlier = earlierInView()) {
            if (const debug::Crowd::Report report = earlier->crowd().reportOn(current->watched);
                report.program != nullptr) {
                current->crowd->setReport(current->watched, report);
            }
        } else if (const RemoteHistory::Entry& frame = current->past.shown(); frame.state && !current->earlierShown) {
            current->crowd->setReport(current->watched, {&frame.state->program, frame.doing, frame.dither});
        }
    }

    void sendBreakpoints() {
        Json list = Json::array();
        for (std::int64_t id = current->firstBreakpointId; const debug::Breakpoint& each : current->breakpoints) {
            const bool isOnKey = each.on == debug::Breakpoint::On::Change;
            const std::vector<std::string> trees =
                isOnKey ? std::vector<std::string>{""} : current->trees.namesOf(each.file);
            for (const std::string& tree : trees) {
                if (each.enabled) {
                    list.push(Json::object({{"id", id},
                                            {"on", kBreakpointNames.at(static_cast<std::size_t>(each.on))},
                                            {"tree", tree},
                                            {isOnKey ? "key" : "node", each.subject},
                                            {"condition", each.condition},
                                            {"agent", each.agent}}));
                }
            }
            ++id;
        }
        send(message("breakpoints", {{"list", std::move(list)}}));
    }
};

Client::Client(GameAddress address, Locate locate)
    : impl_(std::make_unique<Impl>(std::move(address), std::move(locate))) {}
Client::~Client() = default;

Client::News Client::poll() {
    Impl& link = *impl_;
    News news;
    for (const Clock::time_point start = Clock::now();
         !link.newTick && !news.isNewGame && !news.hasGoneBack && Clock::now() - start < kReadBudget;) {
        const std::optional<Json> received = link.line.receive();
        if (!received) {
            break;
        }
        try {
            link.take(*received, news);
        } catch (const BadMessage& error) {
            link.line.disconnect(std::string("the game makes no sense: ") + error.what());
        }
    }
    news.changed = news.changed || link.toldTrouble != trouble() || link.toldAttached != isAttached();
    link.toldTrouble = trouble();
    link.toldAttached = isAttached();
    return news;
}

bool Client::hasNewTick() const {
    return impl_->newTick.has_value();
}

bool Client::passNewTick() {
    std::optional<NewTick>& waiting = impl_->newTick;
    if (!waiting || waiting->hit.is(Json::Kind::Object)) {
        return false;
    }
    impl_->append(std::move(*waiting));
    waiting.reset();
    return true;
}

const GameAddress& Client::address() const {
    return impl_->line.address();
}
bool Client::isAttached() const {
    return impl_->isAttached();
}
std::string Client::trouble() const {
    return impl_->line.trouble();
}
const std::string& Client::game() const {
    return impl_->current->game;
}
bool Client::isPaused() const {
    return impl_->current->isPaused;
}

void Client::setPaused(bool paused) {
    if (impl_->current->isPaused != paused) {
        impl_->current->isPaused = paused;
        if (!paused) {
            impl_->rewindIfInPast();
        }
        impl_->send(message(paused ? "pause" : "resume"));
    }
}

bool Client::canPlayFromPast() const {
    return isAttached() && impl_->current->can["rewind"].flag();
}

const debug::Picture* Client::picture() const {
    return impl_->current->can["draw"].flag() ? &impl_->current->pictures.at(tick()) : nullptr;
}

std::string Client::nameOf(Entity entity) const {
    return impl_->current->pictures.at(tick()).nameOf(entity);
}

std::optional<Entity> Client::entityNamed(std::string_view name) const {
    return impl_->current->pictures.at(tick()).entityNamed(name);
}

bool Client::hasRecorder() const {
    return isAttached() && impl_->current->can["past"].flag();
}

void Client::requestRecording() {
    impl_->current->recordingParts.clear();
    impl_->current->recordingBytes = 0;
    impl_->current->recordingRequest = impl_->requestPast(std::nullopt);
}

std::size_t Client::futureCount() const {
    return impl_->current->futureCount;
}

bool Client::fillHistory(Tick near) {
    GameState& game = *impl_->current;
    debug::History& history = game.past.history();
    const std::optional<Tick> gap = game.earlier
                                        ? history.gapNear(near, game.earlier->firstTick() + 1,
                                                          std::min(game.earlier->lastTick(), game.past.first().tick))
                                        : std::nullopt;
    if (!gap || (history.isFull() && *gap != near)) {
        return false;
    }
    game.earlier->fill(history, *gap);
    return true;
}

std::map<std::string, Program> Client::trees() const {
    return impl_->current->trees.byRole();
}
std::shared_ptr<const RegistryBase> Client::registry() const {
    return impl_->current->trees.registry();
}

int Client::ticksPerSecond() const {
    const GameState& current = *impl_->current;
    return debug::roundedRate(kTicksForRate, current.ticksTimed == kTicksForRate ? current.secondsTimed : 0);
}

Tick Client::tick() const {
    return impl_->tickShown();
}
Tick Client::firstTick() const {
    return std::min(impl_->current->firstOfEarlier, impl_->current->past.firstTick());
}
Tick Client::lastTick() const {
    return impl_->current->past.last().tick;
}

std::optional<debug::Hit> Client::step() {
    std::optional<debug::Hit> hit;
    const bool startsNewFuture = tick() < lastTick() && impl_->current->hasEditInPast && canPlayFromPast();
    if (tick() < lastTick() && !startsNewFuture) {
        seek(tick() + 1);
    } else if (std::optional<NewTick>& waiting = impl_->newTick; waiting && !startsNewFuture) {
        NewTick taken = std::move(*waiting);
        waiting.reset();
        hit = impl_->append(std::move(taken));
        impl_->show(lastTick());
    } else {
        impl_->rewindIfInPast();
        impl_->current->isPaused = true;
        impl_->send(message("step"));
    }
    return hit;
}

void Client::seek(Tick tick) {
    const Tick former = this->tick();
    impl_->show(tick);
    if (canPlayFromPast() && this->tick() != former) {
        impl_->send(message("seek", {{"tick", this->tick()}}));
    }
}

std::vector<debug::AgentInfo> Client::agents() const {
    const GameState& current = *impl_->current;
    std::vector<debug::AgentInfo> agents = current.agents;
    if (!current.watched.empty() && std::ranges::find(agents, current.watched, &debug::AgentInfo::id) == agents.end()) {
        const Tick seen = current.past.lastPresence().value_or(firstTick());
        agents.push_back({current.watched, current.watchedRole, state() ? std::nullopt : std::optional(seen)});
    }
    return agents;
}

const std::string& Client::watched() const {
    return impl_->current->watched;
}

void Client::watch(const std::string& agent) {
    if (agent != watched()) {
        const Tick shown = tick();
        if (hasRecorder()) { // The other agent's past will reach as far back.
            impl_->current->firstOfEarlier = firstTick();
        }
        impl_->watch(agent, lastTick());
        impl_->show(shown);
    }
}

void Client::setTraceLevel(debug::TraceLevel traceLevel) {
    if (impl_->current->traceLevel != traceLevel) {
        impl_->current->traceLevel = traceLevel;
        impl_->send(message("survey", {{"level", kTraceLevelNames.at(static_cast<std::size_t>(traceLevel))}}));
    }
}

const debug::Crowd& Client::crowd() const {
    return *impl_->current->crowd;
}

void Client::clearTallies() {
    impl_->send(message("clearTallies"));
}

std::optional<debug::Target::State> Client::state() const {
    if (impl_->current->earlierShown) {
        return impl_->current->earlier ? impl_->current->earlier->state() : std::nullopt;
    }
    return impl_->current->past.shown().state;
}

const debug::TickTrace& Client::trace() const {
    static const debug::TickTrace none;
    if (impl_->current->earlierShown) {
        return impl_->current->earlier ? impl_->current->earlier->trace() : none;
    }
    const std::shared_ptr<const debug::TickTrace>& trace = impl_->current->past.shown().trace;
    return trace ? *trace : none;
}

const debug::History& Client::history() const {
    return impl_->current->past.history();
}

void Client::setBreakpoints(std::vector<debug::Breakpoint> breakpoints) {
    GameState& current = *impl_->current;
    current.firstBreakpointId += std::ssize(std::exchange(current.breakpoints, std::move(breakpoints)));
    impl_->sendBreakpoints();
}

bool Client::poke(KeyPosition key, const Value& value) {
    const std::optional<State> now = state();
    if (!now || key >= now->program.keys().size() || !isAttached()) {
        return false;
    }
    const Type& type = typeToSet(now->program.keys()[key].type);
    const std::optional<Value> fitted = convertValue(value, type);
    if (fitted) {
        impl_->rewindIfInPast();
        impl_->send(message(
            "poke",
            {{"agent", watched()}, {"key", now->program.keyPath(key)}, {"value", detail::writeExact(*fitted, type)}}));
    }
    return fitted.has_value();
}

void Client::force(NodeIndex node, std::optional<Status> result) {
    if (const std::optional<State> now = state()) {
        impl_->rewindIfInPast();
        impl_->send(message("force", {{"agent", watched()},
                                      {"node", now->program.nodePath(node)},
                                      {"result", result ? Json(copse::nameOf(*result)) : Json()}}));
    }
}

void Client::setTree(const std::string& role, const Program& program, bool restarts) {
    if (!isAttached()) {
        return;
    }
    impl_->current->hasEditInPast = tick() < lastTick();
    impl_->send(message("reload", {{"role", role},
                                   {"restart", restarts},
                                   {"request", impl_->current->trees.offer(role, program)},
                                   {"export", exportJson(program)}}));
}

} // namespace copse::remote
