#pragma once

#include "support/background.h"

#include <memory>

/// Waits for another program to do what it was asked.
#define COPSE_TRY_VERIFY_SLOWLY(condition) QVERIFY(QTest::qWaitFor([&] { return condition; }, 20'000))

namespace copse::test {

/// An X server of its own, on which editors keep their settings and backups in `home`.
class Desktop {
public:
    explicit Desktop(const std::string& home);

    /// Arguments for `env` that start a program on it.
    [[nodiscard]] QStringList environment() const;
    [[nodiscard]] std::unique_ptr<Background> launch(const std::string& file = {}) const;

    QString xdotool(const QString& commands);
    /// Waits for it to show.
    QString windowOf(const Background& editor, const QString& title);
    /// Once. A test then waits for the effect, so that input which the editor loses fails it.
    void press(const QString& window, const QString& keys);
    [[nodiscard]] QString clipboard() const;

private:
    QString home_;
    Background server_;
    QString display_;
};

} // namespace copse::test
