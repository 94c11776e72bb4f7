#include <copse/runtime/vain_tries.h>

#include <bit>

namespace copse::detail {
namespace {

bool mayHaveTriedInVain(const Memory& memory, const Interrupter& child) {
    return isRunning(memory, child.parent) && !isRunning(memory, child.own);
}

template <class IsOver>
[[gnu::always_inline]] inline void forgetTries(const Code& code, const Memory& memory, const IsOver& isOver) {
    for (std::size_t first = 0; first < code.interrupters.size(); first += kTriesInWord) {
        auto& word = memory.at<TryWord>(offsetOfTryWord(code, first));
        for (TryWord left = word; left != 0; left &= left - 1) {
            const std::size_t interrupter = first + std::countr_zero(left);
            if (isOver(code.interrupters[interrupter])) {
                word &= ~tryBitOf(interrupter);
            }
        }
    }
}

} // namespace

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
        if ((valueAt<TryWord>(agent + offsetOfTryWord(code, index)) & tryBitOf(index)) != 0) {
            children.push_back(code.interrupters[index].node);
        }
    }
    return children;
}

void restoreVainTry(const Code& code, const Memory& memory, NodeIndex child) {
    const std::uint32_t index = code.interrupterOf[child];
    if (index != Interrupter::kNone && code.interrupters[index].node == child &&
        mayHaveTriedInVain(memory, code.interrupters[index])) {
        memory.at<TryWord>(offsetOfTryWord(code, index)) |= tryBitOf(index);
    }
}

} // namespace copse::detail
