#pragma once

#include <copse/pool.h>

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <string_view>

namespace copse {

/// Makes names whose texts are let go once nothing has them, for strings that keep changing, such as a status line.
/// Agents are plain bytes, so the store has to be shown where its names may still be. Use it on one thread.
class TextStore {
public:
    TextStore() = default;
    TextStore(const TextStore&) = delete;
    TextStore& operator=(const TextStore&) = delete;
    /// Lets go of all its texts.
    ~TextStore();

    [[nodiscard]] Name name(std::string_view text);
    [[nodiscard]] std::size_t size() const { return isWanted_.size(); }

    /// Whether it has grown enough to be worth a sweep: a `keep` of all that may have its names, and then `sweep`.
    [[nodiscard]] bool isDue() const { return addedCount_ >= dueCount_; }
    /// With the groups of its agents.
    void keep(PoolBase& pool);
    /// With its group.
    void keep(const AgentBase& agent);
    void keep(const Group& group);
    /// Any bytes in which names lie at multiples of 8, such as agents that the game lays out itself.
    void keep(std::span<const std::byte> bytes);
    /// Lets go of each text that has been neither kept nor named since the last sweep.
    void sweep();

    /// Takes over the texts of another store.
    void merge(TextStore& other);

private:
    static constexpr std::size_t kLeastDue = 1024;

    std::map<std::uint64_t, bool> isWanted_; ///< By hash.
    std::size_t addedCount_ = 0;
    std::size_t wordsSeen_ = 0;
    std::size_t dueCount_ = kLeastDue;
};

} // namespace copse
