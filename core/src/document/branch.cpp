#include <copse/tools/editing.h>

#include "document/read_document.h"
#include "json/writer.h"

#include <limits>

namespace copse {

Result<Node> readBranch(const Json& json, const std::string& file) {
    return detail::readStrictly(detail::salvageBranch, json, file);
}

Json writeBranch(const Node& node) {
    Json json = Json::object({{"id", node.id}, {"type", node.type}});
    const auto setIf = [&json](bool present, std::string_view key, const Json& value) {
        if (present) {
            json.set(key, value);
        }
    };
    setIf(!node.name.empty(), "name", node.name);
    setIf(!node.comment.empty(), "comment", node.comment);
    setIf(node.disabled, "disabled", true);
    setIf(node.weight.has_value(), "weight", node.weight.value_or(Json()));
    setIf(!node.params.members().empty(), "params", node.params);
    setIf(!node.args.members().empty(), "args", node.args);
    setIf(!node.silence.empty(), "silence", Json::Array(node.silence.begin(), node.silence.end()));
    setIf(node.conflict.has_value(), "conflict", node.conflict.value_or(Json()));
    for (const JsonMember& member : node.unknown.members()) {
        json.set(member.key, member.value);
    }
    if (!node.children.empty()) {
        Json children;
        for (const Node& child : node.children) {
            children.push(writeBranch(child));
        }
        json.set("children", std::move(children));
    }
    return json;
}

std::string writeJson(const Json& json) {
    detail::JsonWriter out;
    out.value(json, std::numeric_limits<int>::max());
    return out.finish();
}

} // namespace copse
