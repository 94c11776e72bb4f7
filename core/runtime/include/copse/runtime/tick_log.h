#pragma once

// How a flight recorder hears what the game's nodes do. That, and what the game writes, is all that a tick depends on
// besides the agent's own bytes.

#include <copse/runtime/frame.h>

namespace copse::detail {

/// It is the tick's tracer, or that tracer's `log`. As a tracer it hears no events, and the tick takes its shortcuts.
class TickLog : public Tracer {
public:
    /// What a hook asks of its Call, with a parameter's or a child's number.
    enum class Request : std::uint8_t { Read, TickChild, HaltChild, HaltChildren, WeighChild };

    /// Ends what a node did on being started, resumed or halted.
    void noteResult(Status status) {
        if (next_ >= limit_) [[unlikely]] {
            makeRoom();
        }
        *next_++ = static_cast<std::uint8_t>(status);
    }

    // Each is called just before the thing is done.
    virtual void noteRequest(Request request, std::size_t index) = 0;
    virtual void noteOutput(std::uint32_t param, const Type& type, const void* value) = 0;
    virtual void noteError(std::string_view message) = 0;
    virtual void noteReason(std::span<const ReasonPart> parts) = 0;
    virtual void noteRandom() = 0;
    /// The game is about to write to an agent or a group, which may be this one.
    virtual void noteGameWrite() = 0;

    /// Calls `tickLogged`, which a game with no recorder then need not link.
    virtual Status tick(Frame& frame, const Branch& branch) = 0;

protected:
    /// Also notes what the hook has changed behind the tree's back.
    virtual void makeRoom() = 0;

    std::uint8_t* next_ = nullptr;
    std::uint8_t* limit_ = nullptr; ///< At or before `next_` while there may be such a change.
};

Status tickLogged(Frame& frame, const Branch& branch);
/// The whole tick of an agent in no group, with only its log for a tracer.
Status tickLogged(const Code& code, std::byte* agent, void* context, Duration dt, TickLog& log);

/// Null unless the tick is recorded.
inline TickLog* logOf(const Frame& frame) {
    return frame.tracer != nullptr ? frame.tracer->log : nullptr;
}

/// What Call::explain does for a tracer.
void traceReason(Step step, std::span<const ReasonPart> parts);

} // namespace copse::detail
