#include <copse/runtime/vain_tries.h>

#include <bit>

namespace copse::detail {
namespace {

std::uint32_t offsetOfWord(const Code& code, std::size_t interrupter) {
    return code.vainTries + static_cast<std::uint32_t>(interrupter / kTriesInWord * sizeof(TryWord));
}

TryWord bitOf(std::size_t interrupter) {
    return TryWord{1} << (interrupter % kTriesInWord);
}

bool isRunning(const Memory& memory, const NodeOps& node) {
    return node.range.contains(memory.at<OpIndex>(node.cursor));
}

bool mayHaveTriedInVain(const Memory& memory, const Interrupter& child) {
    return isRunning(memory, child.parent) && !isRunning(memory, child.own);
}

template <class IsOver>
void forgetTries(const Code& code, const Memory& memory, const IsOver& isOver) {
    for (std::size_t first = 0; first < code.interrupters.size(); first += kTriesInWord) {
        auto& word = memory.at<TryWord>(offsetOfWord(code, first));
        for (TryWord left = word; left != 0; left &= left - 1) {
            const std::size_t interrupter = first + std::countr_zero(left);
            if (isOver(code.interrupters[interrupter])) {
                word &= ~bitOf(interrupter);
            }
        }
    }
}

} // namespace

const Interrupter* noteTry(const Code& code, const Memory& memory, const Op& action) {
    const Interrupter* outermost = nullptr;
    bool hasTried = false;
    for (std::uint32_t index = code.interrupterOf[action.node];
         index != Interrupter::kNone && !isRunning(memory, code.interrupters[index].own); index = outermost->outer) {
        auto& word = memory.at<TryWord>(offsetOfWord(code, index));
        hasTried = (word & bitOf(index)) != 0;
        word |= bitOf(index);
        outermost = &code.interrupters[index];
    }
    return hasTried ? nullptr : outermost;
}

void forgetTriesOfEnded(const Code& code, const Memory& memory, std::uint32_t cursor) {
    forgetTries(code, memory, [&](const Interrupter& child) {
        return child.parent.cursor == cursor && !isRunning(memory, child.parent);
    });
}

void settleTries(const Code& code, const Memory& memory) {
    forgetTries(code, memory, [&](const Interrupter& child) { return !mayHaveTriedInVain(memory, child); });
}

std::vector<NodeIndex> vainTriesOf(const Code& code, const std::byte* agent) {
    std::vector<NodeIndex> children;
    for (std::size_t index = 0; index < code.interrupters.size(); ++index) {
        if ((valueAt<TryWord>(agent + offsetOfWord(code, index)) & bitOf(index)) != 0) {
            children.push_back(code.interrupters[index].node);
        }
    }
    return children;
}

void restoreVainTry(const Code& code, const Memory& memory, NodeIndex child) {
    const std::uint32_t index = code.interrupterOf[child];
    if (index != Interrupter::kNone && code.interrupters[index].node == child &&
        mayHaveTriedInVain(memory, code.interrupters[index])) {
        memory.at<TryWord>(offsetOfWord(code, index)) |= bitOf(index);
    }
}

} // namespace copse::detail
