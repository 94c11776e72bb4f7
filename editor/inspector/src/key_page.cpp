#include "document/text.h"
#include "edits/keys.h"
#include "inspector/pages.h"
#include "value_type_dialog.h"
#include "widgets/icons.h"

#include <copse/json/literals.h>
#include <copse/runtime/names.h>

#include <algorithm>

namespace copse::editor {
namespace {

using Kind = FieldSpec::Kind;

// The rows work on whichever key is selected, so that they, and the keyboard's place among them, outlast a new name.
void setField(Draft& draft, std::string_view field, const MaybeJson& value) {
    if (const Json* present = draft.file.blackboard.find(draft.selection.key)) {
        Json declaration = *present;
        setOrErase(declaration, field, value);
        draft.file.blackboard.set(draft.selection.key, std::move(declaration));
    }
}

auto changing(std::string_view field) {
    return [field](Draft& draft, const MaybeJson& value) { setField(draft, field, value); };
}

/// The default is kept if the new type can hold it.
void setType(Draft& draft, const Type& type) {
    if (!readQuietly(draft.file.blackboard[draft.selection.key]["default"], type)) {
        setField(draft, "default", std::nullopt);
    }
    setField(draft, "type", Json(type.name()));
}

QString describe(const Type& type) {
    switch (type.kind()) {
    case TypeKind::Bool: return QObject::tr("true or false");
    case TypeKind::Int: return QObject::tr("a whole number");
    case TypeKind::Float: return QObject::tr("any number");
    case TypeKind::String: return QObject::tr("text");
    case TypeKind::Vec2: return QObject::tr("x and y");
    case TypeKind::Vec3: return QObject::tr("x, y and z");
    case TypeKind::Trigger: return QObject::tr("an event: true for one tick");
    case TypeKind::Enum: break;
    default: return QObject::tr("something in the game");
    }
    QStringList values;
    std::ranges::transform(type.enumValues(), std::back_inserter(values), toQt);
    return values.join(", ");
}

Choices typesFor(const Inspected& inspected, const QString& typed) {
    TreeDocument* document = inspected.document;
    const QString label = QObject::tr("Change Type");
    Choices choices;
    for (const Type& type : valueTypesOf(*document)) {
        choices.push_back({.title = toQt(type.name()),
                           .take = [document, label,
                                    type] { document->edit(label, [&type](Draft& draft) { setType(draft, type); }); },
                           .aside = describe(type)});
    }
    const auto declareNew = [inspected, document] {
        if (const std::optional<Declaration> declared = askForValueType(inspected.dialogParent, *document, {})) {
            declareType(*inspected.workspace, *document, *declared, [&](Draft& draft) {
                setField(draft, "type", declared->name);
                setField(draft, "default", std::nullopt);
            });
        }
    };
    choices.push_back({QObject::tr("New enum…"), declareNew, themedIcon("plus", &Theme::muted)});
    return matching(std::move(choices), typed);
}

QString describe(Scope scope) {
    switch (scope) {
    case Scope::Local: return QObject::tr("Private to each use of this tree.");
    case Scope::Param: return QObject::tr("A parameter: each Subtree node that runs this tree can fill it.");
    case Scope::Group: return QObject::tr("One value for all the agents of a group.");
    default: return QObject::tr("One value for each agent, shared by all its trees that have this key.");
    }
}

} // namespace

InspectorPage pageOfKey(const Inspected& inspected) {
    TreeDocument* document = inspected.document;
    const std::string& name = document->selection().key;
    const Json& declaration = document->content().file.blackboard[name];
    const auto valueOf = [&declaration](std::string_view field) {
        return declaration.find(field) != nullptr ? MaybeJson(declaration[field]) : std::nullopt;
    };
    FieldSpec typeSpec = specOf(Kind::Choice, QObject::tr("Choose a type"));
    typeSpec.choices = [inspected](const QString& typed) { return typesFor(inspected, typed); };
    const std::vector<Type> types = valueTypesOf(*document);
    const auto type = std::ranges::find(types, declaration["type"].text(), &Type::name);
    const FieldSpec defaultSpec = type != types.end() ? FieldSpec{Kind::Fixed, {{}, *type}} : specOf(Kind::Unknown);
    const Type scopes = Type::enumeration("scope", {kScopeNames.begin(), kScopeNames.end()});
    const auto rename = [workspace = inspected.workspace, document](const MaybeJson& value) {
        renameKey(*workspace, *document, std::string(document->selection().key),
                  toQt(textOf(value)).trimmed().toStdString());
    };
    return {"key",
            QObject::tr("Blackboard Key"),
            describe(scopeOf(declaration)),
            {{"name",
              QObject::tr("Name"),
              specOf(Kind::Text, {}, QObject::tr("A new name reaches every use in the folder.")),
              name,
              {},
              rename},
             {"type", QObject::tr("Type"), typeSpec, valueOf("type")},
             {"default", QObject::tr("Default"), defaultSpec, valueOf("default"), changing("default")},
             {"scope", QObject::tr("Scope"), {Kind::Fixed, {{}, scopes}}, valueOf("scope"), changing("scope")},
             {"description", QObject::tr("Description"), specOf(Kind::Prose), valueOf("description"),
              changing("description")},
             {"external",
              QObject::tr("External"),
              {Kind::Fixed,
               {.name = {},
                .description = QObject::tr("The game or a scenario uses it, so the tree need not.").toStdString()}},
              valueOf("external"),
              changing("external")}}};
}

} // namespace copse::editor
