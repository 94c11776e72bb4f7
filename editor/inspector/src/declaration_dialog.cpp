#include "declaration_dialog.h"

#include "document/text.h"
#include "widgets/widgets.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>

namespace copse::editor {

DeclarationDialog::DeclarationDialog(QWidget* parent, const QString& title, std::string formerName,
                                     const std::string& name)
    : QDialog(parent),
      formerName_(std::move(formerName)),
      form_(new QFormLayout),
      name_(newField("name", toQt(name))),
      error_(wrappingLabel("error")) {
    setWindowTitle(title);
    form_->addRow(tr("&Name"), name_);
    form_->setHorizontalSpacing(14);
    error_->setObjectName("error");
    error_->setMinimumHeight(32);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(16, 16, 16, 14);
    layout->addLayout(form_, 1);
    layout->addWidget(error_);
}

void DeclarationDialog::addButtons() {
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    accept_ = buttons->button(QDialogButtonBox::Ok);
    if (!formerName_.empty()) {
        QPushButton* remove = buttons->addButton(tr("Delete"), QDialogButtonBox::ResetRole);
        remove->setAutoDefault(false); // Return means OK, even when Tab has stopped here on its way there.
        connect(remove, &QPushButton::clicked, this, [this] { done(kDeleted); });
    }
    layout()->addWidget(buttons);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

Declaration DeclarationDialog::named() const {
    return {formerName_, name_->text().trimmed().toStdString(), {}};
}

QLineEdit* DeclarationDialog::newField(const char* name, const QString& text, const QString& placeholder) const {
    auto* field = new QLineEdit(text);
    field->setObjectName(name);
    field->setPlaceholderText(placeholder);
    field->setCursorPosition(0);
    connect(field, &QLineEdit::textEdited, this, &DeclarationDialog::check);
    return field;
}

void DeclarationDialog::check() {
    const Declaration current = declaration();
    const Refusal reason = refusalOf(current);
    error_->setText(current.name.empty() ? QString() : reason.value_or(QString())); // An empty form is no mistake.
    accept_->setEnabled(!reason);
}

void DeclarationDialog::showEvent(QShowEvent* event) {
    check();
    accept_->setDefault(true);
    name_->setFocus(Qt::TabFocusReason);
    QDialog::showEvent(event);
}

} // namespace copse::editor
