#include "document/content.h"

#include <copse/write/write_document.h>

#include <QRandomGenerator>

#include <algorithm>
#include <cmath>
#include <functional>

namespace copse::editor {
namespace {

QRandomGenerator& idGenerator() {
    static QRandomGenerator generator = QRandomGenerator::securelySeeded();
    return generator;
}

/// Beyond this, pixels no longer fit an int once the view is zoomed in.
constexpr double kFarthestPin = 1e8;
constexpr QPointF kBetweenLoose(180, 0);

template <class NodeOrConst, class ContentOrConst>
std::vector<NodeOrConst*> topsOf(ContentOrConst& content) {
    std::vector<NodeOrConst*> tops;
    if (content.file.root) {
        tops.push_back(&*content.file.root);
    }
    for (auto& branch : content.loose) {
        tops.push_back(&branch.root);
    }
    return tops;
}

void takeBelow(Node& parent, const std::unordered_set<std::string>& ids, std::vector<Node>& taken) {
    std::size_t kept = 0;
    for (Node& child : parent.children) {
        if (ids.contains(child.id)) {
            taken.push_back(std::move(child));
            continue;
        }
        takeBelow(child, ids, taken);
        if (Node& slot = parent.children[kept++]; &slot != &child) {
            slot = std::move(child);
        }
    }
    parent.children.resize(kept);
}

/// `known` is the entry's key beside "at".
std::optional<Pin> readPin(const Json& entry, std::string_view known) {
    const Json::Array& at = entry["at"].items();
    const auto isCoordinate = [](const Json& item) {
        return item.is(Json::Kind::Number) && std::abs(item.number()) <= kFarthestPin;
    };
    if (at.size() != 2 || !std::ranges::all_of(at, isCoordinate)) {
        return std::nullopt;
    }
    Pin pin{{at[0].number(), at[1].number()}};
    for (const JsonMember& member : entry.members()) {
        if (member.key != "at" && member.key != known) {
            pin.unknown.set(member.key, member.value);
        }
    }
    return pin;
}

Json writePin(const Pin& pin, std::string_view key, Json value) {
    Json entry = pin.unknown;
    entry.set("at", Json::array({pin.at.x(), pin.at.y()}));
    entry.set(key, std::move(value));
    return entry;
}

/// Offers each item of a list under `editor`, and leaves those that `accept` turns down.
void unpackList(Json& editor, std::string_view key, const std::function<bool(const Json&)>& accept) {
    Json::Array left = editor[key].items();
    if (std::erase_if(left, accept) > 0) {
        if (left.empty()) {
            editor.erase(key);
        } else {
            editor.set(key, std::move(left));
        }
    }
}

void packList(Json& editor, std::string_view key, const Json::Array& entries) {
    if (entries.empty()) {
        return;
    }
    // Whatever is in the way moves one level down rather than being lost.
    if (!editor.is(Json::Kind::Object)) {
        editor = Json::object({{"other", editor}});
    }
    const Json* present = editor.find(key);
    Json::Array list =
        present == nullptr || present->is(Json::Kind::Array) ? editor[key].items() : Json::Array{*present};
    list.insert(list.end(), entries.begin(), entries.end());
    editor.set(key, std::move(list));
}

} // namespace

std::vector<Node*> Content::tops() {
    return topsOf<Node>(*this);
}

std::vector<const Node*> Content::tops() const {
    return topsOf<const Node>(*this);
}

Node* Content::findNode(const std::string& id) {
    Node* found = nullptr;
    forEachNodeIn(*this, [&](Node& node) { found = node.id == id ? &node : found; });
    return found;
}

Note* Content::findNote(const std::string& id) {
    const auto found = std::ranges::find(notes, id, &Note::id);
    return found != notes.end() ? &*found : nullptr;
}

std::vector<Node> Content::take(const Ids& ids) {
    const std::unordered_set<std::string> wanted(ids.begin(), ids.end());
    std::vector<Node> taken;
    const auto takeFrom = [&](Node& top) {
        const bool isWanted = wanted.contains(top.id);
        if (isWanted) {
            taken.push_back(std::move(top));
        } else {
            takeBelow(top, wanted, taken);
        }
        return isWanted;
    };
    if (file.root && takeFrom(*file.root)) {
        file.root.reset();
    }
    std::vector<LooseBranch> kept;
    for (LooseBranch& branch : loose) {
        if (!takeFrom(branch.root)) {
            kept.push_back(std::move(branch));
        }
    }
    loose = std::move(kept);
    return taken;
}

void Content::put(std::vector<Node> branches, const Spot& spot) {
    if (Node* parent = spot.parent.empty() ? nullptr : findNode(spot.parent)) {
        const auto index = static_cast<std::ptrdiff_t>(std::min(spot.index, parent->children.size()));
        parent->children.insert(parent->children.begin() + index, std::make_move_iterator(branches.begin()),
                                std::make_move_iterator(branches.end()));
        return;
    }
    QPointF at = spot.loose.value_or(kBetweenLoose).toPoint();
    for (Node& branch : branches) {
        if (!spot.loose && !file.root) {
            file.root = std::move(branch);
        } else {
            loose.push_back({{at}, std::move(branch)});
            at += kBetweenLoose;
        }
    }
}

void seedIds(std::uint64_t seed) {
    idGenerator().seed(static_cast<quint32>(seed));
}

std::string newId() {
    constexpr std::string_view kLetters = "abcdefghijkmnpqrstuvwxyz23456789";
    std::string id(10, ' ');
    std::ranges::generate(id, [&] { return kLetters[idGenerator().bounded(32U)]; });
    return id;
}

Content unpack(Document document) {
    Content content{std::move(document)};
    std::unordered_set<std::string> ids;
    // A merge, or a copy made in a text editor, can give two things one id. The tree's own nodes keep theirs.
    const auto claim = [&ids](std::string& id) {
        while (id.empty() || !ids.insert(id).second) {
            id = newId();
        }
    };
    if (content.file.editor.members().empty()) {
        return content;
    }
    forEachNodeIn(content, [&](Node& node) { claim(node.id); });
    unpackList(content.file.editor, "loose", [&](const Json& entry) {
        std::optional<Pin> pin = readPin(entry, "node");
        Result<Node> branch = readBranch(entry["node"], {});
        if (pin && branch) {
            forEachNode(*branch, [&](Node& node) { claim(node.id); });
            content.loose.push_back({std::move(*pin), std::move(*branch)});
        }
        return pin && branch;
    });
    unpackList(content.file.editor, "notes", [&](const Json& entry) {
        std::optional<Pin> pin = entry["text"].is(Json::Kind::String) ? readPin(entry, "text") : std::nullopt;
        if (pin) {
            pin->unknown.erase("id");
            claim(content.notes.emplace_back(Note{entry["id"].text(), std::move(*pin), entry["text"].text()}).id);
        }
        return pin.has_value();
    });
    return content;
}

std::string textOf(const Content& content) {
    if (content.loose.empty() && content.notes.empty()) {
        return writeDocument(content.file);
    }
    Json::Array loose;
    for (const LooseBranch& branch : content.loose) {
        loose.push_back(writePin(branch.pin, "node", writeBranch(branch.root)));
    }
    Json::Array notes;
    for (const Note& note : content.notes) {
        notes.emplace_back(writePin(note.pin, "text", note.text)).set("id", note.id);
    }
    Document document = content.file;
    packList(document.editor, "loose", loose);
    packList(document.editor, "notes", notes);
    return writeDocument(document);
}

} // namespace copse::editor
