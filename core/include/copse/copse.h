#pragma once

// All that a game needs to declare nodes, load trees, and tick and save agents.

#include <copse/agent.h>
#include <copse/load.h>
#include <copse/pool.h>
#include <copse/registry.h>
#include <copse/save.h>
