#include "former_names.h"

namespace copse::editor {

Json withFormerName(const Json& formerly, const std::string& from, const std::string& to) {
    Json::Array names = formerly.items();
    std::erase_if(names, [&](const Json& name) { return name.text() == from || name.text() == to; });
    names.insert(names.begin(), from); // The latest first, which is the one that is tried first.
    return names;
}

void noteRename(Json& declaration, const std::string& from, const std::string& to) {
    if (!from.empty() && from != to && declaration.is(Json::Kind::Object)) {
        declaration.set("formerly", withFormerName(declaration["formerly"], from, to));
    }
}

} // namespace copse::editor
