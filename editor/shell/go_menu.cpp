#include "document/text.h"
#include "panels/files_panel.h"
#include "panels/find_panel.h"
#include "panels/fuzzy.h"
#include "panels/picker.h"
#include "shell/file_commands.h"
#include "shell/menus.h"
#include "style/icons.h"

#include <QFileInfo>
#include <QMenu>
#include <QMenuBar>

#include <algorithm>
#include <utility>

namespace copse::editor {
namespace {

/// The trees that have been in front, to go back and forward among as a browser does.
class Trail final : public QObject {
public:
    Trail(QMenu& menu, const Parts& parts)
        : QObject(parts.tabs),
          parts_(parts),
          back_(parts.commands->add(menu, {"back", tr("Back"), {Qt::ALT | Qt::Key_Left, Qt::ALT | Qt::Key_Up}},
                                    [this] { go(behind_, ahead_); })),
          forward_(parts.commands->add(menu, {"forward", tr("Forward"), {Qt::ALT | Qt::Key_Right}},
                                       [this] { go(ahead_, behind_); })) {
        back_->setIcon(themedIcon("chevron-left"));
        forward_->setIcon(themedIcon("chevron-right"));
        connect(parts.tabs, &TreeTabs::frontChanged, this, &Trail::follow);
        connect(parts.workspace, &Workspace::treeMoved, this, [this](const std::string& from, const std::string& to) {
            std::ranges::replace(behind_, from, to);
            std::ranges::replace(ahead_, from, to);
            here_ = here_ == from ? to : here_;
        });
        follow();
    }

private:
    using Stops = std::vector<std::string>;

    void follow() {
        const TreeDocument* front = parts_.tabs->document();
        if (front != nullptr && front->path() != here_) {
            behind_.push_back(std::exchange(here_, front->path()));
            ahead_.clear();
        }
        for (Stops* stops : {&behind_, &ahead_}) {
            std::erase_if(*stops, [this](const std::string& path) {
                return parts_.workspace->find(path) == nullptr && !QFileInfo::exists(toQt(path));
            });
        }
        back_->setEnabled(!behind_.empty() || (front == nullptr && !here_.empty()));
        forward_->setEnabled(!ahead_.empty());
    }

    void go(Stops& from, Stops& to) {
        if (parts_.tabs->document() != nullptr && !from.empty()) { // From the start page, the way back is to `here_`.
            to.push_back(std::exchange(here_, from.back()));
            from.pop_back();
        }
        parts_.files->show(std::string(here_));
        follow();
    }

    Parts parts_;
    Stops behind_;
    std::string here_;
    Stops ahead_;
    QAction* back_;
    QAction* forward_;
};

QString withoutMnemonic(QString text) {
    return text.replace("&&", "\n").remove('&').replace('\n', '&');
}

void collectCommands(const QWidget& menu, const QString& heading, const QString& typed, Choices& choices) {
    for (QAction* action : menu.actions()) {
        const QString title = withoutMnemonic(action->text().section('\t', 0, 0));
        if (!action->isEnabled() || !action->isVisible() || action->isSeparator() ||
            action->objectName() == "commands") {
            continue;
        }
        if (const QMenu* below = QMenu::menuInAction(action)) {
            collectCommands(*below, title, typed, choices);
            continue;
        }
        choices.push_back(
            {.title = title,
             .take = [action = QPointer(action)] { action != nullptr ? action->trigger() : void(); },
             .aside = action->shortcut().toString(QKeySequence::NativeText) + action->text().section('\t', 1),
             .heading = heading,
             .score = std::max(fuzzyScore(typed, title), fuzzyScore(typed, heading + ' ' + title) / 2)});
        if (choices.back().aside.isEmpty() && !typed.trimmed().isEmpty()) {
            choices.back().aside = heading;
        }
    }
}

Choices placesToGo(const Parts& parts, const QString& typed) {
    Choices choices;
    for (const std::string& tree : parts.workspace->listing().trees) {
        choices.push_back({.title = nameInFolder(*parts.workspace, tree),
                           .take = [files = parts.files, tree] { files->show(tree); },
                           .icon = themedIcon("subtree", &Theme::muted),
                           .heading = QObject::tr("Trees")});
    }
    if (const TreeDocument* front = parts.tabs->document()) {
        forEachNodeIn(front->content(), [&](const Node& node) {
            if (const QString title = titleOf(node); fuzzyScore(typed, title) > 0) {
                const NodeType* type = front->typeNamed(node.type);
                choices.push_back(
                    {.title = title,
                     .take = [files = parts.files, path = front->path(), id = node.id] { files->goTo(path, {{id}}); },
                     .icon = iconOf(type),
                     .aside = summaryOf(node, type),
                     .heading = QObject::tr("In this tree")});
            }
        });
    }
    return matching(std::move(choices), typed);
}

FindPanel& findPanel(const Parts& parts) {
    return *static_cast<FindPanel*>(parts.focusPanel("find"));
}

/// Of a key, of the tree that a Subtree node runs, of any other node's type, or else of the tree itself.
void findUses(const Parts& parts, const TreeDocument& document) {
    const Node* node = currentNodeOf(document);
    if (const std::string key = document.selection().key; !key.empty()) {
        findPanel(parts).findUses({Query::Kind::Key, key}, toQt(key));
    } else if (node != nullptr && !document.subtreePathOf(*node)) {
        findPanel(parts).findUses({Query::Kind::Type, node->type}, spacedWords(node->type));
    } else {
        findUsesOfTree(parts,
                       (node != nullptr ? document.subtreePathOf(*node) : std::nullopt).value_or(document.path()));
    }
}

/// Round the tree, in reading order.
void goToNextProblem(const Parts& parts, TreeDocument& document) {
    IdSet faulty;
    for (const Problem& problem : document.problems()) {
        faulty.insert(problem.file == document.path() ? problem.node : std::string());
    }
    Ids stops;
    std::size_t next = 0;
    forEachNodeIn(document.content(), [&](const Node& node) {
        if (faulty.contains(node.id)) {
            stops.push_back(node.id);
        }
        next = node.id == document.current() ? stops.size() : next;
    });
    if (stops.empty()) {
        parts.focusPanel("problems");
    } else {
        parts.files->goTo(document.path(), {{stops[next % stops.size()]}});
    }
}

} // namespace

void findUsesOfTree(const Parts& parts, const std::string& path) {
    if (parts.tabs->document() == nullptr) {
        parts.files->show(path); // A search starts from a tree.
    }
    findPanel(parts).findUses({Query::Kind::Tree, path}, fileNameOf(path));
}

void fillGoMenu(QMenu& menu, const Parts& parts) {
    Commands& commands = *parts.commands;
    QWidget* window = parts.tabs->window();
    commands.add(menu, {"commands", QObject::tr("Command Palette…"), {Qt::CTRL | Qt::SHIFT | Qt::Key_P, Qt::Key_F1}},
                 [window, bar = menu.parentWidget()] {
                     Picker::openCentred(*window, QObject::tr("Run a command"), [bar](const QString& typed) {
                         Choices choices;
                         collectCommands(*bar, {}, typed, choices);
                         return ranked(std::move(choices), typed);
                     });
                 });
    commands.add(menu, {"goTo", QObject::tr("Go to Tree or Node…"), {Qt::CTRL | Qt::Key_P}}, [parts, window] {
        parts.workspace->relist();
        Picker::openCentred(*window, QObject::tr("Go to a tree or a node"),
                            [parts](const QString& typed) { return placesToGo(parts, typed); });
    });
    commands.add(menu,
                 {"find", QObject::tr("Find in All Trees"), {QKeySequence::Find, Qt::CTRL | Qt::SHIFT | Qt::Key_F}}, {},
                 [parts](TreeDocument&) { findPanel(parts).startTyping(); });
    commands.add(
        menu, {"findUses", QObject::tr("Find Uses"), {Qt::SHIFT | Qt::Key_F12}},
        [](const TreeDocument& tree) { return !hasSelection(tree) || hasCurrentNode(tree); },
        [parts](TreeDocument& tree) { findUses(parts, tree); });
    commands.add(menu, {"nextProblem", QObject::tr("Next Problem"), {Qt::Key_F8}}, {},
                 [parts](TreeDocument& tree) { goToNextProblem(parts, tree); });
    menu.addSeparator();
    new Trail(menu, parts);
    commands.add(menu, {"nextTab", QObject::tr("Next Tab"), {Qt::CTRL | Qt::Key_Tab, Qt::CTRL | Qt::Key_PageDown}},
                 [parts] { parts.tabs->cycle(1); });
    commands.add(
        menu,
        {"previousTab", QObject::tr("Previous Tab"), {Qt::CTRL | Qt::SHIFT | Qt::Key_Tab, Qt::CTRL | Qt::Key_PageUp}},
        [parts] { parts.tabs->cycle(-1); });
    menu.addSeparator();
    const std::initializer_list<std::pair<const char*, QString>> panels{
        {"trees", QObject::tr("Trees")},         {"nodes", QObject::tr("Nodes")},
        {"inspector", QObject::tr("Inspector")}, {"blackboard", QObject::tr("Blackboard")},
        {"problems", QObject::tr("Problems")},   {"world", QObject::tr("World")},
        {"timeline", QObject::tr("Timeline")},   {"why", QObject::tr("Why")},
        {"agents", QObject::tr("Agents")}};
    for (int key = Qt::Key_1; const auto& [dock, title] : panels) {
        commands.add(menu, {dock, title, {Qt::ALT | static_cast<Qt::Key>(key++)}},
                     [parts, name = dock] { parts.focusPanel(name); });
    }
    for (const auto& [dock, title] :
         {std::pair("breakpoints", QObject::tr("Breakpoints")), std::pair("profile", QObject::tr("Profile")),
          std::pair("log", QObject::tr("Log"))}) {
        commands.add(menu, {dock, title}, [parts, name = dock] { parts.focusPanel(name); });
    }
}

} // namespace copse::editor
