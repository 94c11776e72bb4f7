#include "debug/sandboxed.h"

#include "support/text.h"

#include <copse/debug/why.h>
#include <copse/sim/sandbox.h>

#include <QRegularExpression>

namespace copse::test {
namespace {

constexpr const char* kPath = "main.bt.json";

Program programOf(const std::string& shape) {
    const Result<Program> program = compile(kPath, *sim::sandboxType().registry, sourcesOf(shortTree(shape)));
    if (!program) {
        qFatal("%s", textOf(program.problems).c_str());
    }
    return *program;
}

/// Takes one node off the front.
Json takeNode(QStringView& text) {
    static const QRegularExpression head(R"(^ ?(\w+)(\?)?(\{(?:[^{}]|\{[^}]*\})*\})?(?:\*(\w+))?(\()?)");
    const QRegularExpressionMatch match = head.match(text.toString());
    text = text.mid(match.capturedLength());
    const std::string id = match.captured(1).toStdString();
    Json node = Json::object({{"id", id}, {"type", id}});
    if (id.size() == 1) {
        node.set("type", match.hasCaptured(2) ? "Sense" : "Act");
        node.set("name", id);
    }
    if (match.hasCaptured(3)) {
        node.set("params", jsonOf(match.captured(3).toStdString()));
    }
    if (match.hasCaptured(4)) {
        node.set("weight", makeExpression(match.captured(4).toStdString()));
    }
    if (match.hasCaptured(5)) {
        Json children;
        while (!text.startsWith(')')) {
            children.push(takeNode(text));
        }
        text = text.mid(1);
        node.set("children", std::move(children));
    }
    return node;
}

} // namespace

std::string shortTree(const std::string& shape) {
    const QString whole = QString::fromStdString(shape);
    QStringView text = whole;
    return R"({"copse": 1, "blackboard": {"n": {"type": "int"}, "on": {"type": "bool"}, "at": {"type": "vec2"}},
        "nodes": {"Act": {"kind": "action"}, "Sense": {"kind": "condition"}, "Wrap": {"kind": "decorator"}},
        "root": )" +
           takeNode(text).dump() + '}';
}

Sandboxed::Sandboxed(const std::string& shape)
    : session(sim::sandboxFor(kPath), {{sim::kSandboxAgent, programOf(shape)}}, 1) {
    session.watch(sim::kSandboxAgent);
}

void Sandboxed::play(const std::string& words) {
    for (const QString& word : QString::fromStdString(words).split(' ', Qt::SkipEmptyParts)) {
        const qsizetype mark = word.indexOf(QRegularExpression("[:=!]"));
        const std::string subject = word.left(mark).toStdString();
        const std::string rest = word.mid(mark + 1).toStdString();
        const auto result = static_cast<Status>(std::string_view("FSR").find(rest));
        if (mark < 0) {
            for (int ticks = word.toInt(); ticks > 0; --ticks) {
                session.step();
            }
        } else if (word[mark] == ':') {
            session.send(sim::sandboxCommand(subject, result));
        } else if (word[mark] == '!') {
            session.force(node(subject), rest.empty() ? std::nullopt : std::optional(result));
        } else {
            const KeyPosition key = program().findKey(subject).value_or(0);
            session.poke(key, *debug::readValue(rest, program().keys()[key].type, session, subject));
        }
    }
}

void Sandboxed::edit(const std::string& shape) {
    session.setTree(sim::kSandboxAgent, programOf(shape), false);
}

const Program& Sandboxed::program() const {
    return session.simulation().programs().at(sim::kSandboxAgent);
}

NodeIndex Sandboxed::node(const std::string& id) const {
    return program().findNode(id).value_or(kNoNode);
}

std::string Sandboxed::why(const std::string& id) const {
    return debug::explain(session.trace(), node(id), session.history(), session).text();
}

} // namespace copse::test
