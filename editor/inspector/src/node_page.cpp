#include "document/references.h"
#include "document/text.h"
#include "edits/keys.h"
#include "edits/structure.h"
#include "inspector/pages.h"
#include "widgets/icons.h"

#include <copse/load/expression_text.h>

#include <algorithm>

namespace copse::editor {
namespace {

using Kind = FieldSpec::Kind;
using RowChange = decltype(InspectorRow::change);

QString labelOf(const std::string& name) {
    const QString words = spacedWords(name);
    return words.left(1) + words.mid(1).toLower();
}

/// Makes the choices for a parameter that names a key or a file.
class Chooser {
public:
    Chooser(const Inspected& inspected, ParamType param, RowChange change)
        : workspace_(inspected.workspace),
          document_(inspected.document),
          param_(std::move(param)),
          change_(std::move(change)) {}

    Choices operator()(const QString& typed) const {
        return param_.form == ParamForm::TreePath ? trees(typed) : keys(typed);
    }

private:
    /// If `declaration` is given, the key is added in the same step.
    [[nodiscard]] Choice choice(const QString& title, const MaybeJson& value, const Json& declaration = {}) const {
        return {title, [*this, value, declaration] {
                    document_->edit(QObject::tr("Change %1").arg(labelOf(param_.name)), [&](Draft& draft) {
                        if (value && !declaration.is(Json::Kind::Null)) {
                            draft.file.blackboard.set(valueText(*value).toStdString(), declaration);
                        }
                        change_(draft, value);
                    });
                }};
    }

    [[nodiscard]] Choice keyChoice(const std::string& key, const QString& aside, const Json& declaration = {}) const {
        Choice made = choice(toQt(key), isOutput() ? makeExpression(key) : Json(key), declaration);
        made.icon = themedIcon(declaration.is(Json::Kind::Null) ? "key" : "plus", &Theme::muted);
        made.aside = aside;
        return made;
    }

    [[nodiscard]] bool isOutput() const { return param_.direction != Direction::In; }

    [[nodiscard]] Choices keys(const QString& typed) const {
        Choices choices;
        for (const KeyInfo& key : document_->analysis().keys) {
            const bool isFlag = key.type.kind() == TypeKind::Trigger && param_.type.kind() == TypeKind::Bool;
            if (!isOutput() || key.type == param_.type || isFlag) {
                choices.push_back(keyChoice(key.name, toQt(key.type.name())));
            }
        }
        const Type type = isOutput() ? param_.type : TypeKind::Float;
        const Json nearby = isOutput() ? keysNearby(*workspace_, *document_, type) : Json();
        const auto offerNew = [&](const std::string& name) {
            if (isKeyName(name) && document_->content().file.blackboard.find(name) == nullptr &&
                std::ranges::find(choices, toQt(name), &Choice::title) == choices.end()) {
                const Json* shared = nearby.find(name);
                choices.push_back(shared != nullptr ? keyChoice(name, QObject::tr("as in other trees"), *shared)
                                                    : keyChoice(name, QObject::tr("new %1 key").arg(toQt(type.name())),
                                                                Json::object({{"type", type.name()}})));
            }
        };
        offerNew(isOutput() ? param_.name : std::string());
        for (const JsonMember& key : nearby.members()) {
            offerNew(key.key);
        }
        choices.push_back(choice(QObject::tr("(none)"), std::nullopt));
        choices.back().icon = themedIcon("close", &Theme::muted);
        choices = matching(std::move(choices), typed);
        offerNew(typed.trimmed().toStdString());
        return choices;
    }

    [[nodiscard]] Choices trees(const QString& typed) const {
        Choices choices;
        for (const std::string& tree : workspace_->listingAround(*document_).trees) {
            if (const std::string reference = referenceFrom(document_->path(), tree); tree != document_->path()) {
                choices.push_back(choice(toQt(reference), reference));
                choices.back().icon = themedIcon("subtree", &Theme::muted);
            }
        }
        choices = matching(std::move(choices), typed);
        if (const QString path = typed.trimmed();
            path.endsWith(".json") && std::ranges::find(choices, path, &Choice::title) == choices.end()) {
            choices.push_back(choice(path, path.toStdString()));
            choices.back().aside = QObject::tr("as typed");
        }
        return choices;
    }

    Workspace* workspace_;
    TreeDocument* document_;
    ParamType param_;
    RowChange change_;
};

/// The rows show the current node, and change all of `ids`.
class NodeRows {
public:
    NodeRows(const Inspected& inspected, Ids ids)
        : inspected_(inspected),
          document_(inspected.document),
          node_(document_->node(ids.back())),
          ids_(std::move(ids)) {}

    std::vector<InspectorRow> build() {
        const bool isAlone = ids_.size() == 1;
        if (isAlone) {
            add("name", QObject::tr("Name"), specOf(Kind::Text, spacedWords(node_->type)), unlessEmpty(node_->name),
                [](NodeFields& fields, const MaybeJson& value) { fields.name = textOf(value); });
        }
        const NodeType* type = document_->typeNamed(node_->type);
        addValues("params", &NodeFields::params, type != nullptr ? type->params : std::vector<ParamType>());
        if (isAlone) {
            addValues("args", &NodeFields::args, subtreeParams());
            addWeight();
            add("comment", QObject::tr("Comment"), specOf(Kind::Prose), unlessEmpty(node_->comment),
                [](NodeFields& fields, const MaybeJson& value) { fields.comment = textOf(value); });
        }
        add("disabled", QObject::tr("Disabled"),
            specOf(Kind::Fixed, {}, QObject::tr("The tree runs as if this node were not there.")), node_->disabled,
            [](NodeFields& fields, const MaybeJson& value) { fields.disabled = value && value->flag(); });
        return std::move(rows_);
    }

private:
    void add(const QString& key, const QString& label, FieldSpec spec, MaybeJson value,
             const std::function<void(NodeFields&, const MaybeJson&)>& set) {
        const RowChange change = [ids = ids_, set](Draft& draft, const MaybeJson& edited) {
            forEachOf(draft, ids, [&](Node& node) { set(node, edited); });
        };
        if (spec.kind == Kind::Choice) {
            spec.choices = Chooser(inspected_, spec.param, change);
        }
        rows_.push_back({key, label, std::move(spec), std::move(value), change});
    }

    void addValue(const QString& group, Json NodeFields::* values, FieldSpec spec) {
        const std::string name = spec.param.name;
        const Json* value = (node_->*values).find(name);
        add(group + '/' + toQt(name), labelOf(name), std::move(spec),
            value != nullptr ? MaybeJson(*value) : std::nullopt,
            [values, name](NodeFields& fields, const MaybeJson& edited) { setOrErase(fields.*values, name, edited); });
    }

    void addValues(const QString& group, Json NodeFields::* values, const std::vector<ParamType>& declared) {
        for (const ParamType& param : declared) {
            addValue(group, values, specFor(param));
        }
        // What the type does not know is shown too, so that it can be read and cleared.
        for (const JsonMember& given : (node_->*values).members()) {
            if (std::ranges::find(declared, given.key, &ParamType::name) == declared.end()) {
                addValue(group, values, {Kind::Unknown, {given.key}});
            }
        }
    }

    void addWeight() {
        const Node* parent = document_->parentOf(node_->id);
        const NodeType* parentType = parent != nullptr ? document_->typeNamed(parent->type) : nullptr;
        if (node_->weight || (parentType != nullptr && weighsChildren(*parent, *parentType))) {
            const ParamType weight{"weight", TypeKind::Float,
                                   QObject::tr("How strongly the parent favours this child.").toStdString(), 1.0};
            add("weight", QObject::tr("Weight"), specFor(weight), node_->weight,
                [](NodeFields& fields, const MaybeJson& value) { fields.weight = value; });
        }
    }

    [[nodiscard]] std::vector<ParamType> subtreeParams() const {
        std::vector<ParamType> params;
        for (const KeyInfo& key : parametersOf(*document_, *node_)) {
            params.push_back(
                {key.name, key.type, QObject::tr("An argument for the subtree.").toStdString(), key.defaultValue});
        }
        return params;
    }

    [[nodiscard]] FieldSpec specFor(ParamType param) const {
        if (param.form == ParamForm::TreePath || param.form == ParamForm::KeyName || param.direction != Direction::In) {
            param.whenAbsent = (param.form == ParamForm::TreePath ? QObject::tr("Choose a tree")
                                                                  : QObject::tr("Choose a key, or name a new one"))
                                   .toStdString();
            return {Kind::Choice, std::move(param)};
        }
        if (param.form == ParamForm::KeyValue) {
            const std::vector<KeyInfo>& keys = document_->analysis().keys;
            const auto key = std::ranges::find(keys, valueText(node_->params["key"]).toStdString(), &KeyInfo::name);
            if (key == keys.end()) {
                return {Kind::Unknown, std::move(param)};
            }
            param.type = key->type;
        }
        return {Kind::Param, std::move(param)};
    }

    Inspected inspected_;
    const TreeDocument* document_;
    const Node* node_;
    Ids ids_;
    std::vector<InspectorRow> rows_;
};

} // namespace

InspectorPage pageOfNodes(const Inspected& inspected) {
    const TreeDocument& document = *inspected.document;
    const Ids& ids = document.selection().ids;
    const Node* node = document.node(document.current());
    InspectorPage page{toQt(document.current()), QObject::tr("%1 Selected").arg(ids.size()),
                       QObject::tr("Nodes of one type can be edited together.")};
    for (const std::string& id : ids) {
        if (node == nullptr || document.node(id) == nullptr || document.node(id)->type != node->type) {
            return page;
        }
        page.subject += toQt(id);
    }
    page.rows = NodeRows(inspected, ids).build();
    const NodeType* type = document.typeNamed(node->type);
    if (ids.size() > 1) {
        page.help = QObject::tr("These are the values of the last one. A change goes to all.");
    } else {
        page.title = type != nullptr ? spacedWords(node->type) : toQt(node->type);
        page.help = type != nullptr ? toQt(type->description) : QString();
    }
    return page;
}

InspectorPage pageOfNote(const Inspected& inspected) {
    TreeDocument* document = inspected.document;
    const std::string id = document->current();
    return {toQt(id),
            QObject::tr("Note"),
            QObject::tr("It is saved with the tree, and does not run."),
            {{.key = "text",
              .label = QObject::tr("Text"),
              .spec = specOf(Kind::Prose),
              .value = document->note(id)->text,
              .write = [document, id](const MaybeJson& value) { retitle(*document, id, textOf(value)); }}}};
}

} // namespace copse::editor
