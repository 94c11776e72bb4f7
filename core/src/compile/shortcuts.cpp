#include "compile/shortcuts.h"

#include <algorithm>

namespace copse::detail {
namespace {

using HaltFirst = Watch::HaltFirst;

/// Where a jump ends up if it goes straight through every marker. The ops from `target` on must have plain jumps.
OpIndex landing(const Code& code, OpIndex target) {
    if (target >= kBranchFailed || !code.ops[target].isMarker()) {
        return target;
    }
    const Op& marker = code.ops[target];
    return marker.jumps[marker.role == Op::Role::Failed ? 0 : 1];
}

void skipMarkers(Code& code) {
    // Jumps go forwards, so walking backwards finds each marker already done.
    for (std::size_t index = code.ops.size() - 1; index != kIdle; --index) {
        Op& op = code.ops[index];
        for (std::size_t status = 0; status < op.next.size(); ++status) {
            op.jumps[status] = landing(code, op.tracedJumps[status]);
            op.next[status] = &code.ops[std::min(op.jumps[status], code.root.end)];
        }
    }
    code.root.entry[kPlain] = landing(code, code.root.entry[kTraced]);
    for (Branch& branch : code.branches) {
        branch.entry[kPlain] = landing(code, branch.entry[kTraced]);
    }
}

/// Where one watch leads straight into another, as in a ReactiveSelector over ReactiveSequences, the two are checked in
/// one run. They may differ in `haltFirst` only if one of them has no game action for it to matter to.
void joinWatches(Code& code) {
    std::vector<std::uint32_t> actionsBefore{0};
    actionsBefore.reserve(code.ops.size() + 1);
    for (const Op& op : code.ops) {
        actionsBefore.push_back(actionsBefore.back() + (op.isGameAction ? 1 : 0));
    }
    const auto hasActions = [&actionsBefore](const Watch& watch) {
        return watch.entry < watch.childBegin && actionsBefore[watch.entry] < actionsBefore[watch.childBegin];
    };

    std::vector<Watch>& watches = code.watches[kPlain] = code.watches[kTraced];
    for (Watch& watch : std::span(watches).subspan(1)) { // Outer ones come first.
        watch.entry = landing(code, watch.entry);
        watch.haltFirst = hasActions(watch) ? watch.haltFirst : HaltFirst::No;
        const Watch& outer = watches[watch.outer];
        const bool agree = watch.haltFirst == outer.haltFirst && watch.haltFirst != HaltFirst::AsStored;
        if (watch.outer == kUnwatched || landing(code, outer.childBegin) != watch.entry ||
            (!agree && hasActions(watch) && hasActions(outer))) {
            continue;
        }
        if (hasActions(outer)) {
            watch.haltFirst = outer.haltFirst;
            watch.state = outer.state;
        }
        watch.entry = outer.entry;
        watch.outer = outer.outer;
    }
}

void markPreparations(Code& code) {
    OpIndex lastDisplacer = kIdle;
    for (const Watch& watch : code.watches[kPlain]) {
        lastDisplacer = std::max(lastDisplacer, watch.haltFirst != HaltFirst::No ? watch.childBegin : kIdle);
    }
    for (OpIndex index = 0; Op & op : code.ops) {
        op.needsPreparing = op.preparation != Preparation::None || (op.isGameAction && index < lastDisplacer);
        ++index;
    }
}

} // namespace

void addShortcuts(Code& code) {
    skipMarkers(code);
    joinWatches(code);
    markPreparations(code);
}

} // namespace copse::detail
