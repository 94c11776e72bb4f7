#include "interop/imported.h"

#include "support/sketch.h"
#include "support/text.h"

#include <copse/interop/export_btcpp.h>
#include <copse/tools/analysis.h>

namespace copse::test {
namespace {

bool declaresAllOf(const std::string& nodeFile, const Json& part) {
    const Json whole = jsonOf(nodeFile)["nodes"];
    return std::ranges::all_of(part["nodes"].members(),
                               [&whole](const JsonMember& type) { return whole[type.key] == type.value; });
}

} // namespace

Imported::Imported(const Files& files, std::size_t named) {
    std::vector<std::string> paths;
    for (const auto& [name, bytes] : files) {
        paths.push_back(folder.write(name, bytes));
    }
    paths.resize(named);
    result = interop::importFiles(paths);
}

std::string Imported::shortened(const std::string& text) const {
    return QString::fromStdString(text).remove(QString::fromStdString(folder.path("x")).chopped(1)).toStdString();
}

std::string Imported::problems() const {
    return shortened(textOf(result.problems));
}

std::string Imported::report() const {
    return result ? shortened(result->report()) : problems();
}

std::string Imported::text(std::string_view name) const {
    if (!result) {
        return problems();
    }
    for (const interop::Import::File& file : result->files) {
        if (name.empty() || file.name == name || (name.starts_with('.') && file.name.ends_with(name))) {
            return file.text;
        }
    }
    return problems();
}

Json Imported::json(std::string_view name) const {
    return text(name).starts_with('{') ? jsonOf(text(name)) : Json(text(name));
}

std::string Imported::sketch(std::string_view name) const {
    const std::optional<Node> root = readDocument(text(name), "imported").value.value_or(Document()).root;
    return root ? sketchOf(*root) : problems();
}

Json Imported::type(std::string_view name) const {
    return json(".nodes.json")["nodes"][name];
}

std::string instabilityOf(const interop::Import& first) {
    const Scratch folder;
    const Problems failures = writeImport(first, folder.path());
    const std::string main = folder.path(first.files.front().name);
    const Result<std::string> xml = interop::exportBtcpp(main);
    if (!failures.empty() || !xml) {
        return textOf(failures) + textOf(xml.problems);
    }
    const Imported second({{"again.xml", *xml}});
    const std::vector<TreeAnalysis::File> reached = analyze(main).trees;
    bool hasOtherTrees = false; // An export holds the trees that it runs, and a project may have more.
    for (const interop::Import::File& file : first.files) {
        if (file.kind == FileKind::Tree &&
            std::ranges::count(reached, folder.path(file.name), &TreeAnalysis::File::path) == 0) {
            hasOtherTrees = true;
        } else if (file.kind == FileKind::Nodes && hasOtherTrees ? !declaresAllOf(file.text, second.json(file.name))
                                                                 : second.text(file.name) != file.text) {
            return file.text + "became\n" + second.text(file.name) + "through\n" + *xml;
        }
    }
    return {};
}

} // namespace copse::test
