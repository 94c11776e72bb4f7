#include "shared_texts.h"

#include "handles.h"

#include <algorithm>

namespace copse::c {

struct SharedTexts::Members {
    TextStore store;
    std::vector<copse_pool*> pools{};
    std::vector<std::weak_ptr<Group>> groups{};
    std::shared_ptr<Members> mergedInto{};
};

SharedTexts::SharedTexts(copse_pool& pool) : members_(std::make_shared<Members>()), pool_(&pool) {
    members_->pools.push_back(&pool);
}

SharedTexts::SharedTexts(const std::shared_ptr<Group>& group) : members_(std::make_shared<Members>()) {
    members_->groups.push_back(group);
}

SharedTexts::~SharedTexts() {
    std::erase(members().pools, pool_);
}

SharedTexts::Members& SharedTexts::members() {
    while (members_->mergedInto) {
        members_ = std::shared_ptr(members_->mergedInto); // A copy, since this may free what it is copied from.
    }
    return *members_;
}

TextStore& SharedTexts::store() {
    return members().store;
}

void SharedTexts::connect(SharedTexts& other) {
    Members& ours = members();
    Members& theirs = other.members();
    if (&ours == &theirs) {
        return;
    }
    if (ours.groups.size() == ours.groups.capacity()) {
        std::erase_if(ours.groups, [](const std::weak_ptr<Group>& group) { return group.expired(); });
    }
    ours.pools.insert(ours.pools.end(), theirs.pools.begin(), theirs.pools.end());
    ours.groups.insert(ours.groups.end(), theirs.groups.begin(), theirs.groups.end());
    ours.store.merge(theirs.store);
    theirs.mergedInto = members_;
}

void SharedTexts::sweepIfDue() {
    Members& all = members();
    const auto isInHook = [](const copse_pool* pool) { return pool->runningCalls > 0; };
    if (!all.store.isDue() || std::ranges::any_of(all.pools, isInHook)) {
        return;
    }
    for (copse_pool* pool : all.pools) {
        all.store.keep(pool->agents);
    }
    for (const std::weak_ptr<Group>& each : all.groups) {
        if (const std::shared_ptr<Group> group = each.lock()) {
            all.store.keep(*group);
        }
    }
    all.store.sweep();
}

} // namespace copse::c
