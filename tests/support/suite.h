#pragma once

#include <copse/json/json.h>

#include <QObject>
#include <QTest>

#include <memory>
#include <string>

namespace copse::test {

using SuiteFactory = std::unique_ptr<QObject> (*)();

bool addSuite(const char* sourceFile, SuiteFactory factory) noexcept;

/// `PROGRAM [SUITE [QtTest arguments]]` runs one suite, or all. NAME_test.cpp is the suite NAME.
int runSuites(int argc, char** argv);

template <class Suite>
std::unique_ptr<QObject> makeSuite() {
    return std::make_unique<Suite>();
}

} // namespace copse::test

/// Goes after a file's one test class.
#define COPSE_SUITE(Class)                                                                                             \
    [[maybe_unused]] const bool registered = copse::test::addSuite(__FILE__, copse::test::makeSuite<Class>)

// So that a failed QCOMPARE shows both values. The parameters are named as Qt names them.
template <>
inline char* QTest::toString(const std::string& t) {
    return qstrdup(t.c_str());
}

template <>
inline char* QTest::toString(const copse::Json& t) {
    return qstrdup(t.dump().c_str());
}
