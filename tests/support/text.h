#pragma once

#include <copse/json/json.h>
#include <copse/load.h>

#include <string>
#include <string_view>
#include <vector>

namespace copse::test {

/// Aborts the test program on bad JSON.
Json jsonOf(std::string_view text);

/// One problem a line.
std::string textOf(const Problems& problems);

std::string joined(const std::vector<std::string>& words);
std::string repeated(std::string_view text, std::size_t count);

/// The files below a folder of the source tree whose names end like this, sorted.
std::vector<std::string> sourceFiles(std::string_view folder, std::string_view ending);

/// Whether COPSE_UPDATE_GENERATED=1 asks tests to rewrite the generated files that they otherwise only compare.
bool updatesGeneratedFiles();

/// Gives the same text for every path.
Sources sourcesOf(std::string text);

/// A tree file with this root and these blackboard entries.
std::string treeText(std::string_view root, std::string_view keys = {});

/// Aborts the test program if the tree has any problem.
Program compileText(std::string text, const RegistryBase& registry);

template <class Context>
Tree<Context> treeOf(const Registry<Context>& registry, std::string_view root, std::string_view keys = {}) {
    return Tree<Context>(compileText(treeText(root, keys), registry));
}

} // namespace copse::test

/// Shows both texts when it fails.
#define COPSE_VERIFY_CONTAINS(text, part)                                                                              \
    QVERIFY2(std::string(text).find(part) != std::string::npos,                                                        \
             ("no <" + std::string(part) + "> in <" + std::string(text) + '>').c_str())

/// Shows the whole text when it fails, which QCOMPARE would cut short.
#define COPSE_VERIFY_EMPTY(text)                                                                                       \
    if (const std::string unwanted = (text); !QTest::qVerify(unwanted.empty(), #text, "", __FILE__, __LINE__)) {       \
        qWarning("%s", unwanted.c_str());                                                                              \
        return;                                                                                                        \
    }                                                                                                                  \
    static_assert(true)
