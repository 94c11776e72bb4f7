#pragma once

#include <QString>

namespace copse::editor {

/// How well what was typed matches a name: higher is better, and 0 is not at all. Case and spaces do not count. It
/// takes the starts of words ("rsel" for ReactiveSelector), and forgives one slip of the fingers.
int fuzzyScore(const QString& typed, const QString& name);

} // namespace copse::editor
