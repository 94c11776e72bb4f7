#include "panels/inspector.h"

#include "document/text.h"
#include "style/widgets.h"

#include <QApplication>
#include <QGridLayout>
#include <QScrollArea>

#include <utility>

namespace copse::editor {
namespace {

constexpr int kLabelWidth = 92;

QLabel* wrappingLabel(const char* role) {
    QLabel* label = plainLabel({}, role);
    label->setWordWrap(true);
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred); // A long word must not widen the panel.
    QSizePolicy policy = label->sizePolicy();
    policy.setHeightForWidth(true);
    label->setSizePolicy(policy);
    return label;
}

QString helpFor(const ParamType& param) {
    QStringList facts;
    if (!param.name.empty()) {
        facts << toQt(param.type.name());
    }
    if (param.min) {
        facts << Inspector::tr("at least %1").arg(valueText(*param.min));
    }
    if (param.max) {
        facts << Inspector::tr("at most %1").arg(valueText(*param.max));
    }
    return plainTooltip((toQt(param.description) + '\n' + facts.join(", ")).trimmed());
}

} // namespace

Inspector::Inspector(QWidget* parent)
    : DocumentPanel(parent),
      title_(wrappingLabel("heading")),
      help_(wrappingLabel("hint")),
      problems_(wrappingLabel("error")) {
    auto* content = new QWidget;
    column_ = new QVBoxLayout(content);
    column_->setContentsMargins(12, 4, 12, 10);
    column_->setSpacing(5);
    column_->addWidget(title_);
    column_->addWidget(help_);
    column_->addWidget(problems_);
    column_->addStretch(1);
    auto* scroll = new QScrollArea;
    scroll->setWidget(content);
    scroll->setWidgetResizable(true);
    scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroll->setFocusPolicy(Qt::NoFocus);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(scroll);
    showHeader();
}

void Inspector::focusName() {
    if (!fields_.empty()) {
        fields_.front()->setFocus(Qt::TabFocusReason);
    }
}

void Inspector::refresh() {
    showHeader();
    std::vector<InspectorRow> rows;
    QStringList shape;
    if (document() != nullptr) {
        rows = inspectorRowsOf(*document());
        shape << toQt(document()->path()) << toQt(document()->selection());
    }
    for (const InspectorRow& row : rows) {
        shape << row.key << toQt(row.spec.param.type.name()) << QString::number(static_cast<int>(row.spec.kind))
              << row.spec.choices;
    }
    if (const QStringList former = std::exchange(shape_, shape); former != shape) {
        const bool isSameNode = former.mid(0, 2) == shape.mid(0, 2);
        buildForm(rows, isSameNode);
    }
    for (std::size_t index = 0; index < rows.size(); ++index) {
        fields_[index]->present(rows[index].value);
    }
}

void Inspector::showHeader() {
    const Node* node = document() != nullptr ? document()->node(document()->selection()) : nullptr;
    QStringList problems;
    if (node == nullptr) {
        title_->setText(document() != nullptr ? fileNameOf(document()->path()) : QString());
        help_->setText(document() != nullptr ? tr("Select a node to edit it.") : tr("No tree is open."));
    } else {
        const NodeType* type = document()->typeNamed(node->type);
        title_->setText(type != nullptr ? spacedWords(node->type) : toQt(node->type));
        help_->setText(type != nullptr ? toQt(type->description) : QString());
        for (const Problem& problem : document()->analysis().problems) {
            if (problem.node == node->id && problem.file == document()->path()) {
                problems << toQt(problem.message);
            }
        }
    }
    help_->setVisible(!help_->text().isEmpty());
    problems_->setText(problems.join('\n'));
    problems_->setVisible(!problems.isEmpty());
}

void Inspector::buildForm(const std::vector<InspectorRow>& rows, bool keepsFocus) {
    QString focusedRow;
    if (form_ != nullptr) {
        for (ValueField* field : std::exchange(fields_, {})) {
            focusedRow = field->isAncestorOf(QApplication::focusWidget()) ? field->objectName() : focusedRow;
            field->disconnect(this); // Hiding one that has the focus would commit it again.
            field->setObjectName({});
        }
        if (!focusedRow.isEmpty()) {
            setFocus(); // Or hiding the form would pass it to some other widget.
        }
        column_->removeWidget(form_);
        form_->hide();
        form_->deleteLater(); // One of its fields may be sending the signal that led here.
    }
    form_ = new QWidget;
    auto* grid = new QGridLayout(form_);
    grid->setContentsMargins(0, 4, 0, 0);
    grid->setVerticalSpacing(5);
    grid->setColumnStretch(1, 1);
    for (const InspectorRow& row : rows) {
        const QString arrow = row.spec.param.direction == Direction::In ? "" : " →";
        QLabel* label = plainLabel(fontMetrics().elidedText(row.label + arrow, Qt::ElideMiddle, kLabelWidth), "muted");
        label->setFixedSize(kLabelWidth, 27);
        auto* field = new ValueField(row.spec);
        field->setObjectName(row.key);
        field->setAccessibleName(row.label);
        field->setToolTip(helpFor(row.spec.param));
        label->setToolTip(field->toolTip());
        const auto line = static_cast<int>(fields_.size());
        grid->addWidget(label, line, 0, Qt::AlignTop);
        grid->addWidget(field, line, 1);
        fields_.push_back(field);
        connect(field, &ValueField::editorReplaced, this, &Inspector::orderTabStops);
        connect(field, &ValueField::edited, this, [this, write = row.write](const MaybeJson& value) {
            if (document() != nullptr) {
                write(*document(), value);
            }
        });
    }
    column_->insertWidget(2, form_);
    form_->show();
    orderTabStops();
    if (auto* same = keepsFocus && !focusedRow.isEmpty() ? form_->findChild<ValueField*>(focusedRow) : nullptr) {
        same->setFocus();
    }
}

void Inspector::orderTabStops() {
    QWidget* previous = nullptr;
    for (const ValueField* field : fields_) {
        for (QWidget* stop : field->tabStops()) {
            if (previous != nullptr) {
                setTabOrder(previous, stop);
            }
            previous = stop;
        }
    }
}

} // namespace copse::editor
