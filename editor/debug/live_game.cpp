// The part of LiveRun that follows a game in another process.

#include "debug/game_link.h"
#include "debug/live_run.h"
#include "document/text.h"

#include <algorithm>
#include <utility>

namespace copse::editor {
namespace {

/// A game that ticks faster than it can be followed must leave time to paint.
constexpr int kFollowMilliseconds = 10;

} // namespace

void LiveRun::attachToGame(remote::GameAddress address) {
    agentInGame_ = game_ ? watched() : std::string();
    unload();
    game_ = std::make_unique<GameLink>(*workspace_, roles_, std::move(address));
    gameWasPlaying_ = false;
    gameTimer_.start();
    emit restarted();
    emit advanced();
}

Refusal LiveRun::refusalToChange() const {
    if (game_ && !game_->client().isAttached()) {
        return tr("No game is attached.");
    }
    if (game_ && tick() < game_->client().lastTick()) {
        return tr("A game's past can only be viewed. Go to the latest tick to change it.");
    }
    return std::nullopt;
}

void LiveRun::followGame() {
    remote::Client& client = game_->client();
    agentInGame_ = watched().empty() ? agentInGame_ : watched();
    QElapsedTimer spent;
    spent.start();
    bool changed = false;
    bool ticked = false;
    for (bool goesOn = true; goesOn && spent.elapsed() < kFollowMilliseconds;) {
        const remote::Client::News news = client.poll();
        if (news.isNewGame) {
            attach(nullptr);
        }
        if (news.isNewGame || !news.newTrees.empty()) {
            game_->adoptTrees(news);
            news.isNewGame ? greetGame() : armBreakpoints();
            emit recompiled();
        }
        std::ranges::for_each(news.refusedRoles, [this](const std::string& role) { game_->noteRefusal(role); });
        std::ranges::for_each(news.refusals, [this](const std::string& refusal) { emit told(asSentence(refusal)); });
        changed = changed || news.changed;
        ticked = ticked || client.hasNewTick();
        goesOn = client.hasNewTick() && takeGameTick();
    }
    if (std::exchange(gameWasPlaying_, isPlaying()) != isPlaying()) {
        emit playingChanged();
    }
    if (target() == nullptr && changed) {
        emit advanced();
    } else if (changed && !ticked && !isPlaying() && target() != nullptr) {
        recall(kStepSeconds); // A newly watched agent's last turn may have come.
    } else if (changed || ticked) {
        finishFrame();
    }
    if (watched().empty() && !agents().empty()) {
        watch(agents().front().id);
    }
}

void LiveRun::greetGame() {
    lastReported_ = 0;
    emit restarted();
    attach(&game_->client(), agentInGame_);
}

bool LiveRun::takeGameTick() {
    remote::Client& client = game_->client();
    if (client.tick() < client.lastTick()) { // It was on its way when the user went back.
        if (client.passNewTick()) {
            return true;
        }
        client.seek(client.lastTick());
    }
    return runTick(isPlaying() ? 1.0 / client.ticksPerSecond() : kStepSeconds);
}

void LiveRun::noteGameEvents() {
    const debug::TickTrace& trace = target()->trace();
    for (const debug::Detail& detail : trace.details) {
        const bool isError = detail.kind == TraceDetail::Kind::Error;
        if (trace.pattern.program && trace.tick == tick() && (isError || detail.kind == TraceDetail::Kind::Log)) {
            const NodeInfo& node = trace.pattern.program->nodes()[detail.node];
            noteEvent(Json::object({{"type", isError ? "error" : "log"},
                                    {"entity", watched()},
                                    {"file", presentPathOf(*node.file)},
                                    {"node", node.source->id},
                                    {"message", detail.message}}));
        }
    }
}

} // namespace copse::editor
