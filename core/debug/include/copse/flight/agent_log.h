#pragma once

#include <copse/flight/chunks.h>
#include <copse/runtime/pool_state.h>
#include <copse/runtime/program_access.h>

#include <cstring>

namespace copse::debug {

/// Writes the log of one agent.
///
/// It keeps a copy of the agent as its last hooks left it, and so finds what the game has written since. A change that
/// is not to a key, such as a restore or another tree, starts a new chunk.
class AgentLog final : public detail::TickLog {
public:
    explicit AgentLog(std::string agent);

    /// Whether the chunk that is open can take the agent's next hooks.
    [[nodiscard]] bool goesOnWith(const detail::AgentSlot& agent, std::size_t fullSize) const {
        return program_ == &detail::ProgramAccess::code(agent.arena->program()) && group_ == agent.group &&
               written() < std::min(fullSize_, fullSize) && !hasReloaded_;
    }
    [[nodiscard]] bool isOpen() const { return program_ != nullptr; }
    void open(const detail::AgentSlot& agent, std::shared_ptr<const RecordedTree> tree, Tick tick,
              std::size_t fullSize);
    [[nodiscard]] Chunk close();
    /// The open chunk so far.
    [[nodiscard]] Chunk copy() const;
    [[nodiscard]] std::size_t memoryUse() const;

    /// Whether a turn is that of an agent in no group, on the next tick and with the same dt.
    [[nodiscard]] bool isUsualTurn(const detail::AgentSlot& agent, Duration dt, Tick tick) const {
        return next_ < usualEnd_ && tick == chunk_.last + 1 && dt.units() == dt_.units() && agent.group == nullptr;
    }
    /// The quick way for one. It gives false, and logs nothing, if the game has written to the agent.
    bool beginUsualTurn(const detail::AgentSlot& agent) {
        block_ = agent.block;
        if (!isAsLeft()) {
            return false;
        }
        *next_++ = static_cast<std::uint8_t>(LogTag::NextTurn);
        ++chunk_.last;
        return true;
    }

    /// Gives false, having written nothing, if the agent has changed in a way that needs a new chunk.
    bool begin(const detail::AgentSlot& agent, detail::Occasion occasion, Tick tick);
    void noteForced(std::span<const ForcedResult> results);
    void end() {
        if (usualEnd_ == nullptr) [[unlikely]] {
            endUnusual();
        } else {
            std::memcpy(lastBlock_.data(), block_, lastBlock_.size());
        }
    }
    /// Whether its last hooks were those of a reload. No chunk says yet what the agent became.
    [[nodiscard]] bool hasReloaded() const { return isOpen() && hasReloaded_; }
    [[nodiscard]] Tick lastTick() const { return chunk_.last; }

    void noteRequest(Request request, std::size_t index) override;
    void noteOutput(std::uint32_t param, const Type& type, const void* value) override;
    void noteError(std::string_view message) override;
    void noteReason(std::span<const detail::ReasonPart> parts) override;
    void noteRandom() override;
    void noteGameWrite() override;
    Status tick(detail::Frame& frame, const detail::Branch& branch) override { return tickLogged(frame, branch); }

private:
    void onEvent(const TraceEvent& /*event*/) noexcept override {}
    void makeRoom() override;

    [[nodiscard]] std::size_t written() const { return static_cast<std::size_t>(next_ - chunk_.log.data()); }
    /// Starts an entry in `entry_`, after what the hook has changed.
    void startEntry(LogTag tag);
    /// Moves `entry_` to the log.
    void commit();
    void noteHiddenChanges();
    void noteChanges(LogTag tag);
    void copyAgent();
    void endUnusual();
    [[nodiscard]] bool isAsLeft() const { return std::memcmp(block_, lastBlock_.data(), lastBlock_.size()) == 0; }
    /// Calls `visit` with each region, its number, its bytes, and the copy of those.
    template <class Visit>
    void forEachRegion(std::size_t first, const Visit& visit);

    const detail::Code* program_ = nullptr;
    Group* group_ = nullptr;
    std::byte* block_ = nullptr;
    Duration dt_;
    std::size_t fullSize_ = 0;
    /// A usual turn can be logged while `next_` is before it. Null once something else has happened.
    std::uint8_t* usualEnd_ = nullptr;
    std::vector<std::byte> lastBlock_;
    Bytes lastGroup_; ///< Its regions, end to end.
    Chunk chunk_;     ///< Its log has room to spare.
    Bytes entry_;
    std::vector<std::string> earlierWords_;
    std::uint64_t lastRandom_ = 0;
    bool drawsRandom_ = false;    ///< A hook has had the generator on this turn, and may have kept it.
    bool hasGameWritten_ = false; ///< Since the last entry. The copies are from just before.

    bool hasNoTurnYet_ = false;
    bool isInTurn_ = false;
    bool wasFull_ = false;     ///< The chunk before this one.
    bool hasReloaded_ = false; ///< The next chunk says what the agent became, even if its tree is the same.
};

} // namespace copse::debug
