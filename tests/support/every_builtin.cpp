#include "support/every_builtin.h"

#include "support/text.h"

#include <copse/load/document.h>
#include <copse/node_type.h>
#include <copse/runtime/program_parts.h>

namespace copse::test {

std::string writeTreeOfEveryBuiltin(Scratch& scratch) {
    const Json values = jsonOf(R"json({"when": "random() < 0.7", "key": "n", "tree": "callee", "after": "any",
        "message": "a line too long for a small string", "value": {"expr": "1 % floor(random(2))"}})json");
    Json::Array branches;
    for (const NodeType& type : builtinNodeTypes()) {
        Json params = Json::object();
        for (const ParamType& param : type.params) {
            const Json computed = makeExpression(param.type.isNumber() ? "round(random(2))" : "random() < 0.5");
            params.set(param.name, values.find(param.name) != nullptr ? values[param.name] : computed);
        }
        const Json::Array children(std::min<std::size_t>(type.arity.max, 3), Json::object({{"type", "Work"}}));
        const Json node = Json::object({{"type", type.name}, {"params", params}, {"children", children}});
        branches.push_back(Json::object({{"type", "Repeat"},
                                         {"params", Json::object({{"ignoreFailure", true}})},
                                         {"children", Json::array({node})}}));
    }
    scratch.write("callee", treeText(R"({"type": "Work"})"));
    const std::string root = Json::object({{"type", "Parallel"}, {"children", branches}}).dump();
    return scratch.write("main", treeText(root, R"("n": {"type": "int"})"));
}

} // namespace copse::test
