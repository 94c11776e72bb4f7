#include "commands.h"
#include "data_files.h"
#include "output.h"

#include <iostream>

namespace copse::cli {
namespace {

Json toJson(const interop::Change& change) {
    Json json = Json::object({{"change", nameOf(change.kind)}, {"id", change.id}, {"title", change.title}});
    for (const auto& [key, position] : {std::pair("before", change.before), {"after", change.after}}) {
        if (position) {
            json.set(key, Json::object({{"parent", position->parent}, {"index", position->index}}));
        }
    }
    Json fields;
    for (const interop::FieldChange& field : change.fields) {
        Json entry = Json::object({{"field", field.field}});
        for (const auto& [key, value] : {std::pair("before", field.before), {"after", field.after}}) {
            if (value) {
                entry.set(key, *value);
            }
        }
        fields.push(std::move(entry));
    }
    if (!change.fields.empty()) {
        json.set("fields", std::move(fields));
    }
    return json;
}

} // namespace

Exit diff(const DiffOptions& options) {
    const std::optional<interop::Version> before = readVersionOrReport(options.before);
    const std::optional<interop::Version> after = readVersionOrReport(options.after);
    if (!before || !after) {
        return Exit::Invalid;
    }
    const std::vector<interop::Change> changes = interop::diff(*before, *after);
    Json list = Json::array();
    for (const interop::Change& change : changes) {
        if (options.json) {
            list.push(toJson(change));
        } else {
            std::cout << nameOf(change.kind) << ' '
                      << (change.id.empty() ? "the file" : change.id + ' ' + quote(change.title)) << ": "
                      << change.details << '\n';
        }
    }
    if (options.json) {
        std::cout << Json::object({{"changes", list}}).dump() << '\n';
    }
    return changes.empty() ? Exit::Fine : Exit::Invalid;
}

} // namespace copse::cli
