#pragma once

// All that a game needs to declare nodes, load trees and tick agents.

#include <copse/agent.h>
#include <copse/load.h>
#include <copse/registry.h>
