#include <copse/value.h>

#include <copse/base/fnv.h>

#include <array>
#include <atomic>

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

} // namespace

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
    const Entry* entry = findEntry(bucketFor(hash_).load(std::memory_order_acquire), hash_);
    return entry != nullptr ? std::string_view(entry->text) : std::string_view();
}

} // namespace copse
