// Runs a C function as a node's hook, and answers what it asks of its call.

#include "hooks.h"

#include "base/text.h"
#include "runtime/frame.h"

#include <copse/tools/reading.h>

#include <algorithm>

struct copse_call {
    copse::Call call;
    const copse::NodeDefinition* definition;
    std::optional<std::string> failure{};
    std::string path{};
};

namespace copse::c {
namespace {

struct Callback {
    copse_hook function;
    void* data;
    bool isTick;
};

/// A failure is thrown only here, after the C function has returned, and the runtime catches it.
Status runCallback(const void* closure, void* context, Call call) {
    const Callback& callback = *static_cast<const Callback*>(closure);
    if (!static_cast<Subject*>(context)->isInUse()) {
        return Status::Failure;
    }
    copse_call handle{call, &detail::CallAccess::stepOf(call).data<NodeDefinition>()};
    const copse_status status = callback.function(static_cast<Subject*>(context)->context(), &handle, callback.data);
    if (handle.failure) {
        throw std::runtime_error(*handle.failure);
    }
    if (!callback.isTick) {
        return Status::Success;
    }
    if (status == COPSE_RUNNING && handle.definition->type.kind == NodeKind::Condition) {
        throw std::runtime_error("a condition cannot be running");
    }
    if (status < COPSE_FAILURE || status > COPSE_RUNNING) {
        throw std::runtime_error("its hook gave " + std::to_string(status) + ", which is no status");
    }
    return static_cast<Status>(status);
}

/// `guarded`, where a failure also fails the node.
template <class Body>
auto inCall(copse_call* call, const Body& body) noexcept -> decltype(body(*call)) {
    try {
        return body(need(call, "the call"));
    } catch (...) {
        copse_call_fail(call, noteException());
        return {};
    }
}

const StateField* findField(const copse_call& call, std::string_view name) {
    const auto found = std::ranges::find(call.definition->state, name, &StateField::name);
    return found != call.definition->state.end() ? &*found : nullptr;
}

std::uint32_t needParam(const copse_call& call, std::string_view name) {
    const NodeType& type = call.definition->type;
    if (const ParamType* param = type.findParam(name)) {
        return static_cast<std::uint32_t>(param - type.params.data());
    }
    std::vector<std::string_view> known = detail::namesOf(type.params);
    std::ranges::copy(detail::namesOf(call.definition->state), std::back_inserter(known));
    throw std::invalid_argument(type.name + " has no parameter or state field " + quote(name) +
                                suggestion(name, known));
}

} // namespace

Hook hookFor(std::int32_t when, copse_hook function, void* data) {
    return function != nullptr
               ? Hook{runCallback, std::make_shared<const Callback>(Callback{function, data, when == COPSE_ON_TICK})}
               : Hook();
}

} // namespace copse::c

using namespace copse;
using namespace copse::c;

copse_value copse_call_get(copse_call* call, const char* name) {
    return inCall(call, [name](const copse_call& self) {
        if (const StateField* field = findField(self, needText(name, "the name"))) {
            const auto read = [&]<class T>(const T& /*zero*/) {
                return Value(self.call.state(State<T>{field->offset}));
            };
            return toC(std::visit(read, zeroValue(field->type)), field->type);
        }
        const std::uint32_t index = needParam(self, name);
        const Type& type = self.definition->type.params[index].type;
        const auto read = [&]<class T>(const T& /*zero*/) { return Value(self.call.get(Input<T>{index})); };
        return toC(std::visit(read, zeroValue(type)), type);
    });
}

int32_t copse_call_type_of(copse_call* call, const char* name) {
    return inCall(call, [name](const copse_call& self) {
        const StateField* field = findField(self, needText(name, "the name"));
        const Type& type = field != nullptr ? field->type : self.definition->type.params[needParam(self, name)].type;
        return toC(zeroValue(type), type).type;
    });
}

bool copse_call_set(copse_call* call, const char* name, copse_value value) {
    return inCall(call, [&](const copse_call& self) {
        if (const StateField* field = findField(self, needText(name, "the name"))) {
            const auto write = [&]<class T>(const T& held) { self.call.state(State<T>{field->offset}) = held; };
            std::visit(write, fromC(value, field->type, name));
            return true;
        }
        const std::uint32_t index = needParam(self, name);
        const ParamType& param = self.definition->type.params[index];
        if (param.direction == Direction::In) {
            throw std::invalid_argument(quote(name) + " is an input, so it cannot be set");
        }
        std::visit([&]<class T>(const T& held) { self.call.set(Output<T>{{index}}, held); },
                   fromC(value, param.type, name));
        return true;
    });
}

bool copse_call_has(copse_call* call, const char* name) {
    return inCall(call, [name](const copse_call& self) {
        return self.call.has(Input<bool>{needParam(self, needText(name, "the name"))});
    });
}

double copse_call_dt(const copse_call* call) {
    return call != nullptr ? call->call.dt() : 0;
}

double copse_call_now(const copse_call* call) {
    return call != nullptr ? call->call.now() : 0;
}

double copse_call_random(copse_call* call) {
    return call != nullptr ? call->call.random().unit() : 0;
}

const char* copse_call_node(copse_call* call) {
    return inCall(call, [](copse_call& self) {
        if (self.path.empty()) {
            self.path = self.call.nodePath();
        }
        return self.path.c_str();
    });
}

copse_status copse_call_fail(copse_call* call, const char* message) {
    if (call != nullptr && !call->failure) {
        succeeds([&] { call->failure.emplace() = textOr(message, "it failed"); });
    }
    return COPSE_FAILURE;
}

size_t copse_call_child_count(const copse_call* call) {
    return call != nullptr ? call->call.childCount() : 0;
}

copse_status copse_call_tick_child(copse_call* call, size_t child) {
    return inCall(call,
                  [child](const copse_call& self) { return static_cast<copse_status>(self.call.tickChild(child)); });
}

void copse_call_halt_child(copse_call* call, size_t child) {
    inCall(call, [child](const copse_call& self) {
        self.call.haltChild(child);
        return true;
    });
}

bool copse_call_is_child_running(copse_call* call, size_t child) {
    return inCall(call, [child](const copse_call& self) { return self.call.isChildRunning(child); });
}

double copse_call_child_weight(copse_call* call, size_t child) {
    return inCall(call, [child](const copse_call& self) { return self.call.childWeight(child); });
}
