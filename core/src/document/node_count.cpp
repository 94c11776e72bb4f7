#include "document/node_count.h"

#include "json/encoding.h"

#include <copse/tools/document.h>

#include <algorithm>

namespace copse::detail {
namespace {

/// The last byte of the string or comment that starts at `at`, or the end of the text.
std::size_t endOfText(std::string_view text, std::size_t at) {
    if (text[at] == '/') {
        const bool isBlock = text.substr(at, 2) == "/*";
        return std::min(isBlock ? text.find("*/", at + 2) : text.find_first_of("\r\n", at), text.size() - 1) +
               (isBlock ? 1 : 0);
    }
    for (++at; at < text.size() && text[at] != '"';) {
        at += text[at] == '\\' ? 2 : 1;
    }
    return at;
}

/// Whether a bracket, inside `depth` others that all belong to the tree, belongs to it too.
/// They go: the file, the root, its children, a child, its children, and so on.
bool continuesTree(std::size_t depth, char bracket, std::string_view lastString) {
    if (depth > 0 && depth % 2 == 0) {
        return bracket == '[' && lastString == "children";
    }
    return bracket == '{' && (depth != 1 || lastString == "root");
}

/// Far quicker than skimming, and enough for nearly every file.
bool hasEnoughBraces(std::string_view bytes) {
    std::size_t braces = 0;
    for (std::size_t at = bytes.find('{'); at != std::string_view::npos && braces <= kMaxTreeNodes; ++braces) {
        at = bytes.find('{', at + 1);
    }
    return braces > kMaxTreeNodes;
}

} // namespace

bool plainlyHasTooManyNodes(std::string_view bytes) {
    if (bytes.size() < 2 * kMaxTreeNodes || bytes.size() > kMaxFileBytes || !hasEnoughBraces(bytes)) {
        return false;
    }
    std::string storage;
    const std::string_view text = toUtf8(bytes, storage);
    std::string_view lastString;
    std::size_t depth = 0;
    std::size_t depthInTree = 0;
    std::size_t nodes = 0;
    for (std::size_t at = 0; at < text.size() && nodes <= kMaxTreeNodes; ++at) {
        const char byte = text[at];
        if (byte == '"' || byte == '/') {
            const std::size_t end = endOfText(text, at);
            lastString = byte == '"' ? text.substr(at + 1, end - at - 1) : lastString;
            at = end;
        } else if (byte == '{' || byte == '[') {
            if (depth == depthInTree && continuesTree(depth, byte, lastString)) {
                nodes += depthInTree++ % 2;
            }
            ++depth;
        } else if ((byte == '}' || byte == ']') && depth > 0) {
            depthInTree = std::min(depthInTree, --depth);
        }
    }
    return nodes > kMaxTreeNodes;
}

} // namespace copse::detail
