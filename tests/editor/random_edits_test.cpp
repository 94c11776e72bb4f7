#include "canvas/scene.h"
#include "document/workspace.h"
#include "support/files.h"
#include "support/suite.h"

namespace copse::test {
namespace {

using editor::Card;
using editor::TreeDocument;

class RandomEditsTest : public QObject {
    Q_OBJECT

    static void editAtRandom(TreeDocument& document, Random& random) {
        std::vector<const Node*> nodes;
        if (document.content().root) {
            forEachNode(*document.content().root, [&nodes](const Node& node) { nodes.push_back(&node); });
        }
        const auto pick = [&random](const auto& list) {
            return list[random.below(static_cast<std::uint32_t>(list.size()))];
        };
        const std::string type = pick(builtinNodeTypes()).name;
        if (nodes.empty()) {
            document.add("Sequence", {});
            return;
        }
        const Node* parent = pick(nodes);
        const editor::Spot spot{parent->id, random.below(static_cast<std::uint32_t>(parent->children.size() + 1))};
        NodeFields fields = *static_cast<const NodeFields*>(pick(nodes));
        const std::uint32_t roll = random.below(20);
        if (roll < 8) {
            document.add(type, spot);
        } else if (roll < 14) {
            document.move(fields.id, spot);
        } else if (roll < 16) {
            document.wrap(fields.id, type);
        } else if (roll < 17) {
            document.remove(fields.id);
        } else {
            fields.name = std::string(random.below(40), 'x');
            document.setFields(fields, "Rename");
        }
    }

    static void checkLayout(const editor::Scene& scene) {
        const std::vector<Card>& cards = scene.cards();
        for (int index = 0; index < static_cast<int>(cards.size()); ++index) {
            const QRectF rect = scene.upright(cards[index].rect);
            for (int later = index + 1; later < static_cast<int>(cards.size()); ++later) {
                const QRectF other = scene.upright(cards[later].rect);
                QVERIFY(!rect.intersects(other));
                QVERIFY(cards[later].level != cards[index].level || other.left() > rect.right());
                QVERIFY(cards[later].parent != index || other.top() > rect.bottom());
            }
        }
    }

private slots:
    void undoAllAndRedoAllGiveTheSameBytes() {
        editor::Workspace workspace;
        TreeDocument& document = **workspace.open(sourcePath("samples/skeleton/chase.bt.json"));
        Random random(7);
        std::vector<std::string> history{writeDocument(document.content())};
        while (document.undoStack().count() < 500) {
            editAtRandom(document, random);
            history.resize(document.undoStack().count() + 1, writeDocument(document.content()));
        }
        QVERIFY(readDocument(history.back(), {}));
        for (int step = document.undoStack().count(); step-- > 0;) {
            document.undoStack().undo();
            QCOMPARE(writeDocument(document.content()), history[step]);
        }
        document.undoStack().setIndex(document.undoStack().count());
        QCOMPARE(writeDocument(document.content()), history.back());
    }

    void cardsNeverOverlapAndKeepTheirOrder() {
        editor::Workspace workspace;
        TreeDocument& document = **workspace.open(sourcePath("samples/skeleton/chase.bt.json"));
        Random random(11);
        editor::Scene scene;
        std::size_t largest = 0;
        for (int edit = 0; edit < 1000 && !QTest::currentTestFailed(); ++edit) {
            editAtRandom(document, random);
            scene.rebuild(document, edit % 2 == 0 ? editor::Flow::TopDown : editor::Flow::LeftToRight);
            checkLayout(scene);
            largest = std::max(largest, scene.cards().size());
        }
        QVERIFY(largest > 40);
    }

    void anEditCannotPassTheDepthLimit() {
        editor::Workspace workspace;
        const Scratch scratch;
        TreeDocument& document = workspace.create(QString::fromStdString(scratch.path()), {});
        document.add("Success", {});
        const std::string leaf = document.selection();
        for (int level = 0; level < 300; ++level) {
            document.wrap(leaf, "Do");
        }
        QCOMPARE(document.undoStack().count(), 256);
        QVERIFY(readDocument(writeDocument(document.content()), {}));
    }
};

COPSE_SUITE(RandomEditsTest);

} // namespace
} // namespace copse::test

#include "random_edits_test.moc"
