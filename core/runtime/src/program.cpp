#include <copse/program.h>

#include <copse/base/errors.h>
#include <copse/runtime/frame.h>
#include <copse/runtime/names.h>

#include <algorithm>

namespace copse {
namespace {

using namespace detail;

void collectRunning(const Code& code, const Branch& branch, const std::byte* agent, std::vector<NodeIndex>& running) {
    OpIndex cursor = kIdle;
    std::memcpy(&cursor, agent + branch.cursor, sizeof(cursor));
    if (cursor == kIdle) {
        return;
    }
    const NodeIndex above = code.nodes[branch.root].parent;
    const auto start = static_cast<std::ptrdiff_t>(running.size());
    for (NodeIndex node = code.ops[cursor].node; node != above; node = code.nodes[node].parent) {
        running.push_back(node);
    }
    std::reverse(running.begin() + start, running.end());
    const Op& op = code.ops[cursor];
    for (std::uint32_t child = 0; child < op.branchCount; ++child) {
        collectRunning(code, code.branches[op.firstBranch + child], agent, running);
    }
}

} // namespace

std::string_view nameOf(Status status) {
    static constexpr std::array<std::string_view, 3> kNames{"failure", "success", "running"};
    return kNames[static_cast<std::size_t>(status)];
}

std::string_view nameOf(Scope scope) {
    return kScopeNames[static_cast<std::size_t>(scope)];
}

std::size_t Program::agentSize() const {
    return code_->freshAgent.size();
}

void Program::initAgent(std::byte* agent, std::uint64_t seed) const {
    std::memcpy(agent, code_->freshAgent.data(), agentSize());
    Memory{agent}.header().random = Random(seed);
}

std::span<const NodeInfo> Program::nodes() const {
    return code_->nodes;
}
std::span<const KeyInfo> Program::keys() const {
    return code_->keys;
}

std::string Program::nodePath(NodeIndex node) const {
    return code_->pathOf(checkIndex(node, code_->nodes.size(), "node"));
}

std::optional<NodeIndex> Program::findNode(std::string_view path) const {
    for (NodeIndex node = 0; node < code_->nodes.size(); ++node) {
        if (path.ends_with(code_->sources[node].id) && nodePath(node) == path) {
            return node;
        }
    }
    return std::nullopt;
}

std::string Program::nodeTitle(NodeIndex node) const {
    checkIndex(node, code_->nodes.size(), "node");
    return copse::nodeTitle(code_->sources[node].name, code_->nodes[node].type->name);
}

std::span<const SourceFile> Program::files() const {
    return code_->files;
}

std::vector<NodeIndex> Program::runningNodes(const std::byte* agent) const {
    constexpr std::size_t kUsualDepth = 8;
    std::vector<NodeIndex> running;
    running.reserve(kUsualDepth);
    collectRunning(*code_, code_->root, agent, running);
    return running;
}

} // namespace copse
