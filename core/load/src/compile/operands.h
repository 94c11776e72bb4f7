#pragma once

#include <copse/load/project.h>

namespace copse::detail {

/// Checks the values that one file's nodes are given, and turns them into operands.
/// After an error the result is a harmless stand-in, since nothing will run.
class OperandReader {
public:
    OperandReader(const TreeFile& file, ProblemSink& sink) : file_(&file), sink_(&sink) {}

    std::vector<Operand> params(const Node& node, const NodeType& type);
    std::vector<Operand> arguments(const Node& node, const TreeFile& callee);
    Operand weight(const Node& node, const CheckedNode& parent);

private:
    Operand param(const ParamType& param, const Json& json, const std::vector<Operand>& earlier);
    Operand value(const ParamType& param, const Json& json);
    Operand expression(const ParamType& param, const Json& text);
    Operand output(const ParamType& param, const Json& json);
    Operand keyNamed(std::string_view name, Place place);
    [[nodiscard]] std::optional<std::uint32_t> bareKey(std::string_view expression) const;
    [[nodiscard]] const Type& typeOfKey(std::uint32_t key) const { return file_->keys.declared[key].type; }

    const TreeFile* file_;
    ProblemSink* sink_;
};

} // namespace copse::detail
