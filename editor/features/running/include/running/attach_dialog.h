#pragma once

#include <copse/remote/game_address.h>
#include <copse/remote/protocol.h>

#include <QString>

#include <optional>

class QWidget;

namespace copse::editor {

class Preferences;

/// Reads `PORT`, `HOST`, `HOST:PORT` or `[IPV6]:PORT`.
std::optional<remote::GameAddress> readAddress(const QString& text);

/// Gives nothing if the user calls it off. It offers the address that was used last.
std::optional<remote::GameAddress> askForGame(QWidget* parent, const Preferences& preferences);

} // namespace copse::editor
