#include "editor/support/desktop.h"

#include "support/process.h"

namespace copse::test {

Desktop::Desktop(const std::string& home) : home_(QString::fromStdString(home)) {
    server_.start("Xvfb",
                  {"-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1600x1000x24", "-dpi", "96"});
    if (!server_.waitForReadyRead(60'000)) {
        qFatal("Xvfb did not start");
    }
    display_ = "DISPLAY=:" + server_.readLine().trimmed();
}

QStringList Desktop::environment() const {
    return {display_, "QT_QPA_PLATFORM=xcb", "HOME=" + home_, "XDG_CONFIG_HOME=" + home_ + "/.config",
            "XDG_DATA_HOME=" + home_ + "/.data"};
}

std::unique_ptr<Background> Desktop::launch(const std::string& file) const {
    auto editor = std::make_unique<Background>();
    QStringList words{QString::fromStdString(builtProgram("copse-editor")), QString::fromStdString(file), "--ticks",
                      "1"};
    words.removeAll("");
    editor->start("env", environment() << words);
    return editor;
}

QString Desktop::xdotool(const QString& commands) {
    std::vector<std::string> arguments{display_.toStdString(), "timeout", "20", "xdotool"};
    for (const QString& word : commands.split(' ')) {
        arguments.push_back(word.toStdString());
    }
    return QString::fromStdString(runProgram("env", arguments).out).trimmed();
}

QString Desktop::windowOf(const Background& editor, const QString& title) {
    return xdotool(QString("search --sync --all --onlyvisible --pid %1 --name %2").arg(editor.processId()).arg(title));
}

void Desktop::press(const QString& window, const QString& keys) {
    xdotool("windowfocus --sync " + window + " key " + keys);
}

QString Desktop::clipboard() const {
    return QString::fromStdString(
        runProgram("env", {display_.toStdString(), "timeout", "20", "xclip", "-o", "-selection", "clipboard"}).out);
}

} // namespace copse::test
