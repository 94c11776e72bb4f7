#include "core/reference.h"

#include <algorithm>
#include <limits>
#include <stdexcept>
#include <utility>

namespace copse::test {
namespace {

constexpr double kForEver = std::numeric_limits<double>::infinity();

Status statusOf(bool succeeded) {
    return succeeded ? Status::Success : Status::Failure;
}

bool isOneOf(const Node& node, std::initializer_list<std::string_view> types) {
    return std::ranges::find(types, node.type) != types.end();
}

bool hasLifeCycle(const Node& node) {
    return isOneOf(node, {"Act", "Wrap", "Race"});
}

} // namespace

Status Reference::tick(const Stimulus& stimulus) {
    events_.clear();
    flag_ = stimulus.flag;
    n_ = stimulus.n;
    event_ = std::exchange(eventNextTick_, false) || stimulus.fires;
    if (stimulus.halts) {
        halt(*root_);
    }
    now_ += kTickSeconds;
    return tick(*root_);
}

Status Reference::tick(const Node& node) {
    if (!running_.contains(&node)) {
        if (isOneOf(node, {"Act", "Plain"})) {
            ++actionStarts_;
            for (const Node* displaced : haltBeforeAction_) {
                halt(*displaced);
            }
        }
        events_.push_back(node.id + ":start");
        Run& fresh = running_[&node];
        fresh.startedAt = now_;
        for (const Node& child : node.children) {
            if (!child.disabled) {
                fresh.children.push_back(&child);
            }
        }
    }
    Status status = Status::Failure;
    try {
        status = behave(node, running_[&node]);
    } catch (const std::runtime_error&) {
        game_->calls.push_back(node.id + ":error");
    }
    running_[&node].isNew = false;
    if (status != Status::Running) {
        haltChildren(node);
        if (hasLifeCycle(node) && !tryHook(node, "end")) {
            status = Status::Failure;
        }
        running_.erase(&node);
        events_.push_back(node.id + ':' + std::string(nameOf(status)));
    }
    return status;
}

void Reference::haltChildren(const Node& node) {
    for (const Node& child : node.children) {
        halt(child);
    }
}

void Reference::halt(const Node& node) {
    if (running_.erase(&node) == 0) {
        return;
    }
    haltChildren(node);
    if (hasLifeCycle(node) || node.type == "Plain") {
        tryHook(node, "halt");
    }
    if (hasLifeCycle(node)) {
        tryHook(node, "end");
    }
    if (node.type == "Cooldown" && node.params["after"].text() == "any") {
        try {
            remembered_[&node] = now_ + evaluate(node.params["seconds"]);
        } catch (const std::runtime_error&) {
            game_->calls.push_back(node.id + ":error");
        }
    }
    events_.push_back(node.id + ":halt");
}

Status Reference::behave(const Node& node, Run& run) {
    if (isOneOf(node, {"Sequence", "Selector", "Filter"})) {
        return inTurn(node, run);
    }
    if (isOneOf(node, {"ReactiveSequence", "ReactiveSelector"})) {
        return reactive(node, run);
    }
    if (isOneOf(node, {"IfElse", "Random"})) {
        return node.type == "IfElse" ? ifElse(run) : random(run);
    }
    if (isOneOf(node, {"Parallel", "Utility"})) {
        return node.type == "Parallel" ? parallel(node, run) : utility(node, run);
    }
    if (isOneOf(node, {"Repeat", "Retry"})) {
        return loop(node, run);
    }
    if (isOneOf(node, {"Wait", "Delay", "Timeout"})) {
        return timed(node, run);
    }
    if (node.type == "Cooldown") {
        return cooldown(node, run);
    }
    if (isOneOf(node, {"Act", "Plain", "Sense", "Wrap", "Race"})) {
        return gameNode(node, run);
    }
    return node.children.empty() ? leaf(node) : gate(node, run);
}

Status Reference::inTurn(const Node& node, Run& run) {
    if (run.isNew && param(node, run, "shuffle") != 0) {
        shuffle(run.children);
    }
    const Status movesOn = statusOf(node.type != "Selector");
    for (; run.position < run.children.size(); ++run.position) {
        if (const Status status = tick(*run.children[run.position]); status != movesOn) {
            return status;
        }
    }
    return movesOn;
}

void Reference::shuffle(Nodes& children) {
    std::map<const Node*, double> weights;
    std::set<double> different;
    for (const Node* child : children) {
        different.insert(weights[child] = weightOf(*child));
    }
    std::erase_if(children, [&weights](const Node* child) { return weights[child] <= 0; });
    if (different.size() == 1) {
        for (auto left = static_cast<std::uint32_t>(children.size()); left > 1; --left) {
            std::swap(children[left - 1], children[random_.below(left)]);
        }
        return;
    }
    std::map<const Node*, double> waits;
    for (const Node* child : children) {
        waits[child] = exponential() / weights[child];
    }
    std::ranges::sort(children, {}, [&waits](const Node* child) { return std::pair(waits[child], child); });
}

/// Von Neumann's method: the first falling run of odd length counts.
double Reference::exponential() {
    for (int whole = 0;; ++whole) {
        std::vector<double> run{random_.unit(), random_.unit()};
        while (run.back() < run[run.size() - 2]) {
            run.push_back(random_.unit());
        }
        if (run.size() % 2 == 0) {
            return whole + run.front();
        }
    }
}

Status Reference::firstToTakeOver(const Node& node, Run& run, const Nodes& order, Status movesOn, bool haltFirst) {
    for (const Node* child : order) {
        const auto previous =
            std::ranges::find_if(run.children, [this](const Node* each) { return running_.contains(each); });
        const Node* displaced = previous != run.children.end() && *previous != child ? *previous : nullptr;
        if (displaced != nullptr && haltFirst && !run.triedInVain.contains(child)) {
            haltBeforeAction_.push_back(displaced);
        }
        const bool starts = !running_.contains(child);
        const int actionsBefore = actionStarts_;
        const Status status = tick(*child);
        std::erase(haltBeforeAction_, displaced);
        if (status != movesOn) {
            run.triedInVain.erase(child);
            for (const Node& other : node.children) {
                if (&other != child) {
                    halt(other);
                }
            }
            return status;
        }
        if (starts && actionStarts_ > actionsBefore) {
            run.triedInVain.insert(child);
        }
    }
    return movesOn;
}

Status Reference::reactive(const Node& node, Run& run) {
    const bool isSelector = node.type == "ReactiveSelector";
    const bool haltFirst = param(node, run, "haltFirst", isSelector ? 1 : 0) != 0;
    return firstToTakeOver(node, run, run.children, statusOf(!isSelector), haltFirst);
}

Status Reference::ifElse(Run& run) {
    if (run.position == 0) {
        const Status condition = tick(*run.children[0]);
        if (condition == Status::Running) {
            return condition;
        }
        run.position = condition == Status::Success ? 1 : 2;
    }
    return run.position < run.children.size() ? tick(*run.children[run.position]) : Status::Failure;
}

Status Reference::parallel(const Node& node, Run& run) {
    const auto all = static_cast<double>(run.children.size());
    const double successes = param(node, run, "successes", all);
    const double failures = param(node, run, "failures", kForEver);
    for (const Node* child : run.children) {
        const Status status = run.isNew || running_.contains(child) ? tick(*child) : Status::Running;
        if (status == Status::Running) {
            continue;
        }
        ++(status == Status::Success ? run.successes : run.failures);
        if (run.successes >= successes) {
            return Status::Success;
        }
        if (run.failures >= failures || all - run.failures < successes) {
            return Status::Failure;
        }
    }
    return Status::Running;
}

Status Reference::random(Run& run) {
    double total = 0;
    for (std::size_t child = 0; run.isNew && child < run.children.size(); ++child) {
        const double weight = weightOf(*run.children[child]);
        total += weight;
        if (weight > 0 && (total == weight || random_.unit() * total < weight)) {
            run.position = child;
        }
    }
    return run.isNew && total == 0 ? Status::Failure : tick(*run.children[run.position]);
}

Status Reference::utility(const Node& node, Run& run) {
    const double stickiness = param(node, run, "stickiness");
    std::map<const Node*, double> scores;
    for (const Node* child : run.children) {
        scores[child] = weightOf(*child) + (running_.contains(child) ? stickiness : 0);
    }
    Nodes order = run.children;
    // Siblings lie in one array, so of two equals the earlier has the lower address.
    std::ranges::sort(order, {}, [&scores](const Node* child) { return std::pair(-scores[child], child); });
    std::erase_if(order,
                  [&scores, best = order.front()](const Node* child) { return child != best && scores[child] <= 0; });
    return firstToTakeOver(node, run, order, Status::Failure, true);
}

Status Reference::loop(const Node& node, Run& run) {
    const double count = param(node, run, "count", kForEver);
    const bool ignoreFailure = param(node, run, "ignoreFailure") != 0;
    const Status again = statusOf(node.type == "Repeat");
    if (count == 0) {
        return again;
    }
    const Status status = tick(*run.children[0]);
    if (status == Status::Running || (status != again && !ignoreFailure)) {
        return status;
    }
    return static_cast<double>(++run.position) < count ? Status::Running : again;
}

Status Reference::timed(const Node& node, Run& run) {
    const bool isOver = now_ - run.startedAt >= param(node, run, "seconds");
    if (node.type == "Timeout") {
        const Status status = tick(*run.children[0]);
        return status == Status::Running && isOver ? Status::Failure : status;
    }
    if (!isOver) {
        return Status::Running;
    }
    return node.type == "Wait" ? Status::Success : tick(*run.children[0]);
}

Status Reference::cooldown(const Node& node, Run& run) {
    if (run.isNew && now_ < remembered_[&node]) {
        return Status::Failure;
    }
    const Status status = tick(*run.children[0]);
    if (status == Status::Success || (status == Status::Failure && node.params["after"].text() == "any")) {
        remembered_[&node] = now_ + evaluate(node.params["seconds"]);
    }
    return status;
}

Status Reference::gate(const Node& node, Run& run) {
    if (node.type == "Guard" && evaluate(node.params["when"]) == 0) {
        return Status::Failure;
    }
    if (run.isNew && node.type == "Limit") {
        if (remembered_[&node] >= param(node, run, "count")) {
            return Status::Failure;
        }
        ++remembered_[&node];
    }
    if (run.isNew && node.type == "Chance" && random_.unit() >= param(node, run, "probability")) {
        return Status::Failure;
    }
    if (run.isNew && node.type == "Subtree") {
        run.params["argument"] = evaluate(node.args["argument"]);
    }
    const Status status = tick(*run.children[0]);
    if (status == Status::Running || isOneOf(node, {"Guard", "Limit", "Chance", "Subtree"})) {
        return status;
    }
    if (!isOneOf(node, {"Do", "ForceFailure", "Invert"})) {
        throw std::logic_error("the reference interpreter lacks " + node.type);
    }
    return statusOf(node.type == "Do" || (node.type == "Invert" && status == Status::Failure));
}

Status Reference::leaf(const Node& node) {
    if (isOneOf(node, {"Check", "WaitUntil"})) {
        const Status otherwise = node.type == "Check" ? Status::Failure : Status::Running;
        return evaluate(node.params["when"]) != 0 ? Status::Success : otherwise;
    }
    if (node.type == "Set") {
        const double value = evaluate(node.params["value"]);
        const std::string& key = node.params["key"].text();
        if (key == "n") {
            n_ = static_cast<std::int32_t>(value);
        } else if (key == "flag") {
            flag_ = value != 0;
        } else {
            eventNextTick_ = value != 0;
            event_ = event_ && value != 0; // Clearing a trigger takes effect at once.
        }
    } else if (node.type == "Log") {
        game_->calls.push_back(node.id + ":log");
    } else if (!isOneOf(node, {"Success", "Failure", "Running"})) {
        throw std::logic_error("the reference interpreter lacks " + node.type);
    }
    return node.type == "Running" ? Status::Running : statusOf(node.type != "Failure");
}

Status Reference::gameNode(const Node& node, Run& run) {
    if (run.isNew && hasLifeCycle(node)) {
        callHook(node, "start");
    }
    return gameTick(node, run);
}

Status Reference::gameTick(const Node& node, const Run& run) {
    const Status result = callHook(node, "tick");
    if (node.type == "Wrap") {
        if (result == Status::Failure) {
            return Status::Running;
        }
        const Status status = tick(*run.children[0]);
        return callHook(node, "after") == Status::Success ? Status::Success : status;
    }
    if (node.type == "Race") {
        Status status = Status::Running;
        for (std::size_t child = run.children.size(); status == Status::Running && child-- > 0;) {
            status = tick(*run.children[child]);
        }
        return status;
    }
    return node.type == "Sense" ? statusOf(result == Status::Running) : result;
}

double Reference::evaluate(const Json& value) const {
    const std::string& text = value.is(Json::Kind::Object) ? value["expr"].text() : value.text();
    if (text.empty()) {
        return value.flag() ? 1 : value.number();
    }
    if (text.starts_with("5 % n") && n_ == 0) {
        throw std::runtime_error("division by zero");
    }
    const int remainder = n_ == 0 ? 0 : 5 % n_;
    const std::map<std::string, double> values{{"flag", flag_},
                                               {"!flag", !flag_},
                                               {"event", event_},
                                               {"n > 0", n_ > 0},
                                               {"n", n_},
                                               {"n / 4", n_ / 4.0},
                                               {"5 % n", remainder},
                                               {"5 % n != 1", remainder != 1},
                                               {"5 % n / 4", remainder / 4.0}};
    return values.at(text);
}

double Reference::param(const Node& node, Run& run, const std::string& name, double ifAbsent) const {
    if (run.isNew) {
        const Json* given = node.params.find(name);
        run.params[name] = given != nullptr ? evaluate(*given) : ifAbsent;
    }
    return run.params.at(name);
}

Status Reference::callHook(const Node& node, std::string_view hook) {
    const RandomResult result = game_->enter(node.id, hook);
    if (result == RandomResult::Throw) {
        throw std::runtime_error("a random error");
    }
    return static_cast<Status>(result);
}

bool Reference::tryHook(const Node& node, std::string_view hook) {
    const bool threw = game_->enter(node.id, hook) == RandomResult::Throw;
    if (threw) {
        game_->calls.push_back(node.id + ":error");
    }
    return !threw;
}

} // namespace copse::test
