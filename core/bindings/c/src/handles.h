#pragma once

// What the C handles stand for, and the one door through which failures leave.

#include <copse/copse.h>
#include <copse/copse_c.h>
#include <copse/remote/server.h>

#include <list>
#include <stdexcept>

namespace copse::c {

/// An agent's context.
class Subject {
public:
    Subject(void* context, void (*release)(void*), const bool& isPoolFreed)
        : context_(context, release != nullptr ? release : keep), isPoolFreed_(&isPoolFreed) {}

    [[nodiscard]] void* context() const { return context_.get(); }
    /// If not, the game may have freed the context too, and no hook must be given it.
    [[nodiscard]] bool isInUse() const { return !*isPoolFreed_; }
    /// All that it has joined, since one may still be in use by the turn in hand.
    std::vector<std::shared_ptr<Group>> groups;

private:
    static void keep(void* /*context*/) {}

    std::unique_ptr<void, void (*)(void*)> context_;
    const bool* isPoolFreed_;
};

} // namespace copse::c

struct copse_node {
    copse_registry* registry;
    copse::NodeDefinition* definition;
};

struct copse_registry {
    copse::Registry<copse::c::Subject> nodes;
    std::vector<copse::Type> types = copse::Type::builtins();
    std::list<copse_node> handles;
};

struct copse_tree {
    copse::Tree<copse::c::Subject> tree;
};

struct copse_pool {
    void (*release)(void*) = nullptr;
    copse::Pool<copse::c::Subject> agents;
    copse::remote::Server server{agents};
    int callsInHand = 0;
    bool isFreed = false; ///< By a hook, so that it has to wait for those.
};

struct copse_group {
    std::shared_ptr<copse::Group> group = std::make_shared<copse::Group>();
};

namespace copse::c {

/// Call in a handler. Gives the text that copse_error now has.
const char* noteException() noexcept;

/// Runs the body of a C function. An exception becomes the error, and a result of zero.
template <class Body>
auto guarded(const Body& body) noexcept -> decltype(body()) {
    try {
        return body();
    } catch (...) {
        noteException();
        return {};
    }
}

/// The same for one that gives only whether it succeeded.
template <class Body>
bool succeeds(const Body& body) noexcept {
    return guarded([&body] {
        body();
        return true;
    });
}

template <class T>
T& need(T* pointer, const char* what) {
    if (pointer == nullptr) {
        throw std::invalid_argument(std::string(what) + " is NULL");
    }
    return *pointer;
}

inline const char* needText(const char* text, const char* what) {
    return &need(text, what);
}

inline const char* textOr(const char* text, const char* usual = "") {
    return text != nullptr ? text : usual;
}

std::string_view needBytes(const char* bytes, std::size_t size);
/// Throws if any is an error.
void require(const Problems& problems);
/// The same, and keeps the rest for copse_warnings.
void requireAndWarn(const Problems& problems);
char* copyOut(const std::string& text);

/// Throws unless it is in the pool.
AgentId needAgent(const copse_pool* pool, copse_agent agent);

copse_value toC(const Value& value, const Type& type);
/// `name` is what it is for.
Value fromC(const copse_value& value, const Type& type, std::string_view name);

/// `succeeds`, for a body that may run hooks, which may free the pool.
template <class Body>
bool runsHooks(copse_pool* pool, const Body& body) noexcept {
    if (!succeeds([pool] { ++need(pool, "the pool").callsInHand; })) {
        return false;
    }
    const bool succeeded = succeeds(body);
    if (--pool->callsInHand == 0 && pool->isFreed) {
        copse_pool_free(pool);
    }
    return succeeded;
}

} // namespace copse::c
