// A file as people really save it, and as they break it.
#pragma once

#include "support/files.h"

#include <vector>

namespace copse::test {

struct Form {
    std::string name;
    std::string bytes;
    std::string cause{}; ///< Words that the error must have.
};

/// Other bytes for the same JSON object.
std::vector<Form> otherFormsOf(const std::string& json);

/// Each must be refused. `key` is one that the object has, and that does not hold a bool.
std::vector<Form> brokenFormsOf(const std::string& json, const std::string& key);

/// What is wrong with a complaint about a broken form; empty if it names the file, a place and the cause.
std::string faultOf(const std::string& complaint, const std::string& file, const Form& form);

/// Builds a German locale in a folder, and gives the folder, for LOCPATH. Its name is kCommaLocale.
std::string buildCommaLocale(const Scratch& folder);
inline constexpr const char* kCommaLocale = "de_DE.UTF-8";

} // namespace copse::test
