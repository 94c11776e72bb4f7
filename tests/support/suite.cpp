#include "support/suite.h"

#include <filesystem>
#include <iostream>
#include <map>

namespace copse::test {
namespace {

std::map<std::string, SuiteFactory>& suites() {
    static std::map<std::string, SuiteFactory> all;
    return all;
}

} // namespace

bool addSuite(const char* sourceFile, SuiteFactory factory) noexcept {
    const std::string stem = std::filesystem::path(sourceFile).stem().string();
    if (!suites().emplace(stem.substr(0, stem.rfind("_test")), factory).second) {
        qFatal("Two test files are named %s", stem.c_str());
    }
    return true;
}

int runSuites(int argc, char** argv) {
    if (argc == 1) {
        int failures = 0;
        for (const auto& [name, factory] : suites()) {
            failures += QTest::qExec(factory().get(), argc, argv);
        }
        return failures == 0 ? 0 : 1;
    }
    const auto suite = suites().find(argv[1]);
    if (suite == suites().end()) {
        std::cerr << "There is no test suite named " << argv[1] << '\n';
        return 2;
    }
    argv[1] = argv[0];
    return QTest::qExec(suite->second().get(), argc - 1, argv + 1) == 0 ? 0 : 1;
}

} // namespace copse::test
