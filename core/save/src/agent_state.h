#pragma once

// An agent's bytes as JSON that names everything, and back again for the very same tree.

#include <copse/base/messages.h>
#include <copse/json/json.h>
#include <copse/runtime/code.h>

#include <unordered_map>

namespace copse::detail {

Json writeAgent(const Program& program, const std::byte* agent);

/// A key's value at `address`. A trigger that has been raised for the next tick is a list of two bools.
Json writeKey(const std::byte* address, const Type& type);
bool readKey(const Json& json, const Type& type, std::byte* address);

class AgentReader {
public:
    explicit AgentReader(Program program);

    [[nodiscard]] const Program& program() const { return program_; }
    /// Gives nothing, after an error, for a state that no run of the tree could have left.
    [[nodiscard]] std::optional<std::vector<std::byte>> read(const Json& saved, ProblemSink& sink) const;

private:
    void readKeys(const Json& saved, std::byte* agent, ProblemSink& sink) const;
    void readRunning(const Json& paths, std::byte* agent, ProblemSink& sink) const;
    void readStates(const Json& states, std::byte* agent, ProblemSink& sink) const;

    Program program_;
    std::unordered_map<std::string, NodeIndex> nodeByPath_;
    std::vector<std::uint32_t> cursorOfNode_; ///< That of the branch that it is in.
};

} // namespace copse::detail
