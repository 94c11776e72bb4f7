// A group's keys, when the trees of its members change.

#include "correspondence.h"
#include "move_keys.h"

#include <copse/base/messages.h>
#include <copse/base/text.h>
#include <copse/base/values.h>
#include <copse/group.h>
#include <copse/runtime/carry_keys.h>
#include <copse/runtime/program_access.h>

#include <algorithm>
#include <utility>

namespace copse {

using namespace detail;

Problems Group::replace(const Program& from, const Program& to) {
    const Code& code = ProgramAccess::code(to);
    const bool hasLater = code.groupKeys.empty() || hasCurrent(to);
    if (hasLater && (from == to || !hasCurrent(from))) {
        return {};
    }
    const Correspondence same(ProgramAccess::code(from), code);
    if (Problems problems = Group(*this).tryReplace(same, to); hasErrors(problems)) {
        return problems;
    }
    return tryReplace(same, to);
}

Problems Group::tryReplace(const Correspondence& same, const Program& to) {
    // A reload back to an earlier version finds its keys anew.
    std::erase_if(members_, [&same](const Member& each) { return each.life.expired() || each.code == same.to; });
    const auto former = std::ranges::find(members_, same.from, &Member::code);
    if (former == members_.end()) {
        return add(to);
    }
    former->isReplaced = true;
    Problems problems;
    ProblemSink sink(problems, same.to->files.front().path);
    for (const Correspondence::KeyPair& pair : same.keys) {
        const KeyInfo& later = same.to->keys[pair.to];
        if (later.scope != Scope::Group || same.from->keys[pair.from].scope != Scope::Group) {
            continue;
        }
        const auto key =
            std::ranges::find(keys_, former->offsets[same.from->keySlots[pair.from].groupKey], &Key::offset);
        if (key == keys_.end() || (key->name != later.name && std::ranges::count(keys_, later.name, &Key::name) > 0)) {
            continue; // Another of the group's trees has brought the new name already.
        }
        const KeyInfo& earlier = same.from->keys[pair.from];
        const bool takesDefault =
            key->type == earlier.type && hasNewDefault(earlier, later) && get(key->name) == earlier.defaultValue;
        if (takesDefault && key->type == later.type) {
            write(*key, later.defaultValue);
        }
        if (key->type != later.type && !isUsedByCurrentTree(*key)) {
            const Key old = std::exchange(*key, reserve(later));
            if (!takesDefault) {
                carryGroupKey(block_, {old.offset, old.type}, {key->offset, key->type}, later.name, sink);
            }
        } else if (key->type != later.type || isAmong(key->name, later.formerly)) {
            key->name = later.name;
            key->formerly = later.formerly;
        }
    }
    markDropped(*former); // Adding the later tree takes back those that it has.
    std::ranges::move(add(to), std::back_inserter(problems));
    return problems;
}

void Group::markDropped(const Member& replaced) {
    for (Key& key : keys_) {
        if (std::ranges::count(replaced.offsets, key.offset) > 0 && !isUsedByCurrentTree(key)) {
            key.isDropped = true;
        }
    }
}

bool Group::hasCurrent(const Program& tree) const {
    return std::ranges::any_of(members_, [&tree](const Member& each) {
        return each.code == &ProgramAccess::code(tree) && !each.life.expired() && !each.isReplaced;
    });
}

bool Group::isUsedByCurrentTree(const Key& key) const {
    return std::ranges::any_of(members_, [&key](const Member& each) {
        return !each.isReplaced && std::ranges::count(each.offsets, key.offset) > 0;
    });
}

void Group::addSaved(const Program& saved, const Program& present) {
    const Code& code = ProgramAccess::code(saved);
    if (code.groupKeys.empty() || offsetsFor(code) != nullptr) {
        return;
    }
    const Correspondence same(code, ProgramAccess::code(present));
    const std::uint32_t* presentOffsets = offsetsFor(*same.to);
    Member member{&code, ProgramAccess::weak(saved), {}, true};
    for (const KeyPosition key : code.groupKeys) {
        const auto pair = std::ranges::find(same.keys, key, &Correspondence::KeyPair::from);
        const bool isKept = pair != same.keys.end() && presentOffsets != nullptr &&
                            same.to->keys[pair->to].scope == Scope::Group &&
                            same.to->keys[pair->to].type == code.keys[key].type;
        member.offsets.push_back(isKept ? presentOffsets[same.to->keySlots[pair->to].groupKey]
                                        : reserve(code.keys[key]).offset);
    }
    std::erase_if(members_, [](const Member& each) { return each.life.expired(); });
    members_.push_back(std::move(member));
}

} // namespace copse
