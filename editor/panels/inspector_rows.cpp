#include "panels/inspector_rows.h"

#include "document/text.h"

#include <QDir>
#include <QFileInfo>

#include <algorithm>

namespace copse::editor {
namespace {

using Kind = FieldSpec::Kind;

MaybeJson unlessEmpty(const std::string& text) {
    return text.empty() ? std::nullopt : MaybeJson(text);
}

std::string textOf(const MaybeJson& value) {
    return value ? value->text() : std::string();
}

QString labelOf(const std::string& name) {
    const QString words = spacedWords(name);
    return words.left(1) + words.mid(1).toLower();
}

FieldSpec textSpec(const QString& placeholder) {
    return {Kind::Text, {.name = {}, .type = TypeKind::String, .whenAbsent = placeholder.toStdString()}};
}

/// The other trees in this one's folder and in the folders directly below it.
QStringList neighbouringTrees(const TreeDocument& document) {
    const QFileInfo self(toQt(document.path()));
    const QDir folder = self.absoluteDir();
    QStringList trees = folder.entryList({"*.bt.json"}, QDir::Files);
    for (const QString& below : folder.entryList(QDir::Dirs | QDir::NoDotAndDotDot)) {
        for (const QString& tree : QDir(folder.filePath(below)).entryList({"*.bt.json"}, QDir::Files)) {
            trees << below + '/' + tree;
        }
    }
    trees.removeAll(self.fileName());
    return trees;
}

class NodeRows {
public:
    NodeRows(const TreeDocument& document, const Node& node) : document_(&document), node_(&node) {}

    std::vector<InspectorRow> build() {
        add("name", QObject::tr("Name"), textSpec(spacedWords(node_->type)), unlessEmpty(node_->name),
            [](NodeFields& fields, const MaybeJson& value) { fields.name = textOf(value); });
        const NodeType* type = document_->typeNamed(node_->type);
        addValues("params", &NodeFields::params, type != nullptr ? type->params : std::vector<ParamType>());
        addValues("args", &NodeFields::args, subtreeParams());
        addWeight();
        add("comment", QObject::tr("Comment"), {Kind::Prose, {}}, unlessEmpty(node_->comment),
            [](NodeFields& fields, const MaybeJson& value) { fields.comment = textOf(value); });
        add("disabled", QObject::tr("Disabled"),
            {Kind::Flag,
             {.name = {}, .description = QObject::tr("The tree runs as if this node were not there.").toStdString()}},
            node_->disabled,
            [](NodeFields& fields, const MaybeJson& value) { fields.disabled = value && value->flag(); });
        return std::move(rows_);
    }

private:
    template <class Change>
    void add(const QString& key, const QString& label, FieldSpec spec, MaybeJson value, const Change& change) {
        rows_.push_back({key, label, std::move(spec), std::move(value),
                         [id = node_->id, label, change](TreeDocument& document, const MaybeJson& edited) {
                             if (const NodeFields* present = document.node(id)) {
                                 NodeFields fields = *present;
                                 change(fields, edited);
                                 document.setFields(fields, QObject::tr("Change %1").arg(label));
                             }
                         }});
    }

    void addValue(const QString& group, Json NodeFields::* values, FieldSpec spec) {
        const std::string name = spec.param.name;
        const Json* value = (node_->*values).find(name);
        add(group + '/' + toQt(name), labelOf(name), std::move(spec),
            value != nullptr ? MaybeJson(*value) : std::nullopt,
            [values, name](NodeFields& fields, const MaybeJson& edited) {
                edited ? (fields.*values).set(name, *edited) : (fields.*values).erase(name);
            });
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
        const Node* parent = document_->node(document_->spotOf(node_->id).parent);
        const NodeType* parentType = parent != nullptr ? document_->typeNamed(parent->type) : nullptr;
        if (node_->weight || (parentType != nullptr && parentType->usesWeights)) {
            const ParamType weight{"weight", TypeKind::Float,
                                   QObject::tr("How strongly the parent favours this child.").toStdString(), 1.0};
            add("weight", QObject::tr("Weight"), specFor(weight), node_->weight,
                [](NodeFields& fields, const MaybeJson& value) { fields.weight = value; });
        }
    }

    [[nodiscard]] std::vector<ParamType> subtreeParams() const {
        const std::vector<TreeAnalysis::File>& trees = document_->analysis().trees;
        const auto callee =
            std::ranges::find(trees, document_->subtreePathOf(*node_).value_or(""), &TreeAnalysis::File::path);
        std::vector<ParamType> params;
        for (const KeyInfo& key : callee != trees.end() ? callee->params : std::vector<KeyInfo>()) {
            params.push_back(
                {key.name, key.type, QObject::tr("An argument for the subtree.").toStdString(), key.defaultValue});
        }
        return params;
    }

    [[nodiscard]] FieldSpec specFor(ParamType param) const {
        const std::vector<KeyInfo>& keys = document_->analysis().keys;
        if (param.form == ParamForm::TreePath) {
            return {Kind::Param, std::move(param), neighbouringTrees(*document_)};
        }
        if (param.form == ParamForm::KeyValue) {
            const auto key = std::ranges::find(keys, valueText(node_->params["key"]).toStdString(), &KeyInfo::name);
            if (key == keys.end()) {
                return {Kind::Unknown, std::move(param)};
            }
            param.type = key->type;
        }
        QStringList names;
        for (const KeyInfo& key : keys) {
            const bool isFlag = key.type.kind() == TypeKind::Trigger && param.type.kind() == TypeKind::Bool;
            if (param.direction == Direction::In || key.type == param.type || isFlag) {
                names << toQt(key.name);
            }
        }
        return {Kind::Param, std::move(param), names};
    }

    const TreeDocument* document_;
    const Node* node_;
    std::vector<InspectorRow> rows_;
};

} // namespace

std::vector<InspectorRow> inspectorRowsOf(const TreeDocument& document) {
    if (const Node* node = document.node(document.selection())) {
        return NodeRows(document, *node).build();
    }
    const Document& content = document.content();
    return {
        {"name", QObject::tr("Name"), textSpec({}), unlessEmpty(content.name),
         [](TreeDocument& edited, const MaybeJson& value) {
             edited.describe(textOf(value), edited.content().description);
         }},
        {"description",
         QObject::tr("Description"),
         {Kind::Prose, {}},
         unlessEmpty(content.description),
         [](TreeDocument& edited, const MaybeJson& value) { edited.describe(edited.content().name, textOf(value)); }},
    };
}

} // namespace copse::editor
