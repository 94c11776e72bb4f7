#pragma once

#include "document/tree_document.h"
#include "inspector/value_editors.h"

class QHBoxLayout;
class QLabel;
class QPushButton;
class QToolButton;

namespace copse::editor {

/// What one row of the inspector edits.
struct FieldSpec {
    enum class Kind : std::uint8_t {
        Param,  ///< By the parameter's type and form; a plain input can switch to an expression.
        Text,   ///< A name.
        Prose,  ///< A comment or a description.
        Fixed,  ///< By the type, with no expression.
        Choice, ///< A key, a file or a type.
        Button,
        Unknown, ///< Raw JSON.
    };

    Kind kind = Kind::Param;
    /// Its `whenAbsent` is also a check box's or a button's caption, and a search's prompt.
    ParamType param;
    Picker::Source choices{};
    std::function<void()> press{};
};

/// One value in the inspector, with its switch between a literal and an expression.
class ValueField : public QWidget {
    Q_OBJECT

public:
    /// `document` says what an expression can name.
    ValueField(FieldSpec spec, TreeDocument& document, QWidget* parent = nullptr);

    void present(const MaybeJson& value);
    void complain(const Complaint& complaint);
    [[nodiscard]] QString complaint() const;
    /// Lets a drag on a label change the number here.
    void scrubWith(QWidget& label);
    [[nodiscard]] bool takesText() const;
    /// The widgets that Tab should visit, in order.
    [[nodiscard]] QWidgetList tabStops() const;

signals:
    void edited(const copse::editor::MaybeJson& value);
    void typing(const copse::editor::MaybeJson& value);
    void editorReplaced();

protected:
    bool eventFilter(QObject* label, QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    [[nodiscard]] ValueEditor makeEditor(bool asExpression);
    void useEditor(bool asExpression);
    void switchTo(bool asExpression);
    void tryExpressions(const QStringList& expressions, const QString& complaint);
    void commit(const MaybeJson& value);

    FieldSpec spec_;
    QPointer<TreeDocument> document_;
    MaybeJson value_;
    ValueEditor editor_;
    bool isExpression_ = false;
    QHBoxLayout* row_;
    QToolButton* switch_ = nullptr;
    QLabel* error_;
    QPushButton* remedyButton_;
    std::function<void()> remedy_;
    std::optional<double> scrubStart_; ///< Where on the screen the current drag began.
};

} // namespace copse::editor
