#include "compile/interrupters.h"

namespace copse::detail {

void addInterrupters(Code& code, const std::vector<NodeOps>& nodeOps, const std::vector<NodeIndex>& children) {
    std::vector<char> hasAction(code.nodes.size());
    for (const Op& op : code.ops) {
        for (NodeIndex node = op.node; op.isGameAction && node != kNoNode && hasAction[node] == 0;
             node = code.nodes[node].parent) {
            hasAction[node] = 1;
        }
    }
    std::vector<char> interrupts(code.nodes.size());
    for (const NodeIndex child : children) {
        interrupts[child] = hasAction[child];
    }
    code.interrupterOf.assign(code.nodes.size(), Interrupter::kNone);
    for (NodeIndex node = 1; node < code.nodes.size(); ++node) {
        const NodeIndex parent = code.nodes[node].parent;
        code.interrupterOf[node] = code.interrupterOf[parent];
        if (interrupts[node] != 0) {
            code.interrupterOf[node] = static_cast<std::uint32_t>(code.interrupters.size());
            code.interrupters.push_back({node, nodeOps[node], nodeOps[parent], code.interrupterOf[parent]});
        }
    }
}

} // namespace copse::detail
