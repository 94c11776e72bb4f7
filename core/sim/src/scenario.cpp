#include <copse/sim/scenario.h>

#include <copse/json/parse.h>
#include <copse/json/writer.h>
#include <copse/load/file_header.h>

#include <algorithm>
#include <tuple>

namespace copse::sim {
namespace {

Json field(ObjectReader& fields, std::string_view key, const Json& empty) {
    const Json* value = fields.find(key, empty.kind());
    return value != nullptr ? *value : empty;
}

std::vector<ScriptStep> readScript(const Json& steps, ProblemSink& sink) {
    std::vector<ScriptStep> script;
    for (const Json& step : steps.items()) {
        ObjectReader fields(step, "a script step", sink);
        const std::int64_t tick = fields.integer("tick", 1, {.min = 0});
        if (fields.require("do", Json::Kind::String) != nullptr) {
            script.push_back({tick, step});
            script.back().command.erase("tick");
        }
    }
    // Not stable_sort: with GCC 12's library, Clang warns of a deprecated call inside it.
    std::ranges::sort(script, {}, [](const ScriptStep& step) {
        return std::tuple(step.tick, step.command.place().line, step.command.place().column);
    });
    return script;
}

} // namespace

std::optional<Scenario> readScenario(std::string_view bytes, ProblemSink& sink) {
    const std::optional<JsonFile> file = parseJson(bytes, sink);
    return file ? scenarioFrom(file->value, sink) : std::nullopt;
}

std::optional<Scenario> scenarioFrom(const Json& json, ProblemSink& sink) {
    if (json.find("world") == nullptr && json.find("root") != nullptr) {
        sink.error(json.place(), "this is a tree, not a scenario");
        return std::nullopt;
    }
    ObjectReader fields(json, "a scenario", sink);
    if (!detail::checkVersion(fields) || fields.require("world", Json::Kind::String) == nullptr) {
        return std::nullopt;
    }
    detail::checkRequirements(fields);
    Scenario scenario;
    scenario.path = sink.file();
    scenario.whole = json;
    scenario.world = json["world"];
    scenario.name = fields.text("name");
    scenario.description = fields.text("description");
    scenario.seed = static_cast<std::uint64_t>(fields.integer("seed", 1, {.min = 0}));
    if (const std::int64_t ticks = fields.integer("ticks", -1, {.min = 0}); ticks >= 0) {
        scenario.ticks = ticks;
    }
    scenario.trees = field(fields, "trees", Json::object());
    scenario.map = field(fields, "map", Json::array());
    scenario.entities = field(fields, "entities", Json::array());
    scenario.settings = field(fields, "settings", Json::object());
    scenario.script = readScript(field(fields, "script", Json::array()), sink);
    scenario.expect = field(fields, "expect", Json::array());
    fields.find("$schema");
    fields.finish();
    return scenario;
}

Result<std::string> formatScenario(std::string_view bytes, const std::string& file) {
    Result<std::string> result;
    ProblemSink sink(result.problems, file);
    std::optional<JsonFile> parsed = parseJson(bytes, sink);
    if (!parsed) {
        return result;
    }
    Json& rest = parsed->value;
    ObjectReader fields(rest, "a scenario", sink);
    detail::checkVersion(fields);
    if (sink.errorCount() > 0) {
        return result;
    }
    detail::JsonWriter out;
    out.beginObject();
    for (const char* key : {"copse", "requires", "world", "name", "description", "seed", "ticks", "trees", "settings",
                            "map", "entities", "script", "expect"}) {
        if (const Json* value = rest.find(key)) {
            out.key(key).value(
                detail::inCanonicalOrder(*value, {"name", "tick", "do", "event", "node", "is", "always", "never",
                                                  "eventually", "metric", "id", "entity", "kind", "x", "y"}),
                1);
            rest.erase(key);
        }
    }
    out.members(rest, 1);
    out.end();
    result.value = out.finish();
    return result;
}

} // namespace copse::sim
