#pragma once

#include "document/tree_document.h"

#include <QUndoCommand>

namespace copse::editor {

/// The undo commands: the only code that changes a document. They hold ids and values, never pointers to nodes.
class Edits {
public:
    static QUndoCommand* insert(TreeDocument& document, Node node, const Spot& spot, const QString& text);
    static QUndoCommand* remove(TreeDocument& document, const std::string& id, const QString& text);
    /// Here the spot's index counts the children once the node has been taken out.
    static QUndoCommand* move(TreeDocument& document, const std::string& id, const Spot& spot, const QString& text);
    static QUndoCommand* setFields(TreeDocument& document, NodeFields fields, const QString& text);
    static QUndoCommand* describe(TreeDocument& document, std::string name, std::string description);

private:
    /// Puts the held node in, or takes it out to hold.
    static void toggle(TreeDocument& document, const std::string& id, const Spot& spot, std::optional<Node>& held);
    static void put(TreeDocument& document, Node node, const Spot& spot);
    static Node take(TreeDocument& document, const std::string& id);
    static void touch(TreeDocument& document, std::string selection);
};

} // namespace copse::editor
