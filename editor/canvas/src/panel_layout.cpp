// The compact layout: cards joined into panels.

#include "document/text.h"
#include "layouts.h"
#include "tidy_layout.h"

#include <copse/load/node_names.h>

#include <algorithm>
#include <cmath>

namespace copse::editor {
namespace {

using Form = Card::Form;

constexpr std::size_t kMostInFan = 8;
constexpr double kFanWidth = 1050;
constexpr double kFanGap = 10;
constexpr double kFanDrop = 42;
constexpr QSizeF kPanelGaps(14, 40); ///< Between siblings, and between levels.
constexpr double kNarrowestPanel = 150;
constexpr double kWidestPanel = 380;

/// A head's icon says its type.
QString withoutType(const Card& card) {
    const QString type = spacedWords(card.node->type);
    const bool startsWithType =
        !card.node->name.empty() && (card.summary == type || card.summary.startsWith(type + " · "));
    return startsWithType ? card.summary.mid(type.size() + 3) : card.summary;
}

class PanelLayout {
public:
    PanelLayout(std::vector<Card>& cards, const SceneStyle& style) : cards_(&cards), style_(style) {}

    void layOut(int top) {
        const Card& head = card(headOf(top));
        const std::vector<Node>& children = head.node->children;
        const auto isBranch = [](const Node& child) { return !wrappedBy(child).children.empty(); };
        hasFan_ = style_.flow == Flow::TopDown && !head.loose && head.hidden == 0 && children.size() > 1 &&
                  children.size() <= kMostInFan && std::ranges::any_of(children, isBranch);
        const auto shareOf = [count = static_cast<double>(std::max<std::size_t>(children.size(), 1))](double width) {
            return ((width + kFanGap) / count) - kFanGap;
        };
        // Any narrower, and they would grow too tall, so the view must pan instead.
        widestInFan_ =
            shareOf(style_.width) > kNarrowestPanel ? shareOf(std::min(style_.width, kFanWidth)) : shareOf(kFanWidth);
        widestInFan_ = std::clamp(widestInFan_, kNarrowestPanel, kWidestPanel);
        panels_.reserve(static_cast<std::size_t>(card(top).end - top) / 2);
        addPanel(top, -1);
        fitAll();
        if (hasFan_) {
            placeFan();
        } else {
            spread(0);
        }
        std::ranges::for_each(panels_, [this](const Panel& panel) { placeLines(panel); });
        std::ranges::for_each(panels_, [this](const Panel& panel) { placeWire(panel); });
    }

private:
    /// A strip, a head, a row or a link.
    struct Line {
        int card = -1;
        bool isLink = false;
        double left = 0; ///< Room beside the text.
        double right = 0;
        double height = 0;
    };
    struct Panel {
        int first = -1;
        int head = -1;
        int parent = -1;
        int end = 0;    ///< One past the last panel below it.
        int levels = 1; ///< Of it and those below it.
        std::vector<Line> lines{};
        QRectF frame{};
    };

    [[nodiscard]] Card& card(int index) const { return (*cards_)[index]; }
    [[nodiscard]] bool isInFan(const Panel& panel) const { return hasFan_ && panel.parent == 0; }

    [[nodiscard]] int headOf(int index) const {
        while (card(index).wrapsNext()) {
            ++index;
        }
        return index;
    }

    [[nodiscard]] bool needsPanel(int index) const {
        const Card& head = card(headOf(index));
        return head.hidden == 0 && (!head.node->children.empty() || (head.type != nullptr && head.takesChildren()));
    }

    [[nodiscard]] Label& labelOf(const Line& line) const {
        Card& owner = card(line.card);
        if (line.isLink && !owner.link) {
            owner.link = std::make_shared<Label>();
        }
        return line.isLink ? *owner.link : owner.label;
    }

    void addPanel(int first, int parent) {
        const auto index = static_cast<int>(panels_.size());
        Panel panel{first, headOf(first), parent};
        panel.lines.reserve(1 + card(panel.head).node->children.size());
        addStack(panel, first, Form::Head);
        std::vector<int> below;
        for (int child = panel.head + 1; child < card(panel.head).end; child = card(child).end) {
            if (hasFan_ && parent < 0) {
                card(child).link.reset();
                below.push_back(child);
            } else if (needsPanel(child)) {
                addLink(panel, child);
                below.push_back(child);
            } else {
                card(child).link.reset();
                addStack(panel, child, Form::Row);
            }
        }
        if (parent < 0) {
            card(first).link.reset();
        }
        panels_.push_back(std::move(panel));
        for (const int child : below) {
            addPanel(child, index);
        }
        panels_[index].end = static_cast<int>(panels_.size());
        if (parent >= 0) {
            panels_[parent].levels = std::max(panels_[parent].levels, panels_[index].levels + 1);
        }
    }

    void addStack(Panel& panel, int top, Form bottom) const {
        for (int index = top, last = headOf(top); index <= last; ++index) {
            Card& each = card(index);
            each.form = index < last ? Form::Strip : bottom;
            each.panel = panel.first;
            if (index > top) {
                each.link.reset();
            }
            if (each.form != each.labelledAs) {
                setLabel(each, bottom);
            }
            panel.lines.push_back({index, false, leftOf(each, bottom), rightOf(each)});
        }
    }

    static void setLabel(Card& card, Form bottom) {
        const bool isPlainGuard = card.form == Form::Strip && card.node->name.empty() && card.type->isBuiltin("Guard");
        const QString title = isPlainGuard ? QObject::tr("while") : card.title;
        const bool isLeaf = card.node->children.empty();
        const QString summary = card.hidden > 0 ? card.hint : card.summaryAfterTitle();
        card.label.setText(card.form == Form::Head ? Label::Style::Head : Label::Style::Row,
                           bottom == Form::Row ? withState(card, title) : title,
                           card.form == Form::Head && !isLeaf && card.hidden == 0 ? withoutType(card) : summary);
    }

    /// It has the size of the row that folding the branch would leave, so that nothing else moves then.
    void addLink(Panel& panel, int top) const {
        const Line line{top, true, measure::kRowTextLeft,
                        measure::kBadgeRoom + measure::kCountRoom + (style_.hasRemarks ? kRemarkRoom : 0)};
        int named = top;
        while (card(named).wrapsNext() && card(named).node->name.empty()) {
            ++named;
        }
        labelOf(line).setText(Label::Style::Row, withState(card(top), card(named).title), card(top).hint);
        panel.lines.push_back(line);
    }

    static QString withState(const Card& card, const QString& title) {
        return card.state.isEmpty() ? title : card.state + ": " + title;
    }

    static double leftOf(const Card& card, Form bottom) {
        if (bottom == Form::Row) {
            return measure::kRowTextLeft;
        }
        return card.form == Form::Head ? measure::kHeadTextLeft : measure::kStripTextLeft;
    }

    [[nodiscard]] double rightOf(const Card& card) const {
        const bool hasButtons =
            style_.hasResultButtons && card.type != nullptr && !card.type->builtin && !card.takesChildren();
        return measure::kBadgeRoom + (card.hidden > 0 ? measure::kCountRoom : 0) +
               (style_.hasRemarks ? kRemarkRoom : 0) +
               (hasButtons ? (measure::kResultButton.width() * kLeafResults.size()) + 4 : 0);
    }

    /// The panels that stand in a line from left to right share the width.
    void fitAll() {
        constexpr double kLeastShare = 260;
        double widest = kWidestPanel;
        for (Panel& panel : panels_) {
            if (hasFan_ ? panel.parent >= 0 && isInFan(panels_[panel.parent]) : panel.parent < 0) {
                widest = std::clamp(((style_.width + kPanelGaps.height()) / panel.levels) - kPanelGaps.height(),
                                    kLeastShare, kWidestPanel);
            }
            fitText(panel, isInFan(panel) ? widestInFan_ : widest);
        }
    }

    void fitText(Panel& panel, double widest) const {
        constexpr double kNarrowestText = 92;
        constexpr double kRoomForNews = 64; // Such as how long a branch is still cooling down.
        double wanted = kNarrowestPanel;
        double needed = 0;
        for (const Line& line : panel.lines) {
            const Card& each = card(line.card);
            const bool hasNews =
                line.isLink || each.hidden > 0 || (each.type != nullptr && each.type->isBuiltin("Subtree"));
            const double text = labelOf(line).width() + 1;
            wanted = std::max(wanted, line.left + text + line.right + (hasNews ? kRoomForNews : 0));
            needed = std::max(needed, line.left + std::min(text, kNarrowestText) + line.right);
        }
        const double width = std::min(std::max(std::floor(widest), std::ceil(needed)), std::ceil(wanted));
        double height = 0;
        for (Line& line : panel.lines) {
            labelOf(line).wrapTo(width - line.left - line.right);
            line.height = labelOf(line).height() + paddingOf(line.isLink ? Form::Row : card(line.card).form);
            height += line.height;
        }
        panel.frame.setSize({width, height});
    }

    static double paddingOf(Form form) {
        switch (form) {
        case Form::Head: return 16;
        case Form::Strip: return 6;
        default: return 8;
        }
    }

    /// Lays out a panel and all below it from left to right, and gives their bounds.
    QRectF spread(int root) {
        const std::span<Panel> tree = std::span(panels_).subspan(root, panels_[root].end - root);
        std::vector<int> parents;
        std::vector<QSizeF> sizes;
        for (const Panel& panel : tree) {
            parents.push_back(std::max(panel.parent - root, -1));
            sizes.push_back(panel.frame.size().transposed());
        }
        QRectF bounds;
        for (auto panel = tree.begin(); const QRectF& turned : tidyLayout(parents, sizes, kPanelGaps)) {
            panel->frame.moveTopLeft(turned.topLeft().transposed());
            bounds |= (panel++)->frame;
        }
        tree.front().frame.moveTop(bounds.top()); // Where its own wire can reach it.
        return bounds;
    }

    void move(int first, int end, QPointF by) {
        for (Panel& panel : std::span(panels_).subspan(first, end - first)) {
            panel.frame.translate(by);
        }
    }

    /// The root's children stand side by side below it. Whatever is open below them stands in a second band.
    void placeFan() {
        std::vector<QRectF> fan;
        std::vector<int> band;
        QRectF bandBounds;
        QRectF parents;
        double parentsX = 0;
        double x = 0;
        for (int child = 1; child < panels_.front().end; child = panels_[child].end) {
            panels_[child].frame.moveTopLeft({x, 0});
            x = fan.emplace_back(panels_[child].frame).right() + kFanGap;
            for (int root = child + 1; root < panels_[child].end; root = panels_[root].end) {
                const QRectF bounds = spread(root);
                const QPointF corner(band.empty() ? 0 : bandBounds.right() + kPanelGaps.height(), 0);
                move(root, panels_[root].end, corner - bounds.topLeft());
                bandBounds |= QRectF(corner, bounds.size());
                parentsX += fan.back().center().x() - panels_[root].frame.center().x();
                parents |= fan.back();
                band.push_back(root);
            }
        }
        QRectF& root = panels_.front().frame;
        root.moveBottomLeft({std::round((fan.back().right() - root.width()) / 2), -kFanDrop});
        for (const int first : band) {
            move(first, panels_[first].end,
                 placeForBand(fan, parents, bandBounds.width(), parentsX / static_cast<double>(band.size())));
        }
    }

    /// As near as it can be to `wantedLeft`, but within the fan's width, and clear of its tallest panels if it can.
    static QPointF placeForBand(const std::vector<QRectF>& fan, const QRectF& parents, double width,
                                double wantedLeft) {
        constexpr double kBandGap = 28;
        const double spare = fan.back().right() - width;
        const auto placeAt = [&](double left) {
            QPointF corner(std::round(spare < 0 ? spare / 2 : std::clamp(left, 0.0, spare)), 0);
            for (const QRectF& panel : fan) {
                // Its wires must pass below those in between, too.
                if (panel.right() > std::min(corner.x(), parents.left()) &&
                    panel.left() < std::max(corner.x() + width, parents.right())) {
                    corner.setY(std::max(corner.y(), panel.bottom() + (spare < 0 ? 3 * kBandGap : kBandGap)));
                }
            }
            return corner;
        };
        std::vector<QPointF> places{placeAt(wantedLeft)};
        for (const QRectF& panel : fan) {
            places.push_back(placeAt(panel.right() + kFanGap));
            places.push_back(placeAt(panel.left() - kFanGap - width));
        }
        return std::ranges::min(
            places, {}, [wantedLeft](QPointF place) { return place.y() + (std::abs(place.x() - wantedLeft) / 4); });
    }

    void placeLines(const Panel& panel) const {
        double y = panel.frame.top();
        int stack = panel.first;
        for (const Line& line : panel.lines) {
            const QRectF rect(panel.frame.left(), y, panel.frame.width(), line.height);
            y += line.height;
            Card& each = card(line.card);
            if (line.isLink) {
                each.slot = rect;
                continue;
            }
            each.frame = each.rect = rect;
            each.wireStart = each.inPort = {rect.left(), rect.center().y()};
            each.outPort = {panel.frame.center().x(), panel.frame.bottom()};
            stack = each.parent == panel.head ? line.card : stack;
            if (!each.link) {
                each.slot = rect;
            }
            if (stack != panel.first) {
                card(stack).slot |= rect;
            }
        }
        Card& first = card(panel.first);
        first.frame = panel.frame;
        first.slot = first.link ? first.slot : panel.frame;
    }

    void placeWire(const Panel& panel) const {
        Card& first = card(panel.first);
        const bool isBelowFan = panel.parent >= 0 && isInFan(panels_[panel.parent]);
        const bool comesFromAbove = panel.parent < 0 ? style_.flow == Flow::TopDown : isInFan(panel) || isBelowFan;
        first.inflow = comesFromAbove ? Flow::TopDown : Flow::LeftToRight;
        first.inPort = comesFromAbove ? QPointF(panel.frame.center().x(), panel.frame.top())
                                      : QPointF(panel.frame.left(), card(panel.head).rect.center().y());
        first.wireStart = first.inPort;
        if (panel.parent >= 0) {
            first.wireStart =
                comesFromAbove ? card(first.parent).outPort : QPointF(first.slot.right(), first.slot.center().y());
        }
    }

    static constexpr double kRemarkRoom = 96;

    std::vector<Card>* cards_;
    SceneStyle style_;
    std::vector<Panel> panels_; ///< Parents first.
    bool hasFan_ = false;
    double widestInFan_ = 0;
};

} // namespace

void layOutPanels(std::vector<Card>& cards, int top, const SceneStyle& style) {
    PanelLayout(cards, style).layOut(top);
}

} // namespace copse::editor
