#include "support/suite.h"

#include <QApplication>
#include <QTemporaryDir>

int main(int argc, char** argv) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QTemporaryDir userData; // Recordings are unpacked there.
    qputenv("XDG_DATA_HOME", userData.path().toUtf8());
    const QApplication application(argc, argv);
    return copse::test::runSuites(argc, argv);
}
