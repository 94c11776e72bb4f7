#pragma once

#include <copse/debug/target.h>
#include <copse/text_store.h>

#include <deque>

namespace copse::remote {

/// What a game has told of the watched agent, tick by tick. The oldest ticks go when it is full.
class RemoteHistory {
public:
    struct Entry {
        debug::Tick tick = 0;
        std::shared_ptr<const debug::TickTrace> trace{}; ///< Of its latest turn.
        std::optional<debug::Target::State> state{};
        std::vector<NodeIndex> doing{};
        std::optional<debug::Dither> dither{};
        // The texts of its strings go when it does.
        std::shared_ptr<TextStore> texts{};
        std::shared_ptr<const TextStore> earlierTexts{}; ///< Of the entry whose trace it has taken over.
        std::size_t textBytes = 0;

        /// Makes a string of its trace or its state.
        Name name(std::string_view text);
        void takeTraceOf(const Entry& earlier);
    };

    RemoteHistory();

    /// Forgets all, and stands at a tick of which nothing is known.
    void restart(debug::Tick tick);
    /// For a later tick than the last. With no trace, the agent had no turn. The view stays where it is.
    void add(Entry entry);
    /// Replaces what is known of the last tick.
    void amend(Entry entry);
    /// Goes to a tick, or over a gap to the nearest that is known beyond it.
    void seek(debug::Tick tick);

    [[nodiscard]] const Entry& shown() const { return entries_[shown_]; }
    [[nodiscard]] const Entry& first() const { return entries_.front(); }
    [[nodiscard]] const Entry& last() const { return entries_.back(); }
    [[nodiscard]] debug::Tick firstTick() const { return std::max<debug::Tick>(entries_.front().tick - 1, 0); }
    /// The latest at which the agent was there.
    [[nodiscard]] std::optional<debug::Tick> lastPresence() const;
    [[nodiscard]] debug::History& history() { return history_; }

private:
    void addToHistory(const Entry& entry);

    std::deque<Entry> entries_;
    std::size_t shown_ = 0;
    std::size_t bytes_ = 0;
    debug::Tick lastPresence_ = -1;
    debug::History history_;
};

} // namespace copse::remote
