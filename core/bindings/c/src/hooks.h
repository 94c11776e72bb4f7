#pragma once

#include "handles.h"

namespace copse::c {

/// `when` is one of COPSE_ON_START and its kin.
Hook hookFor(std::int32_t when, copse_hook function, void* data);

} // namespace copse::c
