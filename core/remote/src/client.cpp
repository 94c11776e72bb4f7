#include <copse/remote/client.h>

#include "base/exact_value.h"
#include "dial_up.h"
#include "game_trees.h"
#include "messages.h"
#include "tape.h"
#include "json/parse.h"

#include <copse/tools/export.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

namespace copse::remote {
namespace {

using debug::Tick;

/// A poll takes up no new message after this long, so that a flood cannot freeze a window.
constexpr std::chrono::milliseconds kPollBudget(5);
/// The rate of ticks is taken from the first few, so that the timeline's grid holds still.
constexpr int kTicksForRate = 30;

/// All that is forgotten when another game answers.
struct Visit {
    explicit Visit(Client::Locate locate) : trees(std::move(locate)) {}

    std::string game;
    GameTrees trees;
    std::vector<debug::AgentInfo> agents;
    std::string watched;
    std::string watchedRole;
    Tape tape;
    debug::Survey survey = debug::Survey::Watched;
    std::unique_ptr<debug::Crowd> crowd = std::make_unique<debug::Crowd>();
    bool isPaused = false;
    std::vector<debug::Breakpoint> breakpoints;
    std::int64_t firstBreakpointId = 0;
    int ticksTimed = 0;
    double secondsTimed = 0;
};

struct NewTick {
    Tape::Frame frame;
    std::string agent;
    Json hit;
};

} // namespace

struct Client::Link {
    Link(GameAddress address, Locate locator) : line(std::move(address)), locate(std::move(locator)) {}

    DialUp line;
    Locate locate;
    std::unique_ptr<Visit> visit = std::make_unique<Visit>(locate);
    /// A game that has said hello, and has yet to list its agents.
    std::unique_ptr<Visit> arriving;
    std::optional<NewTick> newTick;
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
            arriving = std::make_unique<Visit>(locate);
            arriving->game = received["game"].text();
            arriving->tape.restart(readTick(received["tick"]));
        } else if (type == "tree") {
            takeTree(received, news);
        } else if (type == "agents") {
            takeAgents(received, news);
        } else if (arriving) {
            return;
        } else if (type == "tick") {
            takeTick(received);
        } else if (type == "state" && received["agent"].text() == visit->watched) {
            visit->tape.amend(frameOf(received));
            showWatched();
        } else if (type == "paused") {
            visit->isPaused = received["paused"].flag();
        } else if (type == "survey") {
            takeSurvey(received);
        } else if (type == "error") {
            if (std::optional<std::string> role = visit->trees.withdraw(received["request"])) {
                news.refusedRoles.push_back(std::move(*role));
            }
            news.refusals.push_back(received["message"].text());
        }
        news.changed = news.changed || (type != "pong" && type != "tick");
    }

    void takeTree(const Json& received, News& news) {
        if ((arriving ? arriving : visit)->trees.take(received) && !arriving) {
            news.newTrees.push_back(received["role"].text());
        }
        if (!visit->breakpoints.empty()) {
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
            visit = std::move(arriving);
            news = {};
            news.isNewGame = true;
            for (const auto& [role, program] : visit->trees.byRole()) {
                news.newTrees.push_back(role);
            }
        }
        std::erase_if(visit->agents, [&outdated](const debug::AgentInfo& each) { return outdated.contains(each.id); });
        std::ranges::move(added, std::back_inserter(visit->agents));
        noteWatchedRole();
    }

    void takeTick(const Json& received) {
        Tape::Frame frame = frameOf(received);
        frame.tick = readTick(received["tick"]);
        if (frame.tick <= visit->tape.last().tick) {
            throw Garbled("its ticks are out of order");
        }
        if (visit->ticksTimed < kTicksForRate) {
            ++visit->ticksTimed;
            visit->secondsTimed += Duration(received["dt"].number()).seconds();
        }
        newTick = {std::move(frame), received["agent"].text(), received["hit"]};
    }

    void takeSurvey(const Json& received) const {
        auto crowd = std::make_unique<debug::Crowd>();
        for (const Json& tree : received["trees"].items()) {
            crowd->setCensus(readTallies(tree["tallies"], visit->trees.ofVersion(tree["version"])));
        }
        for (const Json& json : received["reports"].items()) {
            const debug::Crowd::Report report = readReport(json, visit->trees.ofVersion(json["version"]));
            for (const Json& agent : json["agents"].items()) {
                crowd->setReport(readText(agent), report);
            }
        }
        visit->crowd = std::move(crowd);
        showWatched();
    }

    [[nodiscard]] Tape::Frame frameOf(const Json& received) const {
        Tape::Frame frame;
        if (const Json* trace = received.find("trace")) {
            frame.trace = std::make_shared<const debug::TickTrace>(
                readTrace(*trace, visit->trees.ofVersion((*trace)["version"])));
        }
        if (const Json* state = received.find("state")) {
            const Program& program = visit->trees.ofVersion((*state)["version"]);
            frame.state = readState(*state, program);
            debug::Crowd::Report report = readReport(*state, program);
            frame.doing = std::move(report.doing);
            frame.dither = report.dither;
        }
        return frame;
    }

    /// Takes in the new tick, and gives its hit.
    std::optional<debug::Hit> append(NewTick taken) {
        const bool isHit = taken.hit.is(Json::Kind::Object);
        if (isHit && taken.agent != visit->watched) {
            watch(taken.agent, taken.frame.tick);
            visit->tape.amend(std::move(taken.frame));
        } else { // A tick that set out before the game heard of another watched agent only moves the clock.
            visit->tape.add(taken.agent == visit->watched ? std::move(taken.frame) : Tape::Frame{taken.frame.tick});
        }
        visit->isPaused = visit->isPaused || isHit;
        // It may be on a breakpoint that has been changed since.
        const auto index = static_cast<std::size_t>(taken.hit["id"].integer()) - visit->firstBreakpointId;
        return isHit && index < visit->breakpoints.size()
                   ? std::optional(debug::Hit{index, taken.agent, taken.hit["node"].text()})
                   : std::nullopt;
    }

    void watch(const std::string& agent, Tick from) {
        visit->watched = agent;
        visit->tape.restart(from);
        noteWatchedRole();
        send(message("watch", {{"agent", agent}}));
    }

    void noteWatchedRole() const {
        const auto found = std::ranges::find(visit->agents, visit->watched, &debug::AgentInfo::id);
        visit->watchedRole = found != visit->agents.end() ? found->role : visit->watchedRole;
    }

    /// Puts the watched agent into the crowd as it is at the tick in view.
    void showWatched() const {
        if (visit->survey == debug::Survey::Watched) {
            visit->crowd->clear();
        }
        if (const Tape::Frame& frame = visit->tape.shown(); frame.state) {
            visit->crowd->setReport(visit->watched, {&frame.state->program, frame.doing, frame.dither});
        }
    }

    void sendBreakpoints() {
        Json list = Json::array();
        for (std::int64_t id = visit->firstBreakpointId; const debug::Breakpoint& each : visit->breakpoints) {
            const bool isOnKey = each.on == debug::Breakpoint::On::Change;
            for (const std::string& tree : isOnKey ? std::vector<std::string>(1) : visit->trees.namesOf(each.file)) {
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
    : link_(std::make_unique<Link>(std::move(address), std::move(locate))) {}
Client::~Client() = default;

Client::News Client::poll() {
    Link& link = *link_;
    News news;
    for (const Clock::time_point start = Clock::now();
         !link.newTick && !news.isNewGame && Clock::now() - start < kPollBudget;) {
        const std::optional<Json> received = link.line.receive();
        if (!received) {
            break;
        }
        try {
            link.take(*received, news);
        } catch (const Garbled& error) {
            link.line.hangUp(std::string("the game makes no sense: ") + error.what());
        }
    }
    news.changed = std::exchange(link.toldTrouble, trouble()) != trouble() || news.changed;
    news.changed = std::exchange(link.toldAttached, isAttached()) != isAttached() || news.changed;
    return news;
}

bool Client::hasNewTick() const {
    return link_->newTick.has_value();
}

bool Client::passNewTick() {
    std::optional<NewTick>& waiting = link_->newTick;
    if (!waiting || waiting->hit.is(Json::Kind::Object)) {
        return false;
    }
    link_->append(std::move(*waiting));
    waiting.reset();
    return true;
}

const GameAddress& Client::address() const {
    return link_->line.address();
}
bool Client::isAttached() const {
    return link_->isAttached();
}
std::string Client::trouble() const {
    return link_->line.trouble();
}
const std::string& Client::game() const {
    return link_->visit->game;
}
bool Client::isPaused() const {
    return link_->visit->isPaused;
}

void Client::setPaused(bool paused) {
    if (std::exchange(link_->visit->isPaused, paused) != paused) {
        link_->send(message(paused ? "pause" : "resume"));
    }
}

std::map<std::string, Program> Client::trees() const {
    return link_->visit->trees.byRole();
}
std::shared_ptr<const RegistryBase> Client::registry() const {
    return link_->visit->trees.registry();
}

int Client::ticksPerSecond() const {
    const Visit& visit = *link_->visit;
    const bool isKnown = visit.ticksTimed == kTicksForRate && visit.secondsTimed > 0;
    const double rate = isKnown ? std::clamp(kTicksForRate / visit.secondsTimed, 1.0, 1000.0) : 60;
    const int step = rate > 25 ? 10 : 1; // Frames vary, and a grid of 63 reads badly.
    return static_cast<int>(std::lround(rate / step)) * step;
}

Tick Client::tick() const {
    return link_->visit->tape.shown().tick;
}
Tick Client::firstTick() const {
    return link_->visit->tape.firstTick();
}
Tick Client::lastTick() const {
    return link_->visit->tape.last().tick;
}

std::optional<debug::Hit> Client::step() {
    std::optional<debug::Hit> hit;
    if (tick() < lastTick()) {
        seek(tick() + 1);
    } else if (std::optional<NewTick> waiting = std::exchange(link_->newTick, std::nullopt)) {
        hit = link_->append(std::move(*waiting));
        seek(lastTick());
    } else {
        link_->visit->isPaused = true;
        link_->send(message("step"));
    }
    return hit;
}

void Client::seek(Tick tick) {
    link_->visit->tape.seek(tick);
    link_->showWatched();
}

std::vector<debug::AgentInfo> Client::agents() const {
    const Visit& visit = *link_->visit;
    std::vector<debug::AgentInfo> agents = visit.agents;
    if (!visit.watched.empty() && std::ranges::find(agents, visit.watched, &debug::AgentInfo::id) == agents.end()) {
        const Tick seen = visit.tape.lastPresence().value_or(firstTick());
        agents.push_back(
            {visit.watched, visit.watchedRole, visit.tape.shown().state ? std::nullopt : std::optional(seen)});
    }
    return agents;
}

const std::string& Client::watched() const {
    return link_->visit->watched;
}

void Client::watch(const std::string& agent) {
    if (agent != watched()) {
        link_->watch(agent, lastTick());
    }
}

void Client::setSurvey(debug::Survey survey) {
    if (std::exchange(link_->visit->survey, survey) != survey) {
        link_->send(message("survey", {{"level", kSurveyNames.at(static_cast<std::size_t>(survey))}}));
    }
}

const debug::Crowd& Client::crowd() const {
    return *link_->visit->crowd;
}

void Client::clearTallies() {
    link_->send(message("clearTallies"));
}

std::optional<debug::Target::State> Client::state() const {
    return link_->visit->tape.shown().state;
}

const debug::TickTrace& Client::trace() const {
    static const debug::TickTrace none;
    const std::shared_ptr<const debug::TickTrace>& trace = link_->visit->tape.shown().trace;
    return trace ? *trace : none;
}

const debug::History& Client::history() const {
    return link_->visit->tape.history();
}

void Client::setBreakpoints(std::vector<debug::Breakpoint> breakpoints) {
    Visit& visit = *link_->visit;
    visit.firstBreakpointId += std::ssize(std::exchange(visit.breakpoints, std::move(breakpoints)));
    link_->sendBreakpoints();
}

bool Client::poke(KeyIndex key, const Value& value) {
    const std::optional<State> now = state();
    if (!now || key >= now->program.keys().size() || !isAttached()) {
        return false;
    }
    const Type& type = now->program.keys()[key].type;
    const std::optional<Value> fitted = convertValue(value, type);
    if (fitted) {
        link_->send(message(
            "poke",
            {{"agent", watched()}, {"key", now->program.keyPath(key)}, {"value", detail::writeExact(*fitted, type)}}));
    }
    return fitted.has_value();
}

void Client::force(NodeIndex node, std::optional<Status> result) {
    if (const std::optional<State> now = state()) {
        link_->send(message("force", {{"agent", watched()},
                                      {"node", now->program.nodePath(node)},
                                      {"result", result ? Json(copse::nameOf(*result)) : Json()}}));
    }
}

void Client::setTree(const std::string& role, const Program& program, bool restarts) {
    if (!isAttached()) {
        return;
    }
    link_->send(message("reload", {{"role", role},
                                   {"restart", restarts},
                                   {"request", link_->visit->trees.offer(role, program)},
                                   {"export", detail::parseOwn(exportProgram(program))}}));
}

} // namespace copse::remote
