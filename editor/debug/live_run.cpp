#include "debug/live_run.h"

#include <algorithm>
#include <utility>

namespace copse::editor {
namespace {

constexpr int kFrameMilliseconds = 16;
/// A longer gap between frames is not made up for, so a world that is too slow for its speed cannot freeze the window.
constexpr double kLongestFrameSeconds = 0.05;
/// How much a single step ages earlier results: enough to tell them from this tick's.
constexpr double kStepSeconds = 0.4;
constexpr std::size_t kMostEventsInFrame = 500;

} // namespace

LiveRun::LiveRun(Workspace& workspace) : workspace_(&workspace) {
    timer_.setInterval(kFrameMilliseconds);
    timer_.setTimerType(Qt::PreciseTimer);
    connect(&timer_, &QTimer::timeout, this, [this] {
        const double seconds = static_cast<double>(sinceFrame_.nsecsElapsed()) / 1e9;
        sinceFrame_.restart();
        advance(std::min(seconds, kLongestFrameSeconds));
    });
    connect(workspace_, &Workspace::treeMoved, this, &LiveRun::onTreeMoved);
    connect(workspace_, &Workspace::sourceChanged, this, &LiveRun::onSourceChanged);
}

void LiveRun::load(sim::Setup setup) {
    simulation_.reset();
    programs_.clear();
    builds_.clear();
    idleRoles_.clear();
    reassignedRoles_.clear();
    for (const sim::Role& role : setup.type->roles) {
        programs_.emplace(role.name, sim::idleProgram(*setup.type));
        idleRoles_.insert(role.name);
    }
    setup_ = std::move(setup);
    watched_.clear();
    for (const auto& [role, path] : setup_->treePaths) {
        build(role, path);
    }
    announceBuilds();
    reset();
}

void LiveRun::assignTree(const std::string& role, const std::string& path) {
    if (setup_) {
        reassignedRoles_.insert(role);
        build(role, setup_->treePaths[role] = path);
        announceBuilds();
    }
}

void LiveRun::setPlaying(bool playing) {
    if (playing == isPlaying() || !simulation_) {
        return;
    }
    if (playing) {
        sinceFrame_.start();
        timer_.start();
    } else {
        timer_.stop();
    }
    emit playingChanged();
}

void LiveRun::step() {
    setPlaying(false);
    tick(kStepSeconds);
    finishFrame();
}

void LiveRun::reset() {
    if (!setup_) {
        return;
    }
    simulation_.emplace(*setup_, programs_, setup_->scenario->seed);
    ticksOwed_ = 0;
    keys_.clear(); // The Shift of the reset shortcut must not count as playing.
    emit restarted();
    const std::vector<sim::AgentEntry> agents = simulation_->world().agents();
    watch(watchedAgent() != nullptr || agents.empty() ? watched_ : agents.front().id);
}

void LiveRun::advance(double seconds) {
    if (!setup_) {
        return;
    }
    const double ticksPerSecond = setup_->type->ticksPerSecond * speed_;
    ticksOwed_ += seconds * ticksPerSecond;
    if (ticksOwed_ < 1) {
        emit progressed();
        return;
    }
    for (; ticksOwed_ >= 1; --ticksOwed_) {
        tick(1 / ticksPerSecond);
    }
    finishFrame();
}

void LiveRun::runTicks(std::int64_t count) {
    for (std::int64_t done = 0; setup_ && done < count; ++done) {
        tick(1.0 / setup_->type->ticksPerSecond);
    }
    finishFrame();
}

void LiveRun::watch(const std::string& agent) {
    watched_ = agent;
    activity_.follow(watchedAgent());
    emit watchChanged();
    emit advanced();
}

const AgentBase* LiveRun::watchedAgent() const {
    return simulation_ ? simulation_->world().agent(watched_) : nullptr;
}

std::string LiveRun::watchedRole() const {
    if (!setup_ || !simulation_) {
        return {};
    }
    const std::vector<sim::AgentEntry> agents = simulation_->world().agents();
    const auto found = std::ranges::find(agents, watched_, &sim::AgentEntry::id);
    return found != agents.end() ? found->role : setup_->type->roles.front().name;
}

void LiveRun::send(Json command) {
    if (simulation_) {
        simulation_->send(std::move(command));
        finishFrame();
    }
}

void LiveRun::setKey(const std::string& key, bool down) {
    sim::HeldKeys keys = keys_;
    if (down) {
        keys.insert(key);
    } else {
        keys.erase(key);
    }
    changeKeys(keys);
}

void LiveRun::releaseKeys() {
    changeKeys({});
}

void LiveRun::changeKeys(const sim::HeldKeys& keys) {
    if (setup_ && simulation_ && setup_->type->commandsFor) {
        for (Json& command : setup_->type->commandsFor(keys_, keys)) {
            simulation_->send(std::move(command));
        }
    }
    keys_ = keys;
}

void LiveRun::onSourceChanged(const std::string& source) {
    if (!setup_) {
        return;
    }
    bool anyBuilt = false;
    for (const auto& [role, path] : setup_->treePaths) {
        if (source == path || builds_[role].reached.files.contains(source)) {
            build(role, path);
            anyBuilt = true;
        }
    }
    if (anyBuilt) {
        announceBuilds();
    }
}

void LiveRun::build(const std::string& role, const std::string& path) {
    if (!setup_) {
        return;
    }
    Build& latest = builds_[role] = {};
    Result<Program> program = workspace_->compile(path, *setup_->type->registry, latest.reached);
    latest.problems = std::move(program.problems);
    if (program) {
        programs_.insert_or_assign(role, *program);
        const bool isEdit = idleRoles_.erase(role) + reassignedRoles_.erase(role) == 0;
        if (simulation_) {
            isEdit ? simulation_->reload(role, *program) : simulation_->setTree(role, *program);
        }
    }
}

void LiveRun::announceBuilds() {
    problems_.clear();
    trees_.clear();
    for (const auto& [role, latest] : builds_) {
        problems_.insert(problems_.end(), latest.problems.begin(), latest.problems.end());
        trees_.insert(latest.reached.trees.begin(), latest.reached.trees.end());
    }
    sortProblems(problems_);
    workspace_->setGame(setup_ ? setup_->type->registry : nullptr, trees_);
    const AgentBase* agent = watchedAgent();
    if (agent == nullptr || activity_.program() == nullptr || *activity_.program() != agent->program()) {
        activity_.follow(agent);
    }
    emit recompiled();
    emit advanced();
}

void LiveRun::onTreeMoved(const std::string& from, const std::string& to) {
    if (!setup_) {
        return;
    }
    // The world goes on running the tree that is being edited, under its new name.
    for (auto& [role, path] : setup_->treePaths) {
        if (path == from) {
            path = to;
        }
    }
}

void LiveRun::tick(double realSeconds) {
    if (!simulation_) {
        return;
    }
    activity_.beginTick(realSeconds);
    simulation_->step({watched_, &activity_});
    for (const Json& event : simulation_->events()) {
        const std::string& type = event["type"].text();
        if (events_.size() < kMostEventsInFrame &&
            (type == "log" || type == "error" || event["entity"].text() == watched_)) {
            events_.push_back({simulation_->tick(), event});
        }
    }
}

void LiveRun::finishFrame() {
    if (activity_.program() != nullptr && watchedAgent() == nullptr) {
        activity_.follow(nullptr);
        emit watchChanged();
    }
    if (!events_.empty()) {
        emit happened(std::exchange(events_, {}));
    }
    emit advanced();
}

} // namespace copse::editor
