#pragma once

#include <copse/remote/client.h>

#include <QString>

class QWidget;

namespace copse::editor {

class Preferences;

/// Reads `PORT`, `HOST`, `HOST:PORT` or `[IPV6]:PORT`.
std::optional<remote::GameAddress> readAddress(const QString& text);

/// Gives nothing if the user calls it off. The address is remembered, and the token is not.
std::optional<remote::GameAddress> askForGame(QWidget* parent, Preferences& preferences);

} // namespace copse::editor
