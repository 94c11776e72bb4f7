#include "document/references.h"
#include "document/text.h"
#include "inspector/node_type_dialog.h"
#include "inspector/pages.h"
#include "value_type_dialog.h"

#include <copse/files/disk.h>

#include <algorithm>

namespace copse::editor {
namespace {

using Kind = FieldSpec::Kind;

/// A check box for each node file in the folder, and for any other that the tree names.
void addNodeFiles(const Inspected& inspected, std::vector<InspectorRow>& rows) {
    TreeDocument* document = inspected.document;
    const std::vector<std::string> around = inspected.workspace->listingAround(*document).nodeFiles;
    Paths files(around.begin(), around.end());
    for (const Json& reference : document->content().file.uses.items()) {
        files.insert(resolvePath(document->path(), reference.text()));
    }
    for (QString label = QObject::tr("Node files"); const std::string& file : files) {
        const QString reference = toQt(referenceFrom(document->path(), file));
        rows.push_back({.key = "uses/" + reference,
                        .label = std::exchange(label, {}),
                        .spec = specOf(Kind::Fixed, reference,
                                       QObject::tr("Offers the node types that %1 declares.").arg(reference)),
                        .value = usesNodeFile(*document, file),
                        .write = [document, file](const MaybeJson& value) {
                            setUsesNodeFile(*document, file, value && value->flag());
                        }});
    }
}

/// A button for each of the tree's own declarations, and one for a new one, whose name is empty.
void addDeclarations(std::vector<InspectorRow>& rows, const QString& group, QString label, const Json& declared,
                     const std::function<void(const std::string&)>& edit) {
    std::vector<std::string> names;
    std::ranges::transform(declared.members(), std::back_inserter(names), &JsonMember::key);
    std::ranges::sort(names);
    names.emplace_back();
    for (const std::string& name : names) {
        FieldSpec spec = specOf(Kind::Button, name.empty() ? QObject::tr("Declare a New One…") : toQt(name));
        spec.press = [edit, name] { edit(name); };
        rows.push_back({group + '/' + toQt(name), std::exchange(label, {}), std::move(spec)});
    }
}

} // namespace

InspectorPage pageOfTree(const Inspected& inspected) {
    const Document& file = inspected.document->content().file;
    InspectorPage page{"tree",
                       fileNameOf(inspected.document->path()),
                       QObject::tr("Select a node or a key to edit it."),
                       {{"name", QObject::tr("Name"), specOf(Kind::Text), unlessEmpty(file.name),
                         [](Draft& draft, const MaybeJson& value) { draft.file.name = textOf(value); }},
                        {"description", QObject::tr("Description"), specOf(Kind::Prose), unlessEmpty(file.description),
                         [](Draft& draft, const MaybeJson& value) { draft.file.description = textOf(value); }}}};
    addNodeFiles(inspected, page.rows);
    addDeclarations(page.rows, "nodes", QObject::tr("Node types"), file.nodes, [inspected](const std::string& name) {
        editNodeType(inspected.dialogParent, *inspected.workspace, *inspected.document, name);
    });
    addDeclarations(page.rows, "types", QObject::tr("Enums"), file.types, [inspected](const std::string& name) {
        editValueType(inspected.dialogParent, *inspected.workspace, *inspected.document, name);
    });
    return page;
}

} // namespace copse::editor
