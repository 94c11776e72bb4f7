#include "editor/rig.h"

#include "catalog/worlds.h"
#include "panels/world_view.h"
#include "shell/dock.h"
#include "shell/file_commands.h"

#include <QApplication>
#include <QFileDialog>
#include <QLineEdit>
#include <QListWidget>
#include <QMimeData>
#include <QPushButton>

namespace copse::test {
namespace {

void mustOpen(Rig& rig, const std::string& path) {
    if (const Problems problems = rig.window.files().tryOpen(QString::fromStdString(path)); !problems.empty()) {
        qFatal("%s", problems.front().text().c_str());
    }
    rig.run.setPlaying(false);
    QApplication::processEvents();
}

void give(QDialog& dialog, const Answer& answer) {
    auto* box = qobject_cast<QMessageBox*>(&dialog);
    const auto* button = std::get_if<QMessageBox::StandardButton>(&answer);
    if (box != nullptr && button != nullptr && box->button(*button) != nullptr) {
        QTest::mouseClick(box->button(*button), Qt::LeftButton);
    } else if (auto* name = dialog.findChild<QLineEdit*>("fileNameEdit"); name != nullptr && button == nullptr) {
        dialog.findChild<QListView*>("listView")->clearSelection(); // As typing does; a selection would win.
        name->setText(QString::fromStdString(std::get<std::string>(answer)));
        dialog.accept();
    } else {
        dialog.reject();
    }
}

} // namespace

Rig::Rig(const char* scenario, const char* world) : window(workspace, run, samples::worlds()) {
    files.copySample(world);
    window.show();
    if (!QTest::qWaitForWindowActive(&window)) {
        qFatal("The window did not become active");
    }
    if (scenario != nullptr) {
        mustOpen(*this, files.path(scenario));
    }
}

editor::TreeCanvas& Rig::canvas() const {
    return *window.tabs().canvas();
}

editor::TreeDocument& Rig::document() const {
    return canvas().document();
}

void Rig::openText(const char* name, const std::string& text) {
    mustOpen(*this, files.write(name, text));
}

QListWidget& Rig::listIn(const char* dock) const {
    auto* found = window.findChild<editor::Dock*>(dock);
    found->bringUp();
    QApplication::processEvents();
    return find<QListWidget>({}, found);
}

QPoint Rig::centreOf(const QWidget& widget) const {
    QApplication::processEvents(); // Lets a pending layout put it in its place.
    return widget.mapTo(&window, widget.rect().center());
}

QPoint Rig::onNode(const std::string& id, double across, double down) const {
    const QRectF card = canvas().viewRectOf(id);
    if (card.isNull()) {
        qFatal("No node has the id %s", id.c_str());
    }
    return canvas().mapTo(&window, (card.topLeft() + QPointF(card.width() * across, card.height() * down)).toPoint());
}

QPoint Rig::inWorld(Vec2 point) const {
    QApplication::processEvents();
    const auto& view = find<editor::WorldView>();
    return view.mapTo(&window, view.toView(point).toPoint());
}

QPoint Rig::onItem(QListWidget& list, const QString& text) const {
    const QList<QListWidgetItem*> items = list.findItems(text, Qt::MatchStartsWith | Qt::MatchCaseSensitive);
    if (items.isEmpty()) {
        qFatal("No item starts with %s", qPrintable(text));
    }
    list.scrollToItem(items.front());
    return list.viewport()->mapTo(&window, list.visualItemRect(items.front()).center());
}

void Rig::click(QPoint at) const {
    QTest::mouseClick(window.windowHandle(), Qt::LeftButton, {}, at);
}

void Rig::doubleClick(QPoint at) const {
    QTest::mouseDClick(window.windowHandle(), Qt::LeftButton, {}, at);
}

void Rig::pressAndMove(QPoint from, QPoint to) const {
    QTest::mousePress(window.windowHandle(), Qt::LeftButton, {}, from);
    QTest::mouseMove(window.windowHandle(), (from + to) / 2);
    QTest::mouseMove(window.windowHandle(), to);
}

void Rig::release(QPoint at) const {
    QTest::mouseRelease(window.windowHandle(), Qt::LeftButton, {}, at);
}

void Rig::drag(QPoint from, QPoint to) const {
    pressAndMove(from, to);
    release(to);
}

void Rig::dropFromPalette(const QString& type, QPoint at) const {
    QMimeData data;
    data.setData(editor::kNodeTypeMimeType, type.toUtf8());
    const QPoint position = canvas().mapFrom(&window, at);
    QDragEnterEvent enter(position, Qt::CopyAction, &data, Qt::LeftButton, {});
    QDragMoveEvent move(position, Qt::CopyAction, &data, Qt::LeftButton, {});
    QDropEvent drop(position, Qt::CopyAction, &data, Qt::LeftButton, {});
    for (QEvent* event : std::initializer_list<QEvent*>{&enter, &move, &drop}) {
        QApplication::sendEvent(&canvas(), event);
    }
}

void Rig::key(Qt::Key key, Qt::KeyboardModifiers modifiers) const {
    QTest::keyClick(window.windowHandle(), key, modifiers);
}

void Rig::type(const QString& field, const QString& text, bool confirm) const {
    QApplication::processEvents();
    auto& edit = find<QLineEdit>({}, &find<QWidget>(field));
    click(centreOf(edit));
    key(Qt::Key_A, Qt::ControlModifier);
    key(Qt::Key_Backspace);
    QTest::keyClicks(&edit, text);
    if (confirm) {
        QTest::keyClick(&edit, Qt::Key_Return);
    }
    if (QWidget* completions = QApplication::activePopupWidget()) {
        completions->hide();
    }
}

std::string Rig::childrenOf(const std::string& id) const {
    std::string ids;
    for (const Node& child : document().node(id)->children) {
        ids += (ids.empty() ? "" : " ") + child.id;
    }
    return ids;
}

std::string Rig::text() const {
    return writeDocument(document().content());
}

editor::Glow Rig::glowOf(const std::string& id) const {
    return canvas().scene().cards().at(canvas().scene().find(id)).glow;
}

Json Rig::entity(const std::string& id) const {
    const Json state = run.simulation()->state();
    for (const Json& each : state["entities"].items()) {
        if (each["id"].text() == id) {
            return each;
        }
    }
    return {};
}

QString answering(std::vector<Answer> answers, const std::function<void()>& action) {
    QStringList messages;
    std::size_t next = 0;
    QWidget* const window = QApplication::activeWindow();
    QTimer poll;
    QObject::connect(&poll, &QTimer::timeout, [&] {
        if (auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget())) {
            if (const auto* box = qobject_cast<QMessageBox*>(dialog)) {
                messages << box->text();
            }
            give(*dialog, next < answers.size() ? answers[next++] : QMessageBox::NoButton);
        }
    });
    poll.start(0);
    action();
    if (window != nullptr && window->isVisible()) { // No window manager hands the focus back.
        window->activateWindow();
        QApplication::processEvents();
    }
    return messages.join('\n');
}

} // namespace copse::test
