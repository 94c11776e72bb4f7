#include "background_runs.h"

#include <QtConcurrentRun>

namespace copse::editor {

QFuture<void> runInBackground(std::function<void(const sim::Workers&)> work) {
    return QtConcurrent::run([work = std::move(work)](QPromise<void>& promise) {
        const auto onProgress = [&promise](std::size_t finished, std::size_t all) {
            promise.setProgressRange(0, static_cast<int>(all));
            promise.setProgressValue(static_cast<int>(finished));
        };
        work({0, onProgress, [&promise] { return promise.isCanceled(); }});
    });
}

} // namespace copse::editor
