#pragma once

#include "support/background.h"

#include <functional>
#include <memory>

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
    /// Nothing outside a window can tell when it has taken in keys, so they are sent until they have had their effect.
    bool pressUntil(const QString& window, const QString& keys, const std::function<bool()>& isDone);

private:
    QString home_;
    Background server_;
    QString display_;
};

} // namespace copse::test
