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
    TestGame host;
    remote::Server other(host.pool);
    QVERIFY(other.poll() && other.port() == 0);
    for (const char* address : {"0.0.0.0", "::"}) { // Refused before any socket is made.
        COPSE_VERIFY_CONTAINS(textOf(other.listen({.port = 0, .address = address})), "needs a token");
    }
    COPSE_VERIFY_CONTAINS(textOf(other.listen({.port = 0, .address = "nonsense"})), "must be numeric");
    COPSE_VERIFY_CONTAINS(textOf(other.listen({.port = host.server.port()})), "in use");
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
    TestGame host({.patience = kEndlessPatience});
    Wire wire(host.server.port());
    QCOMPARE(converse(host, wire, first + std::string(kHandshake)).size(), answers);
    QVERIFY(wire.isClosed() && !host.server.isAttached());
}

void BadPeersTest::silentGuestsKeepNoEditorOut() {
    TestGame host({.patience = kEndlessPatience});
    std::deque<Wire> newcomers;
    while (newcomers.size() < 40) {
        newcomers.emplace_back(host.server.port());
    }
    Wire editor(host.server.port());
    QCOMPARE(converse(host, editor, std::string(kHandshake)).at(0)["type"], Json("hello"));
    QVERIFY(!newcomers.front().readLine() && newcomers.front().isClosed());
}

void BadPeersTest::aGamePausedByASilentEditorResumes() {
    TestGame host({.patience = std::chrono::seconds(2)});
    const Wire wire(host.server.port());
    wire.write(std::string(kHandshake) + "{\"type\": \"pause\"}\n");
    QVERIFY(keepTrying([&host] { return host.pool.tick(1), !host.server.poll(); }));
    QVERIFY(keepTrying([&host] { return host.server.poll(); }));
    QVERIFY(!host.server.isAttached());
}

void BadPeersTest::unwatchedAgentsCostNoTraffic() {
    const auto trafficWith = [](int others) {
        TestGame host({.patience = kEndlessPatience});
        for (int count = 0; count < others; ++count) {
            host.pool.agent(host.pool.spawn(host.tree, {})).set("hungry", true);
        }
        Wire wire(host.server.port());
        converse(host, wire, std::string(kHandshake) + "{\"type\": \"watch\", \"agent\": \"rex\"}\n");
        for (int tick = 0; tick < 50; ++tick) {
            host.pool.tick(1);
        }
        return Json(converse(host, wire, {})).dump().size();
    };
    QVERIFY(trafficWith(0) > 5000);
    QCOMPARE(trafficWith(1000), trafficWith(0));
}

void BadPeersTest::anEditorThatDoesNotReadMissesTicks() {
    constexpr std::size_t kTicks = 60'000;
    TestGame host({.patience = kEndlessPatience});
    Wire wire(host.server.port());
    converse(host, wire, std::string(kHandshake) + "{\"type\": \"watch\", \"agent\": \"rex\"}\n");
    for (std::size_t tick = 0; tick < kTicks; ++tick) {
        QVERIFY(host.server.poll());
        host.pool.tick(1);
    }
    QVERIFY(converse(host, wire, {}).size() < kTicks);
    host.pool.tick(1);
    QCOMPARE(converse(host, wire, {}).at(0)["tick"], Json(kTicks + 1));
}

void BadPeersTest::aReloadLeadsToNoFile() {
    Scratch folder;
    const Json path = folder.write("real.bt.json", treeText(R"({"type": "Success"})"));
    const Json root = Json::object({{"type", "Subtree"}, {"params", Json::object({{"tree", path}})}});
    const Json tree = Json::object({{"copse", 1}, {"root", root}});
    TestGame host({.patience = kEndlessPatience});
    Wire wire(host.server.port());
    converse(host, wire, std::string(kHandshake));
    for (const Json& sent : {path, tree, Json::object({{"copse", 1}, {"main", path}, {"trees", Json::object()}}),
                             Json::object({{"copse", 1}, {"main", "a"}, {"trees", Json::object({{"a", tree}})}})}) {
        const Json request = Json::object({{"type", "reload"}, {"role", "dog"}, {"export", sent}});
        QCOMPARE(converse(host, wire, request.dump() + '\n').at(0)["type"], Json("error"));
        QVERIFY(host.pool.agent(host.rex).program() == host.tree);
    }
}

void BadPeersTest::garbledRequestsLeaveTheGameRunning() {
    TestGame host({.patience = kEndlessPatience});
    auto wire = std::make_unique<Wire>(host.server.port());
    converse(host, *wire, std::string(kHandshake));
    const Json::Array requests = everyRequest();
    Random random(1);
    int hangUps = 0;
    int ticksRun = 0;
    for (int round = 0; round < 1000; ++round) {
        const Json& request = requests[random.below(static_cast<std::uint32_t>(requests.size()))];
        converse(host, *wire, (random.below(2) == 0 ? mutated(request, random) : request).dump() + '\n');
        ticksRun += host.pool.tick(1) ? 1 : 0;
        if (wire->isClosed()) {
            ++hangUps;
            QVERIFY(host.server.poll());
            wire = std::make_unique<Wire>(host.server.port());
            converse(host, *wire, std::string(kHandshake));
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
    TestGame host({.patience = kEndlessPatience});
    Wire wire(host.server.port());
    std::deque<Json> heard;
    int agreed = 0;
    for (std::string line; std::getline(lines, line) && line != "```";) {
        if (line.starts_with("> ")) {
            QVERIFY2(heard.empty(), line.c_str());
            std::ranges::move(converse(host, wire, line.substr(2) + '\n'), std::back_inserter(heard));
        } else if (line.starts_with("# The game ticks")) {
            host.pool.tick(0.5);
            std::ranges::move(converse(host, wire, {}), std::back_inserter(heard));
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
