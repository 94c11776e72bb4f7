#pragma once

// All that a game needs to declare nodes, load trees, and tick and save agents.

#include <copse/agent.h>
#include <copse/files.h>
#include <copse/handlers.h>
#include <copse/load.h>
#include <copse/node_file.h>
#include <copse/pool.h>
#include <copse/registry.h>
#include <copse/save.h>
#include <copse/text_store.h>
