// Diffs, merges, and the settling of conflicts.

#include "support/property.h"
#include "support/sketch.h"
#include "support/suite.h"
#include "support/text.h"

#include <copse/merge/merge.h>
#include <copse/tools/analysis.h>
#include <copse/write/write_document.h>

namespace copse::test {
namespace {

class MergeTest : public QObject {
    Q_OBJECT
private slots:
    void aDiffNamesEachKindOfChange();
    void filesWithoutIdsAreMatchedByContent();
    void structuresMerge_data();
    void structuresMerge();
    void conflictsAreNamedAndSettledEitherWay_data();
    void conflictsAreNamedAndSettledEitherWay();
    void twoValuesAreBothKept();
    void notesMergeById();
    void mergingIndependentEditsEqualsApplyingBoth();
    void anyMergeKeepsWhatEitherSideWrote();
    void twoChildrenForAnyDecoratorAreRivals();
};

using interop::Side;

std::string outline(const Document& document) {
    return document.root ? outlineOf(*document.root) : "";
}

/// As a merge's caller gets it: through the file.
Document merged(const Document& base, const Document& ours, const Document& theirs) {
    return *readDocument(writeDocument(interop::merge({base}, {ours}, {theirs})), "merged");
}

std::string changesOf(const Document& before, const interop::Version& after) {
    std::vector<std::string> words;
    for (const interop::Change& change : interop::diff({before}, after)) {
        words.push_back(std::string(nameOf(change.kind)) + ':' + change.id);
    }
    return joined(words);
}

/// Takes one side for every conflict, in whatever order works. Gives the last refusal if none does.
std::string settleAll(Document& document, Side side) {
    for (auto conflicts = interop::conflictsIn(document); !conflicts.empty();
         conflicts = interop::conflictsIn(document)) {
        std::optional<std::string> refusal;
        for (const interop::Conflict& conflict : conflicts) {
            refusal = interop::resolve(document, conflict, side);
            if (!refusal) {
                break;
            }
        }
        if (refusal) {
            return *refusal;
        }
    }
    return {};
}

std::vector<Node*> nodesOf(Node& root) {
    std::vector<Node*> nodes;
    forEachNode(root, [&nodes](Node& node) { nodes.push_back(&node); });
    return nodes;
}

Node* parentOf(Document& document, const std::string& id) {
    const std::vector<Node*> nodes = nodesOf(nodeIn(document, "R"));
    const auto found = std::ranges::find_if(
        nodes, [&id](const Node* node) { return std::ranges::count(node->children, id, &Node::id) > 0; });
    return found != nodes.end() ? *found : nullptr;
}

struct Edit {
    enum Kind : std::uint8_t { Rename, SetParam, Add, Remove, Move, Count };

    Kind kind = Rename;
    std::string node;
    std::string target; ///< A new parent.
    std::string fresh;  ///< A new id or value.
    int place = 0;

    static Edit pickFor(Document& document, const std::string& fresh) {
        const std::vector<Node*> nodes = nodesOf(nodeIn(document, "R"));
        const auto any = [&nodes] { return nodes.at(pick(static_cast<int>(nodes.size())))->id; };
        return {static_cast<Kind>(pick(Count)), any(), any(), fresh, pick(5)};
    }

    [[nodiscard]] bool fits(Document& document) const {
        const bool isCycle = std::ranges::count(nodesOf(nodeIn(document, node)), target, &Node::id) > 0;
        return kind < Remove || (node != "R" && (kind != Move || !isCycle));
    }

    void apply(Document& document) const {
        Node moving;
        moving.id = fresh;
        moving.type = "Sequence";
        if (kind == Rename) {
            nodeIn(document, node).name = fresh;
        } else if (kind == SetParam) {
            nodeIn(document, node).params.set("p", fresh);
        } else if (kind != Add) {
            moving = nodeIn(document, node);
            std::erase_if(parentOf(document, node)->children, [this](const Node& child) { return child.id == node; });
        }
        if (kind == Add || kind == Move) {
            std::vector<Node>& children = nodeIn(document, target).children;
            children.insert(children.begin() + (place % (std::ssize(children) + 1)), std::move(moving));
        }
    }
};

Document randomTree() {
    Document tree = treeFrom("R");
    for (int count = pick(14); count > 0; --count) {
        Edit edit = Edit::pickFor(tree, "N" + std::to_string(count));
        edit.kind = Edit::Add;
        edit.apply(tree);
    }
    return tree;
}

/// Edits are independent if each side keeps to what it owns: names, parameters and lists of children, node by node.
class Owners {
public:
    bool allow(const Edit& edit, int side, Document& document) {
        if (edit.kind <= Edit::SetParam) {
            return owns(side, edit.node, edit.kind);
        }
        const auto isWhollyOwn = [&](const Node* node) {
            return owns(side, node->id, Edit::Rename) && owns(side, node->id, Edit::SetParam) &&
                   owns(side, node->id, Edit::Add);
        };
        return (edit.kind == Edit::Add || owns(side, parentOf(document, edit.node)->id, Edit::Add)) &&
               (edit.kind == Edit::Remove ? std::ranges::all_of(nodesOf(nodeIn(document, edit.node)), isWhollyOwn)
                                          : owns(side, edit.target, Edit::Add));
    }

private:
    /// Whoever asks first does.
    bool owns(int side, const std::string& id, Edit::Kind part) {
        return owners_.try_emplace({id, part}, side).first->second == side;
    }

    std::map<std::pair<std::string, Edit::Kind>, int> owners_;
};

void MergeTest::aDiffNamesEachKindOfChange() {
    const Document before = treeFrom("R(A(a b) B(c) d)");
    Document after = treeFrom("R(n A(a) B(c b))");
    nodeIn(after, "b").params.set("seconds", 2);
    after.description = "New";
    QCOMPARE(changesOf(before, {after}), "changed: added:n moved:b changed:b removed:d");
    QCOMPARE(interop::diff({before}, {after}).at(3).fields.at(0).field, "params.seconds");
    QCOMPARE(changesOf(before, {treeFrom("R(d A(a b) B(c))")}), "moved:d");
    COPSE_VERIFY_EMPTY(changesOf(before, {before}));
}

void MergeTest::filesWithoutIdsAreMatchedByContent() {
    const auto waits = [](const std::vector<int>& seconds) {
        Json children;
        for (const int each : seconds) {
            children.push(Json::object({{"type", "Wait"}, {"params", Json::object({{"seconds", each}})}}));
        }
        return *interop::readVersion(treeText(Json::object({{"type", "Sequence"}, {"children", children}}).dump()),
                                     "t");
    };
    const interop::Version base = waits({1, 2, 3});
    QCOMPARE(interop::diff(base, waits({9, 1, 2, 3})).size(), 1);
    Document both = interop::merge(base, waits({9, 1, 2, 3}), waits({1, 2, 3, 8}));
    QCOMPARE(sketchOf(nodeIn(both, "sequence-1")),
             "Sequence(Wait{seconds=9} Wait{seconds=1} Wait{seconds=2} Wait{seconds=3} Wait{seconds=8})");

    // Ours has been through `copse fmt`, which numbers the nodes as they stand after the edit.
    both = interop::merge(base, {waits({9, 1, 2, 3}).document}, waits({1, 7, 3}));
    QCOMPARE(sketchOf(nodeIn(both, "sequence-1")),
             "Sequence(Wait{seconds=9} Wait{seconds=1} Wait{seconds=7} Wait{seconds=3})");
    // Either 8 or 9 may be what became of 1, so there is no telling where theirs' edit of it belongs.
    QCOMPARE(interop::conflictsIn(interop::merge(base, waits({8, 9, 2, 3}), waits({7, 2, 3}))).size(), 1);
}

void MergeTest::structuresMerge_data() {
    for (const char* column : {"base", "ours", "theirs", "result"}) {
        QTest::addColumn<QString>(column);
    }
    QTest::newRow("both add") << "R(a b)" << "R(x a b)" << "R(a b y)" << "R(x a b y)";
    QTest::newRow("both add at one place") << "R(a)" << "R(a x)" << "R(a y)" << "R(a x y)";
    QTest::newRow("both delete") << "R(a b c)" << "R(b c)" << "R(c)" << "R(c)";
    QTest::newRow("reorder and add") << "R(a b c)" << "R(c a b)" << "R(a x b c)" << "R(c a x b)";
    QTest::newRow("move and add inside") << "R(A(a) B)" << "R(B(A(a)))" << "R(A(a x) B)" << "R(B(A(a x)))";
    QTest::newRow("wrap and add inside") << "R(A(a) b)" << "R(W(A(a)) b)" << "R(A(x a) b)" << "R(W(A(x a)) b)";
    QTest::newRow("both number a new node alike")
        << "R(A B)" << "R(A(success-1) B)" << "R(A B(success-1))" << "R(A(success-1) B(success-1-theirs))";
    QTest::newRow("both delete, and add apart") << "R(a b c)" << "R(x b c)" << "R(b c y)" << "R(x b c y)";
    QTest::newRow("new root") << "R(a)" << "T(R(a))" << "R(a b)" << "T(R(a b))";
}

void MergeTest::structuresMerge() {
    const auto tree = [](const char* column) {
        return treeFrom(static_cast<QString*>(QTest::qData(column, QMetaType::QString))->toStdString());
    };
    const Document result = merged(tree("base"), tree("ours"), tree("theirs"));
    QCOMPARE(outline(result), outline(tree("result")));
    QVERIFY(interop::conflictsIn(result).empty());
}

void MergeTest::conflictsAreNamedAndSettledEitherWay_data() {
    QTest::addColumn<QStringList>("trees");
    QTest::addColumn<QString>("about");
    QTest::newRow("delete against add") << QStringList{"R(A(a) b)", "R(b)", "R(A(a x) b)"} << "ours deleted it";
    QTest::newRow("move against delete") << QStringList{"R(A b)", "R(A(b))", "R(A)"} << "theirs deleted it";
    QTest::newRow("two places") << QStringList{"R(A B x)", "R(A(x) B)", "R(A B(x))"} << "ours put it under";
    QTest::newRow("cycle") << QStringList{"R(A B)", "R(A(B))", "R(B(A))"} << "form a cycle";
    QTest::newRow("two replacements") << QStringList{"R(c a)", "R(c x)", "R(c y)"} << "where theirs put";
    QTest::newRow("two wrappers") << QStringList{"R(a b)", "R(X(a) b)", "R(Y(a) b)"} << "where theirs put";
    QTest::newRow("two orders") << QStringList{"R(a b c)", "R(b a c)", "R(a c b)"} << "different orders";
    QTest::newRow("two roots") << QStringList{"R(a)", "S(b)", "T(c)"} << "different roots";
}

void MergeTest::conflictsAreNamedAndSettledEitherWay() {
    QFETCH(const QStringList, trees);
    QFETCH(const QString, about);
    const auto tree = [&trees](int index) { return treeFrom(trees.at(index).toStdString()); };
    const Document result = merged(tree(0), tree(1), tree(2));
    QCOMPARE(interop::conflictsIn(result).size(), 1);
    COPSE_VERIFY_CONTAINS(interop::conflictsIn(result).front().about, about.toStdString());
    COPSE_VERIFY_CONTAINS(textOf(analyze("t", sourcesOf(writeDocument(result))).problems), about.toStdString());
    for (const Side side : {Side::Ours, Side::Theirs}) {
        Document settled = result;
        COPSE_VERIFY_EMPTY(settleAll(settled, side));
        QCOMPARE(writeDocument(settled), writeDocument(tree(side == Side::Ours ? 1 : 2)));
    }
}

void MergeTest::twoValuesAreBothKept() {
    const Document base = treeFrom("R(a)");
    std::array sides{base, base};
    for (int value = 1; Document & side : sides) {
        nodeIn(side, "a").params.set("seconds", value);
        side.blackboard.set("hp", Json::object({{"type", "int"}, {"default", value}}));
        side.blackboard.set("own" + std::to_string(value++), Json::object({{"type", "bool"}}));
    }
    Document result = merged(base, sides[0], sides[1]);
    QCOMPARE(interop::conflictsIn(result).size(), 2);
    QCOMPARE(result.blackboard.members().size(), 3);
    QVERIFY(!interop::resolve(result, {"a", 0, {}}, Side::Theirs));
    QVERIFY(!interop::resolve(result, {"R", 0, {}}, Side::Ours));
    QCOMPARE(nodeIn(result, "a").params["seconds"], 2);
    QCOMPARE(result.blackboard["hp"]["default"], 1);
    QVERIFY(interop::conflictsIn(result).empty());
}

void MergeTest::notesMergeById() {
    const auto withNote = [](int x, const char* text) {
        Document tree = treeFrom("R(a)");
        tree.editor.set("notes",
                        Json::array({Json::object({{"id", "n"}, {"at", Json::array({x, 0})}, {"text", text}})}));
        return tree;
    };
    QCOMPARE(merged(withNote(0, "Old"), withNote(5, "Old"), withNote(0, "New")).editor, withNote(5, "New").editor);
    QCOMPARE(merged(withNote(0, "Old"), withNote(0, "Mine"), withNote(0, "Yours")).editor["notes"].items().size(), 2);
}

void MergeTest::mergingIndependentEditsEqualsApplyingBoth() {
    int crossings = 0;
    COPSE_VERIFY_EMPTY(findCounterexample(3000, [&crossings]() -> std::string {
        const Document base = randomTree();
        std::array sides{base, base};
        Document both = base;
        Owners owners;
        std::array<std::vector<std::string>, 2> moved;
        for (int count = pick(16); count > 0; --count) {
            const int side = pick(2);
            Document& own = sides.at(side);
            const Edit edit = Edit::pickFor(own, "E" + std::to_string(count));
            if (edit.fits(own) && owners.allow(edit, side, own) && (edit.kind != Edit::Move || edit.fits(both))) {
                edit.apply(own);
                edit.apply(both);
                crossings +=
                    edit.kind <= Edit::SetParam && std::ranges::count(moved.at(1 - side), edit.node) > 0 ? 1 : 0;
                moved.at(side).push_back(edit.kind == Edit::Move ? edit.node : "");
            }
        }
        const std::string result = writeDocument(merged(base, sides[0], sides[1]));
        return result == writeDocument(both) && result == writeDocument(merged(base, sides[1], sides[0]))
                   ? ""
                   : joined({outline(base), outline(sides[0]), outline(sides[1]), outline(both), result});
    }));
    QVERIFY(crossings > 10); // One side did edit what the other moved.
}

void MergeTest::anyMergeKeepsWhatEitherSideWrote() {
    COPSE_VERIFY_EMPTY(findCounterexample(3000, []() -> std::string {
        const Document base = randomTree();
        std::array sides{base, base};
        std::vector<std::string> written;
        for (int count = pick(10); count > 0; --count) {
            Document& own = sides.at(pick(2));
            if (const Edit edit = Edit::pickFor(own, "E" + std::to_string(count)); edit.fits(own)) {
                edit.apply(own);
                written.push_back('"' + edit.fresh + '"');
            }
        }
        const Document result = merged(base, sides[0], sides[1]);
        const std::string text = writeDocument(result);
        const std::string story = joined({outline(base), outline(sides[0]), outline(sides[1]), text});
        for (const std::string& word : written) {
            if ((writeDocument(sides[0]) + writeDocument(sides[1])).find(word) != std::string::npos &&
                text.find(word) == std::string::npos) {
                return joined({"lost", word, story});
            }
        }
        for (const Side side : {Side::Ours, Side::Theirs}) {
            Document settled = result;
            // One side may be refused, but then the other can be taken.
            const Side other = side == Side::Ours ? Side::Theirs : Side::Ours;
            if ((!settleAll(settled, side).empty() && !settleAll(settled, other).empty()) ||
                !readDocument(writeDocument(settled), "t")) {
                return "cannot be settled: " + story;
            }
        }
        return {};
    }));
}

void MergeTest::twoChildrenForAnyDecoratorAreRivals() {
    for (const char* type : {"Invert", "copse.Invert", "Own"}) {
        const auto tree = [type](const char* shape) {
            Document document = treeFrom(shape);
            nodeIn(document, "D").type = type;
            document.nodes.set("Own", Json::object({{"kind", "decorator"}}));
            return document;
        };
        QCOMPARE(interop::conflictsIn(merged(tree("R(D)"), tree("R(D(x))"), tree("R(D(y))"))).size(), 1);
    }
}

COPSE_SUITE(MergeTest);

} // namespace
} // namespace copse::test

#include "merge_test.moc"
