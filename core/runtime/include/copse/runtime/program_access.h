#pragma once

#include <copse/runtime/code.h>

#include <copse/reload.h>

namespace copse::detail {

/// For the parts of the runtime that run programs without knowing their context type.
struct ProgramAccess {
    static const Code& code(const Program& program) { return *program.code_; }
    static std::weak_ptr<const Code> weak(const Program& program) { return program.code_; }
    static bool isLastCopy(const Program& program) { return program.code_.use_count() == 1; }

    static Status tick(const Program& program, std::byte* agent, void* context, Duration dt, TickOptions options) {
        return program.tickErased(agent, context, dt, options);
    }
    static void halt(const Program& program, std::byte* agent, void* context, TickOptions options) {
        program.haltErased(agent, context, options);
    }
};

/// Both programs must outlive it.
class ErasedReload : public ReloadBase {
public:
    ErasedReload(const Program& from, const Program& to) : ReloadBase(from, to) {}

    using ReloadBase::applyErased;
};

} // namespace copse::detail
