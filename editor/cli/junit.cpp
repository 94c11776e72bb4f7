#include "junit.h"

#include <copse/interop/xml_text.h>

#include <pugixml.hpp>

#include <algorithm>

namespace copse::cli {
namespace {

/// XML cannot hold most control characters, even escaped.
std::string legal(std::string text) {
    std::ranges::replace_if(
        text, [](unsigned char letter) { return letter < ' ' && letter != '\n' && letter != '\t'; }, '?');
    return text;
}

pugi::xml_node addCase(pugi::xml_node suite, const std::string& name, const std::string& path, Place place) {
    pugi::xml_node element = suite.append_child("testcase");
    element.append_attribute("name") = legal(name).c_str();
    element.append_attribute("classname") = legal(path).c_str();
    element.append_attribute("file") = legal(path).c_str();
    element.append_attribute("line") = std::max(place.line, 1U);
    return element;
}

void addVerdict(pugi::xml_node testCase, const char* tag, const std::string& message,
                const std::vector<std::string>& lines) {
    std::string text = message;
    for (const std::string& line : lines) {
        text += '\n' + line;
    }
    pugi::xml_node verdict = testCase.append_child(tag);
    verdict.append_attribute("message") = legal(message).c_str();
    verdict.text() = legal(text).c_str();
}

void addCounts(pugi::xml_node element) {
    for (const auto& [attribute, path] :
         {std::pair("tests", ".//testcase"), {"failures", ".//failure"}, {"errors", ".//error"}}) {
        element.append_attribute(attribute) = element.select_nodes(path).size();
    }
}

} // namespace

std::string writeJunit(const std::vector<TestedScenario>& scenarios) {
    pugi::xml_document document;
    pugi::xml_node suites = document.append_child("testsuites");
    for (const TestedScenario& scenario : scenarios) {
        pugi::xml_node suite = suites.append_child("testsuite");
        suite.append_attribute("name") = legal(scenario.path).c_str();
        suite.append_attribute("time") = Json(std::round(scenario.seconds * 1000) / 1000).dump().c_str();
        if (!scenario.errors.empty()) {
            std::vector<std::string> lines;
            std::ranges::transform(scenario.errors, std::back_inserter(lines), &Problem::text);
            addVerdict(addCase(suite, "loads", scenario.path, {}), "error", lines.front(),
                       {lines.begin() + 1, lines.end()});
        }
        for (const sim::TestResult& result : scenario.results) {
            const pugi::xml_node testCase = addCase(suite, result.title, scenario.path, result.place);
            if (result.failure) {
                addVerdict(testCase, "failure", result.failure->message, result.failure->clues);
            }
        }
        addCounts(suite);
    }
    addCounts(suites);
    return interop::xmlText(document);
}

} // namespace copse::cli
