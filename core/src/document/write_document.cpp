#include <copse/document.h>

#include "document/declarations.h"
#include "document/export_file.h"
#include "json/writer.h"

#include <limits>

namespace copse {
namespace {

using detail::JsonWriter;

constexpr int kEveryLevel = std::numeric_limits<int>::max();

void writeNode(JsonWriter& out, const Node& node) {
    out.beginObject();
    out.optional("id", node.id);
    out.key("type").value(node.type);
    out.optional("name", node.name);
    out.optional("comment", node.comment);
    if (node.disabled) {
        out.key("disabled").value(true);
    }
    if (node.weight) {
        out.key("weight").value(detail::inCanonicalOrder(*node.weight));
    }
    out.optional("params", node.params, 1);
    out.optional("args", node.args, 1);
    out.optional("silence", Json::Array(node.silence.begin(), node.silence.end()));
    if (node.conflict) {
        out.key("conflict").value(detail::inCanonicalOrder(*node.conflict), 1);
    }
    out.members(node.unknown, 1);
    if (!node.children.empty()) {
        out.key("children").beginArray();
        for (const Node& child : node.children) {
            writeNode(out, child);
        }
        out.end();
    }
    out.end();
}

} // namespace

void detail::writeFields(JsonWriter& out, const Document& document) {
    out.optional("requires", document.requirements);
    out.optional("name", document.name);
    out.optional("description", document.description);
    out.optional("uses", document.uses);
    detail::writeDeclarations(out, document.types, document.nodes);
    out.optional("blackboard", document.blackboard, 1, {"type", "scope", "external", "default"});
    out.members(document.unknown, 1);
    if (document.root) {
        writeNode(out.key("root"), *document.root);
    }
    out.optional("editor", document.editor, kEveryLevel);
}

std::string writeDocument(const Document& document) {
    JsonWriter out;
    out.beginObject();
    out.key("copse").value(kFormatVersion);
    detail::writeFields(out, document);
    out.end();
    return out.finish();
}

} // namespace copse
