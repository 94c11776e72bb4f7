#pragma once

#include <copse/node_type.h>

#include <QWidget>

#include <functional>
#include <optional>

namespace copse::editor {

/// A value as a tree file has it, or nothing if it is left out.
using MaybeJson = std::optional<Json>;

/// A widget for one form of value.
struct ValueEditor {
    QWidget* widget = nullptr;
    std::function<void(const MaybeJson&)> show;
};

struct EditorSink {
    std::function<void(const MaybeJson&)> commit;
    /// Says why what was typed was not taken.
    std::function<void(const QString&)> refuse;
};

/// Picks the widget by type: a check box, a list of an enum's values, number fields that know the range, or text.
ValueEditor literalEditor(const ParamType& param, const EditorSink& sink);

/// `wrapped` says whether the file has it as {"expr": ...} or as a plain string.
ValueEditor expressionEditor(const QStringList& keys, bool wrapped, const QString& placeholder, const EditorSink& sink);

/// One of `choices`, or none.
ValueEditor choiceEditor(const QStringList& choices, bool wrapped, const EditorSink& sink);

/// For a value whose type is not known.
ValueEditor jsonEditor(const EditorSink& sink);

ValueEditor textEditor(const QString& placeholder, const EditorSink& sink);

/// Text that wraps, in a box that grows with it.
ValueEditor proseEditor(const EditorSink& sink);

} // namespace copse::editor
