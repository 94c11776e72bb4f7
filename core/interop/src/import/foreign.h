// What the readers of all formats produce: trees in their source's own terms, with no types worked out yet.
#pragma once

#include <copse/interop/import.h>
#include <copse/load/document.h>
#include <copse/node_type.h>

#include <map>

namespace copse::interop {

struct Attribute {
    enum class Form : std::uint8_t {
        Text,      ///< A literal of XML, which may spell a number or a bool.
        Literal,   ///< A literal of JSON.
        Key,       ///< On the tree's own blackboard.
        SharedKey, ///< On the blackboard that all the agent's trees share.
    };

    std::string name;
    Form form = Form::Text;
    Json value; ///< Of a key, its name.

    [[nodiscard]] bool isKey() const { return form >= Form::Key; }
};

/// A parameter of a node type, or a key of a tree, as far as the source declares it.
struct Port {
    std::string name;
    std::optional<Type> type{};
    Direction direction = Direction::In;
    std::optional<Attribute> initial{};
    std::string description{};
};

struct Model {
    std::optional<NodeKind> kind{};
    std::string category{};
    std::string description{};
    std::vector<Port> ports{};
    Origin origin{};
    bool onlyIfUsed = false; ///< Declaring it for nothing would hide a built-in, or clutter the palette.
};

/// The built-in that means the same as a foreign node.
struct Equal {
    /// A parameter that comes from the key in the node's only attribute. It holds only if that key can be an int.
    struct Keyed {
        std::string param;
        bool isMilliseconds = false;
    };

    std::string type; ///< For "Set", the node's attributes are the key and then the value.
    Json params = Json::object();
    std::string caveat{};
    std::optional<Keyed> keyed{};
};

struct ForeignNode {
    std::string type; ///< Of a call, the `reference` of the tree.
    Origin origin{};
    std::string id{};
    std::string name{};
    std::string comment{};
    std::optional<NodeKind> kind{};
    std::vector<Attribute> attributes{};
    std::vector<ForeignNode> children{};
    std::optional<Equal> equal{};
    bool isCall = false;
    bool linksEqualNames = false;   ///< A call that passes each key under its own name, unless that starts with "_".
    bool linksPrivateNames = false; ///< And those too.
    bool isDisabled = false;
    bool isAdded = false; ///< The source has no node here.

    [[nodiscard]] const Attribute* find(std::string_view attribute) const;
    [[nodiscard]] std::size_t enabledChildren() const;
};

struct ForeignTree {
    std::string reference;
    std::string name;
    std::string description{};
    Origin origin{};
    ForeignNode root{};
    std::vector<ForeignNode> loose{};
    std::vector<Port> ownKeys{};
    std::vector<Port> sharedKeys{};
    Json editor = Json::object();
    bool isSecondary = false; ///< It was only included, or not selected, so another is more likely the main one.
};

class Foreign {
public:
    std::string format;
    std::vector<ForeignTree> trees;
    std::string main; ///< A reference, if the source names one.
    std::map<std::string, Model> models;
    std::map<std::string, Model> subtreeModels; ///< By reference. The ports are what callers give.
    Problems problems;

    void differ(const Origin& origin, const std::string& text);
    void warn(const Origin& origin, std::string message);
    /// Ends the import.
    [[noreturn]] static void fail(const Origin& origin, std::string message);
    /// Counts a node that stands at `level`, and fails beyond the limits of a tree.
    void count(const Origin& origin, std::size_t level);
    /// The first model of a name counts.
    void addModel(const std::string& name, Model model);

    [[nodiscard]] const std::vector<Difference>& differences() const { return differences_; }

private:
    std::vector<Difference> differences_;
    std::map<std::string, std::size_t> differenceByText_;
    std::size_t nodeCount_ = 0;
};

/// What Foreign::fail throws, and importFiles catches.
struct ImportError {
    Problems problems;
};

/// The palette's group for actions that stand for trees which were not found.
inline constexpr std::string_view kMissingSubtrees = "Missing subtrees";

/// The handle for a port about which nothing is known.
inline constexpr std::string_view kUnknownHandle = "Unknown";

/// Calls `visit` on each node of a tree, loose ones included, parents first.
template <class TreeOrConst, class Visit>
void forEachForeignNode(TreeOrConst& tree, const Visit& visit) {
    forEachNode(tree.root, visit);
    for (auto& branch : tree.loose) {
        forEachNode(branch, visit);
    }
}

} // namespace copse::interop
