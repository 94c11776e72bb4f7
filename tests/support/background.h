#pragma once

#include <QProcess>

#include <cstdint>

namespace copse::test {

/// A process that is ended with the test.
class Background : public QProcess {
public:
    Background() = default;
    Background(const Background&) = delete;
    Background& operator=(const Background&) = delete;
    ~Background() override;

    /// Starts one of the sample games, and waits for it to say where it listens. Aborts the test program if it does
    /// not.
    std::uint16_t startGame(const QString& program, const QStringList& arguments);
    /// The same for samples/minimal. With 0, the system chooses the port.
    std::uint16_t startSentries(std::uint16_t port = 0);
    /// With no chance to clean up.
    void killNow();
};

} // namespace copse::test
