#include "running/attach_dialog.h"

#include "widgets/preferences.h"
#include "widgets/widgets.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpression>

namespace copse::editor {

std::optional<remote::GameAddress> readAddress(const QString& text) {
    static const QRegularExpression form(
        R"(^(?|()(\d+)|\[([\w:.%]+)\](?::(\d+))?|([\w.-]*[a-zA-Z.][\w.-]*)(?::(\d+))?|():(\d+))$)");
    const QRegularExpressionMatch match = form.match(text.trimmed());
    remote::GameAddress address;
    if (!match.captured(1).isEmpty()) {
        address.host = match.captured(1).toStdString();
    }
    if (!match.captured(2).isEmpty()) {
        address.port = match.captured(2).toUShort(); // 0 if it is too large.
    }
    return match.hasMatch() && address.port != 0 ? std::optional(address) : std::nullopt;
}

std::optional<remote::GameAddress> askForGame(QWidget* parent, const Preferences& preferences) {
    const QString usual = QString(remote::kLoopback) + ':' + QString::number(remote::kDefaultPort);
    QDialog dialog(parent);
    dialog.setWindowTitle(QObject::tr("Attach to Game"));
    dialog.setMinimumWidth(420);
    auto* address = new QLineEdit(preferences.value("gameAddress", usual).toString());
    address->setObjectName("address");
    auto* token = new QLineEdit;
    token->setObjectName("token");
    token->setEchoMode(QLineEdit::Password);
    token->setPlaceholderText(QObject::tr("only if the game has one"));
    QLabel* error = wrappingLabel("error");
    error->setObjectName("error");
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Ok)->setText(QObject::tr("Attach"));

    auto* form = new QFormLayout(&dialog);
    form->setContentsMargins(16, 16, 16, 14);
    form->setHorizontalSpacing(14);
    QLabel* help =
        wrappingLabel("muted", QObject::tr("The editor waits for the game, and attaches again whenever it restarts."));
    help->setMinimumHeight(36);
    form->addRow(help);
    form->addRow(QObject::tr("&Address"), address);
    form->addRow(QObject::tr("&Token"), token);
    form->addRow(error);
    form->addRow(buttons);

    const auto check = [&] {
        const bool isValid = readAddress(address->text()).has_value();
        error->setText(isValid ? QString() : QObject::tr("Give a port, or an address such as %1.").arg(usual));
        buttons->button(QDialogButtonBox::Ok)->setEnabled(isValid);
    };
    QObject::connect(address, &QLineEdit::textChanged, &dialog, check);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    check();
    address->selectAll();
    std::optional<remote::GameAddress> chosen =
        dialog.exec() == QDialog::Accepted ? readAddress(address->text()) : std::nullopt;
    if (chosen) {
        chosen->token = token->text().toStdString();
    }
    return chosen;
}

} // namespace copse::editor
