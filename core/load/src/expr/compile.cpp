#include <copse/base/numbers.h>
#include <copse/base/values.h>
#include <copse/load/compile_expression.h>
#include <copse/load/expression_text.h>

#include "expr/assembler.h"
#include <copse/base/text.h>
#include <copse/load/syntax.h>

#include <algorithm>
#include <functional>
#include <map>

namespace copse::detail {
namespace {

bool isVector(const Type& type) {
    return type.kind() == TypeKind::Vec2 || type.kind() == TypeKind::Vec3;
}
bool isInt(const Type& type) {
    return type.kind() == TypeKind::Int;
}
Register after(Register at, std::size_t count = 1) {
    return static_cast<Register>(at + count);
}

std::string unquoted(std::string_view text) {
    std::string plain;
    for (std::size_t i = 1; i + 1 < text.size(); ++i) {
        const bool escaped = text[i] == '\\';
        i += escaped ? 1 : 0;
        plain += escaped && text[i] == 'n' ? '\n' : text[i];
    }
    return plain;
}

/// Checks types and writes code in one walk. Each part leaves its value in the register that it is given.
/// A `hint` is the type that would fit, which is how 'high' becomes an enum value and null a handle.
/// After the first error no more parts are compiled, and the types that are given mean nothing.
class Compiler {
public:
    struct Function {
        std::size_t least;
        std::size_t most;
        std::string_view usage;
        Type (Compiler::*compile)(const Syntax&, Register);
    };

    static const std::map<std::string_view, Function>& functions() {
        static const std::map<std::string_view, Function> all{
            {"min", {2, Arity::kAny, "min(a, b)", &Compiler::extreme}},
            {"max", {2, Arity::kAny, "max(a, b)", &Compiler::extreme}},
            {"clamp", {3, 3, "clamp(value, low, high)", &Compiler::extreme}},
            {"abs", {1, 1, "abs(value)", &Compiler::ofOneNumber}},
            {"floor", {1, 1, "floor(value)", &Compiler::ofOneNumber}},
            {"round", {1, 1, "round(value)", &Compiler::ofOneNumber}},
            {"sqrt", {1, 1, "sqrt(value)", &Compiler::ofOneNumber}},
            {"length", {1, 1, "length(vector)", &Compiler::measure}},
            {"distance", {2, 2, "distance(from, to)", &Compiler::measure}},
            {"random", {0, 2, "random(), random(high) or random(low, high)", &Compiler::random}},
            {"vec2", {2, 2, "vec2(x, y)", &Compiler::makeVector}},
            {"vec3", {3, 3, "vec3(x, y, z)", &Compiler::makeVector}},
        };
        return all;
    }

    Compiler(const Vocabulary& vocabulary, const ProblemSink& sink) : vocabulary_(vocabulary), sink_(&sink) {}

    /// An error with no message has been reported elsewhere.
    [[nodiscard]] const std::optional<ExpressionError>& error() const { return error_; }

    /// Gives nothing after an error.
    std::optional<Expression> compileAs(std::string_view text, const Type& wanted) {
        ParsedExpression parsed = parseExpression(text);
        error_ = std::move(parsed.error);
        const Type type = compile(parsed.syntax, 0, wanted);
        if (error_) {
            return std::nullopt;
        }
        if (isInt(type) && wanted.kind() == TypeKind::Float) {
            out_.toFloat(0);
        } else if (type != wanted) {
            const bool needsRounding = isInt(wanted) && type.kind() == TypeKind::Float;
            error_ = {"it gives " + withArticle(type) + ", but " + withArticle(wanted) + " is needed" +
                      (needsRounding ? "; use floor() or round()" : "")};
        } else if (type.kind() == TypeKind::Float || isVector(type)) {
            out_.emit(Opcode::RequireFinite, 0, sizeOf(type) / sizeof(double));
        }
        return error_ ? std::nullopt : std::optional(out_.finish(wanted));
    }

private:
    Type fail(const Token& token, std::string message) {
        if (!error_) {
            error_ = {std::move(message), token.text};
        }
        return {};
    }

    Type compile(const Syntax& syntax, Register at, const Type& hint = {}) {
        if (error_) {
            return {};
        }
        switch (syntax.kind) {
        case Syntax::Kind::Literal:
            return syntax.token.kind == Token::Kind::Text ? text(syntax.token, at, hint) : number(syntax.token, "", at);
        case Syntax::Kind::Name: return name(syntax.token, at, hint);
        case Syntax::Kind::Unary: return unary(syntax, at);
        case Syntax::Kind::Chain:
            return syntax.token.text == "&&" || syntax.token.text == "||" ? logical(syntax, at) : chain(syntax, at);
        case Syntax::Kind::Conditional: return conditional(syntax, at, hint);
        case Syntax::Kind::Call: return call(syntax, at);
        case Syntax::Kind::Member: return member(syntax, at);
        }
        return {};
    }

    Type emit(Opcode opcode, Register at, const Type& result, std::size_t argument = 0) {
        out_.emit(opcode, at, argument);
        return result;
    }

    Type constant(const Value& value, const Type& type, Register at) {
        out_.constant(value, at);
        return type;
    }

    void widen(const Type& type, Register at) {
        if (isInt(type)) {
            out_.toFloat(at);
        }
    }

    void compileBool(const Syntax& syntax, Register at, const Token& user) {
        if (const Type type = compile(syntax, at); type.kind() != TypeKind::Bool) {
            fail(user, quote(user.text) + " needs a bool, not " + withArticle(type));
        }
    }

    /// Leaves a float, and returns the type that it was made from.
    Type compileFloat(const Syntax& syntax, Register at, const Token& user) {
        Type type = compile(syntax, at);
        if (!type.isNumber()) {
            fail(user, quote(user.text) + " needs a number, not " + withArticle(type));
        }
        widen(type, at);
        return type;
    }

    Type number(const Token& token, const std::string& sign, Register at) {
        const std::string digits = sign + std::string(token.text);
        if (std::ranges::all_of(token.text, isDigit)) {
            const std::optional<std::int32_t> whole = parseNumber<std::int32_t>(digits);
            return whole ? constant(*whole, TypeKind::Int, at)
                         : fail(token, quote(digits) + " does not fit an int; add \".0\" to make it a float");
        }
        const std::optional<double> real = parseNumber<double>(digits);
        return real ? constant(*real, TypeKind::Float, at) : fail(token, quote(digits) + " does not fit a float");
    }

    Type text(const Token& token, Register at, const Type& hint) {
        const std::string plain = unquoted(token.text);
        return hint.kind() == TypeKind::Enum ? enumValue(token, plain, hint, at)
                                             : constant(Name(plain), TypeKind::String, at);
    }

    Type enumValue(const Token& token, std::string_view value, const Type& type, Register at) {
        const std::vector<std::string>& values = type.enumValues();
        const std::optional<std::int32_t> found = type.findEnumValue(value);
        if (!found) {
            fail(token, quote(value) + " is not a value of " + std::string(type.name()) +
                            sink_->suggest(value, {values.begin(), values.end()}));
        }
        return constant(found.value_or(0), type, at);
    }

    Type name(const Token& token, Register at, const Type& hint) {
        if (token.text == "true" || token.text == "false") {
            return constant(token.text == "true", TypeKind::Bool, at);
        }
        if (token.text == "null") {
            return constant(Entity{}, hint.kind() == TypeKind::Handle ? hint : TypeKind::Entity, at);
        }
        const Keys& keys = *vocabulary_.keys;
        if (const auto found = keys.indexOf.find(token.text); found != keys.indexOf.end()) {
            const std::optional<std::uint32_t>& key = found->second;
            if (!key) {
                return fail(token, {}); // Its declaration has the error.
            }
            Type type = readAs(keys.declared[*key].type);
            out_.load(*key, type, at);
            return type;
        }
        if (hint.findEnumValue(token.text)) {
            return enumValue(token, token.text, hint, at);
        }
        return fail(token, "unknown blackboard key " + quote(token.text) +
                               (sink_->wantsSuggestions() ? sink_->suggest(token.text, keysOf(keys.indexOf)) : ""));
    }

    /// The type of a part that is just a key, known without compiling it.
    [[nodiscard]] Type peekType(const Syntax& syntax, const Type& otherwise = {}) const {
        const Keys& keys = *vocabulary_.keys;
        const auto found = keys.indexOf.find(syntax.token.text);
        if (syntax.kind != Syntax::Kind::Name || found == keys.indexOf.end()) {
            return otherwise;
        }
        const auto& key = found->second;
        return key ? keys.declared[*key].type : otherwise;
    }

    Type unary(const Syntax& syntax, Register at) {
        const Syntax& operand = syntax.operands[0];
        if (syntax.token.text == "!") {
            compileBool(operand, at, syntax.token);
            return emit(Opcode::Not, at, TypeKind::Bool);
        }
        const bool negates = syntax.token.text == "-";
        if (negates && operand.token.kind == Token::Kind::Number) {
            return number(operand.token, "-", at); // The lowest int has no positive twin.
        }
        Type type = compile(operand, at);
        if (!type.isNumber() && !isVector(type)) {
            fail(syntax.token, quote(syntax.token.text) + " needs a number or a vector, not " + withArticle(type));
        }
        if (negates) {
            const Opcode forNumber = isInt(type) ? Opcode::NegateInt : Opcode::Negate;
            out_.emit(isVector(type) ? Opcode::NegateVector : forNumber, at);
        }
        return type;
    }

    Type logical(const Syntax& syntax, Register at) {
        std::vector<std::size_t> shortCuts;
        compileBool(syntax.operands[0], at, syntax.token);
        for (std::size_t i = 1; i < syntax.operands.size(); ++i) {
            shortCuts.push_back(out_.jump(syntax.token.text == "&&" ? Opcode::JumpIfFalse : Opcode::JumpIfTrue, at));
            compileBool(syntax.operands[i], at, syntax.operators[i - 1]);
        }
        for (const std::size_t jump : shortCuts) {
            out_.land(jump);
        }
        return TypeKind::Bool;
    }

    Type chain(const Syntax& syntax, Register at) {
        Type left = compile(syntax.operands[0], at, peekType(syntax.operands[1]));
        for (std::size_t i = 1; i < syntax.operands.size(); ++i) {
            const Token& symbol = syntax.operators[i - 1];
            const Type right = compile(syntax.operands[i], after(at), left);
            const bool comparesEqual = symbol.text == "==" || symbol.text == "!=";
            std::optional<Type> result;
            if (comparesEqual) {
                result = equality(left, right, at);
            } else {
                result = left.isNumber() && right.isNumber() ? onNumbers(symbol.text, left, right, at)
                                                             : onVectors(symbol.text, left, right, at);
            }
            if (!result) {
                return fail(symbol,
                            quote(symbol.text) + " cannot take " + withArticle(left) + " and " + withArticle(right));
            }
            left = symbol.text == "!=" ? emit(Opcode::Not, at, TypeKind::Bool) : *result;
        }
        return left;
    }

    std::optional<Type> equality(const Type& left, const Type& right, Register at) {
        if (left.isNumber() && right.isNumber()) {
            return onNumbers("==", left, right, at);
        }
        if (left != right) {
            return std::nullopt;
        }
        return emit(isVector(left) ? Opcode::EqualVector : Opcode::EqualBytes, at, TypeKind::Bool, sizeOf(left));
    }

    Type onNumbers(std::string_view symbol, const Type& left, const Type& right, Register at) {
        struct Operator {
            Opcode onFloats;
            TypeKind result;
            std::optional<Opcode> onInts{};
        };
        static const std::map<std::string_view, Operator> operators{
            {"+", {Opcode::Add, TypeKind::Float, Opcode::AddInt}},
            {"-", {Opcode::Subtract, TypeKind::Float, Opcode::SubtractInt}},
            {"*", {Opcode::Multiply, TypeKind::Float, Opcode::MultiplyInt}},
            {"%", {Opcode::Remainder, TypeKind::Float, Opcode::RemainderInt}},
            {"/", {Opcode::Divide, TypeKind::Float}},
            {"<", {Opcode::Less, TypeKind::Bool}},
            {"<=", {Opcode::LessOrEqual, TypeKind::Bool}},
            {">", {Opcode::Greater, TypeKind::Bool}},
            {">=", {Opcode::GreaterOrEqual, TypeKind::Bool}},
            {"==", {Opcode::EqualFloat, TypeKind::Bool}},
        };
        const Operator& chosen = operators.at(symbol);
        if (isInt(left) && isInt(right) && chosen.onInts) {
            return emit(*chosen.onInts, at, TypeKind::Int);
        }
        widen(left, at);
        widen(right, after(at));
        return emit(chosen.onFloats, at, chosen.result);
    }

    std::optional<Type> onVectors(std::string_view symbol, const Type& left, const Type& right, Register at) {
        if (isVector(left) && left == right && (symbol == "+" || symbol == "-")) {
            return emit(symbol == "+" ? Opcode::AddVector : Opcode::SubtractVector, at, left);
        }
        if (isVector(left) && right.isNumber() && (symbol == "*" || symbol == "/")) {
            widen(right, after(at));
            return emit(symbol == "*" ? Opcode::VectorTimesFloat : Opcode::DivideVector, at, left);
        }
        if (left.isNumber() && isVector(right) && symbol == "*") {
            widen(left, at);
            return emit(Opcode::FloatTimesVector, at, right);
        }
        return std::nullopt;
    }

    Type conditional(const Syntax& syntax, Register at, const Type& hint) {
        compileBool(syntax.operands[0], at, syntax.token);
        const std::size_t toElse = out_.jump(Opcode::JumpIfFalse, at);
        const Type first = compile(syntax.operands[1], at, peekType(syntax.operands[2], hint));
        const std::size_t toEnd = out_.jump(Opcode::Jump, at);
        out_.land(toElse);
        Type second = compile(syntax.operands[2], at, first);
        if (first == second) {
            out_.land(toEnd);
            return second;
        }
        if (!first.isNumber() || !second.isNumber()) {
            fail(syntax.token, "the two results differ: " + withArticle(first) + " and " + withArticle(second));
        }
        widen(second, at);
        if (isInt(first)) {
            out_.landAsFloat(toEnd);
        } else {
            out_.land(toEnd);
        }
        return TypeKind::Float;
    }

    Type member(const Syntax& syntax, Register at) {
        const Syntax& whole = syntax.operands[0];
        if (whole.kind == Syntax::Kind::Name && !vocabulary_.keys->indexOf.contains(whole.token.text)) {
            const auto found = vocabulary_.types->find(whole.token.text);
            if (const auto type = found != vocabulary_.types->end() ? found->second : std::nullopt) {
                return enumValue(syntax.token, syntax.token.text, *type, at);
            }
        }
        const Type type = compile(whole, at);
        const std::string_view axes = type.kind() == TypeKind::Vec2 ? "xy" : "xyz";
        const std::size_t axis = syntax.token.text.size() == 1 ? axes.find(syntax.token.text) : std::string_view::npos;
        if (!isVector(type) || axis == std::string_view::npos) {
            return fail(syntax.token, withArticle(type) + " has no member " + quote(syntax.token.text));
        }
        return emit(Opcode::Component, at, TypeKind::Float, axis);
    }

    Type call(const Syntax& syntax, Register at) {
        const std::string_view name = syntax.token.text;
        const auto found = functions().find(name);
        if (found == functions().end()) {
            return fail(syntax.token, "unknown function " + quote(name) + sink_->suggest(name, keysOf(functions())));
        }
        const Function& function = found->second;
        if (syntax.operands.size() < function.least || syntax.operands.size() > function.most) {
            return fail(syntax.token, "wrong number of arguments; write " + std::string(function.usage));
        }
        return (this->*function.compile)(syntax, at);
    }

    /// min, max and clamp. Every int is exact as a float, so one set of instructions serves both.
    Type extreme(const Syntax& syntax, Register at) {
        bool allInts = isInt(compileFloat(syntax.operands[0], at, syntax.token));
        for (std::size_t i = 1; i < syntax.operands.size(); ++i) {
            allInts = isInt(compileFloat(syntax.operands[i], after(at), syntax.token)) && allInts;
            const bool raises = syntax.token.text == "max" || (syntax.token.text == "clamp" && i == 1);
            out_.emit(raises ? Opcode::Max : Opcode::Min, at);
        }
        return allInts ? emit(Opcode::Wrap, at, TypeKind::Int) : TypeKind::Float;
    }

    Type ofOneNumber(const Syntax& syntax, Register at) {
        const Type type = compileFloat(syntax.operands[0], at, syntax.token);
        if (syntax.token.text == "sqrt") {
            return emit(Opcode::SquareRoot, at, TypeKind::Float);
        }
        if (syntax.token.text == "abs") {
            out_.emit(Opcode::Abs, at);
            return isInt(type) ? emit(Opcode::Wrap, at, type) : type;
        }
        return emit(syntax.token.text == "floor" ? Opcode::Floor : Opcode::Round, at, TypeKind::Int);
    }

    /// length and distance.
    Type measure(const Syntax& syntax, Register at) {
        const Type first = compile(syntax.operands[0], at);
        if (!isVector(first)) {
            fail(syntax.token, quote(syntax.token.text) + " needs a vector, not " + withArticle(first));
        }
        if (syntax.operands.size() == 2) {
            const Type second = compile(syntax.operands[1], after(at));
            if (!onVectors("-", first, second, at)) {
                fail(syntax.token, "\"distance\" cannot take " + withArticle(first) + " and " + withArticle(second));
            }
        }
        return emit(Opcode::Length, at, TypeKind::Float);
    }

    Type random(const Syntax& syntax, Register at) {
        if (syntax.operands.size() == 2) {
            compileFloat(syntax.operands.front(), at, syntax.token);
        } else {
            constant(0.0, TypeKind::Float, at);
        }
        if (syntax.operands.empty()) {
            constant(1.0, TypeKind::Float, after(at));
        } else {
            compileFloat(syntax.operands.back(), after(at), syntax.token);
        }
        return emit(Opcode::Random, at, TypeKind::Float);
    }

    Type makeVector(const Syntax& syntax, Register at) {
        const std::size_t size = syntax.operands.size();
        for (std::size_t i = 0; i < size; ++i) {
            compileFloat(syntax.operands[i], after(at, i), syntax.token);
        }
        return emit(Opcode::MakeVector, at, size == 2 ? TypeKind::Vec2 : TypeKind::Vec3, size);
    }

    Vocabulary vocabulary_;
    const ProblemSink* sink_;
    Assembler out_;
    std::optional<ExpressionError> error_;
};

} // namespace

std::optional<Expression> compileExpression(std::string_view text, const Type& type, const Vocabulary& vocabulary,
                                            std::string_view subject, Place place, ProblemSink& sink) {
    Compiler compiler(vocabulary, sink);
    std::optional<Expression> compiled = compiler.compileAs(text, readAs(type));
    if (const std::optional<ExpressionError>& error = compiler.error(); error && !error->message.empty()) {
        std::string where = "in " + std::string(subject) + ", " + quote(text);
        if (error->at && error->at->data() != text.data()) {
            const std::string_view passed = text.substr(0, error->at->data() - text.data());
            const auto before = std::ranges::count_if(passed, std::not_fn(isContinuationByte));
            where += " at character " + std::to_string(before + 1);
        }
        sink.error(place, where + ": " + error->message);
    }
    return compiled;
}

std::optional<std::string_view> bareName(std::string_view text) {
    text = trimmed(text);
    return isKeyName(text) ? std::optional(text) : std::nullopt;
}

Type readAs(const Type& type) {
    return type.kind() == TypeKind::Trigger ? TypeKind::Bool : type;
}

} // namespace copse::detail

namespace copse {

std::vector<ExpressionFunction> expressionFunctions() {
    std::vector<ExpressionFunction> functions;
    for (const auto& [name, function] : detail::Compiler::functions()) {
        functions.push_back({name, function.usage});
    }
    return functions;
}

std::optional<std::string> findExpressionError(std::string_view expression, const Type& type,
                                               const std::vector<KeyInfo>& keys, const std::vector<Type>& types) {
    detail::Keys declared{keys, {}, {}};
    for (const KeyInfo& key : keys) {
        declared.indexOf.emplace(key.name, static_cast<std::uint32_t>(&key - keys.data()));
    }
    detail::Table<Type> named;
    for (const Type& each : types) {
        named.emplace(each.name(), each);
    }
    Problems none;
    const ProblemSink sink(none, {});
    detail::Compiler compiler({&declared, &named}, sink);
    compiler.compileAs(expression, detail::readAs(type));
    const std::optional<detail::ExpressionError>& error = compiler.error();
    return error ? std::optional(error->message) : std::nullopt;
}

} // namespace copse
