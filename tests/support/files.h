#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace copse::test {

/// The full path of a file in the source tree.
std::string sourcePath(std::string_view relative);

/// A file's bytes. Aborts the test program if it cannot be read.
std::string contentsOf(const std::string& path);

/// A folder of real files that is gone after the test.
class Scratch {
public:
    Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch();

    /// For a run that must repeat itself, and shows the names of its folders.
    static void nameFoldersBySeed(std::uint64_t seed);

    [[nodiscard]] std::string path(std::string_view relative = {}) const;

    /// Makes any folders on the way, and gives the file's full path.
    std::string write(std::string_view relative, std::string_view bytes);

    /// Copies the trees, node files and scenarios of a sample world.
    void copySample(std::string_view world);

private:
    std::string folder_;
};

} // namespace copse::test
