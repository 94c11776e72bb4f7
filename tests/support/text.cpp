#include "support/text.h"

#include "support/files.h"

#include <copse/base/messages.h>
#include <copse/json/parse.h>

#include <algorithm>
#include <filesystem>
#include <sstream>

namespace copse::test {

Json jsonOf(std::string_view text) {
    Problems problems;
    ProblemSink sink(problems, std::string(text.substr(0, 200)));
    std::optional<JsonFile> file = parseJson(text, sink);
    if (!file || !problems.empty()) {
        qFatal("%s", textOf(problems).c_str());
    }
    return std::move(file->value);
}

std::string textOf(const Problems& problems) {
    std::ostringstream text;
    text << problems;
    return text.str();
}

std::string joined(const std::vector<std::string>& words) {
    std::string text;
    for (const std::string& word : words) {
        text += (text.empty() ? "" : " ") + word;
    }
    return text;
}

std::string repeated(std::string_view text, std::size_t count) {
    std::string all;
    for (std::size_t done = 0; done < count; ++done) {
        all += text;
    }
    return all;
}

std::vector<std::string> sourceFiles(std::string_view folder, std::string_view ending) {
    std::vector<std::string> paths;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(sourcePath(folder))) {
        if (entry.path().string().ends_with(ending)) {
            paths.push_back(entry.path().string());
        }
    }
    if (paths.empty()) {
        qFatal("%s has no such files, so a test of them all would check nothing", sourcePath(folder).c_str());
    }
    std::ranges::sort(paths);
    return paths;
}

bool updatesGeneratedFiles() {
    return qgetenv("COPSE_UPDATE_GENERATED") == "1";
}

Sources sourcesOf(std::string text) {
    return {[text = std::move(text)](const std::string& /*path*/) { return Result<std::string>{text, {}}; }};
}

std::string treeText(std::string_view root, std::string_view keys) {
    return R"({"copse": 1, "types": {"Stance": {"enum": ["high", "low"]}, "Path": {"handle": true}}, "blackboard": {)" +
           std::string(keys) + "},\n\"root\":\n" + std::string(root) + '}';
}

Program compileText(std::string text, const RegistryBase& registry) {
    Result<Program> program = compile("tree", registry, sourcesOf(std::move(text)));
    if (!program.problems.empty()) {
        qFatal("%s", textOf(program.problems).c_str());
    }
    return std::move(*program);
}

} // namespace copse::test
