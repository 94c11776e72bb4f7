#pragma once

#include "canvas/label.h"
#include "canvas/tags.h"
#include "run/activity.h"
#include "widgets/remark.h"

#include <copse/load/document.h>

#include <QRectF>
#include <memory>

namespace copse::editor {

enum class Flow : std::uint8_t { TopDown, LeftToRight };

/// Of a timer, or of a Cooldown's pause.
struct Countdown {
    float left = 0;
    float whole = 0; ///< 0 if an expression gives it.
    bool isPause = false;

    friend bool operator==(const Countdown&, const Countdown&) = default;
};

/// All that is needed to paint a node and to hit it.
///
/// In a roomy scene each card is a box. In a compact one, cards are joined into panels: a strip for each decorator,
/// then the head that they wrap, and then a row for each of the head's children. A child that has a panel of its own
/// has a link there in place of a row.
struct Card {
    enum class Form : std::uint8_t { Box, Strip, Head, Row };

    // Each frame of a large tree reads the first three groups of every card, so those lie together.
    const Node* node = nullptr;
    const NodeType* type = nullptr; ///< Null if unknown. Good until the document next changes.
    int parent = -1;
    int level = 0;
    int order = 0;  ///< Among its siblings, from 0.
    int end = 0;    ///< One past its last descendant that has a card.
    int hidden = 0; ///< How many nodes collapsing it hides.
    int panel = -1; ///< The first card of its panel. A box is a panel by itself.
    Form form = Form::Box;
    bool dimmed = false; ///< It is disabled, or an ancestor is.
    bool loose = false;
    std::optional<Form> labelledAs; ///< The form that its label is still right for.

    // What it shows just now.
    bool selected = false;
    std::optional<Severity> problem; ///< Its own, or the worst inside it.
    const Remark* remark = nullptr;  ///< Its own, or one from inside it if it is collapsed.
    Glow glow;
    Tags tags;
    QString runningInside; ///< For a collapsed branch or a subtree: the title of the leaf that runs there.

    // Where it is.
    QRectF extent; ///< All that it and its descendants take up, with their wires and links.
    QRectF rect;
    QRectF frame; ///< Of the whole panel, if it is the first card. Otherwise its own rect.
    QRectF slot;  ///< Its place among its siblings: its link, its strips with their row, or its frame.
    QPointF wireStart;
    QPointF inPort;
    QPointF outPort;
    Flow inflow = Flow::TopDown; ///< How its wire runs.

    // What it says.
    Countdown countdown;
    QString falseClause; ///< The part of its condition that has just made it false.
    QString title;
    QString summary;
    QString hint;          ///< For a branch with no name: how it begins.
    std::string caption{}; ///< Its type's, which the summary was made from.
    QString state{};       ///< Under a Switch: its case.
    Label label;
    std::shared_ptr<Label> link;

    [[nodiscard]] const std::string& id() const { return node->id; }
    [[nodiscard]] bool takesChildren() const { return type == nullptr || type->arity.max > 0; }
    /// For where the two share a line. A caption is a phrase of its own, which may repeat the title.
    [[nodiscard]] QString summaryAfterTitle() const;
    /// Whether it is a decorator with its child in view.
    [[nodiscard]] bool wrapsNext() const {
        return type != nullptr && type->kind == NodeKind::Decorator && node->children.size() == 1 && hidden == 0;
    }
    [[nodiscard]] bool hasOutPort() const { return takesChildren() && (form == Form::Box || form == Form::Head); }
    /// How many buttons it has for a result in the sandbox.
    [[nodiscard]] std::size_t resultCount() const {
        const bool canRun = type != nullptr && type->kind == NodeKind::Action;
        return tags.given == Mark::None ? 0 : kLeafResults.size() - (canRun ? 0 : 1);
    }
};

// Where the parts of a card are.
namespace measure {
inline constexpr double kBoxHeight = 50;
inline constexpr double kBoxTextLeft = 44;
inline constexpr double kHeadTextLeft = 36;
inline constexpr double kRowTextLeft = 25;
inline constexpr double kStripTextLeft = 10;
inline constexpr double kBadgeRoom = 25;
inline constexpr double kCountRoom = 30;
inline constexpr QSizeF kResultButton(25, 18);
} // namespace measure

inline QPointF breakpointSpotOf(const QRectF& card) {
    return {card.left(), card.center().y()};
}

/// In a row or a link: the count of what is folded, which is a button.
inline QRectF countButtonOf(const QRectF& row) {
    return {row.right() - measure::kBadgeRoom - measure::kCountRoom, row.center().y() - 9, measure::kCountRoom, 18};
}

inline QRectF iconTileOf(const Card& card) {
    return card.form == Card::Form::Box ? QRectF(card.rect.left() + 9, card.rect.center().y() - 13.5, 27, 27)
                                        : QRectF(card.rect.left() + 8, card.rect.center().y() - 11, 22, 22);
}

inline QRectF resultButtonOf(const Card& card, std::size_t index) {
    QRectF button({}, measure::kResultButton);
    const double all = button.width() * static_cast<double>(card.resultCount());
    const QPointF left = card.form == Card::Form::Box
                             ? QPointF(card.rect.center().x() - (all / 2), card.rect.bottom() + 3)
                             : QPointF(card.rect.right() - measure::kBadgeRoom - all, card.rect.center().y());
    button.moveCenter(left + QPointF(button.width() * (static_cast<double>(index) + 0.5), 0));
    return button;
}

} // namespace copse::editor
