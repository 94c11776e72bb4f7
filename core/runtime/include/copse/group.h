#pragma once

#include <copse/detail/refused_writes.h>
#include <copse/program.h>

namespace copse {

namespace detail {
struct Correspondence;
struct GroupAccess;
class TickLog;

/// What pools and debuggers keep in one group. It stays with that object, and is no part of a copy.
struct GroupWatch {
    GroupWatch() = default;
    GroupWatch(const GroupWatch& /*other*/) noexcept {}
    // NOLINTNEXTLINE(bugprone-unhandled-self-assignment,cert-oop54-cpp): it copies nothing
    GroupWatch& operator=(const GroupWatch& /*other*/) noexcept { return *this; }
    ~GroupWatch() = default;

    void noteGameWrite() const;

    TickLog* log = nullptr;           ///< Of the member whose hooks are running.
    std::shared_ptr<const void> life; ///< Tells a pool or a snapshot whether the group is still there.
};

} // namespace detail

/// The `group` keys that some agents share. Keys are matched by name, so agents with different trees can share them
/// too. A copy is a snapshot of their values. Tick all the members of a group on one thread.
class Group {
public:
    /// Adds a tree's `group` keys, as joining does. Call it yourself only for agents whose bytes you keep yourself. It
    /// fails, changing nothing, if the group has one of the keys with another type.
    [[nodiscard]] Problems add(const Program& program);
    /// Updates the keys for a hot reload, as `Agent::reload` and `Pool::reload` do. Keys follow their new names and
    /// types, with a warning for each value that is lost. A key cannot change its type while another of the group's
    /// trees has it.
    [[nodiscard]] Problems replace(const Program& from, const Program& to);

    /// Reads a key. Gives nothing if no tree that has been added has it.
    [[nodiscard]] std::optional<Value> get(std::string_view key) const;
    /// Writes a key. For an unknown key or a value that does not fit, it changes nothing, gives false, and says so in
    /// the log once.
    bool set(std::string_view key, const Value& value);

    /// `get` and `set` for a record or a list. They allocate nothing.
    template <detail::BoundCompound T>
    [[nodiscard]] std::optional<T> get(std::string_view key) const {
        const std::byte* bytes = bytesOf(key, detail::typeOf<T>());
        return bytes != nullptr ? std::optional(detail::decode<T>(bytes)) : std::nullopt;
    }
    template <detail::BoundCompound T>
    bool set(std::string_view key, const T& value) {
        return setBytes(key, detail::typeOf<T>(), detail::Encoded(value).bytes.data());
    }

    /// Sends an event to every member.
    template <class T = bool>
    bool send(std::string_view event, const T& value = true) {
        return set(event, value);
    }

    /// If the group has triggers, call this once a frame, after its members have ticked. Only then do members receive
    /// the triggers that their trees have raised.
    void clearTriggers();
    /// Whether a trigger has been set since the last `clearTriggers`, or was delivered by it.
    [[nodiscard]] bool hasTrigger() const;

private:
    friend struct detail::GroupAccess;

    struct Key {
        std::string name;
        Type type;
        std::uint32_t offset = 0;
        std::vector<std::string> formerly{};
        bool isDropped = false; ///< By a reload, so it may come back with another type.
    };
    struct Member {
        const detail::Code* code = nullptr;
        std::weak_ptr<const detail::Code> life; ///< Weak, or two groups would each keep a reloaded tree for the other.
        std::vector<std::uint32_t> offsets;     ///< Where each of the program's group keys lies in `block_`.
        bool isReplaced = false;                ///< By a later version, so it has no say in the types of keys.
    };

    struct Default {
        std::string tree; ///< The name of its main file.
        Value value;
    };

    /// An earlier name finds it too.
    [[nodiscard]] const Key* find(std::string_view name) const;
    /// The key that a program's is: that of its name, or else one that it has been renamed from or to.
    [[nodiscard]] const Key* findFor(const KeyInfo& key, const detail::Code& code) const;
    std::uint32_t addKey(const KeyInfo& key, const detail::Code& code);
    /// Room for a value, which no name leads to yet. It holds the key's default.
    Key reserve(const KeyInfo& key);
    /// `replace`, but it may have changed something when it fails.
    Problems tryReplace(const detail::Correspondence& same, const Program& to);
    /// Marks the keys that only this tree had.
    void markDropped(const Member& replaced);
    /// For a tree from a save, whose halt hooks are to run. It shares the keys that `present` has kept, and adds none.
    void addSaved(const Program& saved, const Program& present);
    /// Whether it has added this tree, and no reload has replaced that since.
    [[nodiscard]] bool hasCurrent(const Program& tree) const;
    /// What each of its current trees that has the key declares. Empty for an event or a cooldown.
    [[nodiscard]] std::vector<Default> defaultsOf(const Key& key) const;
    [[nodiscard]] bool isUsedByCurrentTree(const Key& key) const;
    void write(const Key& key, const Value& value);
    /// Writing an event key adds an event.
    std::byte* placeToSet(const Key& key);
    bool setBytes(std::string_view key, const Type& type, const std::byte* value);
    [[nodiscard]] const std::byte* bytesOf(std::string_view key, const Type& type) const;
    void logRefusal(std::string_view name, const Key* key);
    [[nodiscard]] const std::uint32_t* offsetsFor(const detail::Code& code) const;

    std::vector<Key> keys_;
    std::vector<Member> members_;
    std::vector<std::byte> block_;
    std::uint64_t lastSerial_ = 1; ///< Of a trigger's raising.
    detail::RefusedWrites refusedWrites_;
    detail::GroupWatch watch_;
};

} // namespace copse
