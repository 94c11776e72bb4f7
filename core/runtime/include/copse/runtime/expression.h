#pragma once

#include <copse/base/limits.h>
#include <copse/runtime/memory.h>

#include <cstdint>
#include <string>
#include <vector>

namespace copse::detail {

/// Each works on the register that its instruction names, and takes further operands from those after it.
enum class Opcode : std::uint8_t {
    Constant,
    LoadBool,
    LoadInt,
    LoadIntAsFloat,
    LoadWord, ///< A float, a name or an entity.
    LoadVec2,
    LoadVec3,
    Jump,
    ToFloatAndJump,
    JumpIfFalse,
    JumpIfTrue,
    Not,
    ToFloat,
    Wrap, ///< A whole float back to an int, wrapping.
    Floor,
    Round,
    NegateInt,
    AddInt,
    SubtractInt,
    MultiplyInt,
    RemainderInt,
    Negate,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Abs,
    SquareRoot,
    Min,
    Max,
    Random,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    EqualFloat,
    EqualVector,
    EqualBytes,
    MakeVector,
    Component,
    NegateVector,
    AddVector,
    SubtractVector,
    VectorTimesFloat,
    FloatTimesVector,
    DivideVector,
    Length,
    RequireFinite,
};

struct Instruction {
    Opcode opcode = Opcode::Constant;
    bool hasConstant = false; ///< The register after the target gets `constant` first.
    std::uint16_t target = 0;
    std::uint32_t argument = 0; ///< A key, a count or an instruction to jump to.
    std::uint64_t constant = 0; ///< The first bytes of a cell. No literal is a vector.
};

/// Typed code for a register machine. Keys are numbered as their file declares them, so all uses of a subtree share it.
struct Expression {
    /// At each level of brackets, one operand can wait for each of six precedences and two for a call.
    static constexpr std::size_t kMostRegisters = (kMaxExpressionDepth + 2) * 8;

    std::vector<Instruction> code;
    std::vector<std::uint32_t> keys; ///< Each time that it names one.
    std::uint16_t registerCount = 0;
    std::uint8_t resultSize = 0;
};

/// Returns null, or else what went wrong; `result` is then untouched.
const char* evaluate(const Expression& expression, const Slot* slots, const Memory& memory, Cell& result);

} // namespace copse::detail
