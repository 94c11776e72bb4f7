#include "sandbox_driver.h"

namespace copse::editor {

QString SandboxDriver::insteadOfPicture() const {
    return QObject::tr(
        "Sandbox\n\nThe tree runs with no game. The buttons below each of the game's leaves say what it "
        "gives, and the blackboard's values can be typed over.\n\nThe Run menu saves this run as a script.");
}

bool SandboxDriver::areFor(const Program& program) const {
    return recorder()->simulation().programs().at(sim::kSandboxAgent) == program;
}

Status SandboxDriver::resultOf(NodeIndex leaf) const {
    return sim::sandboxResultOf(recorder()->simulation(), leaf);
}

void SandboxDriver::setResult(const std::string& file, const std::string& id, Status result) {
    const Program program = latestPrograms().at(sim::kSandboxAgent);
    for (const NodeIndex node : debug::usesOf(program, file, id)) {
        send(sim::sandboxCommand(program.nodePath(node), result));
    }
}

sim::SandboxScript SandboxDriver::script() const {
    return sim::scriptOf(recorder()->timeline(), recorder()->simulation(), seed());
}

} // namespace copse::editor
