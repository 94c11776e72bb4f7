#include <copse/base/messages.h>
#include <copse/base/paths.h>
#include <copse/base/text.h>
#include <copse/base/values.h>
#include <copse/group.h>
#include <copse/runtime/program_access.h>
#include <copse/runtime/triggers.h>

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
    for (const KeyPosition index : code.groupKeys) {
        const KeyInfo& key = code.keys[index];
        if (const Key* existing = findFor(key, code);
            existing != nullptr && existing->type != key.type && !existing->isDropped) {
            const char* difference = existing->type.name() == key.type.name() ? " with other values" : "";
            sink.error({}, "the group key " + quote(key.name) + " is " + withArticle(key.type) +
                               " here, but another member of the group has it as " + withArticle(existing->type) +
                               difference);
        }
    }
    if (!problems.empty()) {
        return problems;
    }

    std::erase_if(members_, [](const Member& each) { return each.life.expired(); });
    Member member{&code, ProgramAccess::weak(program), {}};
    for (const KeyPosition index : code.groupKeys) {
        member.offsets.push_back(addKey(code.keys[index], code));
    }
    members_.push_back(std::move(member));
    return problems;
}

const Group::Key* Group::findFor(const KeyInfo& key, const Code& code) const {
    if (const auto named = std::ranges::find(keys_, key.name, &Key::name); named != keys_.end()) {
        return &*named;
    }
    const auto renamed = std::ranges::find_if(keys_, [&](const Key& known) {
        const std::optional<KeyPosition> namesake = code.findKey(known.name);
        const bool isAnotherOfTheTree = namesake && code.keys[*namesake].name != key.name;
        return known.type == key.type && !isAnotherOfTheTree &&
               (isAmong(known.name, key.formerly) || isAmong(key.name, known.formerly));
    });
    return renamed != keys_.end() ? &*renamed : nullptr;
}

std::uint32_t Group::addKey(const KeyInfo& key, const Code& code) {
    if (const Key* known = findFor(key, code)) {
        Key& shared = keys_[known - keys_.data()];
        if (shared.type != key.type) {
            shared = reserve(key);
        }
        shared.isDropped = false;
        // Members whose trees have the old name and the new share the value.
        if (isAmong(shared.name, key.formerly) || shared.name == key.name) {
            shared.name = key.name;
            shared.formerly = key.formerly;
        }
        return shared.offset;
    }
    return keys_.emplace_back(reserve(key)).offset;
}

std::vector<Group::Default> Group::defaultsOf(const Key& key) const {
    std::vector<Default> defaults;
    if (key.type.kind() == TypeKind::Event || key.type.kind() == TypeKind::Cooldown) {
        return defaults;
    }
    for (const Member& member : members_) {
        const std::shared_ptr<const Code> code = member.life.lock();
        const auto offset = std::ranges::find(member.offsets, key.offset);
        if (code && !member.isReplaced && offset != member.offsets.end()) {
            const KeyInfo& declared = code->keys[code->groupKeys[offset - member.offsets.begin()]];
            defaults.push_back({std::string(lastPartOf(code->files.front().path)), declared.defaultValue});
        }
    }
    return defaults;
}

Group::Key Group::reserve(const KeyInfo& key) {
    BlockLayout layout(std::max(block_.size(), sizeof(GroupHeader)));
    const bool isTrigger = key.type.kind() == TypeKind::Trigger;
    const std::uint32_t offset = isTrigger ? layout.reserve(sizeof(GroupTrigger)) : layout.reserve(key.type);
    block_.resize(layout.size());
    Key reserved{key.name, key.type, offset, key.formerly};
    if (key.type.kind() != TypeKind::Event) {
        write(reserved, key.defaultValue);
    }
    return reserved;
}

} // namespace copse
