#include "support/files.h"

#include <copse/files.h>

#include <QTemporaryDir>

#include <filesystem>
#include <fstream>

namespace copse::test {

namespace {

/// Empty while folders get random names.
std::string& seededPrefix() {
    static std::string prefix;
    return prefix;
}

std::string makeFolder() {
    if (seededPrefix().empty()) {
        QTemporaryDir folder;
        folder.setAutoRemove(false);
        return folder.path().toStdString();
    }
    static int count = 0;
    std::string folder = seededPrefix() + std::to_string(++count);
    std::filesystem::remove_all(folder); // A run that crashed may have left it.
    std::filesystem::create_directory(folder);
    return folder;
}

} // namespace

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

Scratch::Scratch() : folder_(makeFolder()) {}

Scratch::~Scratch() {
    QDir(QString::fromStdString(folder_)).removeRecursively();
}

void Scratch::nameFoldersBySeed(std::uint64_t seed) {
    seededPrefix() = QDir::tempPath().toStdString() + "/copse-seed-" + std::to_string(seed) + '-';
}

std::string Scratch::path(std::string_view relative) const {
    return folder_ + (relative.empty() ? "" : "/") + std::string(relative);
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
