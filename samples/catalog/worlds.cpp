#include "catalog/worlds.h"

#include "kitten/src/kitten_world.h"
#include "skeleton/src/skeleton_world.h"

namespace copse::samples {

const sim::WorldTypes& worlds() {
    static const sim::WorldTypes all = [] {
        sim::WorldTypes types{
            skeleton::worldType(),
            kitten::worldType(),
        };
        for (sim::WorldType& type : types) {
            type.folder = COPSE_SAMPLES_FOLDER "/" + type.name;
        }
        return types;
    }();
    return all;
}

} // namespace copse::samples
