#include "panels/value_editors.h"

#include "document/text.h"
#include "style/widgets.h"

#include <QAbstractItemView>
#include <QAbstractTextDocumentLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QCompleter>
#include <QHBoxLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QTextEdit>

#include <cmath>
#include <limits>

namespace copse::editor {
namespace {

/// Commits when the user is done, and only if they typed; Escape takes the typing back.
class Field final : public QLineEdit {
public:
    explicit Field(std::function<void()> commit) {
        setMaxLength(std::numeric_limits<int>::max());
        setMinimumWidth(40);
        connect(this, &QLineEdit::editingFinished, this, [this, commit = std::move(commit)] {
            if (text() != shown_) {
                commit();
            }
        });
    }

    void present(const QString& value) {
        if (text() != value && (value != shown_ || !hasFocus())) { // An edit elsewhere must not wipe out typing.
            setText(value);
            setCursorPosition(0);
        }
        shown_ = value;
        setStyleProperty(*this, "invalid", false);
    }

protected:
    void keyPressEvent(QKeyEvent* event) override {
        if (event->key() == Qt::Key_Escape) {
            setText(shown_);
            setStyleProperty(*this, "invalid", false);
        } else {
            QLineEdit::keyPressEvent(event);
        }
    }

    bool event(QEvent* event) override { return !(text() == shown_ && asksForUndo(*event)) && QLineEdit::event(event); }

private:
    QString shown_;
};

/// Return commits, as in every other field; Shift+Return starts a new line.
class ProseField final : public QTextEdit {
public:
    explicit ProseField(std::function<void(const QString&)> commit) : commit_(std::move(commit)) {
        setAcceptRichText(false);
        setTabChangesFocus(true);
        setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        setMinimumWidth(40);
        const auto fitText = [this] { setFixedHeight(qRound(document()->size().height()) + 3); };
        connect(document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this, fitText);
        fitText();
    }

    void present(const QString& value) {
        if (toPlainText() != value && (value != shown_ || !hasFocus())) {
            setPlainText(value);
            shown_ = toPlainText();
        } else if (toPlainText() == value) {
            shown_ = value;
        }
    }

protected:
    void keyPressEvent(QKeyEvent* event) override {
        const bool isReturn = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
        if (event->key() == Qt::Key_Escape) {
            setPlainText(shown_);
        } else if (isReturn && !event->modifiers().testFlag(Qt::ShiftModifier)) {
            commitIfTyped();
        } else {
            QTextEdit::keyPressEvent(event);
        }
    }

    void focusOutEvent(QFocusEvent* event) override {
        QTextEdit::focusOutEvent(event);
        commitIfTyped();
    }

    bool event(QEvent* event) override {
        return !(toPlainText() == shown_ && asksForUndo(*event)) && QTextEdit::event(event);
    }

private:
    void commitIfTyped() {
        if (toPlainText() != shown_) {
            commit_(toPlainText());
        }
    }

    std::function<void(const QString&)> commit_;
    QString shown_;
};

/// Scrolling the inspector must not change whatever passes under the pointer.
class Choices final : public QComboBox {
public:
    Choices() {
        setFocusPolicy(Qt::StrongFocus);
        setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    }

protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

/// Either a value, or why there is none.
struct Parsed {
    MaybeJson value;
    QString error{};
};

using Parser = std::function<Parsed(const QString&)>;

ValueEditor lineEditor(const QString& placeholder, const Parser& parse, const EditorSink& sink,
                       const std::function<QString(const Json&)>& format = valueText) {
    auto self = std::make_shared<Field*>();
    Field* field = *self = new Field([self, parse, sink] {
        const Parsed parsed = (*self)->text().isEmpty() ? Parsed() : parse((*self)->text());
        setStyleProperty(**self, "invalid", !parsed.error.isEmpty());
        parsed.error.isEmpty() ? sink.commit(parsed.value) : sink.refuse(parsed.error);
    });
    field->setPlaceholderText(placeholder);
    return {field, [field, format](const MaybeJson& value) { field->present(value ? format(*value) : QString()); }};
}

Parsed parseNumber(const QString& text, const ParamType& param) {
    if (text.trimmed().isEmpty()) {
        return {};
    }
    // A point always works; a comma does where it is the user's decimal mark, and is never a thousands mark.
    QLocale plain = QLocale::c();
    plain.setNumberOptions(QLocale::RejectGroupSeparator);
    bool isNumber = false;
    const double number = plain.toDouble(text.trimmed().replace(QLocale().decimalPoint(), "."), &isNumber);
    if (!isNumber || !std::isfinite(number)) {
        return {{}, QObject::tr("“%1” is not a number such as 1.5. For an expression, press ƒx.").arg(text)};
    }
    const bool isInt = param.type.kind() == TypeKind::Int;
    if (isInt && number != std::floor(number)) {
        return {{}, QObject::tr("It must be a whole number.")};
    }
    const double widest = isInt ? std::numeric_limits<std::int32_t>::max() : std::numeric_limits<double>::max();
    if (const double least = param.min.value_or(-widest - 1); number < least) {
        return {{}, QObject::tr("It must be at least %1.").arg(valueText(least))};
    }
    if (const double most = param.max.value_or(widest); number > most) {
        return {{}, QObject::tr("It must be at most %1.").arg(valueText(most))};
    }
    return {number};
}

Json defaultOf(const ParamType& param) {
    return writeLiteral(param.defaultValue.value_or(zeroValue(param.type)), param.type);
}

QString placeholderOf(const ParamType& param) {
    if (!param.whenAbsent.empty()) {
        return toQt(param.whenAbsent);
    }
    return param.required ? QObject::tr("required") : valueText(defaultOf(param));
}

/// Choosing the default leaves the parameter out, which keeps files short.
MaybeJson unlessDefault(Json value, const ParamType& param) {
    return !param.required && value == defaultOf(param) ? std::nullopt : MaybeJson(std::move(value));
}

ValueEditor boolEditor(const ParamType& param, const EditorSink& sink) {
    auto* box = new QCheckBox;
    QObject::connect(box, &QCheckBox::clicked, box, [param, sink](bool on) { sink.commit(unlessDefault(on, param)); });
    return {box, [box, param](const MaybeJson& value) { box->setChecked(value.value_or(defaultOf(param)).flag()); }};
}

void showChoice(QComboBox& box, const QString& text) {
    if (box.findData(text) < 0) {
        box.addItem(text, text); // What the file says is shown, even if it is wrong.
    }
    box.setCurrentIndex(box.findData(text));
}

ValueEditor enumEditor(const ParamType& param, const EditorSink& sink) {
    auto* box = new Choices;
    for (const std::string& name : param.type.enumValues()) {
        box->addItem(toQt(name), toQt(name));
    }
    QObject::connect(box, &QComboBox::activated, box,
                     [box, param, sink] { sink.commit(unlessDefault(box->currentText().toStdString(), param)); });
    return {box, [box, param](const MaybeJson& value) {
                if (!value && param.required) {
                    box->setCurrentIndex(-1);
                } else {
                    showChoice(*box, valueText(value.value_or(defaultOf(param))));
                }
            }};
}

ValueEditor vectorEditor(const ParamType& param, const EditorSink& sink) {
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(4);
    auto fields = std::make_shared<std::vector<Field*>>();
    const Json fallback = defaultOf(param);
    const auto commit = [fields, fallback, sink] {
        Json vector;
        bool anyGiven = false;
        for (const Field* field : *fields) {
            const Parsed parsed = parseNumber(field->text(), {.name = {}, .type = TypeKind::Float});
            if (!parsed.error.isEmpty()) {
                sink.refuse(parsed.error);
                return;
            }
            anyGiven = anyGiven || parsed.value;
            vector.push(parsed.value.value_or(fallback.items()[vector.items().size()]));
        }
        sink.commit(anyGiven ? MaybeJson(vector) : std::nullopt);
    };
    for (const Json& component : fallback.items()) {
        Field* field = fields->emplace_back(new Field(commit));
        field->setPlaceholderText(valueText(component));
        layout->addWidget(field);
    }
    row->setFocusProxy(fields->front());
    return {row, [fields](const MaybeJson& value) {
                for (std::size_t axis = 0; axis < fields->size(); ++axis) {
                    (*fields)[axis]->present(value && axis < value->items().size() ? valueText(value->items()[axis])
                                                                                   : QString());
                }
            }};
}

Parsed parseEntity(const QString& text) {
    bool isNumber = false;
    const qulonglong id = text.trimmed().toULongLong(&isNumber);
    if (isNumber || text.trimmed() == valueText(Json())) {
        return {writeLiteral(Entity{id}, TypeKind::Entity)};
    }
    return {{}, QObject::tr("It must be a handle's number or “none”. For a blackboard key, press ƒx.")};
}

Json textValue(const QString& text, bool wrapped) {
    return wrapped ? makeExpression(text.toStdString()) : Json(text.toStdString());
}

} // namespace

ValueEditor literalEditor(const ParamType& param, const EditorSink& sink) {
    switch (param.type.kind()) {
    case TypeKind::Bool:
    case TypeKind::Trigger: return boolEditor(param, sink);
    case TypeKind::Enum: return enumEditor(param, sink);
    case TypeKind::Vec2:
    case TypeKind::Vec3: return vectorEditor(param, sink);
    case TypeKind::Int:
    case TypeKind::Float:
        return lineEditor(
            placeholderOf(param), [param](const QString& text) { return parseNumber(text, param); }, sink);
    case TypeKind::String: return textEditor(placeholderOf(param), sink);
    default: return lineEditor(placeholderOf(param), parseEntity, sink);
    }
}

ValueEditor expressionEditor(const QStringList& keys, bool wrapped, const QString& placeholder,
                             const EditorSink& sink) {
    ValueEditor editor =
        lineEditor(placeholder, [wrapped](const QString& text) { return Parsed{textValue(text, wrapped)}; }, sink);
    editor.widget->setProperty("expression", true);
    auto* completer = new QCompleter(keys, editor.widget);
    completer->popup()->setObjectName("completions");
    static_cast<QLineEdit*>(editor.widget)->setCompleter(completer);
    return editor;
}

ValueEditor choiceEditor(const QStringList& choices, bool wrapped, const EditorSink& sink) {
    auto* box = new Choices;
    box->setProperty("expression", wrapped);
    box->addItem(QObject::tr("(none)"), QString());
    for (const QString& choice : choices) {
        box->addItem(choice, choice);
    }
    QObject::connect(box, &QComboBox::activated, box, [box, wrapped, sink](int index) {
        sink.commit(index == 0 ? std::nullopt : MaybeJson(textValue(box->currentText(), wrapped)));
    });
    return {box,
            [box](const MaybeJson& value) { value ? showChoice(*box, valueText(*value)) : box->setCurrentIndex(0); }};
}

ValueEditor jsonEditor(const EditorSink& sink) {
    const auto parse = [](const QString& text) {
        Problems problems;
        ProblemSink problemSink(problems, {});
        const std::optional<JsonFile> file = parseJson(text.toStdString(), problemSink);
        return file && problems.empty() ? Parsed{file->value}
                                        : Parsed{{}, QObject::tr("It must be JSON, such as 3 or \"text\".")};
    };
    return lineEditor({}, parse, sink, [](const Json& value) { return toQt(value.dump()); });
}

ValueEditor proseEditor(const EditorSink& sink) {
    auto* field = new ProseField(
        [sink](const QString& text) { sink.commit(text.isEmpty() ? std::nullopt : MaybeJson(text.toStdString())); });
    return {field, [field](const MaybeJson& value) { field->present(value ? valueText(*value) : QString()); }};
}

ValueEditor textEditor(const QString& placeholder, const EditorSink& sink) {
    return lineEditor(placeholder, [](const QString& text) { return Parsed{text.toStdString()}; }, sink);
}

} // namespace copse::editor
