#pragma once

#include <copse/copse_c.h>
#include <copse/text_store.h>

#include <memory>
#include <vector>

namespace copse::c {

/// The strings that a game has set in some pools and groups. Those that agents' memberships connect share one store,
/// since trees copy strings between them.
class SharedTexts {
public:
    explicit SharedTexts(copse_pool& pool);
    explicit SharedTexts(const std::shared_ptr<Group>& group);
    SharedTexts(const SharedTexts&) = delete;
    SharedTexts& operator=(const SharedTexts&) = delete;
    ~SharedTexts();

    [[nodiscard]] TextStore& store();
    void connect(SharedTexts& other);
    /// It waits while any hook runs, whose agent may have a string on its way from one place to another.
    void sweepIfDue();

private:
    struct Members;

    Members& members();

    std::shared_ptr<Members> members_;
    copse_pool* pool_ = nullptr;
};

} // namespace copse::c
