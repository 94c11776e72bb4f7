#include <copse/base/held_texts.h>
#include <copse/value.h>

#include <copse/base/fnv.h>

#include <array>
#include <atomic>
#include <map>
#include <mutex>

namespace copse {
namespace {

struct Entry {
    std::uint64_t hash = 0;
    std::string text;
    const Entry* next = nullptr;
};

constexpr std::size_t kBucketCount = 16384;

/// Entries are only ever added, at the front of a list, which is what lets readers go without a lock.
std::atomic<const Entry*>& bucketFor(std::uint64_t hash) {
    static std::array<std::atomic<const Entry*>, kBucketCount> buckets;
    return buckets[(hash ^ (hash >> 32U)) % kBucketCount];
}

const Entry* findEntry(const Entry* entry, std::uint64_t hash) {
    while (entry != nullptr && entry->hash != hash) {
        entry = entry->next;
    }
    return entry;
}

/// FNV-1a, shifted so that the empty string is 0 and zeroed memory is a valid name.
std::uint64_t hashOf(std::string_view text) {
    return detail::fnv1a(text) - detail::kFnvBasis;
}

struct HeldText {
    std::string text;
    std::size_t holds = 0;
};

struct HeldTable {
    std::mutex mutex;
    std::map<std::uint64_t, HeldText> texts;
};

/// Never destroyed, since a game's static objects may release texts as it quits.
HeldTable& heldTable() {
    static auto* const table = new HeldTable;
    return *table;
}

} // namespace

Name detail::HeldTexts::nameOf(std::string_view text) {
    Name name;
    name.hash_ = copse::hashOf(text);
    return name;
}

void detail::HeldTexts::hold(std::string_view text) {
    const std::scoped_lock lock(heldTable().mutex);
    HeldText& held = heldTable().texts[copse::hashOf(text)];
    if (held.holds == 0) {
        held.text = text;
    }
    ++held.holds;
}

void detail::HeldTexts::release(std::uint64_t hash) {
    const std::scoped_lock lock(heldTable().mutex);
    const auto found = heldTable().texts.find(hash);
    if (found != heldTable().texts.end() && --found->second.holds == 0) {
        heldTable().texts.erase(found);
    }
}

Name::Name(std::string_view text) : hash_(hashOf(text)) {
    std::atomic<const Entry*>& bucket = bucketFor(hash_);
    const Entry* first = bucket.load(std::memory_order_acquire);
    if (findEntry(first, hash_) != nullptr) {
        return;
    }
    // Two threads may both add the same text, which is harmless.
    Entry* added = std::make_unique<Entry>(Entry{hash_, std::string(text), first}).release();
    while (!bucket.compare_exchange_weak(added->next, added, std::memory_order_acq_rel)) {
    }
}

std::string_view Name::text() const {
    if (hash_ == 0) {
        return {};
    }
    if (const Entry* entry = findEntry(bucketFor(hash_).load(std::memory_order_acquire), hash_)) {
        return entry->text;
    }
    const std::scoped_lock lock(heldTable().mutex);
    const auto held = heldTable().texts.find(hash_);
    return held != heldTable().texts.end() ? std::string_view(held->second.text) : std::string_view();
}

} // namespace copse
