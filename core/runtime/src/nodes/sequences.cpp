// Composites that take their children in turn.

#include <copse/runtime/builtin.h>

#include <algorithm>
#include <numeric>
#include <utility>

namespace copse::detail {
namespace {

using Route = Wiring::Route;
using Recheck = Wiring::Recheck;

constexpr Wiring kUntilFailure{Route::Next, Route::Fail};
constexpr Wiring kUntilSuccess{Route::Succeed, Route::Next};

/// A number from the exponential distribution, by von Neumann's method. It needs no logarithm, whose last bit differs
/// between platforms.
double drawExponential(Random& random) {
    for (int whole = 0;; ++whole) {
        const double fraction = random.unit();
        bool hasOddRun = true;
        double last = fraction;
        double next = random.unit();
        while (next < last) {
            last = next;
            next = random.unit();
            hasOddRun = !hasOddRun;
        }
        if (hasOddRun) {
            return whole + fraction;
        }
    }
}

/// Puts the children that have no weight first, and gives their number. `weights` is used up.
std::uint32_t drawOrder(std::span<std::uint32_t> order, std::span<double> weights, Random& random) {
    if (weights[0] > 0 && std::ranges::count(weights, weights[0]) == std::ssize(weights)) {
        for (auto left = static_cast<std::uint32_t>(order.size()); left > 1; --left) {
            std::swap(order[left - 1], order[random.below(left)]);
        }
        return 0;
    }
    // Each child waits for a random time whose rate is its weight, so it comes next by its share of what is left.
    constexpr double kLeftOut = -1;
    for (double& each : weights) {
        each = each > 0 ? drawExponential(random) / each : kLeftOut;
    }
    const auto comesFirst = [weights](std::uint32_t a, std::uint32_t b) {
        return std::pair(weights[a], a) < std::pair(weights[b], b);
    };
    std::ranges::make_heap(order, comesFirst); // A third of the code of std::sort.
    std::ranges::sort_heap(order, comesFirst);
    return static_cast<std::uint32_t>(std::ranges::count(weights, kLeftOut));
}

/// A Sequence or Selector whose order is not known until it starts. Its state is a position, then the order, and at
/// the end room for the weights while the order is drawn.
template <Status MovesOn>
struct Shuffled {
    static std::uint32_t* order(Step step) { return &step.state<std::uint32_t>(sizeof(std::uint32_t)); }

    static Status start(Step step) {
        const std::optional<bool> shuffle = step.param<bool>(0);
        if (!shuffle) {
            return Status::Failure;
        }
        const std::uint32_t count = step.childCount();
        const std::span children(order(step), count);
        const std::span weights(&step.state<double>(step.op().stateSize - (count * sizeof(double))), count);
        std::iota(children.begin(), children.end(), 0);
        for (std::uint32_t child = 0; *shuffle && child < count; ++child) {
            const std::optional<double> weight = step.weight(child);
            if (!weight) {
                return Status::Failure;
            }
            weights[child] = *weight;
        }
        step.state<std::uint32_t>() = *shuffle ? drawOrder(children, weights, step.random()) : 0;
        return resume(step);
    }

    static Status resume(Step step) {
        for (auto& position = step.state<std::uint32_t>(); position < step.childCount(); ++position) {
            if (const Status status = step.tickChild(order(step)[position]); status != MovesOn) {
                return status;
            }
        }
        return MovesOn;
    }

    /// The children keep their turns, and new ones come last.
    static void adopt(Step step, const FormerOp& former) {
        std::vector<bool> hasTurn(step.childCount());
        std::uint32_t turns = 0;
        for (std::size_t turn = 0; turn < former.children.size(); ++turn) {
            if (turn == former.state<std::uint32_t>()) {
                step.state<std::uint32_t>() = turns;
            }
            const std::uint32_t child =
                former.children[former.state<std::uint32_t>((turn + 1) * sizeof(std::uint32_t))];
            if (child != FormerOp::kGone) {
                order(step)[turns++] = child;
                hasTurn[child] = true;
            }
        }
        for (std::uint32_t child = 0; child < step.childCount(); ++child) {
            if (!hasTurn[child]) {
                order(step)[turns++] = child;
            }
        }
    }

    static bool isSound(Step step) {
        std::vector<std::uint32_t> sorted(order(step), order(step) + step.childCount());
        std::ranges::sort(sorted);
        const std::uint32_t position = step.state<std::uint32_t>();
        return std::ranges::adjacent_find(sorted) == sorted.end() && sorted.back() < sorted.size() &&
               position < sorted.size() && runsOnly(step, order(step)[position]);
    }

    static SavedState saved() {
        return {{{"position"}, {.name = "order", .offset = sizeof(std::uint32_t), .isPerChild = true}}, isSound};
    }

    static std::optional<Plan> planFor(const Operand& shuffle) {
        if (shuffle.kind == Operand::Kind::Constant && !shuffle.constant.as<bool>()) {
            return std::nullopt;
        }
        return Plan{.behavior = {.start = kStarter<start>,
                                 .resume = asHook<resume>,
                                 .stateSize = sizeof(double),
                                 .statePerChild = sizeof(std::uint32_t) + sizeof(double),
                                 .adopt = adopt}};
    }
};

/// Keeps a `haltFirst` that is not a literal where the node's reactive checks can read it.
Status storeHaltFirst(Step step) {
    const std::optional<bool> haltFirst = step.param<bool>(0);
    step.state<bool>() = haltFirst.value_or(false);
    return statusOf(haltFirst.has_value());
}

template <const Wiring& Order>
Builtin reactive(std::string name, std::string description, bool haltFirst) {
    static constexpr Wiring kWiring{Order.onSuccess, Order.onFailure, Recheck::EarlierChildren};
    return {
        {std::move(name),
         NodeKind::Composite,
         std::move(description),
         {{"haltFirst", TypeKind::Bool,
           "Halt the running child just before an earlier child starts a game action, rather than after.", haltFirst}}},
        {kWiring},
        [](const Operand& first) -> std::optional<Plan> {
            if (first.kind == Operand::Kind::Constant) {
                return std::nullopt;
            }
            return Plan{kWiring, {.start = kStarter<storeHaltFirst>, .stateSize = sizeof(bool)}};
        },
        {{{"haltFirst", SavedField::Kind::Bool}}}};
}

} // namespace

void addSequences(Builtins& all) {
    const ParamType shuffle{
        "shuffle", TypeKind::Bool,
        "Take the children in a new random order each time, drawn by weight. A child of weight 0 is left out.", false};
    all.push_back({{"Sequence",
                    NodeKind::Composite,
                    "Runs its children in turn until one fails. Resumes at the running child.",
                    {shuffle}},
                   {kUntilFailure},
                   Shuffled<Status::Success>::planFor,
                   Shuffled<Status::Success>::saved()});
    all.push_back({{"Selector",
                    NodeKind::Composite,
                    "Tries its children in turn until one succeeds. Resumes at the running child.",
                    {shuffle}},
                   {kUntilSuccess},
                   Shuffled<Status::Failure>::planFor,
                   Shuffled<Status::Failure>::saved()});
    all.push_back(reactive<kUntilFailure>(
        "ReactiveSequence",
        "A Sequence that starts at its first child on every tick. If an earlier child runs or fails, the later "
        "running one is halted.",
        false));
    all.push_back(reactive<kUntilSuccess>(
        "ReactiveSelector",
        "A Selector that starts at its first child on every tick. If an earlier child runs or succeeds, the later "
        "running one is halted.",
        true));
    all.push_back({{.name = "Filter",
                    .kind = NodeKind::Composite,
                    .description = "Runs its second child only if the first succeeds. The first is not checked again.",
                    .arity = {2, 2}},
                   {kUntilFailure}});
    all.push_back({{.name = "IfElse",
                    .kind = NodeKind::Composite,
                    .description = "Runs its second child if the first succeeds, and otherwise its third; with no "
                                   "third it fails. The first is not checked again.",
                    .arity = {2, 3}},
                   {Wiring{.firstChildChooses = true}}});
}

} // namespace copse::detail
