// Work is kept when folders come and go, and after a crash.

#include "document/recovery.h"
#include "document/text.h"
#include "editor/support/rig.h"
#include "files/recovery_offer.h"
#include "support/text.h"
#include "workbench/file_commands.h"

#include <QAbstractButton>
#include <QClipboard>
#include <QDir>

#include <filesystem>

namespace copse::test {
namespace {

bool comesTrue(const std::function<bool()>& condition) {
    return QTest::qWaitFor(condition, 60'000);
}

std::string leaf(const char* type) {
    return treeText(Json::object({{"id", "only"}, {"type", type}}).dump());
}

class FoldersTest : public QObject {
    Q_OBJECT
private slots:
    void aFileIsReloadedAfterItsFolderHasGoneAndComeBack() {
        Rig rig(nullptr);
        rig.openText("branch/ai/a.bt.json", leaf("Success"));
        std::filesystem::remove_all(rig.files.path("branch"));
        QVERIFY(comesTrue([&] { return rig.notice("conflict").contains("deleted"); }));
        for (const char* type : {"Failure", "Running"}) {
            rig.files.write("branch/ai/a.bt.json", leaf(type));
            QVERIFY(comesTrue([&] { return rig.document().root()->type == type; }));
        }
    }

    void aRenamedFolderIsNoticed() {
        Rig rig(nullptr);
        rig.openText("game/ai/a.bt.json", leaf("Success"));
        std::filesystem::rename(rig.files.path("game"), rig.files.path("sequel"));
        QVERIFY(comesTrue([&] { return rig.notice("conflict").contains("deleted"); }));
    }

    void keepMineDoesNotCoverAChangeThatCameLater() {
        Rig rig(nullptr);
        rig.openText("a.bt.json", leaf("Success"));
        rig.search("Home F2", "Mine");
        rig.files.write("a.bt.json", leaf("Failure"));
        QVERIFY(comesTrue([&] { return rig.notice("conflict").contains("you have unsaved edits"); }));
        rig.files.write("a.bt.json", leaf("Running"));
        rig.button("Keep Mine").click(); // At once, before the editor can hear of it.
        QVERIFY(answering({QMessageBox::Cancel}, [&] { rig.press("Ctrl+S"); }).contains("Another program"));
        QCOMPARE(contentsOf(rig.document().path()), leaf("Running"));
    }

    void anEmptyFolderBecomesTheProject() {
        const Rig rig;
        const std::string folder = rig.files.path("fresh");
        std::filesystem::create_directory(folder);
        rig.window.files().open(folder);
        QVERIFY(!rig.run.isLoaded() && rig.workspace.documents().empty());
        rig.press("Ctrl+N");
        QCOMPARE(editor::folderOf(rig.document().path()), folder);
    }

    void twoCrashCopiesOfOneTreeAreBothRestored() {
        Rig rig(nullptr);
        rig.openText("a.bt.json", leaf("Success"));
        const QString copies = QString::fromStdString(rig.files.path(".copies"));
        for (const char* name : {"First", "Second"}) {
            const QDir live(QString::fromStdString(rig.files.path(".live")) + name);
            editor::Recovery crashed(rig.workspace, live.path());
            rig.search("Home F2", name);
            crashed.flush();
            QDir().mkpath(copies);
            const QString own = live.filePath(live.entryList(QDir::Dirs | QDir::NoDotAndDotDot).constFirst());
            std::filesystem::copy(own.toStdString(), copies.toStdString() + '/' + name);
            QDir left(copies + '/' + name);
            for (const QString& file : left.entryList(QDir::Files)) {
                QVERIFY(file.endsWith(".unsaved") || left.remove(file));
            }
        }
        answering({QMessageBox::Discard}, [&] { rig.press("Ctrl+W"); });
        editor::Recovery recovery(rig.workspace, copies);
        answering({QMessageBox::Open}, [&] { editor::offerRecovery(recovery, rig.window.files(), &rig.window); });
        std::set<std::string> names;
        for (const auto& document : rig.workspace.documents()) {
            names.insert(document->root()->name);
        }
        QCOMPARE(names, (std::set<std::string>{"First", "Second"}));
    }

    void manyCrashCopiesAreOfferedBrieflyAndOpenNoTabs() {
        Rig rig(nullptr);
        const std::string copies = rig.files.path(".copies");
        for (int index = 0; index < 30; ++index) {
            const std::string name = std::to_string(index);
            const Json header = Json::object({{"path", rig.files.write(name + ".bt.json", leaf("Success"))}});
            rig.files.write(".copies/left/" + name + ".unsaved", header.dump() + '\n' + leaf("Failure"));
        }
        editor::Recovery recovery(rig.workspace, QString::fromStdString(copies));
        const QString offer =
            answering({QMessageBox::Open}, [&] { editor::offerRecovery(recovery, rig.window.files(), &rig.window); });
        QVERIFY2(offer.contains("and 24 more."), qPrintable(offer));
        QCOMPARE(rig.workspace.documents().size(), 30U);
        QCOMPARE(rig.window.findChildren<editor::TreeCanvas*>().size(), 1);
    }

    void aPastedTreeKeepsItsLooseBranches() {
        Rig rig(nullptr);
        rig.openText("a.bt.json", leaf("Success"));
        rig.dropFromPalette("Running", rig.onNothing());
        QCOMPARE(rig.document().content().loose.size(), 1U);
        QGuiApplication::clipboard()->setText(QString::fromStdString(rig.text()));
        rig.press("Ctrl+N Ctrl+V");
        QCOMPARE(rig.document().content().loose.size(), 1U);
    }
};

COPSE_SUITE(FoldersTest);

} // namespace
} // namespace copse::test

#include "folders_test.moc"
