#pragma once

#include <copse/sim/batch.h>

#include <QFuture>

namespace copse::editor {

/// Runs simulations on other threads, so that the window goes on answering. `work` must own all that it touches.
/// Its workers report progress to the future, and stop when that is cancelled.
QFuture<void> runInBackground(std::function<void(const sim::Workers&)> work);

} // namespace copse::editor
