#include "support/suite.h"

#include <QApplication>
#include <QTemporaryDir>

int main(int argc, char** argv) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QTemporaryDir userData; // Recordings are unpacked there, and samples copied.
    qputenv("XDG_DATA_HOME", userData.path().toUtf8());
    qputenv("HOME", userData.path().toUtf8());
    qunsetenv("XDG_CONFIG_HOME"); // It can say where documents go.
    const QApplication application(argc, argv);
    return copse::test::runSuites(argc, argv);
}
