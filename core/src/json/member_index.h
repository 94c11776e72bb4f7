#pragma once

#include <copse/tools/json.h>

#include <algorithm>
#include <map>

namespace copse::detail {

/// Finds an object's members, and tells which were never asked for, at a cost that stays in step with its size.
class MemberIndex {
public:
    explicit MemberIndex(const Json& object) : object_(&object) {
        if (object.members().size() > kMostSearched) {
            for (const JsonMember& member : object.members()) {
                large_.emplace(member.key, &member.value);
            }
        }
    }

    /// Ask for each key once.
    const Json* take(std::string_view key) {
        const auto found = large_.find(key);
        const Json* inLarge = found != large_.end() ? found->second : nullptr;
        const Json* value = large_.empty() ? object_->find(key) : inLarge;
        taken_ += value != nullptr ? 1 : 0;
        return value;
    }

    /// The members whose keys are not among `known`, which were all asked for.
    template <class GetKnown>
    [[nodiscard]] std::vector<const JsonMember*> leftOver(const GetKnown& known) const {
        std::vector<const JsonMember*> others;
        if (taken_ < object_->members().size()) {
            std::vector<std::string_view> names = known();
            std::ranges::sort(names);
            for (const JsonMember& member : object_->members()) {
                if (!std::ranges::binary_search(names, std::string_view(member.key))) {
                    others.push_back(&member);
                }
            }
        }
        return others;
    }

private:
    static constexpr std::size_t kMostSearched = 16;

    const Json* object_;
    std::map<std::string_view, const Json*> large_;
    std::size_t taken_ = 0;
};

} // namespace copse::detail
