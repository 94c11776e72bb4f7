#pragma once

#include <copse/load/project.h>

namespace copse::detail {

/// Checks the values that one file's nodes are given, and turns them into operands.
/// After an error the result is a harmless stand-in, since nothing will run.
class OperandReader {
public:
    OperandReader(TreeFile& file, ProblemSink& sink) : file_(&file), sink_(&sink) {}

    /// Fills in the node's `operands` and `givenType`.
    void readParams(CheckedNode& checked);
    std::vector<Operand> arguments(const Node& node, const TreeFile& called);
    Operand weight(const Node& node, const CheckedNode& parent);
    Operand caseOf(const Node& node, const CheckedNode& parent);

private:
    /// An expression, with all that it was compiled for.
    struct Compiled {
        Operand operand;
        Type type;
        bool isMessage = false;
        std::optional<std::uint32_t> itemKey;
    };

    Operand param(const ParamType& param, const Json& json, const Node& node);
    Operand keyParam(const ParamType& param, const Json& name);
    Operand ofAnyType(const ParamType& param, const Json& json, const Node& node);
    /// The type of a list that is written out is known from the key that receives its items.
    std::optional<Type> typeOfLiteral(const ParamType& param, const Json& json, const Node& node);
    Operand value(const ParamType& param, const Json& json);
    Operand record(const ParamType& param, const Json& json);
    Operand expression(const ParamType& param, const Json& text);
    Operand output(const ParamType& param, const Json& json);
    Operand alias(const KeyInfo& key, bool isWritten, std::uint32_t given, const Json& json);
    Operand keyNamed(std::string_view name, Place place);
    void noteWrite(std::uint32_t key, Place place);
    [[nodiscard]] std::optional<std::uint32_t> bareKey(std::string_view expression) const;
    [[nodiscard]] const Type& typeOfKey(std::uint32_t key) const { return file_->keys.declared[key].type; }

    TreeFile* file_;
    ProblemSink* sink_;
    NameMap<Compiled> compiled_; ///< By text. Nodes that have the same expression share it.
    // What the earlier parameters of a node have settled.
    std::optional<Type> givenType_;
    std::optional<std::uint32_t> itemKey_;
};

} // namespace copse::detail
