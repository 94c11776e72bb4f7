#pragma once

#include <copse/tools/document.h>
#include <copse/tools/reading.h>

#include <map>
#include <memory>

namespace copse::detail {

class JsonWriter;

struct ExportFile {
    std::string main;
    /// By name. One that could not be read is null.
    std::map<std::string, std::shared_ptr<const Document>, std::less<>> trees;
};

bool isExport(const Json& file);

/// Reads as much as makes sense. If it gives anything, `main` is among the names.
std::optional<ExportFile> salvageExport(const Json& file, ProblemSink& sink);

/// Writes all of a tree but its version into the open object.
void writeFields(JsonWriter& out, const Document& document);

} // namespace copse::detail
