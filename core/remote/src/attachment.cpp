#include "attachment.h"

#include "base/exact_value.h"
#include "base/first_error.h"
#include "document/export_file.h"
#include "messages.h"

#include <copse/export.h>
#include <copse/remote/protocol.h>
#include <copse/tools/analysis.h>

#include <algorithm>
#include <set>
#include <utility>

namespace copse::remote {
namespace {

/// How often the editor hears who has come and gone, and what the crowd does.
constexpr std::chrono::milliseconds kRoundUpInterval(200);
/// A poll takes up no new request after this long, so that a flood cannot hold up a frame.
constexpr std::chrono::milliseconds kPollBudget(2);
constexpr std::size_t kMostBreakpoints = 1000;
constexpr int kMostStepsOwed = 1000;
/// A step lasts until the watched agent has had a turn, which may never come.
constexpr int kMostTicksInStep = 256;

} // namespace

Attachment::Attachment(PoolBase& pool, std::unique_ptr<Connection> editor, const std::string& game)
    : pool_(&pool),
      editor_(std::move(editor)),
      roster_(pool, *editor_),
      tap_(pool, roster_, *this),
      tick_(detail::PoolState::of(pool).tickCount) {
    editor_->send(message("hello", {{"copseDebug", kProtocolVersion}, {"game", game}, {"tick", tick_}}));
    catchUp();
    detail::PoolState::of(*pool_).observer = this;
}

Attachment::~Attachment() {
    detail::PoolState::of(*pool_).observer = nullptr;
}

bool Attachment::poll(Clock::duration patience) {
    closeRound();
    const bool stays = obeyAll(patience);
    hasLetFrameRun_ = mayTick();
    return stays;
}

bool Attachment::obeyAll(Clock::duration patience) {
    const Clock::time_point start = Clock::now();
    while (const std::optional<Json> request = editor_->receive()) {
        try {
            obey(*request);
        } catch (const Garbled& error) {
            refuse(*request, error.what());
            editor_->flush();
            return false;
        }
        if (Clock::now() - start > kPollBudget) {
            editor_->flush();
            return true; // More may be waiting, so silence means nothing yet.
        }
    }
    if (start - lastRoundUp_ >= kRoundUpInterval && !editor_->isBehind()) {
        lastRoundUp_ = start;
        catchUp();
        sendSurvey();
    }
    editor_->flush();
    return editor_->isOpen() && editor_->silence() < patience;
}

bool Attachment::beginTick(Duration dt, AgentId alone) {
    if (!alone || round_.contains(alone.serial)) {
        closeRound();
    }
    // A game that gives turns one by one counts on each that the last poll allowed.
    if (alone ? !hasLetFrameRun_ : !mayTick()) {
        return false;
    }
    if (round_.empty()) {
        openTick(dt);
    }
    if (alone) {
        round_.insert(alone.serial);
    }
    return true;
}

void Attachment::endTick() {
    if (round_.empty()) {
        closeTick();
    }
}

void Attachment::closeRound() {
    if (!round_.empty()) {
        round_.clear();
        closeTick();
    }
}

void Attachment::openTick(Duration dt) {
    ++tick_;
    seconds_ = dt.seconds();
    roster_.tellOfTrees();
    if (armedForVersion_ != roster_.lastVersion()) {
        armBreakpoints();
    }
    tap_.startTracing(isPaused_);
}

Tracer* Attachment::tracerFor(AgentId id, const AgentBase& agent, bool isTurn) {
    return tap_.tracerFor(id, agent, isTurn);
}

void Attachment::closeTick() {
    const std::optional<debug::Hit> hit = tap_.finishTracing(tick_);
    const debug::TickTrace* trace = tap_.watchedTrace();
    const bool hadTurn = trace != nullptr && trace->tick == tick_;
    if (stepsOwed_ > 0 && (hadTurn || !only || ++ticksInStep_ >= kMostTicksInStep)) {
        --stepsOwed_;
        ticksInStep_ = 0;
    }
    stepsOwed_ = hit ? 0 : stepsOwed_;
    isSurveyStale_ = true;
    if (!hit && !isPaused_ && editor_->isBehind()) {
        return; // The editor's timeline gets a gap.
    }
    hit || isPaused_ ? catchUp() : roster_.tellOfTrees();
    Json tick = message("tick", {{"tick", tick_}, {"dt", seconds_}});
    describeWatched(tick, hadTurn);
    if (hit) {
        tick.set("hit", Json::object({{"id", armedIds_.at(hit->breakpoint)}, {"node", hit->node}}));
    }
    editor_->send(tick);
    if (hit) {
        setPaused(true);
    }
    editor_->flush();
}

void Attachment::obey(const Json& request) {
    using Handler = void (Attachment::*)(const Json&);
    static const std::map<std::string_view, Handler> handlers{
        {"watch", &Attachment::watch},   {"pause", &Attachment::pause},
        {"resume", &Attachment::resume}, {"step", &Attachment::step},
        {"poke", &Attachment::poke},     {"breakpoints", &Attachment::setBreakpoints},
        {"force", &Attachment::force},   {"reload", &Attachment::reload},
        {"survey", &Attachment::survey}, {"clearTallies", &Attachment::clearTallies},
        {"ping", &Attachment::ping}};
    if (const auto found = handlers.find(readText(request["type"])); found != handlers.end()) {
        (this->*found->second)(request);
    } else {
        refuse(request, "the game does not know the request " + quote(request["type"].text()));
    }
}

void Attachment::watch(const Json& request) {
    catchUp();
    tap_.setWatched(readText(request["agent"]));
    sendState(true);
}

void Attachment::pause(const Json& /*request*/) {
    if (!isPaused_) { // One more tick, on which every agent is recorded, so that any can be asked why.
        stepsOwed_ = 1;
        ticksInStep_ = kMostTicksInStep;
    }
    setPaused(true);
}

void Attachment::resume(const Json& /*request*/) {
    stepsOwed_ = ticksInStep_ = 0;
    setPaused(false);
}

void Attachment::step(const Json& /*request*/) {
    stepsOwed_ = std::min(stepsOwed_ + 1, kMostStepsOwed);
    setPaused(true);
}

void Attachment::setBreakpoints(const Json& request) {
    if (request["list"].items().size() > kMostBreakpoints) {
        refuse(request, "a game takes at most " + std::to_string(kMostBreakpoints) + " breakpoints");
        return;
    }
    breakpoints_.clear();
    for (const Json& entry : request["list"].items()) {
        const auto on = static_cast<debug::Breakpoint::On>(readName(entry["on"], kBreakpointNames));
        breakpoints_.push_back(
            {entry["id"],
             {on, entry["tree"].text(), readText(entry[on == debug::Breakpoint::On::Change ? "key" : "node"]),
              entry["condition"].text(), entry["agent"].text()}});
    }
    roster_.tellOfTrees();
    armBreakpoints();
}

void Attachment::poke(const Json& request) {
    const AgentId id = agentIn(request);
    if (!id) {
        return;
    }
    PooledAgent agent = pool_->agent(id);
    const std::optional<KeyIndex> key = agent.program().findKey(readText(request["key"]));
    const auto value = key ? detail::readExact(request["value"], agent.program().keys()[*key].type) : std::nullopt;
    if (key && value && agent.set(*key, *value)) {
        tap_.noteKeys();
        sendState(false);
    } else {
        refuse(request, "the agent has no key " + quote(request["key"].text()) + " that can hold that value");
    }
}

void Attachment::force(const Json& request) {
    static constexpr std::array<std::string_view, 2> kResults{"failure", "success"};
    const Json& result = request["result"];
    const auto succeeds = result.is(Json::Kind::Null) ? std::nullopt : std::optional(readName(result, kResults) == 1);
    const AgentId id = agentIn(request);
    if (id && succeeds && !pool_->agent(id).program().findNode(readText(request["node"]))) {
        refuse(request, "the agent has no node " + quote(request["node"].text()));
    } else if (id) {
        tap_.force(id, readText(request["node"]), succeeds);
        sendState(false);
    }
}

void Attachment::reload(const Json& request) {
    roster_.tellOfTrees();
    const auto role = std::ranges::find(roster_.roles(), readText(request["role"]), &Roster::Role::name);
    // Only an export is sure to lead to no file.
    if (role == roster_.roles().end() || !detail::isExport(request["export"])) {
        refuse(request, "a reload needs a role that the game has, and an export");
        return;
    }
    const Program former = role->program;
    const std::string text = request["export"].dump();
    const Result<Program> later = compile({}, former.registry(), sourcesHolding(text, {}));
    if (later) {
        roster_.expect(*later, request["request"]);
    }
    const Problems problems =
        later ? detail::PoolState::of(*pool_).replaceTree(former, *later, request["restart"].flag()) : later.problems;
    if (hasErrors(problems)) {
        refuse(request, "the game keeps its former tree: " + detail::firstErrorOf(problems));
        return;
    }
    hasEdits_ = true;
    sendState(false);
}

void Attachment::survey(const Json& request) {
    tap_.setSurvey(static_cast<debug::Survey>(readName(request["level"], kSurveyNames)));
    isSurveyStale_ = true;
}

void Attachment::clearTallies(const Json& /*request*/) {
    tap_.crowd().clearTallies();
    isSurveyStale_ = true;
}

void Attachment::ping(const Json& /*request*/) {
    editor_->send(message("pong"));
}

void Attachment::refuse(const Json& request, const std::string& reason) {
    editor_->send(message("error", {{"message", reason}, {"request", request["request"]}}));
}

AgentId Attachment::agentIn(const Json& request) {
    const AgentId id = roster_.find(readText(request["agent"]));
    if (!id) {
        refuse(request, "the game has no agent " + quote(request["agent"].text()));
    }
    return id;
}

void Attachment::catchUp() {
    if (roster_.tellOfAgents()) {
        tap_.followRoster();
    }
}

void Attachment::armBreakpoints() {
    armedForVersion_ = roster_.lastVersion();
    std::map<std::string, std::set<std::string>> pathsByName;
    for (const Roster::Role& role : breakpoints_.empty() ? std::span<const Roster::Role>() : roster_.roles()) {
        for (const auto& [name, file] : treesInExport(role.program)) {
            pathsByName[name].insert(file->path);
        }
    }
    std::vector<debug::Breakpoint> armed;
    armedIds_.clear();
    for (const auto& [id, breakpoint] : breakpoints_) {
        const bool isOnKey = breakpoint.on == debug::Breakpoint::On::Change;
        for (const std::string& path : isOnKey ? std::set<std::string>{""} : pathsByName[breakpoint.file]) {
            armed.emplace_back(breakpoint).file = path;
            armedIds_.push_back(id);
        }
    }
    tap_.setBreakpoints(std::move(armed));
}

void Attachment::setPaused(bool paused) {
    isPaused_ = paused;
    editor_->send(message("paused", {{"paused", paused}}));
}

void Attachment::describeWatched(Json& into, bool withTrace) {
    if (tap_.watched().empty()) {
        return;
    }
    into.set("agent", tap_.watched());
    const debug::TickTrace* trace = withTrace ? tap_.watchedTrace() : nullptr;
    if (const std::optional<Program> program = trace != nullptr ? trace->pattern.program : std::nullopt;
        program && roster_.versionOf(*program).isInteger()) {
        Json json = writeTrace(*trace, *program);
        json.set("version", roster_.versionOf(*program));
        into.set("trace", std::move(json));
    }
    if (pool_->contains(only)) {
        const PooledAgent agent = pool_->agent(only);
        Json json = writeState(agent, tap_.forcedIn(only, agent.program()));
        json.set("version", roster_.versionOf(agent.program()));
        const debug::Crowd::Report report = tap_.crowd().reportOn(tap_.watched());
        writeReport(report.program != nullptr && *report.program == agent.program() ? report : debug::Crowd::Report(),
                    json);
        into.set("state", std::move(json));
    }
}

void Attachment::sendState(bool withTrace) {
    roster_.tellOfTrees();
    Json state = message("state");
    describeWatched(state, withTrace);
    editor_->send(state);
}

void Attachment::sendSurvey() {
    if (!std::exchange(isSurveyStale_, false) || tap_.survey() == debug::Survey::Watched) {
        return;
    }
    Json::Array trees;
    for (const debug::Crowd::Census* census : tap_.crowd().censuses()) {
        if (Json version = roster_.versionOf(census->program); version.isInteger()) {
            trees.push_back(Json::object({{"version", std::move(version)}, {"tallies", writeTallies(*census)}}));
        }
    }
    // Most of a crowd do the same few things, so each report is sent once, with its agents.
    std::map<debug::Crowd::Report, Json::Array> agentsByReport;
    for (const AgentId id : pool_->ids()) {
        const std::string& name = roster_.nameOf(id);
        agentsByReport[tap_.crowd().reportOn(name)].emplace_back(name);
    }
    Json::Array reports;
    for (auto& [report, agents] : agentsByReport) {
        if (Json version = report.program != nullptr ? roster_.versionOf(*report.program) : Json();
            version.isInteger()) {
            Json& json = reports.emplace_back(Json::object({{"version", std::move(version)}}));
            writeReport(report, json);
            json.set("agents", std::move(agents));
        }
    }
    Json survey = message("survey", {{"trees", std::move(trees)}});
    survey.set("reports", std::move(reports));
    editor_->send(survey);
}

} // namespace copse::remote
