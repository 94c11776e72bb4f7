#include "debug/job.h"

namespace copse::editor {

void Job::start(std::function<void(const sim::Workers&)> work, std::function<void()> done) {
    cancel();
    isCancelled_ = false;
    const auto tell = [this, round = round_](const std::function<void()>& news) {
        QMetaObject::invokeMethod(
            this,
            [this, round, news] {
                if (round == round_) {
                    news();
                }
            },
            Qt::QueuedConnection);
    };
    thread_ = std::thread([this, tell, work = std::move(work), done = std::move(done)] {
        constexpr std::size_t kMostReports = 200;
        const auto onProgress = [this, &tell](std::size_t finished, std::size_t all) {
            if (finished % ((all / kMostReports) + 1) == 0) {
                tell([=, this] { emit progressed(static_cast<int>(finished), static_cast<int>(all)); });
            }
        };
        work({0, onProgress, [this] { return isCancelled_.load(); }});
        tell([this, done] {
            thread_.join();
            done();
        });
    });
}

void Job::cancel() {
    isCancelled_ = true;
    ++round_;
    if (thread_.joinable()) {
        thread_.join();
    }
}

} // namespace copse::editor
