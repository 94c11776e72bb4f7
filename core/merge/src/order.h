#pragma once

#include "outline.h"

namespace copse::interop {

struct MergedOrder {
    Ids children;
    bool isDisputed = false; ///< No order has the changes of both sides, so it is ours.
};

/// Orders the children that one parent has after a merge, given its children in the three versions.
MergedOrder mergeOrder(const Ids& children, const Ids& base, const Ids& ours, const Ids& theirs);

} // namespace copse::interop
