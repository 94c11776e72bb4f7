#include "correspondence.h"

#include <copse/runtime/program_access.h>
#include <copse/runtime/program_parts.h>

#include <unordered_map>

namespace copse::detail {
namespace {

/// A node's id or a key's name, in one use of a file.
using ScopedName = std::pair<NodeIndex, std::string_view>;

/// Positions by name. An edit moves few things, so most are found right after the last one that was.
template <class NameAt>
class Finder {
public:
    Finder(std::size_t count, NameAt nameAt) : count_(static_cast<std::uint32_t>(count)), nameAt_(nameAt) {}

    std::optional<std::uint32_t> find(const ScopedName& name) {
        if (next_ < count_ && nameAt_(next_) == name) {
            return next_++;
        }
        // A few scans cost less than an index, and are all that one edit needs.
        constexpr int kMostScans = 4;
        const std::uint32_t found = ++scans_ <= kMostScans ? scanFor(name) : lookUp(name);
        next_ = found < count_ ? found + 1 : next_;
        return found < count_ ? std::optional(found) : std::nullopt;
    }

private:
    struct Hash {
        std::size_t operator()(const ScopedName& name) const {
            return std::hash<std::string_view>()(name.second) + name.first;
        }
    };

    [[nodiscard]] std::uint32_t scanFor(const ScopedName& name) const {
        for (std::uint32_t step = 0; step < count_; ++step) {
            if (const std::uint32_t index = (next_ + step) % count_; nameAt_(index) == name) {
                return index;
            }
        }
        return count_;
    }

    std::uint32_t lookUp(const ScopedName& name) {
        if (positions_.empty()) {
            positions_.reserve(count_);
            for (std::uint32_t index = 0; index < count_; ++index) {
                positions_.emplace(nameAt_(index), index);
            }
        }
        const auto found = positions_.find(name);
        return found != positions_.end() ? found->second : count_;
    }

    std::uint32_t count_;
    NameAt nameAt_;
    std::uint32_t next_ = 0;
    int scans_ = 0;
    std::unordered_map<ScopedName, std::uint32_t, Hash> positions_;
};

/// Nothing if the caller is gone.
std::optional<NodeIndex> laterCaller(const std::vector<NodeIndex>& matches, NodeIndex caller) {
    if (caller == kNoNode) {
        return kNoNode;
    }
    return matches[caller] != kNoNode ? std::optional(matches[caller]) : std::nullopt;
}

bool isSameType(const NodeType& a, const NodeType& b) {
    return &a == &b || (a.name == b.name && a.builtin == b.builtin);
}

std::vector<NodeIndex> matchById(const Code& former, const Code& later) {
    Finder finder(later.nodes.size(),
                  [&later](NodeIndex node) { return ScopedName(later.nodes[node].caller, later.sources[node].id); });
    std::vector<NodeIndex> matches;
    matches.reserve(former.nodes.size());
    for (const NodeInfo& node : former.nodes) {
        const std::string_view id = former.sources[matches.size()].id;
        const std::optional<NodeIndex> caller = laterCaller(matches, node.caller);
        const NodeIndex found = (caller ? finder.find({*caller, id}) : std::nullopt).value_or(kNoNode);
        const bool hasSameType = found != kNoNode && isSameType(*later.nodes[found].type, *node.type);
        matches.push_back(hasSameType ? found : kNoNode);
    }
    return matches;
}

void matchOps(Correspondence& same) {
    std::vector<OpIndex> opOfNode(same.to->nodes.size(), kIdle); // Markers apart, a node has at most one.
    for (OpIndex op = 1; op < same.to->ops.size(); ++op) {
        if (!same.to->ops[op].isMarker()) {
            opOfNode[same.to->ops[op].node] = op;
        }
    }
    same.ops.assign(same.from->ops.size(), kIdle);
    for (OpIndex index = 1; index < same.ops.size(); ++index) {
        const Op& op = same.from->ops[index];
        const OpIndex laterIndex =
            op.isMarker() || same.nodes[op.node] == kNoNode ? kIdle : opOfNode[same.nodes[op.node]];
        const Op& later = same.to->ops[laterIndex];
        if (laterIndex == kIdle || later.start != op.start || later.resume != op.resume ||
            later.closure != op.closure) {
            continue;
        }
        same.ops[index] = laterIndex;
        if (op.stateSize > 0 && op.stateSize == later.stateSize) {
            same.states.push_back({op.state, later.state, op.stateSize});
        }
    }
}

void matchKeys(Correspondence& same) {
    // The main file's private keys have no caller either, and may share a name with a subtree's shared one.
    static constexpr NodeIndex kShared = kNoNode - 1;
    const auto nameOf = [](const KeyInfo& key, NodeIndex caller) {
        return ScopedName(isShared(key.scope) ? kShared : caller, key.name);
    };
    const std::vector<KeyInfo>& later = same.to->keys;
    Finder finder(later.size(), [&](KeyIndex key) { return nameOf(later[key], later[key].caller); });
    for (KeyIndex index = 0; const KeyInfo& key : same.from->keys) {
        const std::optional<NodeIndex> caller = laterCaller(same.nodes, key.caller);
        const std::optional<KeyIndex> found = caller ? finder.find(nameOf(key, *caller)) : std::nullopt;
        if (found && later[*found].type.kind() == key.type.kind() && later[*found].type.name() == key.type.name()) {
            same.keys.push_back({index, *found});
        }
        ++index;
    }
}

} // namespace

Correspondence::Correspondence(const Code& former, const Code& later)
    : from(&former), to(&later), nodes(matchById(former, later)) {
    matchOps(*this);
    matchKeys(*this);
}

} // namespace copse::detail

std::vector<copse::NodeIndex> copse::matchNodes(const Program& from, const Program& to) {
    return detail::matchById(detail::ProgramAccess::code(from), detail::ProgramAccess::code(to));
}
