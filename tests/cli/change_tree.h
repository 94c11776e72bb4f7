#pragma once

#include "support/files.h"

#include <copse/write/write_document.h>

#include <functional>

namespace copse::test {

/// Edits a tree file in place.
inline void change(Scratch& files, const std::string& name, const std::function<void(Document&)>& edit) {
    Document tree = *readDocument(contentsOf(files.path(name)), name);
    edit(tree);
    files.write(name, writeDocument(tree));
}

} // namespace copse::test
