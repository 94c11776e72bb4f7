#pragma once

#include <copse/debug/why.h>

#include <span>

namespace copse::debug {

/// Puts a sentence together.
class Line {
public:
    /// With a `subject`, the nodes of other subtrees than its own are named with their subtree.
    explicit Line(const Program& program, NodeIndex subject = kNoNode) : program_(&program), subject_(subject) {}

    Line& say(std::string_view words) { return add(Phrase::Kind::Words, std::string(words), 0); }
    Line& code(std::string text) { return add(Phrase::Kind::Code, std::move(text), 0); }
    Line& node(NodeIndex node) {
        add(Phrase::Kind::Node, program_->nodeTitle(node), node);
        const NodeIndex caller = program_->nodes()[node].caller;
        const bool isElsewhere =
            subject_ != kNoNode && caller != kNoNode && caller != program_->nodes()[subject_].caller;
        return isElsewhere ? say(" in ").add(Phrase::Kind::Node, program_->nodeTitle(caller), caller) : *this;
    }
    Line& key(std::string_view name, KeyPosition key) { return add(Phrase::Kind::Key, std::string(name), key); }
    Line& tick(Tick tick) { return add(Phrase::Kind::Time, "tick " + std::to_string(tick), tick); }

    /// "A", "A and B", "A, B and 5 more".
    template <class Items, class SayOne>
    Line& list(const Items& items, const SayOne& sayOne) {
        constexpr std::size_t kMost = 6;
        for (std::size_t index = 0; index < items.size() && index < kMost; ++index) {
            if (index > 0) {
                say(index + 1 == items.size() ? " and " : ", ");
            }
            sayOne(items[index]);
        }
        return items.size() > kMost ? say(" and " + std::to_string(items.size() - kMost) + " more") : *this;
    }
    Line& nodes(std::span<const NodeIndex> nodes) {
        return list(nodes, [this](NodeIndex each) { node(each); });
    }

    /// With its full stop.
    [[nodiscard]] Sentence end() {
        say(".");
        return std::move(sentence_);
    }

private:
    Line& add(Phrase::Kind kind, std::string text, std::int64_t target) {
        sentence_.push_back({kind, std::move(text), target});
        return *this;
    }

    const Program* program_;
    NodeIndex subject_;
    Sentence sentence_;
};

} // namespace copse::debug
