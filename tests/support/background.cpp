#include "support/background.h"

#include "support/process.h"

namespace copse::test {

Background::~Background() {
    terminate();
    waitForFinished();
}

std::uint16_t Background::startGame(const QString& program, const QStringList& arguments) {
    start(program, arguments);
    while (!canReadLine() && waitForReadyRead(60'000)) {
    }
    const std::uint16_t port = QString(readLine()).trimmed().section(' ', -1).toUShort();
    if (port == 0) {
        qFatal("%s does not listen: %s", qPrintable(program), readAllStandardError().constData());
    }
    return port;
}

std::uint16_t Background::startSentries(std::uint16_t port) {
    return startGame(QString::fromStdString(builtProgram("copse-minimal")), {"--listen", QString::number(port)});
}

void Background::killNow() {
    kill();
    waitForFinished();
}

} // namespace copse::test
