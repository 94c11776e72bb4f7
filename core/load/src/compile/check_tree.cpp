// Checks the shape of one tree: node types, children, subtrees and limits.

#include "compile/operands.h"
#include <copse/base/limits.h>
#include <copse/base/text.h>
#include <copse/load/project.h>
#include <copse/runtime/names.h>
#include <copse/runtime/program_parts.h>

#include <algorithm>
#include <set>

namespace copse::detail {
namespace {

/// Keeps an agent's block far below the 4 GiB that its offsets can reach.
constexpr std::size_t kMaxExpandedKeys = 4'000'000;

/// Each field and item counts as a key.
std::size_t valueCountOf(const Type& type) {
    return type.capacity() > 0 ? type.capacity() * valueCountOf(type.item())
                               : std::max<std::size_t>(type.fields().size(), 1);
}

bool isAbsent(const Node& node) {
    return node.disabled || (!node.children.empty() && std::ranges::all_of(node.children, isAbsent));
}

std::string describeConflict(const Json& conflict) {
    std::string text = "a merge left a conflict on this node";
    for (const Json& each : conflict.items()) {
        text += each["about"].text().empty() ? "" : formatted("; {}", each["about"].text());
    }
    return formatted(R"({}; resolve it in the editor, or by hand and remove "conflict")", text);
}

class TreeChecker {
public:
    TreeChecker(Project& project, TreeFile& file, std::size_t rootLevel, ProblemSink& sink)
        : project_(&project), file_(&file), rootLevel_(rootLevel), sink_(&sink), operands_(file, sink) {}

    void run() {
        for (const KeyInfo& key : file_->keys.declared) {
            file_->keyCount = std::min(file_->keyCount + valueCountOf(key.type), kMaxExpandedKeys + 1);
        }
        const std::optional<Node>& root = file_->document->root;
        if (!root) {
            sink_->error({}, "the tree has no \"root\" node");
            return;
        }
        file_->root = check(*root, nullptr, 1);
        if (!file_->root) {
            sink_->setNode(root->id);
            sink_->error(root->place, "the root is disabled, or all that is below it is, so nothing can run");
        }
    }

private:
    struct ResolvedType {
        const NodeType* type = nullptr;
        const Builtin* builtin = nullptr;
        const NodeDefinition* definition = nullptr;
        std::string problem{};
    };

    /// Gives nothing for an absent node. What is absent is not checked: disabling is a way to set broken work aside.
    std::optional<CheckedNode> check(const Node& node, const CheckedNode* parent, std::size_t level) {
        if (node.disabled) {
            forEachNode(node, [this](const Node& inside) { reportConflict(inside); });
            return std::nullopt;
        }
        reportConflict(node);
        const ResolvedType& resolved = resolve(node.type);
        const NodeType* type = resolved.type;
        if (isAbsent(node)) {
            reportAbsentChildren(node, type, level);
            return std::nullopt;
        }
        sink_->setNode(node.id);
        count(node.place, level, 1, resolved.definition != nullptr ? resolved.definition->stateSize / sizeof(Cell) : 0);
        if (!resolved.problem.empty()) {
            sink_->error(node.typePlace, resolved.problem);
        }
        CheckedNode checked;
        checked.source = &node;
        checked.type = type;
        checked.builtin = resolved.builtin;
        checked.definition = resolved.definition;
        if (parent != nullptr && parent->type != nullptr) {
            checked.weight = operands_.weight(node, *parent);
            checked.caseValue = operands_.caseOf(node, *parent);
        }
        if (type != nullptr) {
            operands_.readParams(checked);
            checkSubtree(node, checked, level);
        }
        checkChildren(node, checked, level);
        return checked;
    }

    void reportConflict(const Node& node) {
        if (node.conflict) {
            sink_->setNode(node.id);
            sink_->error(node.conflict->place(), describeConflict(*node.conflict));
        }
    }

    void checkChildren(const Node& node, CheckedNode& checked, std::size_t level) {
        const NodeType* type = checked.type;
        checked.children.reserve(node.children.size());
        for (const Node& child : node.children) {
            if (std::optional<CheckedNode> present = check(child, &checked, level + 1)) {
                checked.children.push_back(std::move(*present));
            } else {
                reportIfNeeded(child, type);
            }
        }
        if (type == nullptr) {
            return;
        }
        if (type->isBuiltin("Switch")) {
            checkCases(checked);
        }
        sink_->setNode(node.id);
        const std::size_t count = isPositional(type) ? node.children.size() : checked.children.size();
        if (count < type->arity.min || count > type->arity.max) {
            sink_->error(node.place, "{} {} {}, but has {}", type->name, count < type->arity.min ? "needs" : "takes",
                         type->arity.text(), count == 0 ? "none" : std::to_string(count));
        }
    }

    void checkCases(const CheckedNode& node) {
        std::set<std::uint64_t> seen;
        bool hasOtherwise = false;
        for (const CheckedNode& child : node.children) {
            const std::optional<Json>& given = child.source->caseValue;
            sink_->setNode(child.source->id);
            if (!given && hasOtherwise) {
                sink_->error(child.source->place,
                             R"(this needs a "case", since an earlier child of the Switch has none)");
            } else if (given && child.caseValue.kind == Operand::Kind::Constant &&
                       !seen.insert(child.caseValue.constant.as<std::uint64_t>()).second) {
                sink_->error(given->place(), "an earlier child of the Switch has the case {}", given->shown());
            }
            hasOtherwise = hasOtherwise || !given;
        }
    }

    /// Whether each child's position has its own meaning, so that none can be left out.
    static bool isPositional(const NodeType* type) { return type != nullptr && type->arity.min > 1; }

    void reportIfNeeded(const Node& absent, const NodeType* parent) {
        if (isPositional(parent)) {
            sink_->setNode(absent.id);
            sink_->error(absent.place,
                         "a child of {} cannot be disabled, nor all that is below it; disable the {} instead",
                         parent->name, parent->name);
        }
    }

    void reportAbsentChildren(const Node& node, const NodeType* type, std::size_t level) {
        for (const Node& child : node.children) {
            check(child, nullptr, level + 1);
            reportIfNeeded(child, type);
        }
    }

    void checkSubtree(const Node& node, CheckedNode& checked, std::size_t level) {
        const std::vector<ParamType>& params = checked.type->params;
        if (params.empty() || params.front().form != ParamForm::TreePath) {
            if (!node.args.members().empty()) {
                sink_->error(node.args.place(), R"(only a Subtree takes "args"; did you mean "params"?)");
            }
            return;
        }
        const Json& path = node.params[params.front().name];
        if (!path.is(Json::Kind::String) || !count(path.place(), level + 1, 0, 0)) {
            return;
        }
        if (path.text().empty()) {
            sink_->error(path.place(), "\"tree\" must be the path of a tree file");
            return;
        }
        const TreeFile* called = project_->subtree(*file_, path, rootLevel_ + level, *sink_);
        const TreeFile* callee = called != nullptr ? &called->body() : nullptr;
        if (callee != nullptr && count(path.place(), level + callee->levels, callee->nodeCount, callee->keyCount)) {
            checked.called = called;
            checked.callee = callee;
            checked.operands = operands_.arguments(node, *called);
        }
    }

    /// Adds to the file's size. False once it is over a limit.
    bool count(Place place, std::size_t level, std::size_t nodes, std::size_t keys) {
        file_->levels = std::max(file_->levels, level);
        file_->nodeCount = std::min(file_->nodeCount + nodes, kMaxTreeNodes + 1);
        file_->keyCount = std::min(file_->keyCount + keys, kMaxExpandedKeys + 1);
        std::string_view limit;
        if (rootLevel_ + level - 1 > kMaxTreeLevels) {
            limit = kMaxLevelsText;
        } else if (file_->nodeCount > kMaxTreeNodes) {
            limit = kMaxNodesText;
        } else if (file_->keyCount > kMaxExpandedKeys) {
            limit = "4,000,000 blackboard keys";
        } else {
            return true;
        }
        project_->passLimit(place, limit, *sink_);
        return false;
    }

    const ResolvedType& resolve(const std::string& name) {
        const auto known = resolved_.find(name);
        return known != resolved_.end() ? known->second : resolved_.emplace(name, lookUp(name)).first->second;
    }

    ResolvedType lookUp(const std::string& name) {
        const Table<NodeType>& declarations = file_->declarations.nodes;
        const NodeType* declared = nullptr;
        if (const auto found = declarations.find(name); found != declarations.end()) {
            const std::optional<NodeType>& declaration = found->second;
            if (!declaration) {
                return {};
            }
            declared = &*declaration;
        }
        if (const NodeDefinition* definition = project_->definitionFor(name, declared)) {
            return {&definition->type, nullptr, definition, problemWith(*definition, declared)};
        }
        if (declared != nullptr) {
            return {.type = declared, .problem = problemWithoutCode(*declared)};
        }
        if (const Builtin* builtin = findBuiltin(withoutBuiltinPrefix(name))) {
            return {&builtin->type, builtin};
        }
        // The reader has reported a type that is missing altogether.
        return {.problem = name.empty() ? "" : formatted("unknown node type {q}{}", name, suggestType(name))};
    }

    static std::string problemWith(const NodeDefinition& definition, const NodeType* declared) {
        if (definition.tick.function == nullptr) {
            return formatted("the game's {} has no code: call onTick when registering it", definition.type.name);
        }
        const auto mismatch = declared != nullptr ? findMismatch(*declared, definition.type) : std::nullopt;
        return mismatch ? formatted("the game's {} differs from its declaration: {}", definition.type.name, *mismatch)
                        : "";
    }

    [[nodiscard]] std::string problemWithoutCode(const NodeType& declared) const {
        return project_->registry() != nullptr
                   ? formatted("{q} is declared, but the game has not registered it", declared.name)
                   : "";
    }

    [[nodiscard]] std::string suggestType(const std::string& name) const {
        if (!sink_->wantsSuggestions()) {
            return {};
        }
        const RegistryBase* registry = project_->registry();
        const std::vector<NodeType> registered = registry != nullptr ? registry->nodeTypes() : std::vector<NodeType>();
        std::vector<std::string_view> known = keysOf(file_->declarations.nodes);
        for (const NodeType& type : registered) {
            known.emplace_back(type.name);
        }
        for (const Builtin& builtin : builtins()) {
            known.emplace_back(builtin.type.name);
        }
        const std::string suggestion = sink_->suggest(name, known);
        return suggestion.empty() ? R"(; declare it under "nodes", or in a file listed under "uses")" : suggestion;
    }

    Project* project_;
    TreeFile* file_;
    std::size_t rootLevel_;
    ProblemSink* sink_;
    OperandReader operands_;
    NameMap<ResolvedType> resolved_;
};

} // namespace

void checkTree(Project& project, TreeFile& file, std::size_t level, ProblemSink& sink) {
    TreeChecker(project, file, level, sink).run();
}

} // namespace copse::detail
