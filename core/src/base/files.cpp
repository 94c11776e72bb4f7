#include <copse/files.h>

#include "base/paths.h"

#include <copse/document.h>
#include <copse/tools/file_kinds.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <filesystem>
#include <fstream>
#include <random>

namespace copse {
namespace {

namespace fs = std::filesystem;

fs::path toPath(std::string_view text) {
    return std::u8string(text.begin(), text.end());
}

std::string toText(const fs::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

Problems failure(const std::string& path, std::string message) {
    return {{Severity::Error, path, {}, {}, std::move(message)}};
}

std::string lastSystemError() {
    return std::generic_category().message(errno);
}

Problems tooLarge(const std::string& path) {
    return failure(path, "the file is over the limit of 64 MiB");
}

} // namespace

Result<std::string> readFile(const std::string& path) {
    const fs::path native = toPath(path);
    std::error_code error;
    if (fs::is_directory(native, error)) {
        return {std::nullopt, failure(path, "cannot read the file: it is a folder")};
    }
    const std::uintmax_t size = fs::file_size(native, error);
    if (!error && size > kMaxFileBytes) {
        return {std::nullopt, tooLarge(path)};
    }
    std::ifstream in(native, std::ios::binary);
    if (!in) {
        return {std::nullopt, failure(path, "cannot read the file: " + lastSystemError())};
    }
    // A pipe has no size, so the limit is checked while reading too.
    std::string bytes;
    bytes.reserve(error ? 0 : size);
    std::array<char, 16384> chunk{};
    while (in.read(chunk.data(), chunk.size()) || in.gcount() > 0) {
        bytes.append(chunk.data(), static_cast<std::size_t>(in.gcount()));
        if (bytes.size() > kMaxFileBytes) {
            return {std::nullopt, tooLarge(path)};
        }
    }
    if (in.bad()) {
        return {std::nullopt, failure(path, "cannot read the file: " + lastSystemError())};
    }
    return {std::move(bytes), {}};
}

Problems refusalToReplace(const std::string& path) {
    // Copse writes its version first, so the start of the file will do.
    constexpr std::string_view kOpening = R"({"copse":)";
    std::error_code error;
    std::string start(fs::is_regular_file(toPath(path), error) ? 256 : 0, ' ');
    if (!start.empty()) {
        std::ifstream(toPath(path), std::ios::binary).read(start.data(), std::ssize(start));
    }
    // What is left is the same in UTF-16, or after a byte order mark.
    std::erase_if(start, [](unsigned char byte) { return byte <= ' ' || byte > '~'; });
    int version = 0;
    if (start.starts_with(kOpening)) {
        std::from_chars(start.data() + kOpening.size(), start.data() + start.size(), version);
    }
    if (version <= kFormatVersion) {
        return {};
    }
    return failure(path, "the file there has format version " + std::to_string(version) + ", but this Copse has only " +
                             std::to_string(kFormatVersion) + ", so it is not replaced");
}

Problems writeFile(const std::string& path, std::string_view bytes) {
    if (bytes.size() > kMaxFileBytes) {
        return failure(path, "cannot write the file: it would be over the limit of 64 MiB, and never open again");
    }
    if (Problems refusal = refusalToReplace(path); !refusal.empty()) {
        return refusal;
    }
    std::error_code error;
    fs::path target = fs::weakly_canonical(toPath(path), error); // Writes through a link instead of replacing it.
    if (error) {
        target = toPath(path);
    }
    const fs::file_status old = fs::status(target, error);
    if (fs::exists(old) && (old.permissions() & fs::perms::owner_write) == fs::perms::none) {
        return failure(path, "cannot write the file: it is read-only");
    }

    const fs::path temporary = target.parent_path() / (".copse-" + std::to_string(std::random_device()()) + ".tmp");
    std::ofstream out(temporary, std::ios::binary);
    out.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    out.close();
    std::string cause = out ? "" : lastSystemError();
    if (out) {
        if (fs::exists(old)) {
            fs::permissions(temporary, old.permissions(), error);
        }
        fs::rename(temporary, target, error);
        if (!error) {
            return {};
        }
        cause = error.message();
    }
    fs::remove(temporary, error);
    return failure(path, "cannot write the file: " + cause);
}

std::string resolvePath(const std::string& file, std::string_view reference) {
    std::string portable(reference);
    std::ranges::replace(portable, '\\', '/');
    const fs::path joined = toPath(file).parent_path() / toPath(portable);
    const fs::path tidy = joined.lexically_normal();
    // Dropping "folder/.." is wrong when the folder is a link.
    std::error_code error;
    if (tidy != joined && fs::exists(joined, error) && !fs::equivalent(joined, tidy, error)) {
        return toText(fs::weakly_canonical(joined, error));
    }
    return toText(tidy);
}

std::string detail::pathFrom(const std::string& file, const std::string& target) {
    const auto whole = [](const std::string& path) {
        std::error_code error;
        const fs::path absolute = fs::absolute(toPath(path.empty() ? "tree" : path), error);
        return (error ? toPath(path) : absolute).lexically_normal();
    };
    const fs::path relative = whole(target).lexically_relative(whole(file).parent_path());
    return toText(relative.empty() ? whole(target) : relative); // There is no way from one drive to another.
}

} // namespace copse
