#include "support/saves.h"

#include "support/text.h"

namespace copse::test {

std::string withChecksum(const Json& save) {
    Json content = jsonOf(save.dump());
    content.erase("checksum");
    std::uint64_t hash = 0xcbf29ce484222325ULL;
    for (const char byte : content.dump()) {
        hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3ULL;
    }
    content.set("checksum", std::to_string(hash));
    return content.dump();
}

} // namespace copse::test
