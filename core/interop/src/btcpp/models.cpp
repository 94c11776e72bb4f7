#include "btcpp/models.h"

#include <copse/base/messages.h>
#include <copse/base/text.h>

#include <algorithm>

namespace copse::interop {
namespace {

std::optional<Type> typeNamed(std::string name) {
    std::erase_if(name, [](char letter) { return letter == '\n' || letter == '\t'; });
    std::string_view bare = name;
    bare.remove_prefix(bare.starts_with("std::") ? 5 : 0);
    bare.remove_suffix(bare.ends_with("_t") ? 2 : 0);
    const auto isOneOf = [&bare](std::initializer_list<std::string_view> names) {
        return std::ranges::find(names, bare) != names.end();
    };
    if (isOneOf({"", "void", "BT::Any", "BT::AnyTypeAllowed"})) {
        return std::nullopt;
    }
    if (isOneOf({"int", "unsigned", "unsigned int", "short", "unsigned short", "long", "unsigned long", "long long",
                 "size", "int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64",
                 "chrono::milliseconds"})) {
        return TypeKind::Int;
    }
    if (isOneOf({"float", "double"})) {
        return TypeKind::Float;
    }
    if (isOneOf({"bool"})) {
        return TypeKind::Bool;
    }
    if (isOneOf({"string", "string_view"}) || bare.starts_with("__cxx11::basic_string<char")) {
        return TypeKind::String;
    }
    const bool isTaken = std::ranges::find(Type::builtins(), name, &Type::name) != Type::builtins().end();
    return Type::handle(isTaken ? name + "_handle" : name);
}

std::optional<Direction> directionOfTag(std::string_view tag) {
    if (tag == "input_port" || tag == "Parameter") {
        return Direction::In;
    }
    if (tag == "inout_port" || tag == "bidirectional_port") {
        return Direction::InOut;
    }
    return tag == "output_port" ? std::optional(Direction::Out) : std::nullopt;
}

class ModelReader {
public:
    ModelReader(const XmlFile& file, BtcppVersion version, Foreign& into)
        : file_(&file), version_(version), into_(&into) {}

    void read(pugi::xml_node element) {
        const std::string_view tag = element.name();
        const std::string name = element.attribute("ID").value();
        Model model{.kind = kindOfTag(tag),
                    .description = element.attribute("description").value(),
                    .origin = file_->originOf(element)};
        const bool isSubtree = tag == "SubTree" || tag == "SubTreePlus";
        if (!model.kind && !isSubtree) {
            into_->differ(model.origin, "a model's element " + quote(tag) + " means nothing to Copse, and is left out");
            return;
        }
        if (name.empty()) {
            Foreign::fail(model.origin, "this model has no \"ID\"");
        }
        for (const pugi::xml_node part : element.children()) {
            readPart(part, model);
        }
        if (isSubtree) {
            into_->subtreeModels.try_emplace(name, std::move(model));
        } else if (findBtcppBuiltin(name, version_) == nullptr) {
            into_->addModel(name, std::move(model));
        } else {
            into_->differ(model.origin, "models of BehaviorTree.CPP's own nodes are left out");
        }
    }

private:
    void readPart(pugi::xml_node part, Model& model) {
        const std::string_view tag = part.name();
        if (const std::optional<Direction> direction = directionOfTag(tag)) {
            readPort(part, *direction, model);
        } else if (tag == "description") {
            model.description = detail::trimmed(part.text().get());
        } else if (tag == "MetadataFields") {
            for (const pugi::xml_node field : part.children()) {
                for (const pugi::xml_attribute entry : field.attributes()) {
                    const std::string key = entry.name();
                    model.description += model.description.empty() ? "" : "\n";
                    model.description += key == "description" ? entry.value() : key + ": " + entry.value();
                }
            }
        } else if (part.type() == pugi::node_element) {
            into_->differ(file_->originOf(part),
                          "a model's element " + quote(tag) + " means nothing to Copse, and is left out");
        }
    }

    void readPort(pugi::xml_node element, Direction direction, Model& model) {
        const std::string name = element.attribute("name").as_string(element.attribute("label").value());
        const std::string type(detail::trimmed(element.attribute("type").value()));
        const Origin origin = file_->originOf(element);
        if (name.empty()) {
            Foreign::fail(origin, "this port has no \"name\"");
        }
        Port port{name, typeNamed(type), direction, std::nullopt, std::string(detail::trimmed(element.text().get()))};
        if (port.type == TypeKind::Int && type != "int") {
            into_->differ(origin, "the type " + quote(type) + " becomes \"int\", which has 32 bits and a sign");
        }
        if (const pugi::xml_attribute initial = element.attribute("default")) {
            port.initial = readPortValue(name, initial.value(), version_);
        }
        model.ports.push_back(std::move(port));
    }

    const XmlFile* file_;
    BtcppVersion version_;
    Foreign* into_;
};

} // namespace

void readModels(const XmlFile& file, pugi::xml_node models, BtcppVersion version, Foreign& into) {
    ModelReader reader(file, version, into);
    for (const pugi::xml_node element : models.children()) {
        if (element.type() == pugi::node_element) {
            reader.read(element);
        } else if (element.type() == pugi::node_comment) {
            into.differ(file.originOf(element), "comments among the models are left out");
        }
    }
}

Attribute readPortValue(const std::string& port, const std::string& text, BtcppVersion version) {
    const bool isFour = version == BtcppVersion::Four;
    std::string pointer(detail::trimmed(text));
    pointer.erase(0, !isFour && pointer.starts_with("${") ? 1 : 0);
    if (pointer == "=" || pointer == "{=}") {
        return {port, Attribute::Form::Key, port};
    }
    if (pointer.size() < 3 || pointer.front() != '{' || pointer.back() != '}') {
        return {port, Attribute::Form::Text, text};
    }
    const std::string key = pointer.substr(1, pointer.size() - 2);
    return isFour && key.size() > 1 && key.front() == '@' ? Attribute{port, Attribute::Form::SharedKey, key.substr(1)}
                                                          : Attribute{port, Attribute::Form::Key, key};
}

std::optional<NodeKind> kindOfTag(std::string_view tag) {
    const auto found = std::ranges::find(kKindTags, tag);
    return found != kKindTags.end() ? std::optional(static_cast<NodeKind>(found - kKindTags.begin())) : std::nullopt;
}

} // namespace copse::interop
