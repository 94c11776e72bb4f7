#include "reporter.h"

#include "messages.h"

#include <utility>

namespace copse::remote {

void Reporter::catchUp() {
    if (directory_->tellOfAgents()) {
        tracer_->followAgents();
    }
}

void Reporter::describeWatched(Json& into, bool withTrace) {
    if (tracer_->watched().empty()) {
        return;
    }
    into.set("agent", tracer_->watched());
    const debug::TickTrace* trace = withTrace ? tracer_->watchedTrace() : nullptr;
    if (const std::optional<Program> program = trace != nullptr ? trace->pattern.program : std::nullopt;
        program && directory_->versionOf(*program).isInteger()) {
        Json json = writeTrace(*trace, *program);
        json.set("version", directory_->versionOf(*program));
        into.set("trace", std::move(json));
    }
    if (const AgentId id = tracer_->watchedId(); pool_->contains(id)) {
        const PooledAgent agent = pool_->agent(id);
        Json json = writeState(agent, tracer_->forcedIn(id, agent.program()));
        json.set("version", directory_->versionOf(agent.program()));
        const debug::Crowd::Report report = tracer_->crowd().reportOn(tracer_->watched());
        writeReport(report.program != nullptr && *report.program == agent.program() ? report : debug::Crowd::Report(),
                    json);
        into.set("state", std::move(json));
    }
}

void Reporter::sendState(bool withTrace) {
    directory_->tellOfTrees();
    Json state = message("state");
    describeWatched(state, withTrace);
    editor_->send(state);
}

void Reporter::sendCrowdStats() {
    const bool wasStale = areCrowdStatsStale_;
    areCrowdStatsStale_ = false;
    if (!wasStale || tracer_->traceLevel() == debug::TraceLevel::Watched) {
        return;
    }
    Json::Array trees;
    for (const debug::Crowd::TreeStats* stats : tracer_->crowd().treeStats()) {
        if (Json version = directory_->versionOf(stats->program); version.isInteger()) {
            trees.push_back(Json::object({{"version", std::move(version)}, {"tallies", writeTallies(*stats)}}));
        }
    }
    // Most of a crowd do the same few things, so each report is sent once, with its agents.
    std::map<debug::Crowd::Report, Json::Array> agentsByReport;
    for (const AgentId id : pool_->ids()) {
        const std::string& name = directory_->nameOf(id);
        agentsByReport[tracer_->crowd().reportOn(name)].emplace_back(name);
    }
    Json::Array reports;
    for (auto& [report, agents] : agentsByReport) {
        if (Json version = report.program != nullptr ? directory_->versionOf(*report.program) : Json();
            version.isInteger()) {
            Json& json = reports.emplace_back(Json::object({{"version", std::move(version)}}));
            writeReport(report, json);
            json.set("agents", std::move(agents));
        }
    }
    Json crowd = message("survey", {{"trees", std::move(trees)}});
    crowd.set("reports", std::move(reports));
    editor_->send(crowd);
}

} // namespace copse::remote
