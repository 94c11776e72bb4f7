#pragma once

#include "panels/value_editors.h"

#include <copse/program.h>

class QHBoxLayout;
class QLabel;
class QToolButton;

namespace copse::editor {

/// What one row of the inspector edits.
struct FieldSpec {
    enum class Kind : std::uint8_t {
        Param,   ///< By the parameter's type and form; a plain input can switch to an expression.
        Text,    ///< A name.
        Prose,   ///< A comment or a description.
        Flag,    ///< A check box alone.
        Unknown, ///< Raw JSON.
    };

    Kind kind = Kind::Param;
    ParamType param;
    QStringList choices{}; ///< The keys or files that it can name.
};

/// One value in the inspector, with its switch between a literal and an expression.
class ValueField : public QWidget {
    Q_OBJECT

public:
    explicit ValueField(FieldSpec spec, QWidget* parent = nullptr);

    void present(const MaybeJson& value);
    /// The widgets that Tab should visit, in order.
    [[nodiscard]] QWidgetList tabStops() const;

signals:
    void edited(const copse::editor::MaybeJson& value);
    void editorReplaced();

private:
    [[nodiscard]] ValueEditor makeEditor(bool asExpression);
    void useEditor(bool asExpression);
    void switchTo(bool asExpression);
    void commit(const MaybeJson& value);

    FieldSpec spec_;
    MaybeJson value_;
    ValueEditor editor_;
    bool isExpression_ = false;
    QHBoxLayout* row_;
    QToolButton* switch_ = nullptr;
    QLabel* error_;
};

} // namespace copse::editor
