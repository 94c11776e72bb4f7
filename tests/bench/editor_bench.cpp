// Times the real editor, offscreen: on a tree of 10,000 nodes that a world is running, playing the horde, and renaming
// in a large project. Prints JSON for copse-bench.

#include "catalog/worlds.h"
#include "document/saving.h"
#include "edits/clip.h"
#include "edits/keys.h"
#include "edits/structure.h"
#include "report.h"
#include "shell/main_window.h"
#include "subject.h"
#include "workbench/file_commands.h"
#include "workbench/run_commands.h"

#include <copse/files/disk.h>
#include <copse/write/write_document.h>

#include <QApplication>
#include <QElapsedTimer>
#include <QEventLoop>
#include <QTemporaryDir>
#include <QWheelEvent>

#include <algorithm>
#include <cmath>
#include <iostream>
#include <stdexcept>

namespace copse::bench {
namespace {

using editor::TreeDocument;

constexpr int kNodes = 10'000;
constexpr QSize kCanvas(1920, 1080);
constexpr int kFrames = 200;
constexpr int kEdits = 15;
constexpr int kOpenings = 3;

/// Every leaf waits for its own short time and all run at once, so statuses change all over the tree on every tick. A
/// quarter of the leaves have an expression. No two nodes have the same name, so no measured text is reused.
Node branchOf(int size, int& next) {
    constexpr int kChildren = 3;
    Node node;
    node.id = 'n' + std::to_string(next++);
    node.name = "Node " + node.id;
    node.type = size == 1 ? "Wait" : "Parallel";
    if (size == 1) {
        const Json seconds = (20 + (next % 381)) / 1000.0;
        node.params.set("seconds", next % 4 == 0 ? makeExpression("random(0.02, " + seconds.dump() + ')') : seconds);
    }
    for (int left = size - 1, children = std::min(left, kChildren); children > 0; --children) {
        node.children.push_back(branchOf(left / children, next));
        left -= left / children;
    }
    return node;
}

double timedAlone(const std::function<void()>& work) {
    QElapsedTimer timer;
    timer.start();
    work();
    return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

/// Includes the painting that it calls for.
double timed(const std::function<void()>& work) {
    return timedAlone([&work] {
        work();
        QApplication::processEvents();
        QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete); // As an event loop would.
    });
}

class Bench {
public:
    Bench() : window_(workspace_, run_, samples::worlds()), path_(folder_.filePath("large.bt.json").toStdString()) {
        Document tree;
        int next = 0;
        tree.root = branchOf(kNodes, next);
        const QString scenario = QString::fromStdString(scenarioPath("skeleton", "interrupted-meal"));
        if (!editor::saveCopseFile(path_, writeDocument(tree)).empty() || !window_.files().tryOpen(scenario).empty()) {
            throw std::runtime_error("the editor's files could not be set up");
        }
        run_.setPlaying(false);
        window_.show();
        for (int pass = 0; pass < 4; ++pass) { // The docks take a share of each change.
            QApplication::processEvents();
            window_.resize(window_.size() + kCanvas - canvas().size());
        }
    }

    Json measure() {
        Json results;
        results.set("open", spreadOf(timeOpening()));
        window_.runs().run(canvas().document().path());
        canvas().foldTo({});
        canvas().fit();
        results.set("frame_fitted", spreadOf(timeFrames(0)));
        canvas().goTo({{"n5000"}});
        canvas().zoomBy(1 / canvas().camera().zoom());
        results.set("frame_zoomed_in", spreadOf(timeFrames(0)));
        results.set("frame_panning", spreadOf(timeFrames(-40)));
        canvas().zoomBy(editor::kZoomForDetail * 1.01); // As many whole cards as are ever drawn.
        results.set("frame_panning_dense", spreadOf(timeFrames(40)));
        canvas().zoomBy(1 / canvas().camera().zoom());
        if (canvas().size() != kCanvas || canvas().scene().cards().size() != kNodes || !run_.problems().empty() ||
            run_.activity().glowOf(0).mark == editor::Mark::None) {
            throw std::runtime_error("the editor was not showing what it was meant to");
        }
        timeEdits(results);
        return results;
    }

private:
    [[nodiscard]] editor::TreeCanvas& canvas() const { return *window_.tabs().canvas(); }

    std::vector<double> timeOpening() {
        std::vector<double> times;
        for (int opening = 0; opening < kOpenings; ++opening) { // Each from a file that the editor has not seen.
            const QString copy = folder_.filePath(QString("copy%1.bt.json").arg(opening));
            QFile::copy(QString::fromStdString(path_), copy);
            times.push_back(timed([&] { window_.files().open(copy.toStdString()); }));
        }
        return times;
    }

    std::vector<double> timeFrames(int pan) {
        std::vector<double> times;
        times.reserve(kFrames);
        const QPointF middle = canvas().rect().center();
        for (int frame = 0; frame < kFrames; ++frame) {
            times.push_back(timed([&] {
                run_.playback()->advance(1.0 / 60);
                if (pan != 0) {
                    QWheelEvent swipe(middle, middle, {pan, 0}, {pan, 0}, {}, {}, Qt::ScrollUpdate, false);
                    QApplication::sendEvent(&canvas(), &swipe);
                }
                canvas().update(); // All of it, even if few statuses changed.
            }));
        }
        return times;
    }

    void timeEdits(Json& results) {
        TreeDocument& tree = canvas().document();
        const std::array<std::function<bool(const std::string&)>, 5> edits{
            [&](const std::string& id) { return retitle(tree, id, "Renamed"); },
            [&](const std::string& id) { return wrap(tree, {id}, newNode(tree, "Do")); },
            [&](const std::string& id) { return moveBranches(tree, {id}, {"n0", 0}); },
            [&](const std::string& id) { return duplicate(tree, {id}); },
            [&](const std::string& id) { return removeAll(tree, {id}); },
        };
        std::vector<double> editing;
        std::vector<double> undoing;
        std::vector<double> painting;
        for (int round = 0; round < kEdits * static_cast<int>(edits.size()); ++round) {
            const std::string id = 'n' + std::to_string(500 + (round * 113));
            canvas().goTo({{id}});
            QApplication::processEvents();
            bool wasMade = false;
            editing.push_back(timedAlone([&] { wasMade = edits.at(round % edits.size())(id); }));
            painting.push_back(timed([] {}));
            if (!wasMade) {
                throw std::runtime_error("an edit was refused");
            }
            undoing.push_back(timedAlone([&] { tree.undo(); }));
            painting.push_back(timed([] {}));
        }
        results.set("edit", spreadOf(editing));
        results.set("undo", spreadOf(undoing));
        results.set("frame_after_edit", spreadOf(painting));
    }

    QTemporaryDir folder_;
    editor::Workspace workspace_;
    editor::LiveRun run_{workspace_};
    editor::MainWindow window_;
    std::string path_;
};

/// Lets the editor play the horde by its own timer, with one skeleton watched, and then seeks back through the run.
void timeHorde(Json& results) {
    constexpr int kTicks = 1200;
    editor::Workspace workspace;
    editor::LiveRun run(workspace);
    editor::MainWindow window(workspace, run, samples::worlds());
    window.resize(kCanvas);
    window.show();
    if (!window.files().tryOpen(QString::fromStdString(scenarioPath("skeleton", "horde"))).empty()) {
        throw std::runtime_error("the horde could not be opened");
    }
    run.setPlaying(false);
    std::vector<double> work;
    work.reserve(kTicks);
    while (run.tick() < kTicks) {
        work.push_back(timed([&run] { run.playback()->advance(1.0 / 60); }));
    }
    results.set("horde_frame", spreadOf(work));

    std::vector<double> gaps;
    QElapsedTimer sinceFrame;
    QEventLoop loop;
    QObject::connect(&run, &editor::LiveRun::advanced, &loop, [&] {
        if (sinceFrame.isValid()) {
            gaps.push_back(static_cast<double>(sinceFrame.nsecsElapsed()) / 1e6);
        }
        sinceFrame.start();
        if (run.tick() >= editor::Tick{2} * kTicks) {
            loop.quit();
        }
    });
    run.setPlaying(true);
    loop.exec();
    results.set("horde_frame_gap", spreadOf(gaps));
    run.seek(kTicks);
    if (run.recorder()->agents().size() < 900 || run.watched().empty() || run.recorder()->trace().tick != kTicks) {
        throw std::runtime_error("the horde was not watched and recorded");
    }
}

/// Renames a key that all the trees of a project share, and saves them. A fifth of them are subtrees of the others.
Json timeRename(int trees) {
    const QTemporaryDir folder;
    const auto nameOf = [](int index) { return std::to_string(index) + ".bt.json"; };
    const auto pathOf = [&](int index) { return folder.path().toStdString() + '/' + nameOf(index); };
    const int shared = trees / 5;
    for (int index = 0; index < trees; ++index) {
        Json children = Json::array();
        for (int level = 0; level < 18; ++level) {
            const Json params = Json::object({{"when", "alert > " + std::to_string(level)}});
            children.push(Json::object({{"type", "Check"}, {"params", params}}));
        }
        for (const int callee :
             index < shared ? std::vector<int>() : std::vector{0, index % shared, index * 7 % shared}) {
            children.push(Json::object({{"type", "Subtree"}, {"params", Json::object({{"tree", nameOf(callee)}})}}));
        }
        const Json keys = Json::object({{"alert", Json::object({{"type", "float"}, {"external", true}})}});
        const Json root = Json::object({{"type", "Selector"}, {"children", children}});
        if (!editor::saveFile(pathOf(index), Json::object({{"copse", 1}, {"blackboard", keys}, {"root", root}}).dump())
                 .empty()) {
            throw std::runtime_error("the project could not be written");
        }
    }
    editor::Workspace workspace;
    editor::LiveRun run(workspace);
    editor::MainWindow window(workspace, run, samples::worlds());
    window.show();
    window.files().open(folder.path().toStdString());
    run.setPlaying(false);
    QApplication::processEvents();
    TreeDocument& front = *window.tabs().document();
    const double rename = timed([&] { editor::renameKey(workspace, front, "alert", "alarm"); });
    const double save = timed([&] { window.files().save(front); });
    if (readFile(pathOf(trees - 1)).value.value_or("").find("alarm > 0") == std::string::npos) {
        throw std::runtime_error("the key was not renamed in every tree");
    }
    return Json::object({{"rename_ms", std::round(rename)}, {"save_ms", std::round(save)}});
}

} // namespace
} // namespace copse::bench

int main(int argc, char** argv) {
    try {
        qputenv("QT_QPA_PLATFORM", "offscreen");
        qInstallMessageHandler(
            [](QtMsgType, const QMessageLogContext&, const QString&) {}); // That there is no desktop.
        const QApplication application(argc, argv);
        copse::Json results = copse::bench::Bench().measure();
        copse::bench::timeHorde(results);
        for (const int trees : {50, 500}) {
            results.set("project_of_" + std::to_string(trees), copse::bench::timeRename(trees));
        }
        std::cout << results.dump() << '\n';
        return 0;
    } catch (const std::exception& error) {
        std::cerr << "copse-editor-bench: " << error.what() << '\n';
        return 1;
    }
}
