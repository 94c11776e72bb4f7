// Tells which nodes are the same in two versions of a tree that was written without ids.
#include "identity.h"

#include "fields.h"
#include "outline.h"
#include <copse/base/text.h>
#include <copse/json/writer.h>
#include <copse/load/read_document.h>
#include <copse/value.h>

#include <algorithm>
#include <deque>
#include <map>

namespace copse::interop {
namespace {

void collectDerived(const Json& json, const Node& node, std::set<std::string>& ids) {
    if (json.find("id") == nullptr) {
        ids.insert(node.id);
    }
    for (std::size_t index = 0; index < node.children.size(); ++index) {
        collectDerived(json["children"].items()[index], node.children[index], ids);
    }
}

std::optional<Version> readVersionLeniently(std::string_view bytes, ProblemSink& sink) {
    const std::optional<JsonFile> json = parseJson(bytes, sink);
    std::optional<Document> document = json ? detail::readParsedLeniently(*json, sink) : std::nullopt;
    if (!json || !document || sink.errorCount() > 0) {
        return std::nullopt;
    }
    Version version{std::move(*document)};
    if (version.document.root) {
        collectDerived(json->value["root"], *version.document.root, version.derivedIds);
    }
    return version;
}

std::string contentOf(const Node& node) {
    Json fields = jsonOf(node);
    fields.erase("id");
    return detail::inCanonicalOrder(fields).dump();
}

constexpr std::size_t kMostSearched = 64;

/// As loading derives them, and importing.
bool looksNumbered(const NodeFields& node) {
    const std::string stem = idStemOf(node.type);
    return node.id.starts_with(stem) && std::ranges::all_of(node.id.substr(stem.size()), detail::isDigit);
}

class Aligner {
public:
    /// An id that the base left out is in doubt even where the version has it: it may have been written after an edit.
    void align(const Node& base, Node& root, const std::set<std::string>& derived,
               const std::set<std::string>& derivedInBase) {
        forEachNode(base, [this](const Node& node) { inBase_.emplace(node.id, &node); });
        forEachNode(root, [&](Node& node) {
            if (!derived.contains(node.id) && derivedInBase.contains(node.id)) {
                writtenIds_.emplace(&node, node.id);
            }
            if (derived.contains(node.id) || derivedInBase.contains(node.id)) {
                node.id.clear();
            }
            taken_.insert(node.id);
        });
        numberBranch(base);
        numberBranch(root);
        for (const auto& [id, node] : inBase_) {
            byBranch_[branchNumbers_.at(node)].push_back(node);
        }
        forEachNode(root, [this](const Node& node) { ++copies_[branchNumbers_.at(&node)]; });
        forEachNode(root, [this](Node& node) { matchIfUnique(node); });
        match({&base, 1}, {&root, 1}, {});
    }

private:
    /// Equal branches get equal numbers.
    std::size_t numberBranch(const Node& node) {
        std::string text = contentOf(node);
        for (const Node& child : node.children) {
            text += ' ' + std::to_string(numberBranch(child));
        }
        return branchNumbers_[&node] = numbers_.emplace(text, numbers_.size()).first->second;
    }

    bool claim(Node& node, const Node& likeness) {
        const bool isFree = node.id.empty() && taken_.insert(likeness.id).second;
        node.id = isFree ? likeness.id : node.id;
        return isFree;
    }

    /// A branch of which each version has just one is the same, wherever it is.
    void matchIfUnique(Node& node) {
        const std::size_t number = branchNumbers_.at(&node);
        if (byBranch_[number].size() == 1 && copies_[number] == 1) {
            claim(node, *byBranch_[number].front());
        }
    }

    template <class Key>
    void matchBy(std::span<const Node> former, std::span<Node> nodes, const Key& keyOf) {
        std::map<std::string, std::deque<const Node*>> candidates;
        for (const Node& node : former) {
            if (!taken_.contains(node.id)) {
                candidates[keyOf(node)].push_back(&node);
            }
        }
        candidates.erase(""); // An empty key matches nothing.
        for (Node& node : nodes) {
            if (std::deque<const Node*>& alike = candidates[keyOf(node)];
                !alike.empty() && claim(node, *alike.front())) {
                alike.pop_front();
            }
        }
    }

    /// What is left was edited, added or deleted. If as many of a type came as went, they are taken to be edits.
    /// Otherwise it would be a guess, and the other side's edit might land on the wrong node.
    void matchByType(std::span<const Node> former, std::span<Node> nodes) {
        std::map<std::string, int> surplus;
        for (const Node& node : former) {
            surplus[node.type] -= taken_.contains(node.id) ? 0 : 1;
        }
        for (const Node& node : nodes) {
            surplus[node.type] += node.id.empty() ? 1 : 0;
        }
        matchBy(former, nodes, [&surplus](const Node& node) { return surplus[node.type] == 0 ? node.type : ""; });
        // Numbering goes by type, so an id of another type is one that the editor kept through a change of type.
        for (Node& node : nodes) {
            if (const auto written = writtenIds_.find(&node);
                written != writtenIds_.end() && inBase_.at(written->second)->type != node.type) {
                claim(node, *inBase_.at(written->second));
            }
        }
    }

    /// A parent is known by its children. Otherwise the children of one parent are matched, best likeness first.
    void match(std::span<const Node> former, std::span<Node> nodes, const std::string& parent) {
        if (nodes.empty()) {
            return;
        }
        matchBy(former, nodes, [this](const Node& node) { return std::to_string(branchNumbers_.at(&node)); });
        matchBy(former, nodes, [](const Node& node) {
            return node.type + (node.children.empty() ? contentOf(node) : '/' + node.children.front().id);
        });
        matchBy(former, nodes, contentOf);
        matchByType(former, nodes);
        for (Node& node : nodes) {
            if (node.id.empty()) {
                node.id = freshId(node, parent);
            }
            const auto likeness = inBase_.find(node.id);
            // A new node may be a wrapper round former siblings. Among very many, it would cost too much to look.
            const std::span<const Node> wrapped = former.size() <= kMostSearched ? former : former.first(0);
            match(likeness != inBase_.end() ? std::span(likeness->second->children) : wrapped, node.children, node.id);
        }
    }

    /// The same on both sides of a merge only if they add the same node to the same parent.
    std::string freshId(const Node& node, const std::string& parent) {
        const std::string stem = idStemOf(node.type);
        for (std::uint64_t number = Name(parent + contentOf(node)).hash() % 1'000'000'000;; ++number) {
            if (std::string id = stem + std::to_string(number); !inBase_.contains(id) && taken_.insert(id).second) {
                return id;
            }
        }
    }

    std::map<std::string, const Node*> inBase_;
    std::set<std::string> taken_;
    std::map<const Node*, std::string> writtenIds_;
    std::map<std::string, std::size_t> numbers_;
    std::map<const Node*, std::size_t> branchNumbers_;
    std::map<std::size_t, std::vector<const Node*>> byBranch_; ///< Of the base.
    std::map<std::size_t, std::size_t> copies_;                ///< In the version.
};

} // namespace

Result<Version> readVersion(std::string_view bytes, const std::string& file) {
    return bytes.empty() ? Result<Version>{Version(), {}} : detail::readStrictly(readVersionLeniently, bytes, file);
}

Document alignedWith(const Version& base, const Version& version) {
    Document document = version.document;
    if (base.document.root && document.root && !(version.derivedIds.empty() && base.derivedIds.empty())) {
        Aligner().align(*base.document.root, *document.root, version.derivedIds, base.derivedIds);
    }
    return document;
}

void tellApart(const Document& base, const Document& ours, Document& theirs) {
    if (!base.root || !theirs.root) {
        return;
    }
    const Outline before(base);
    const Outline ourNodes(ours);
    const Outline theirNodes(theirs);
    forEachNode(*theirs.root, [&](Node& parent) {
        for (Node& node : parent.children) {
            const bool isRival = looksNumbered(node) && !before.has(node.id) && ourNodes.has(node.id) &&
                                 (ourNodes[node.id].parent != parent.id || ourNodes[node.id].fields != node);
            while (isRival && (before.has(node.id) || ourNodes.has(node.id) || theirNodes.has(node.id))) {
                node.id += "-theirs";
            }
        }
    });
}

} // namespace copse::interop
