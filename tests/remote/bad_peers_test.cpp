// Each end of the link against a peer that is slow, dead or garbled. The test itself plays that peer, on loopback.

#include "remote/talk.h"
#include "support/files.h"
#include "support/mutate.h"
#include "support/suite.h"
#include "support/text.h"

#include <sstream>

namespace copse::test {
namespace {

class BadPeersTest : public QObject {
    Q_OBJECT
private slots:
    void listeningIsOffUntilAskedAndStaysOnLoopback();
    void aWrongFirstLineIsShownTheDoor_data();
    void aWrongFirstLineIsShownTheDoor();
    void silentGuestsKeepNoEditorOut();
    void aGamePausedByASilentEditorResumes();
    void unwatchedAgentsCostNoTraffic();
    void anEditorThatDoesNotReadMissesTicks();
    void aReloadLeadsToNoFile();
    void garbledRequestsLeaveTheGameRunning();
    void garbledNewsLeavesTheDebuggerStanding();
    void theManualsConversationTakesPlace();
};

void BadPeersTest::listeningIsOffUntilAskedAndStaysOnLoopback() {
    Yard yard;
    remote::Server other(yard.pool);
    QVERIFY(other.poll() && other.port() == 0);
    for (const char* address : {"0.0.0.0", "::"}) { // Refused before any socket is made.
        COPSE_VERIFY_CONTAINS(textOf(other.listen({.port = 0, .address = address})), "needs a token");
    }
    COPSE_VERIFY_CONTAINS(textOf(other.listen({.port = 0, .address = "nonsense"})), "must be numeric");
    COPSE_VERIFY_CONTAINS(textOf(other.listen({.port = yard.server.port()})), "in use");
    QVERIFY(other.poll() && other.port() == 0);
    QCOMPARE(remote::ListenOptions().address, "127.0.0.1");
}

void BadPeersTest::aWrongFirstLineIsShownTheDoor_data() {
    QTest::addColumn<std::string>("first");
    QTest::addColumn<std::size_t>("answers");
    const auto row = [](const char* title, const std::string& first, std::size_t answers = 0) {
        QTest::newRow(title) << first << answers;
    };
    row("a browser", "POST / HTTP/1.1\r\n\r\n");
    row("a request", "{\"type\": \"pause\"}\n");
    row("an empty line", "\n");
    row("a list", "[1]\n");
    row("bytes", std::string("\x16\x03\x01\x00\xff\n", 6));
    row("no end", std::string(5000, ' '));
    row("another version", "{\"copseDebug\": 2}\n", 1);
}

void BadPeersTest::aWrongFirstLineIsShownTheDoor() {
    QFETCH(std::string, first);
    QFETCH(std::size_t, answers);
    Yard yard({.patience = kEndlessPatience});
    Wire wire(yard.server.port());
    QCOMPARE(converse(yard, wire, first + std::string(kHandshake)).size(), answers);
    QVERIFY(wire.isClosed() && !yard.server.isAttached());
}

void BadPeersTest::silentGuestsKeepNoEditorOut() {
    Yard yard({.patience = kEndlessPatience});
    std::deque<Wire> guests;
    while (guests.size() < 40) {
        guests.emplace_back(yard.server.port());
    }
    Wire editor(yard.server.port());
    QCOMPARE(converse(yard, editor, std::string(kHandshake)).at(0)["type"], Json("hello"));
    QVERIFY(!guests.front().readLine() && guests.front().isClosed());
}

void BadPeersTest::aGamePausedByASilentEditorResumes() {
    Yard yard({.patience = std::chrono::seconds(2)});
    const Wire wire(yard.server.port());
    wire.write(std::string(kHandshake) + "{\"type\": \"pause\"}\n");
    QVERIFY(keepTrying([&yard] { return yard.pool.tick(1), !yard.server.poll(); }));
    QVERIFY(keepTrying([&yard] { return yard.server.poll(); }));
    QVERIFY(!yard.server.isAttached());
}

void BadPeersTest::unwatchedAgentsCostNoTraffic() {
    const auto trafficWith = [](int others) {
        Yard yard({.patience = kEndlessPatience});
        for (int count = 0; count < others; ++count) {
            yard.pool.agent(yard.pool.spawn(yard.tree, {})).set("hungry", true);
        }
        Wire wire(yard.server.port());
        converse(yard, wire, std::string(kHandshake) + "{\"type\": \"watch\", \"agent\": \"rex\"}\n");
        for (int tick = 0; tick < 50; ++tick) {
            yard.pool.tick(1);
        }
        return Json(converse(yard, wire, {})).dump().size();
    };
    QVERIFY(trafficWith(0) > 5000);
    QCOMPARE(trafficWith(1000), trafficWith(0));
}

void BadPeersTest::anEditorThatDoesNotReadMissesTicks() {
    constexpr std::size_t kTicks = 60'000;
    Yard yard({.patience = kEndlessPatience});
    Wire wire(yard.server.port());
    converse(yard, wire, std::string(kHandshake) + "{\"type\": \"watch\", \"agent\": \"rex\"}\n");
    for (std::size_t tick = 0; tick < kTicks; ++tick) {
        QVERIFY(yard.server.poll());
        yard.pool.tick(1);
    }
    QVERIFY(converse(yard, wire, {}).size() < kTicks);
    yard.pool.tick(1);
    QCOMPARE(converse(yard, wire, {}).at(0)["tick"], Json(kTicks + 1));
}

void BadPeersTest::aReloadLeadsToNoFile() {
    Scratch folder;
    const Json path = folder.write("real.bt.json", treeText(R"({"type": "Success"})"));
    const Json root = Json::object({{"type", "Subtree"}, {"params", Json::object({{"tree", path}})}});
    const Json tree = Json::object({{"copse", 1}, {"root", root}});
    Yard yard({.patience = kEndlessPatience});
    Wire wire(yard.server.port());
    converse(yard, wire, std::string(kHandshake));
    for (const Json& sent : {path, tree, Json::object({{"copse", 1}, {"main", path}, {"trees", Json::object()}}),
                             Json::object({{"copse", 1}, {"main", "a"}, {"trees", Json::object({{"a", tree}})}})}) {
        const Json request = Json::object({{"type", "reload"}, {"role", "dog"}, {"export", sent}});
        QCOMPARE(converse(yard, wire, request.dump() + '\n').at(0)["type"], Json("error"));
        QVERIFY(yard.pool.agent(yard.rex).program() == yard.tree);
    }
}

void BadPeersTest::garbledRequestsLeaveTheGameRunning() {
    Yard yard({.patience = kEndlessPatience});
    auto wire = std::make_unique<Wire>(yard.server.port());
    converse(yard, *wire, std::string(kHandshake));
    const Json::Array requests = everyRequest();
    Random random(1);
    int hangUps = 0;
    int ticksRun = 0;
    for (int round = 0; round < 1000; ++round) {
        const Json& request = requests[random.below(static_cast<std::uint32_t>(requests.size()))];
        converse(yard, *wire, (random.below(2) == 0 ? mutated(request, random) : request).dump() + '\n');
        ticksRun += yard.pool.tick(1) ? 1 : 0;
        if (wire->isClosed()) {
            ++hangUps;
            QVERIFY(yard.server.poll());
            wire = std::make_unique<Wire>(yard.server.port());
            converse(yard, *wire, std::string(kHandshake));
        }
    }
    QVERIFY(hangUps > 20 && ticksRun > 300);
}

void BadPeersTest::garbledNewsLeavesTheDebuggerStanding() {
    const std::vector<Json> said = recordAGame();
    const WireListener listener;
    Random random(1);
    std::size_t ticksSeen = 0;
    for (int round = 0; round < 600; ++round) {
        std::string text;
        for (Json message : said) {
            // Most go to the events, since any order of those passes for a trace.
            if (Json trace = message["trace"]; message.find("trace") != nullptr && round % 3 > 0) {
                trace.set("events", mutated(mutated(trace["events"], random), random));
                message.set("trace", random.below(3) == 0 ? trace : message["trace"]);
            }
            text += (round % 3 == 0 && random.below(6) == 0 ? mutated(message, random) : message).dump() + '\n';
        }
        ticksSeen += ticksSeenBy(listener, text);
    }
    QVERIFY(ticksSeen > 2000);
}

void BadPeersTest::theManualsConversationTakesPlace() {
    const std::string page = contentsOf(sourcePath("docs/protocol.md"));
    std::istringstream lines(page.substr(page.find("```conversation\n")));
    Yard yard({.patience = kEndlessPatience});
    Wire wire(yard.server.port());
    std::deque<Json> heard;
    int agreed = 0;
    for (std::string line; std::getline(lines, line) && line != "```";) {
        if (line.starts_with("> ")) {
            QVERIFY2(heard.empty(), line.c_str());
            std::ranges::move(converse(yard, wire, line.substr(2) + '\n'), std::back_inserter(heard));
        } else if (line.starts_with("# The game ticks")) {
            yard.pool.tick(0.5);
            std::ranges::move(converse(yard, wire, {}), std::back_inserter(heard));
        } else if (line.starts_with("< ")) {
            const Json shown = jsonOf(line.substr(2));
            QCOMPARE(shown.members().size(), heard.at(0).members().size());
            for (const JsonMember& member : shown.members()) {
                QCOMPARE(member.value.text() == "…" ? member.value : heard.at(0)[member.key], member.value);
            }
            heard.pop_front();
            ++agreed;
        }
    }
    QVERIFY(heard.empty() && agreed > 5);
}

COPSE_SUITE(BadPeersTest);

} // namespace
} // namespace copse::test

#include "bad_peers_test.moc"
