// Each reader takes all the files that were named, so that a palette can come before or after its trees.
#pragma once

#include "import/foreign.h"

namespace copse::interop {

struct Input {
    std::string path;
    std::string bytes;
    Json json{}; ///< Unless it is XML.
};

void readBtcpp(const std::vector<Input>& inputs, Foreign& into);
void readClassic(const std::vector<Input>& inputs, Foreign& into);
void readNested(const std::vector<Input>& inputs, Foreign& into);

/// Fails if it is not JSON.
[[nodiscard]] Json parseOrFail(std::string_view bytes, const std::string& path);

/// Fails if the member is there, and is neither null nor of that kind.
const Json& memberOf(const Json& object, std::string_view key, Json::Kind kind, const std::string& file);

/// Reports each member that is not among those which the reader knows.
void noteUnknownKeys(const Json& object, std::initializer_list<std::string_view> known, const std::string& file,
                     Foreign& into);

/// The file's name up to its last dot.
[[nodiscard]] std::string stemOf(const std::string& path);

/// One spelling for all the paths of a file.
[[nodiscard]] std::string identityOf(const std::string& path);

/// The members of an object, as attributes.
[[nodiscard]] std::vector<Attribute> literalsOf(const Json& object);

/// The kind whose name, in any case, starts this text.
[[nodiscard]] std::optional<NodeKind> kindNamed(std::string_view text);

inline constexpr std::string_view kOneRunATick = "which runs its child once a tick at most, not again within a tick";

} // namespace copse::interop
