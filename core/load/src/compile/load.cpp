#include <copse/load.h>

#include <copse/load/compile.h>
#include <copse/load/project.h>
#include <copse/runtime/stand_in.h>

namespace copse {

Sources sourcesHolding(std::string_view bytes, const std::string& path) {
    return {[bytes, path](const std::string& wanted) {
        Result<std::string> found;
        if (wanted == path) {
            found.value = bytes;
        } else {
            ProblemSink(found.problems, wanted)
                .error({}, "a tree in memory cannot refer to other files; `copse export` puts them all in one");
        }
        return found;
    }};
}

namespace {

Result<Program> programOf(detail::Project project) {
    Result<Program> result{std::nullopt, project.takeProblems()};
    if (!hasErrors(result.problems)) {
        result.value.emplace(detail::emitCode(project.files()));
    }
    return result;
}

} // namespace

Result<Program> compile(const std::string& path, const RegistryBase& registry, const Sources& sources) {
    return programOf(detail::Project(path, sources, &registry));
}

Result<Program> compileExport(const Json& exported, const std::string& path, const RegistryBase& registry,
                              const decltype(Sources::pathInExport)& pathInExport) {
    const Sources noFiles{.read = nullptr, .pathInExport = pathInExport};
    return programOf(detail::Project(exported, path, noFiles, &registry));
}

Result<Program> compileWithoutGame(const std::string& path, const Sources& sources) {
    return compile(path, detail::standInsForAll(), sources);
}

} // namespace copse
