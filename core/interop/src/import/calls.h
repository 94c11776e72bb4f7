#pragma once

#include "import/foreign.h"

namespace copse::interop {

/// Which trees of an import call which. Trees go by their position.
class Calls {
public:
    /// Turns each call to a tree that is not there into an action, with a warning. Fails on a cycle.
    explicit Calls(Foreign& foreign);

    [[nodiscard]] std::size_t calleeOf(const ForeignNode& call) const { return indexOf_.at(call.type); }
    [[nodiscard]] const std::vector<bool>& isCalled() const { return isCalled_; }

    /// Each tree comes after all that it calls.
    [[nodiscard]] const std::vector<std::size_t>& calleesFirst() const { return order_; }

    /// The one that the source names, or else the first that nothing calls.
    [[nodiscard]] std::size_t mainTree() const;

private:
    void standInForMissing();
    void visit(std::size_t tree, const Origin& caller);

    Foreign* foreign_;
    std::map<std::string, std::size_t> indexOf_;
    std::vector<bool> isCalled_;
    std::vector<bool> isOrdered_;
    std::vector<std::size_t> order_;
    std::vector<std::size_t> path_;
};

} // namespace copse::interop
