#pragma once

#include <copse/load/project.h>

#include <functional>
#include <map>

namespace copse::detail {

/// What a node could do in some run. Run-time errors are left out.
struct Outcomes {
    bool succeeds = false;
    bool fails = false;
    bool runsOn = false; ///< It can still be running when a tick ends.

    void add(const Outcomes& other);
};

/// A node, with what its built-in parents make of it.
struct NodeOutlook {
    Outcomes outcomes;
    std::optional<bool> constantCondition{};
    std::string barrier{}; ///< Why its parent never starts it, and how to mend that; empty if it may.
};

/// Works out the outcomes of every node, children first.
class OutcomeFinder {
public:
    using Visit =
        std::function<void(const TreeFile&, const CheckedNode&, const NodeOutlook&, std::span<const NodeOutlook>)>;

    /// `visit` is given each node once, with its own prospect and those of its children.
    static void run(const CheckedFiles& files, const Visit& visit);

private:
    explicit OutcomeFinder(const Visit& visit) : visit_(&visit) {}

    Outcomes ofFile(const TreeFile& file);
    NodeOutlook ofNode(const TreeFile& file, const CheckedNode& node);

    const Visit* visit_;
    std::map<const TreeFile*, Outcomes> ofFiles_;
};

/// A built-in's parameter, if it is a literal or a default.
template <class T>
std::optional<T> literalOf(const Operand& operand) {
    return operand.kind == Operand::Kind::Constant ? std::optional(operand.constant.as<T>()) : std::nullopt;
}

} // namespace copse::detail
