#include "together.h"

#include "document/text.h"

#include <span>

namespace copse::editor {

bool editTogether(const Workspace::Neighbourhood& around, const QString& label,
                  const std::function<void(const TreeDocument& tree, Draft& draft)>& change,
                  const std::shared_ptr<UndoGroup>& undoGroup) {
    const auto edit = [&](TreeDocument& tree) {
        return tree.edit(label, [&](Draft& draft) { change(tree, draft); }, undoGroup);
    };
    QStringList others;
    TreeDocument& document = *around.trees.front();
    bool hasChanged = false;
    document.changeSeveral([&] {
        for (TreeDocument* other : std::span(around.trees).subspan(1)) {
            if (edit(*other)) {
                others << fileNameOf(other->path());
            }
        }
        hasChanged = edit(document);
    });
    const QString news = others.isEmpty() ? QString() : QObject::tr("Also changed in %1.").arg(listOfNames(others));
    if (const QString text = (news + ' ' + around.caveat).trimmed(); !text.isEmpty()) {
        emit document.told(text);
    }
    return hasChanged;
}

} // namespace copse::editor
