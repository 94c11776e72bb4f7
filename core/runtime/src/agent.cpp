#include <copse/agent.h>

#include <copse/base/errors.h>
#include <copse/base/messages.h>
#include <copse/base/values.h>
#include <copse/runtime/program_access.h>

#include <algorithm>

namespace copse {

using namespace detail;

Problems Group::add(const Program& program) {
    const Code& code = ProgramAccess::code(program);
    Problems problems;
    if (code.groupKeys.empty() || offsetsFor(code) != nullptr) {
        return problems;
    }
    ProblemSink sink(problems, *code.nodes.front().file);
    for (const KeyIndex index : code.groupKeys) {
        const KeyInfo& key = code.keys[index];
        if (const Key* existing = find(key.name); existing != nullptr && existing->type != key.type) {
            sink.error({}, "the group key " + quote(key.name) + " is " + withArticle(key.type) +
                               " here, but another member of the group has it as " + withArticle(existing->type));
        }
    }
    if (!problems.empty()) {
        return problems;
    }

    std::erase_if(members_, [](const Member& each) { return each.life.expired(); });
    Member member{&code, ProgramAccess::weak(program), {}};
    for (const KeyIndex index : code.groupKeys) {
        const KeyInfo& key = code.keys[index];
        if (find(key.name) == nullptr) {
            BlockLayout layout(block_.size());
            keys_.push_back({key.name, key.type, layout.reserve(key.type)});
            block_.resize(layout.size());
            set(key.name, key.defaultValue);
        }
        member.offsets.push_back(find(key.name)->offset);
    }
    members_.push_back(std::move(member));
    return problems;
}

std::optional<Value> Group::get(std::string_view key) const {
    const Key* found = find(key);
    return found != nullptr ? std::optional(valueAt(block_.data() + found->offset, found->type)) : std::nullopt;
}

bool Group::set(std::string_view key, const Value& value) {
    const Key* found = find(key);
    const std::optional<Value> fitted = found != nullptr ? convertValue(value, found->type) : std::nullopt;
    if (fitted) {
        copyValue(block_.data() + found->offset, cellOf(*fitted).bytes.data(), sizeOf(found->type));
    }
    return fitted.has_value();
}

void Group::clearTriggers() {
    for (const Key& key : keys_) {
        if (key.type.kind() == TypeKind::Trigger) {
            advanceTrigger(block_.data() + key.offset);
        }
    }
}

bool Group::hasTrigger() const {
    return std::ranges::any_of(keys_, [this](const Key& key) {
        return key.type.kind() == TypeKind::Trigger && block_[key.offset] != std::byte{0};
    });
}

const Group::Key* Group::find(std::string_view name) const {
    const auto found = std::ranges::find(keys_, name, &Key::name);
    return found != keys_.end() ? &*found : nullptr;
}

const std::uint32_t* Group::offsetsFor(const Code& code) const {
    for (const Member& member : members_) {
        if (member.code == &code && !member.life.expired()) {
            return member.offsets.data();
        }
    }
    return nullptr;
}

std::optional<Value> AgentBase::get(std::string_view key) const {
    const std::optional<KeyIndex> index = program().findKey(key);
    return index ? std::optional(get(*index)) : std::nullopt;
}

bool AgentBase::set(std::string_view key, const Value& value) {
    const std::optional<KeyIndex> index = program().findKey(key);
    return index && set(*index, value);
}

void AgentBase::checkRuns(const Program& reloaded) const {
    if (reloaded != program()) {
        misuse(Misuse::InvalidArgument, "the agent does not run the tree that this reload starts from");
    }
}

Problems AgentBase::join(Group& group) {
    Problems problems = group.add(program());
    if (problems.empty()) {
        group_ = &group;
    }
    return problems;
}

} // namespace copse
