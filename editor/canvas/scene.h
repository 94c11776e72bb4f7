#pragma once

#include "debug/activity.h"
#include "document/tree_document.h"

#include <QHash>
#include <QRectF>

#include <optional>
#include <unordered_map>
#include <vector>

namespace copse::editor {

enum class Flow : std::uint8_t { TopDown, LeftToRight };

/// All that is needed to paint a node and to hit it.
struct Card {
    std::string id;
    const NodeType* type = nullptr; ///< Null if unknown. Good until the document next changes.
    QString title;
    QString summary;
    QRectF rect;
    int parent = -1;
    int level = 0;
    int order = 0; ///< Among its siblings, from 0.
    int childCount = 0;
    int end = 0;         ///< One past its last descendant.
    bool dimmed = false; ///< It is disabled, or an ancestor is.
    bool hasComment = false;
    std::optional<Severity> problem;
    Glow glow;

    [[nodiscard]] bool takesChildren() const { return type == nullptr || type->arity.max > 0; }
};

/// A document laid out as a flat array of cards, parents first. It is rebuilt from the document, never edited.
class Scene {
public:
    static constexpr double kCardHeight = 50;
    static constexpr double kTextLeft = 44;
    static constexpr double kTextRight = 12;

    static QFont titleFont();
    static QFont summaryFont();

    void rebuild(const TreeDocument& document, Flow flow);

    [[nodiscard]] Flow flow() const { return flow_; }
    [[nodiscard]] const std::vector<Card>& cards() const { return cards_; }
    [[nodiscard]] const QRectF& bounds() const { return bounds_; }
    void setGlow(int card, const Glow& glow) { cards_[card].glow = glow; }

    // Both give -1 for none.
    [[nodiscard]] int find(const std::string& id) const;
    [[nodiscard]] int cardAt(QPointF point) const;

    /// Turns a point so that siblings lie along x and levels along y, whichever way the tree flows; and turns it back.
    [[nodiscard]] QPointF upright(QPointF point) const { return flow_ == Flow::TopDown ? point : point.transposed(); }
    [[nodiscard]] QRectF upright(const QRectF& rect) const {
        return {upright(rect.topLeft()), upright(rect.bottomRight())};
    }

    [[nodiscard]] QPointF inPort(const QRectF& rect) const;
    [[nodiscard]] QPointF outPort(const QRectF& rect) const;
    [[nodiscard]] double siblingGap() const;
    [[nodiscard]] double levelGap() const;

private:
    void addCards(const TreeDocument& document, const Node& node, int parent, int order);
    double widthOf(const Card& card);
    void layOut();

    Flow flow_ = Flow::TopDown;
    std::vector<Card> cards_;
    std::unordered_map<std::string, int> indexOf_;
    QRectF bounds_;
    /// Measuring text is most of the cost of a rebuild, and an edit changes very little of it.
    QHash<QPair<QString, QString>, double> widths_;
};

} // namespace copse::editor
