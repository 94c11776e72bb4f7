// The check of expressions whose value is fixed, and outside the range of their parameter.

#include "advice/advice.h"
#include "advice/constant_condition.h"

#include <copse/load/warning_codes.h>

namespace copse::detail {

void checkRanges(const TreeFile& file, const CheckedNode& node, Advisor& advisor) {
    for (std::size_t index = 0; node.callee == nullptr && index < node.operands.size(); ++index) {
        const ParamType& param = node.type->params[index];
        const std::shared_ptr<const Expression>& expression = node.operands[index].expression;
        const bool isBounded = param.type.isNumber() && (param.min || param.max);
        const std::optional<Cell> result = expression && isBounded ? fixedResultOf(*expression) : std::nullopt;
        if (!result) {
            continue;
        }
        const Json value = param.type == TypeKind::Int ? Json(result->as<std::int32_t>()) : Json(result->as<double>());
        Problems problems;
        ProblemSink sink(problems, {});
        if (!checkRange(param, value, quote(param.name) + " of " + mention(*node.source), sink)) {
            advisor.warn(file, *node.source, kOutOfRange, problems.front().message + "; change the expression");
        }
    }
}

} // namespace copse::detail
