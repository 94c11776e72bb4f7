#pragma once

#include <copse/runtime/code.h>

#include <copse/agent.h>

namespace copse::detail {

struct GroupAccess {
    /// Where a program's group keys lie, or null if the group has not added it.
    static const std::uint32_t* offsets(const Group& group, const Code& code) { return group.offsetsFor(code); }
    static std::vector<std::byte>& bytes(Group& group) { return group.block_; }
    static const std::vector<std::byte>& bytes(const Group& group) { return group.block_; }
    static const auto& keys(const Group& group) { return group.keys_; }
};

} // namespace copse::detail
