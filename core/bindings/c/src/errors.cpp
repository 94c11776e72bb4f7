#include "handles.h"

#include <algorithm>

namespace copse::c {
namespace {

struct Messages {
    std::string error;
    std::string warnings;
    bool isOutOfMemory = false;
};

Messages& messages() {
    thread_local Messages ofThisThread;
    return ofThisThread;
}

std::string linesOf(const Problems& problems) {
    std::string lines;
    for (const Problem& problem : problems) {
        lines += (lines.empty() ? "" : "\n") + problem.text();
    }
    return lines;
}

} // namespace

const char* noteException() noexcept {
    messages().isOutOfMemory = false;
    try {
        try {
            throw;
        } catch (const std::exception& error) {
            messages().error = error.what();
        }
    } catch (...) {
        messages().isOutOfMemory = true;
    }
    return copse_error();
}

std::string_view needBytes(const char* bytes, std::size_t size) {
    return {size > 0 ? needText(bytes, "the text") : "", size};
}

void require(const Problems& problems) {
    if (hasErrors(problems)) {
        throw std::runtime_error(linesOf(problems));
    }
}

void requireAndWarn(const Problems& problems) {
    messages().warnings = hasErrors(problems) ? std::string() : linesOf(problems);
    require(problems);
}

char* copyOut(const std::string& text) {
    char* const copy = new char[text.size() + 1];
    std::copy_n(text.c_str(), text.size() + 1, copy);
    return copy;
}

} // namespace copse::c

const char* copse_error() {
    return copse::c::messages().isOutOfMemory ? "out of memory" : copse::c::messages().error.c_str();
}

const char* copse_warnings() {
    return copse::c::messages().warnings.c_str();
}

const char* copse_version() {
    return COPSE_VERSION;
}

void copse_text_free(char* text) { // NOLINT(readability-non-const-parameter): as free is declared
    delete[] text;
}
