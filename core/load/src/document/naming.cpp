#include <copse/load/document.h>
#include <copse/runtime/names.h>

#include <copse/base/text.h>

namespace copse {

std::string nodeTitle(const NodeFields& node) {
    return nodeTitle(node.name, node.type);
}

std::string idStemOf(std::string_view type) {
    std::string stem = detail::lowercase(type);
    std::erase_if(stem, [](char letter) { return letter == '/' || letter == ':'; });
    return stem + '-';
}

} // namespace copse
