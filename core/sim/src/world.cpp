#include <copse/sim/world.h>

namespace copse::sim {

void World::poke(std::string_view id, KeyIndex key, const Value& value) {
    const_cast<AgentBase*>(agent(id))->set(key, value); // This world is not const, so nor are its agents.
}

Json eventFor(std::string_view entity, const Report& report) {
    return Json::object({{"type", report.kind == Report::Kind::Log ? "log" : "error"},
                         {"entity", entity},
                         {"file", report.file},
                         {"line", report.place.line},
                         {"column", report.place.column},
                         {"node", report.nodeId},
                         {"message", report.message}});
}

} // namespace copse::sim
