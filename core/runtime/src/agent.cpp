#include <copse/agent.h>

#include <copse/base/errors.h>
#include <copse/base/messages.h>
#include <copse/runtime/membership.h>
#include <copse/runtime/program_access.h>

namespace copse {

using namespace detail;

std::optional<Value> AgentBase::get(std::string_view key) const {
    const std::optional<KeyPosition> position = ProgramAccess::code(program()).findKey(key);
    return position ? std::optional(get(*position)) : std::nullopt;
}

void AgentBase::checkRuns(const Program& reloaded) const {
    if (reloaded != program()) {
        misuse(Misuse::InvalidArgument, "the agent does not run the tree that this reload starts from");
    }
}

Problems AgentBase::join(Group& group) {
    Problems problems;
    if (group_ != nullptr && group_ != &group) {
        ProblemSink(problems, program().files().front().path)
            .error({}, "the agent is in another group already, and can have only one; let it leave that first");
        return problems;
    }
    problems = group.add(program());
    if (problems.empty() && group_ == nullptr) {
        group_ = &group;
        meetGroup(ProgramAccess::code(program()), block(), group);
    }
    return problems;
}

void AgentBase::leave() {
    if (group_ != nullptr) {
        leaveGroup(ProgramAccess::code(program()), block(), *group_);
    }
    group_ = nullptr;
}

} // namespace copse
