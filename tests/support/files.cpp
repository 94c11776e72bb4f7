#include "support/files.h"

#include <copse/files.h>

#include <filesystem>
#include <fstream>

namespace copse::test {

std::string sourcePath(std::string_view relative) {
    return COPSE_SOURCE_FOLDER "/" + std::string(relative);
}

std::string contentsOf(const std::string& path) {
    Result<std::string> bytes = readFile(path);
    if (!bytes) {
        qFatal("%s", bytes.problems.front().text().c_str());
    }
    return std::move(*bytes);
}

std::string Scratch::path(std::string_view relative) const {
    return folder_.path().toStdString() + (relative.empty() ? "" : "/") + std::string(relative);
}

// NOLINTNEXTLINE(readability-make-member-function-const): it changes the folder that this stands for
std::string Scratch::write(std::string_view relative, std::string_view bytes) {
    std::string file = path(relative);
    std::filesystem::create_directories(std::filesystem::path(file).parent_path());
    if (!(std::ofstream(file, std::ios::binary) << bytes).flush()) {
        qFatal("Cannot write %s", file.c_str());
    }
    return file;
}

void Scratch::copySample(std::string_view world) {
    for (const auto& entry : std::filesystem::directory_iterator(sourcePath("samples/" + std::string(world)))) {
        if (entry.path().extension() == ".json") {
            write(entry.path().filename().string(), contentsOf(entry.path().string()));
        }
    }
}

} // namespace copse::test
