#pragma once

#include <copse/sim/simulation.h>

#include <QString>

namespace copse::editor {

struct ScenarioEntry {
    std::string path;
    QString name;
    QString description;
};

/// A folder's scenarios: a world's showcase first, the rest by name.
std::vector<ScenarioEntry> scenariosIn(const QString& folder);

std::string showcaseOf(const sim::WorldType& world);

/// A scenario to watch a tree in: one beside it that runs it, or else the showcase of the world whose nodes it uses.
std::optional<sim::Setup> scenarioFor(const std::string& tree, const sim::WorldTypes& worlds, const Sources& sources);

} // namespace copse::editor
