#pragma once

#include "import/typing.h"
#include "unique_names.h"

namespace copse::interop {

/// The game node types of an import: those of its models, and those that its trees turn out to need.
class Catalog {
public:
    Catalog(Foreign& foreign, Typing& typing);

    struct Param {
        Port port;
        Typing::Slot slot = 0;
    };

    /// Adds it if no model has it.
    Param& paramOf(const ForeignNode& node, const Attribute& attribute);

    /// Notes that a node stays a game node.
    void keep(const ForeignNode& node);

    /// Settles names and kinds, once all nodes have been seen.
    [[nodiscard]] std::vector<NodeType> declare();

    /// After `declare`.
    [[nodiscard]] const std::string& typeNameOf(const ForeignNode& node) const;

private:
    /// In Copse, a type either has children or has none. A source's type may be used both ways.
    struct Shape {
        std::optional<Origin> firstUse;
        std::string name;
    };

    struct Entry {
        const Model* model = nullptr;
        std::optional<NodeKind> kind;
        std::map<std::string, Param> params;
        Shape asLeaf;
        Shape asParent;
        bool hasManyChildren = false;
    };

    NodeType describe(const std::string& name, const Entry& entry, const Origin& origin);
    ParamType describe(const std::string& owner, const Param& param, const Origin& origin);
    void declare(const std::string& name, Entry& entry, std::vector<NodeType>& types);

    Foreign* foreign_;
    Typing* typing_;
    std::map<std::string, Entry> entries_;
    UniqueNames names_;
};

} // namespace copse::interop
