#include "canvas/scene.h"

#include "document/references.h"
#include "document/text.h"
#include "layouts.h"
#include "widgets/theme.h"

#include <copse/load/node_names.h>
#include <copse/node_file.h>
#include <copse/runtime/names.h>

#include <QFontMetricsF>
#include <QTextLayout>

#include <algorithm>
#include <cmath>
#include <map>
#include <unordered_map>
#include <utility>

namespace copse::editor {
namespace {

constexpr double kTallestNote = 600;
constexpr double kRoomAroundPinned = 26;

void moveCard(Card& card, QPointF by) {
    for (QRectF* rect : {&card.rect, &card.frame, &card.slot, &card.extent}) {
        rect->translate(by);
    }
    for (QPointF* point : {&card.wireStart, &card.inPort, &card.outPort}) {
        *point += by;
    }
}

/// How far a rectangle must move along an axis to be clear of some others.
double distanceToClear(const QRectF& rect, const std::vector<QRectF>& others, QPointF way) {
    const auto spanOf = [](const QRectF& each, QPointF axis) {
        const double from = QPointF::dotProduct(each.topLeft(), axis);
        const double to = QPointF::dotProduct(each.bottomRight(), axis);
        return std::pair(std::min(from, to), std::max(from, to));
    };
    const auto [left, right] = spanOf(rect, way.transposed());
    std::vector<std::pair<double, double>> inTheWay;
    for (const QRectF& other : others) {
        if (const auto [from, to] = spanOf(other, way.transposed()); to > left && from < right) {
            inTheWay.push_back(spanOf(other, way));
        }
    }
    std::ranges::sort(inTheWay);
    const auto [start, end] = spanOf(rect, way);
    double distance = 0;
    for (const auto& [from, to] : inTheWay) {
        const double margin = distance == 0 ? 0 : kRoomAroundPinned;
        distance = from - margin < end + distance && to + margin > start + distance ? to + kRoomAroundPinned - start
                                                                                    : distance;
    }
    return distance;
}

} // namespace

/// Makes the cards of a branch, without placing them.
struct Scene::Builder {
    Scene* scene;
    const TreeDocument* document;
    const IdSet* collapsed;
    Scene former;
    std::optional<IdSet> changed{}; ///< Since the former scene, if that is known.
    int nextFormer = 0;
    std::unordered_map<std::string_view, const NodeType*> types{};

    void add(const Node& node, int parent, int order) {
        std::vector<Card>& cards = scene->cards_;
        const auto index = static_cast<int>(cards.size());
        Card& card = cards.emplace_back(); // Good until its children are added.
        card.node = &node;
        card.parent = parent;
        card.level = parent < 0 ? 0 : cards[parent].level + 1;
        card.order = order;
        card.dimmed = node.disabled || (parent >= 0 && cards[parent].dimmed);
        card.loose = parent < 0 ? &node != document->root() : cards[parent].loose;
        const bool isState = parent >= 0 && cards[parent].type != nullptr && cards[parent].type->isBuiltin("Switch");
        const bool isFolded = !node.children.empty() && collapsed->contains(node.id);
        describe(card, isState ? cards[parent].node : nullptr, isFolded);
        card.hint = hintFor(node);

        if (isFolded) {
            forEachNode(node, [&](const Node& inside) {
                scene->cardShowing_.emplace(inside.id, index);
                cards[index].hidden += &inside != &node ? 1 : 0;
            });
        } else {
            scene->cardShowing_.emplace(node.id, index);
            for (int child = 0; child < std::ssize(node.children); ++child) {
                add(node.children[child], index, child);
            }
        }
        cards[index].end = static_cast<int>(cards.size());
    }

    static constexpr int kLongestState = 18;

    static std::string_view captionOf(const Card& card) {
        return card.type != nullptr ? std::string_view(card.type->caption) : std::string_view();
    }

    /// The values that a state's branch gives the key of its Switch.
    static QString nextStatesOf(const Node& state, const Node& machine) {
        const QString key = valueText(machine.params["on"]).trimmed();
        QStringList next;
        forEachNode(state, [&](const Node& node) {
            if (withoutBuiltinPrefix(node.type) == "Set" && !node.disabled && valueText(node.params["key"]) == key) {
                next << valueText(node.params["value"]);
            }
        });
        next.removeDuplicates();
        return next.isEmpty() ? QString() : "⇒ " + next.join(", ");
    }

    [[nodiscard]] QString hintFor(const Node& node) const {
        constexpr qsizetype kLongestHint = 30;
        if (node.children.empty() || !wrappedBy(node).name.empty() || wrappedBy(node).children.empty()) {
            return {};
        }
        const Node* first = &wrappedBy(node);
        while (first->name.empty() && !first->children.empty()) {
            first = &first->children.front();
        }
        const NodeType* type = document->typeNamed(first->type);
        const bool saysEnough =
            !first->name.empty() || !subtreeReferenceOf(*first).empty() || (type != nullptr && !type->builtin);
        const QString summary = saysEnough ? QString() : summaryOf(*first, type);
        const QString hint = withoutBuiltinPrefix(first->type) == "Check" && !summary.isEmpty()
                                 ? summary
                                 : titleOf(*first) + ' ' + summary;
        return "· " + hint.left(kLongestHint).trimmed() + "…";
    }

    static QString decoratorsAbove(const Node& inner, const Node& top) {
        QStringList titles;
        for (const Node* decorator = &top; decorator != &inner; decorator = &decorator->children.front()) {
            titles << titleOf(*decorator);
        }
        return titles.join(" · ");
    }

    /// `machine` is its parent, if that is a Switch.
    void describe(Card& card, const Node* machine, bool isFolded) {
        const Node& node = *card.node;
        const auto known = types.find(node.type);
        card.type = known != types.end() ? known->second : types[node.type] = document->typeNamed(node.type);
        // Making and measuring text is most of the cost of a rebuild, and an edit changes very little of it.
        Card* before = formerCardOf(node);
        if (before != nullptr) {
            card.label = std::move(before->label);
            card.link = std::move(before->link);
        }
        if (before != nullptr && machine == nullptr && before->state.isEmpty() && !isFolded && before->hidden == 0 &&
            before->caption == captionOf(card) &&
            ((changed && !changed->contains(node.id)) || static_cast<const NodeFields&>(*before->node) == node)) {
            card.title = std::move(before->title);
            card.summary = std::move(before->summary);
            card.caption = std::move(before->caption);
            if (before->form != Card::Form::Strip && before->node->children.empty() == node.children.empty()) {
                card.labelledAs = before->form;
            }
            return;
        }
        card.title =
            card.type == nullptr && node.name.empty() ? toQt(node.type) : titleOf(node); // Shows a misspelling.
        card.summary = summaryOf(node, card.type);
        card.caption = captionOf(card);
        if (const Node& inner = wrappedBy(node); isFolded && &inner != &node) {
            card.title = titleOf(inner);
            card.summary = decoratorsAbove(inner, node);
        }
        if (machine != nullptr) {
            card.state =
                node.caseValue ? valueText(*node.caseValue).simplified().left(kLongestState) : QObject::tr("otherwise");
            card.state = card.state.isEmpty() ? "''" : card.state;
            card.summary =
                (card.summary + ' ' + (node.children.empty() ? QString() : nextStatesOf(node, *machine))).trimmed();
        }
    }

    /// Nearly always the one after the last that was found.
    Card* formerCardOf(const Node& node) {
        const bool isNext = nextFormer < std::ssize(former.cards_) && former.cards_[nextFormer].id() == node.id;
        const int found = isNext ? nextFormer : former.find(node.id);
        nextFormer = found >= 0 ? found + 1 : nextFormer;
        return found >= 0 ? &former.cards_[found] : nullptr;
    }
};

QFont Scene::noteFont() {
    return zoomableFont(13);
}

QTextOption Scene::noteOptions() {
    QTextOption options;
    options.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    return options;
}

QSizeF Scene::noteSize(const QString& text) {
    QTextLayout layout(QString(text).replace('\n', QChar::LineSeparator), noteFont());
    layout.setTextOption(noteOptions());
    layout.beginLayout();
    double height = 0;
    for (QTextLine line = layout.createLine(); line.isValid() && height < kTallestNote; line = layout.createLine()) {
        line.setLineWidth(kNoteWidth - (2 * kNotePadding));
        height += std::ceil(line.height() + std::max(line.leading(), 0.0));
    }
    layout.endLayout();
    return {kNoteWidth, height + (2 * kNotePadding)};
}

void Scene::rebuild(const TreeDocument& document, const SceneStyle& style, const IdSet& collapsed) {
    Builder builder{this, &document, &collapsed, std::exchange(*this, {})};
    style_ = style;
    keptAlive_ = {document.shownSnapshot(), &document.content().file};
    typesText_ = writeNodeFile(document.analysis().gameTypes);
    plainLabels_ = std::move(builder.former.plainLabels_);
    cards_ = std::move(builder.former.spareRoom_);
    if (const std::size_t count = builder.former.cards_.size(); cards_.capacity() <= count) {
        cards_.reserve(count + (count / 8) + 1);
    }
    cardShowing_.reserve(builder.former.cardShowing_.size());
    if (const Ids* changed = document.changedSince(builder.former.keptAlive_)) {
        builder.changed.emplace(changed->begin(), changed->end());
    }
    if (typesText_ != builder.former.typesText_) {
        builder.former = {};
    }
    if (const Node* root = document.root()) {
        builder.add(*root, -1, 0);
        bounds_ = layOut(0);
    }
    const Content& content = document.content();
    std::vector<QRectF> placed;
    for (std::size_t card = 0; card < cards_.size() && (!content.loose.empty() || !content.notes.empty()); ++card) {
        placed.push_back(cards_[card].frame);
    }
    // What is pinned stays where it was put, unless the tree has grown over it.
    const auto pin = [&](const QRectF& rect, const Pin& wanted) {
        const QPointF offset = upright(wanted.at) + clearanceFor(rect.translated(upright(wanted.at)), placed);
        bounds_ |= placed.emplace_back(rect.translated(offset));
        return offset;
    };
    for (const LooseBranch& branch : content.loose) {
        const auto top = static_cast<int>(cards_.size());
        builder.add(branch.root, -1, 0);
        const QPointF offset = pin(layOut(top), branch.pin);
        std::for_each(cards_.begin() + top, cards_.end(), [offset](Card& card) { moveCard(card, offset); });
    }
    for (const Note& note : content.notes) {
        QRectF rect({}, noteSize(toQt(note.text)));
        rect.translate(-inPort(rect));
        notes_.push_back({note.id, toQt(note.text), rect.translated(pin(rect, note.pin))});
    }
    markProblems(document);
    markSelection(document.selection().ids);
    spareRoom_ = std::move(builder.former.cards_);
    spareRoom_.clear();
}

void Scene::markSelection(const Ids& ids) {
    std::ranges::for_each(cards_, [](Card& card) { card.selected = false; });
    for (const std::string& id : ids) {
        if (const int card = find(id); card >= 0) {
            cards_[card].selected = true;
        }
    }
    for (NoteCard& note : notes_) {
        note.selected = std::ranges::find(ids, note.id) != ids.end();
    }
}

void Scene::markProblems(const TreeDocument& document) {
    std::ranges::for_each(cards_, [](Card& card) { card.problem.reset(); });
    const auto mark = [this](int card, Severity severity) {
        if (card >= 0) {
            cards_[card].problem = std::max(cards_[card].problem.value_or(Severity::Warning), severity);
        }
    };
    std::map<std::string, Severity> worstElsewhere;
    for (const Problem& problem : document.problems()) {
        if (problem.file == document.nodesPath()) {
            mark(cardShowing(problem.node), problem.severity);
        } else {
            worstElsewhere[problem.file] = std::max(worstElsewhere[problem.file], problem.severity);
        }
    }
    if (worstElsewhere.empty() || document.root() == nullptr) {
        return;
    }
    forEachNode(*document.root(), [&](const Node& node) {
        if (const auto inside = worstElsewhere.find(document.subtreePathOf(node).value_or(""));
            inside != worstElsewhere.end()) {
            mark(cardShowing(node.id), inside->second);
        }
    });
}

void Scene::markRemarks(const Remarks& remarks) {
    std::ranges::for_each(cards_, [](Card& card) { card.remark = nullptr; });
    for (const auto& [id, remark] : remarks) {
        if (const int card = cardShowing(id);
            card >= 0 && (cards_[card].remark == nullptr || cards_[card].id() == id)) {
            cards_[card].remark = &remark;
        }
    }
}

void Scene::setStatus(int card, const Glow& glow, const QString& runningInside, const Tags& tags) {
    cards_[card].tags = tags;
    cards_[card].glow = glow;
    cards_[card].runningInside = runningInside;
}

void Scene::setLiveValues(int card, const Countdown& countdown, const QString& falseClause) {
    cards_[card].countdown = countdown;
    cards_[card].falseClause = falseClause;
}

std::vector<int> Scene::cardsNear(const QRectF& area) const {
    std::vector<int> near;
    for (int index = 0; index < std::ssize(cards_);) {
        const Card& card = cards_[index];
        if (!card.extent.intersects(area)) {
            index = card.end;
            continue;
        }
        const int end = area.contains(card.extent) ? card.end : index + 1; // Then so is all below it.
        for (; index < end; ++index) {
            near.push_back(index);
        }
    }
    return near;
}

int Scene::find(std::string_view id) const {
    const int card = cardShowing(id);
    return card >= 0 && cards_[card].id() == id ? card : -1;
}

int Scene::cardShowing(std::string_view id) const {
    return cardShowing_.value(id, -1);
}

int Scene::cardAt(QPointF point) const {
    const auto found = std::ranges::find_if(cards_, [point](const Card& card) { return card.rect.contains(point); });
    return found != cards_.end() ? static_cast<int>(found - cards_.begin()) : -1;
}

int Scene::linkAt(QPointF point) const {
    const auto found =
        std::ranges::find_if(cards_, [point](const Card& card) { return card.link && card.slot.contains(point); });
    return found != cards_.end() ? static_cast<int>(found - cards_.begin()) : -1;
}

int Scene::topOfStack(int card) const {
    while (cards_[card].parent >= 0 && cards_[cards_[card].parent].form == Card::Form::Strip) {
        card = cards_[card].parent;
    }
    return card;
}

int Scene::bottomOfStack(int card) const {
    while (cards_[card].form == Card::Form::Strip) {
        ++card;
    }
    return card;
}

Ids Scene::withStacks(Ids ids) const {
    for (std::string& id : ids) {
        if (const int card = find(id); card >= 0 && cards_[card].form != Card::Form::Strip) {
            id = cards_[topOfStack(card)].id();
        }
    }
    return ids;
}

Flow Scene::flowAt(std::string_view id) const {
    const int card = find(id);
    if (!style_.isCompact || card < 0) {
        return flow();
    }
    const Card& top = cards_[topOfStack(card)];
    return startsPanel(top) && !top.link ? flow() : Flow::LeftToRight;
}

QRectF Scene::frameOf(std::string_view id) const {
    return find(id) >= 0 ? cards_[find(id)].frame : rectOf(id);
}

QRectF Scene::rectOf(std::string_view id) const {
    if (const int card = find(id); card >= 0) {
        return cards_[card].rect;
    }
    const auto note = std::ranges::find(notes_, id, &NoteCard::id);
    return note != notes_.end() ? note->rect : QRectF();
}

QPointF Scene::inPort(const QRectF& rect) const {
    return upright(QPointF(upright(rect).center().x(), upright(rect).top()));
}

QRectF Scene::foldButton(const Card& card) const {
    if (card.form != Card::Form::Box) {
        return card.hidden > 0 ? countButtonOf(card.rect) : iconTileOf(card);
    }
    const auto digits = static_cast<double>(std::to_string(card.hidden).size());
    QRectF button(0, 0, card.hidden > 0 ? 19 + (7 * digits) : 16, 16);
    const double besidePort = flow() == Flow::TopDown ? 21 : 18;
    const double offCard = upright(button).height() / 2;
    button.moveCenter(card.outPort + upright(card.hidden > 0 ? QPointF(0, offCard - 2) : QPointF(besidePort, 0)));
    return button;
}

std::array<QPointF, 4> Scene::wire(QPointF from, QPointF to, Flow flow) {
    const QPointF way = flow == Flow::TopDown ? QPointF(0, 1) : QPointF(1, 0);
    const double length = std::max(std::abs(QPointF::dotProduct(to - from, way)), 30.0);
    // A long one turns late, so that it stays clear of what stands beside its start.
    const double lastPart = std::min(0.6 * length, 34.0);
    return {from, from + (way * std::max(0.6 * length, length - 22)), to - (way * lastPart), to};
}

const Label& Scene::plainLabel(const QString& text) const {
    constexpr qsizetype kMostKept = 2000;
    if (plainLabels_.size() > kMostKept) {
        plainLabels_.clear();
    }
    Label& label = plainLabels_[text];
    label.setText(Label::Style::Box, {}, text);
    label.wrapTo(label.width() + 1);
    return label;
}

double Scene::siblingGap() const {
    return flow() == Flow::TopDown ? 14 : 18;
}

double Scene::levelGap() const {
    return flow() == Flow::TopDown ? 52 : 56;
}

QRectF Scene::layOut(int top) {
    if (style_.isCompact) {
        layOutPanels(cards_, top, style_);
    } else {
        layOutBoxes(cards_, top, *this);
    }
    const QPointF offset = -inPort(cards_[top].frame);
    QRectF bounds;
    for (auto index = static_cast<int>(cards_.size()); index-- > top;) { // Children first.
        Card& card = cards_[index];
        const QRectF below = card.extent;
        moveCard(card, offset);
        card.extent = below | card.frame | card.slot | (hasWire(card) ? boundsOfWire(card) : QRectF());
        if (card.parent >= 0) {
            cards_[card.parent].extent |= card.extent;
        }
        bounds |= card.frame;
    }
    return bounds;
}

QPointF Scene::clearanceFor(const QRectF& rect, const std::vector<QRectF>& placed) const {
    const QPointF along = upright(QPointF(0, 1));
    const QPointF across = upright(QPointF(1, 0));
    const std::array ways{along * distanceToClear(rect, placed, along), across * distanceToClear(rect, placed, across),
                          -across * distanceToClear(rect, placed, -across)};
    return std::ranges::min(ways, {}, &QPointF::manhattanLength);
}

} // namespace copse::editor
