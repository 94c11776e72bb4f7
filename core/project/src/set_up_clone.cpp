#include <copse/project/new_project.h>

#include <copse/base/messages.h>
#include <copse/external/git.h>
#include <copse/files/disk.h>
#include <copse/files/native_path.h>

#include <system_error>

namespace copse::project {
namespace {

/// Git itself cannot say, since it also refuses a repository that another user owns.
bool isInRepository(const std::string& folder) {
    std::error_code error;
    for (std::filesystem::path above = std::filesystem::canonical(toNativePath(folder), error);;
         above = above.parent_path()) {
        if (std::filesystem::exists(above / ".git", error)) {
            return true;
        }
        if (!above.has_relative_path()) {
            return false;
        }
    }
}

/// Git runs a driver through `sh` on every system, and first reads its `%`.
std::string quotedForDriver(const std::string& path) {
    std::string quoted = "'";
    for (const char letter : path) {
        if (letter == '\'') {
            quoted += R"('\'')";
        } else {
            quoted.append(letter == '%' ? 2 : 1, letter);
        }
    }
    return quoted + '\'';
}

Problems setUpGit(const std::string& folder, const Installation& copse) {
    const std::vector<std::string> first = isInRepository(folder) ? std::vector<std::string>{"rev-parse", "--git-dir"}
                                                                  : std::vector<std::string>{"init", "--quiet"};
    if (const Result<std::string> found = external::runGit(first, folder); !found) {
        return found.problems;
    }
    // If the driver only failed once Copse had moved, git would leave our side alone in the file, looking merged.
    const std::string command = quotedForDriver(copse.command);
    const std::string driver =
        "if test -x " + command + "; then " + command +
        " merge %O %A %B -o %A; else "
        "echo 'Copse has moved, so this is merged by lines. Run: copse setup' >&2; git merge-file %A %O %B; fi";
    return external::runGit({"config", "merge.copse.driver", driver}, folder).problems;
}

} // namespace

Problems setUpClone(const std::string& folder, const Installation& copse) {
    Problems problems;
    std::error_code error;
    if (!std::filesystem::is_directory(toNativePath(folder), error)) {
        ProblemSink(problems, folder).error({}, "there is no such folder");
        return problems;
    }
    const std::string ignored = readFile(folder + "/.gitignore").value.value_or("");
    if (ignored.find("copse-path.txt") != std::string::npos) { // Otherwise nothing reads it, and it would be committed.
        problems = replaceFile(folder + "/copse-path.txt", copse.root + '\n');
    }
    if (const Problems ofGit = setUpGit(folder, copse); hasErrors(ofGit)) {
        ProblemSink(problems, folder)
            .warning({}, "git's merges are not set up (" + firstErrorMessage(ofGit) +
                             "); once git works, run `copse setup` there");
    }
    return problems;
}

} // namespace copse::project
