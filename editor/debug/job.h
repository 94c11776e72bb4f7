#pragma once

#include <copse/sim/batch.h>

#include <QObject>

#include <atomic>
#include <thread>

namespace copse::editor {

/// Runs simulations on other threads, so that the window goes on answering.
class Job : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;
    ~Job() override { cancel(); }

    /// Cancels any earlier work. `work` must own all that it touches; `done` is called on this thread.
    void start(std::function<void(const sim::Workers&)> work, std::function<void()> done);

    /// Waits for the threads to stop. `done` is then never called.
    void cancel();

    [[nodiscard]] bool isRunning() const { return thread_.joinable(); }

signals:
    void progressed(int finished, int all);

private:
    std::thread thread_;
    std::atomic<bool> isCancelled_ = false;
    unsigned round_ = 0; ///< Tells the news of cancelled work from that of the next.
};

} // namespace copse::editor
