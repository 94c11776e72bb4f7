// In a file of its own, so that a static link takes the file system only if the game loads from it.

#include "handles.h"

copse_tree* copse_tree_load_file(const copse_registry* registry, const char* path) {
    using namespace copse::c;
    return guarded([&] {
        const bool areGiven = isGiven(path, "the path") && isGiven(registry, "the registry");
        return areGiven ? treeFrom(copse::load(path, registry->nodes)) : nullptr;
    });
}
