// Opening and saving tree files, in every form that people bring them.

#include "support/files.h"
#include "support/suite.h"
#include "support/text.h"

#include <copse/load/document.h>
#include <copse/tools/analysis.h>
#include <copse/write/write_document.h>

#include <filesystem>

using namespace copse;
using namespace copse::test;

class DocumentsTest : public QObject {
    Q_OBJECT
private slots:
    void openThenSaveGivesSameBytes();
    void oneChangedParameterIsOneChangedLine();
    void otherFormsGiveTheCleanFile_data();
    void otherFormsGiveTheCleanFile();
    void derivedIdsAreStableAndAvoidGivenOnes();
    void unknownKeysWarnAndSurvive();
    void numbersAndTextSurvive();
    void commentsLoadAndAreLocated();
    void unfinishedTreeSavesButDoesNotRun();
    void pathsTakeAnyScriptAndBackslashes();
    void failedWriteKeepsOldFile();
};

namespace {

constexpr std::string_view kClean = R"({
  "copse": 1,
  "name": "страж 🦴",
  "blackboard": {
    "health": {"type": "int", "default": 100}
  },
  "root": {
    "id": "top",
    "type": "Repeat",
    "params": {
      "count": 3,
      "ignoreFailure": {"expr": "health < 20"}
    },
    "children": [
      {
        "id": "rest",
        "type": "Wait",
        "params": {
          "seconds": 0.5
        }
      }
    ]
  }
}
)";

std::string saved(std::string_view bytes) {
    const Result<Document> document = readDocument(bytes, "tree");
    return document ? writeDocument(*document) : textOf(document.problems);
}

std::string cleanWith(const char* from, const char* to) {
    return QByteArray(kClean.data(), kClean.size()).replace(from, to).toStdString();
}

std::string cleanAsUtf16(bool bigEndian) {
    std::string bytes;
    for (const char16_t unit : u'\xfeff' + QString::fromUtf8(kClean.data(), kClean.size()).toStdU16String()) {
        const auto high = static_cast<char>(unit >> 8U);
        const auto low = static_cast<char>(unit);
        bytes += bigEndian ? std::string{high, low} : std::string{low, high};
    }
    return bytes;
}

} // namespace

void DocumentsTest::openThenSaveGivesSameBytes() {
    QCOMPARE(saved(kClean), std::string(kClean));
}

void DocumentsTest::oneChangedParameterIsOneChangedLine() {
    Document document = *readDocument(kClean, "tree");
    document.root->params.set("count", makeExpression("health"));
    QCOMPARE(writeDocument(document), cleanWith(R"("count": 3)", R"("count": {"expr": "health"})"));
    document.root->params.set("count", Json::array({1, 2.5}));
    QCOMPARE(writeDocument(document), cleanWith(R"("count": 3)", R"("count": [1, 2.5])"));
}

void DocumentsTest::otherFormsGiveTheCleanFile_data() {
    QTest::addColumn<std::string>("bytes");
    QTest::newRow("UTF-8 with a BOM") << "\xef\xbb\xbf" + std::string(kClean);
    QTest::newRow("UTF-16 LE") << cleanAsUtf16(false);
    QTest::newRow("UTF-16 BE") << cleanAsUtf16(true);
    QTest::newRow("CRLF") << cleanWith("\n", "\r\n");
    QTest::newRow("tabs") << cleanWith("  ", "\t");
    QTest::newRow("sorted keys on one line") << jsonOf(kClean).dump();
    QTest::newRow("3.0 for an int") << cleanWith(": 3,", ": 3.0,");
    QTest::newRow("1.0 for the version") << cleanWith(": 1,", ": 1.0,");
    QTest::newRow("an exponent") << cleanWith("100", "1e2");
    QTest::newRow("escaped characters") << cleanWith("🦴", R"(\ud83e\uddb4)");
}

void DocumentsTest::otherFormsGiveTheCleanFile() {
    QFETCH(std::string, bytes);
    QVERIFY(bytes != kClean);
    QCOMPARE(saved(bytes), std::string(kClean));
    COPSE_VERIFY_EMPTY(textOf(analyze("tree", sourcesOf(bytes)).problems));
}

void DocumentsTest::derivedIdsAreStableAndAvoidGivenOnes() {
    const std::string text = treeText(R"({"type": "Sequence", "children": [
        {"type": "Wait"}, {"type": "Wait", "id": "wait-1"}, {"type": "Wait"}, {"type": "a/b:c"}]})");
    std::vector<std::string> ids;
    const Document document = *readDocument(text, "tree");
    forEachNode(*document.root, [&ids](const Node& node) { ids.push_back(node.id); });
    QCOMPARE(joined(ids), std::string("sequence-1 wait-2 wait-1 wait-3 abc-1"));
    COPSE_VERIFY_CONTAINS(saved(text), R"("id": "wait-3")");
    QCOMPARE(saved(saved(text)), saved(text));
}

void DocumentsTest::unknownKeysWarnAndSurvive() {
    const std::string text = R"({"copse": 1, "mine": {"a": [1, null]}, "editor": {"notes": [{"text": "<b>"}]},
        "blackboard": {"k": {"type": "int", "unit": "m"}},
        "root": {"id": "a", "type": "FromTheFuture", "params": {"p": [[1], {}]}, "colour": "red"}})";
    const Result<Document> document = readDocument(text, "tree");
    QCOMPARE(document.problems.size(), 2U);
    QVERIFY(!hasErrors(document.problems));
    QCOMPARE(jsonOf(writeDocument(*document)), jsonOf(text));
}

void DocumentsTest::numbersAndTextSurvive() {
    for (const std::string literal : {"0.1", "1e-07", "0.30000000000000004", "9007199254740993",
                                      "123456789012345678901234567890", R"("\"\\\n\t\u0001 <&>")"}) {
        const std::string text = cleanWith("0.5", literal.c_str());
        QCOMPARE(saved(text), text);
    }
}

void DocumentsTest::commentsLoadAndAreLocated() {
    const Result<Document> document = readDocument(cleanWith("3,", "3, /* why */ // more"), "tree");
    QVERIFY(document->firstComment == Place({11, 19}));
    QCOMPARE(writeDocument(*document), std::string(kClean));
    QVERIFY(!readDocument(cleanWith("страж", "http://a /* b */"), "tree")->firstComment);
}

void DocumentsTest::unfinishedTreeSavesButDoesNotRun() {
    for (const std::string text : {R"({"copse": 1})", R"({"copse": 1, "root": {"id": "a", "type": "Sequence"}})",
                                   R"({"copse": 1, "root": {"id": "a", "type": "Success", "conflict": {"ours": 1}}})",
                                   R"({"copse": 1, "requires": ["x"], "root": {"id": "a", "type": "Success"}})"}) {
        QCOMPARE(jsonOf(saved(text)), jsonOf(text));
        QVERIFY(!compile("tree", RegistryBase(), sourcesOf(text)));
    }
}

void DocumentsTest::pathsTakeAnyScriptAndBackslashes() {
    Scratch scratch;
    scratch.write("узлы.nodes.json", R"({"copse": 1, "nodes": {"歩く": {"kind": "action"}}})");
    scratch.write("木 々/枝.bt.json", R"({"copse": 1, "uses": ["..\\узлы.nodes.json"], "root": {"type": "歩く"}})");
    const TreeAnalysis analysis = analyze(
        scratch.write("main.bt.json", treeText(R"({"type": "Subtree", "params": {"tree": ".\\木 々\\枝.bt.json"}})")));
    COPSE_VERIFY_EMPTY(textOf(analysis.problems));
    QCOMPARE(analysis.trees.back().path, scratch.path("木 々/枝.bt.json"));
}

void DocumentsTest::failedWriteKeepsOldFile() {
    Scratch scratch;
    const std::string path = scratch.write("tree.bt.json", "old");
    std::filesystem::permissions(path, std::filesystem::perms::owner_read);
    COPSE_VERIFY_CONTAINS(textOf(writeFile(path, "new")), "read-only");
    QCOMPARE(contentsOf(path), std::string("old"));
    COPSE_VERIFY_CONTAINS(textOf(writeFile(scratch.path("missing/tree.bt.json"), "new")), "cannot write");
}

COPSE_SUITE(DocumentsTest);
#include "documents_test.moc"
