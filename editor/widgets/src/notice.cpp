#include "widgets/notice.h"

#include "widgets/widgets.h"

#include <QHBoxLayout>
#include <QPushButton>

#include <algorithm>
#include <utility>

namespace copse::editor {

Notice::Notice(const char* name, QWidget* parent) : QFrame(parent), text_(wrappingLabel("")) {
    setObjectName(name);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(12, 6, 8, 6);
    row->addWidget(text_, 1);
    hide();
}

void Notice::say(const QString& text, const std::vector<Button>& buttons) {
    buttons_ = buttons;
    QStringList titles;
    std::ranges::transform(buttons, std::back_inserter(titles), &Button::title);
    if (text == text_->text() && titles == titles_ && width() == parentWidget()->width()) {
        return; // It is told again on every frame.
    }
    text_->setText(text);
    if (titles_ != titles) {
        titles_ = titles;
        for (QPushButton* former : findChildren<QPushButton*>()) {
            former->hide();
            former->deleteLater(); // Its click may be what led here.
        }
        for (std::size_t index = 0; index < buttons.size(); ++index) {
            auto* button = new QPushButton(buttons[index].title);
            button->setFocusPolicy(Qt::TabFocus);
            connect(button, &QPushButton::clicked, this, [this, index] { Button(buttons_.at(index)).press(); });
            layout()->addWidget(button);
            button->show();
        }
    }
    setVisible(!text.isEmpty());
    resize(parentWidget()->width(), heightForWidth(parentWidget()->width()));
    raise();
}

} // namespace copse::editor
