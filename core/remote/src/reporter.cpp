#include "reporter.h"

#include "messages.h"

#include <utility>

namespace copse::remote {

void Reporter::catchUp() {
    if (roster_->tellOfAgents()) {
        tap_->followRoster();
    }
}

void Reporter::describeWatched(Json& into, bool withTrace) {
    if (tap_->watched().empty()) {
        return;
    }
    into.set("agent", tap_->watched());
    const debug::TickTrace* trace = withTrace ? tap_->watchedTrace() : nullptr;
    if (const std::optional<Program> program = trace != nullptr ? trace->pattern.program : std::nullopt;
        program && roster_->versionOf(*program).isInteger()) {
        Json json = writeTrace(*trace, *program);
        json.set("version", roster_->versionOf(*program));
        into.set("trace", std::move(json));
    }
    if (const AgentId id = tap_->watchedId(); pool_->contains(id)) {
        const PooledAgent agent = pool_->agent(id);
        Json json = writeState(agent, tap_->forcedIn(id, agent.program()));
        json.set("version", roster_->versionOf(agent.program()));
        const debug::Crowd::Report report = tap_->crowd().reportOn(tap_->watched());
        writeReport(report.program != nullptr && *report.program == agent.program() ? report : debug::Crowd::Report(),
                    json);
        into.set("state", std::move(json));
    }
}

void Reporter::sendState(bool withTrace) {
    roster_->tellOfTrees();
    Json state = message("state");
    describeWatched(state, withTrace);
    editor_->send(state);
}

void Reporter::sendSurvey() {
    if (!std::exchange(isSurveyStale_, false) || tap_->survey() == debug::Survey::Watched) {
        return;
    }
    Json::Array trees;
    for (const debug::Crowd::Census* census : tap_->crowd().censuses()) {
        if (Json version = roster_->versionOf(census->program); version.isInteger()) {
            trees.push_back(Json::object({{"version", std::move(version)}, {"tallies", writeTallies(*census)}}));
        }
    }
    // Most of a crowd do the same few things, so each report is sent once, with its agents.
    std::map<debug::Crowd::Report, Json::Array> agentsByReport;
    for (const AgentId id : pool_->ids()) {
        const std::string& name = roster_->nameOf(id);
        agentsByReport[tap_->crowd().reportOn(name)].emplace_back(name);
    }
    Json::Array reports;
    for (auto& [report, agents] : agentsByReport) {
        if (Json version = report.program != nullptr ? roster_->versionOf(*report.program) : Json();
            version.isInteger()) {
            Json& json = reports.emplace_back(Json::object({{"version", std::move(version)}}));
            writeReport(report, json);
            json.set("agents", std::move(agents));
        }
    }
    Json survey = message("survey", {{"trees", std::move(trees)}});
    survey.set("reports", std::move(reports));
    editor_->send(survey);
}

} // namespace copse::remote
