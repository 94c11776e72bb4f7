#pragma once

#include <copse/runtime/code.h>

namespace copse::detail {

/// What in one compiled tree is the same thing in another. All tables are indexed by the former tree.
struct Correspondence {
    /// Bytes that mean the same in both.
    struct Move {
        std::uint32_t from = 0;
        std::uint32_t to = 0;
        std::uint32_t size = 0;
    };
    struct KeyPair {
        KeyIndex from = 0;
        KeyIndex to = 0;
    };

    Correspondence(const Code& former, const Code& later);

    const Code* from;
    const Code* to;
    /// The same id and type, below the same callers; or kNoNode.
    std::vector<NodeIndex> nodes;
    /// The same code for the same node; or kIdle.
    std::vector<OpIndex> ops;
    std::vector<Move> states;
    /// The same name and type, where an enum may have other values.
    std::vector<KeyPair> keys;
};

} // namespace copse::detail
