#include <copse/save/agent_state.h>

#include <copse/json/exact_value.h>
#include <copse/json/parse.h>
#include <copse/runtime/builtin.h>
#include <copse/runtime/events.h>
#include <copse/runtime/group_access.h>
#include <copse/runtime/membership.h>
#include <copse/runtime/program_access.h>
#include <copse/runtime/triggers.h>
#include <copse/runtime/vain_tries.h>
#include <copse/save/saved_keys.h>

#include <algorithm>

namespace copse::detail {
namespace {

using Kind = SavedField::Kind;

constexpr std::size_t kWord = sizeof(std::uint32_t);

const char* sectionOf(const KeyInfo& key) {
    return isShared(key.scope) ? "keys" : "privateKeys";
}

std::vector<bool> runningFlags(const Program& program, const std::byte* agent) {
    std::vector<bool> flags(program.nodes().size());
    for (const NodeIndex node : program.runningNodes(agent)) {
        flags[node] = true;
    }
    return flags;
}

Type typeOf(Kind kind) {
    static const Type result = Type::enumeration("result", {"failure", "success", "running"});
    static const std::array<Type, 6> types{TypeKind::Bool,   TypeKind::Int,    TypeKind::Float,
                                           TypeKind::Entity, TypeKind::Entity, result};
    return types.at(static_cast<std::size_t>(kind));
}

Json writeField(const std::byte* address, Kind kind) {
    switch (kind) {
    case Kind::Moment:
    case Kind::Count: return std::to_string(std::get<Entity>(valueAt(address, typeOf(kind))).id);
    case Kind::Result: return nameOf(static_cast<Status>(*address));
    default: return writeKey(address, typeOf(kind));
    }
}

bool readField(const Json& json, Kind kind, std::byte* address) {
    if (kind == Kind::Result) {
        const std::optional<Value> result = json.is(Json::Kind::String) ? readExact(json, typeOf(kind)) : std::nullopt;
        *address = static_cast<std::byte>(std::get<std::int32_t>(result.value_or(0)));
        return result.has_value();
    }
    const bool isInRange = kind != Kind::Moment || readWide(json).value_or(kLastMoment + 1) <= kLastMoment;
    return isInRange && readKey(json, typeOf(kind), address);
}

/// What a save holds of one op's state.
class OpState {
public:
    OpState(const Code& code, OpIndex op, bool isRunning)
        : offset_(code.ops[op].state),
          size_(code.ops[op].stateSize),
          childCount_(code.ops[op].branchCount),
          isRunning_(isRunning) {
        const NodeType& type = *code.nodes[code.ops[op].node].type;
        if (type.builtin) {
            builtin_ = &findBuiltin(type.name)->saved;
        } else if (isRunning) {
            gameFields_ = static_cast<const NodeDefinition*>(code.ops[op].data)->state;
        }
    }

    [[nodiscard]] Json write(const std::byte* agent) const {
        Json state = Json::object();
        for (const StateField& field : gameFields_) {
            state.set(field.name, writeKey(agent + offset_ + field.offset, field.type));
        }
        for (const SavedField& field : builtinFields()) {
            const std::byte* address = agent + offset_ + field.offset;
            Json::Array each;
            for (std::size_t child = 0; field.isPerChild && child < childCount_; ++child) {
                each.push_back(writeField(address + (child * kWord), field.kind));
            }
            if (!field.isOptional || *address != std::byte{0}) {
                state.set(field.name, field.isPerChild ? each : writeField(address, field.kind));
            }
        }
        return state;
    }

    /// Only a built-in's.
    bool read(const Json& state, std::byte* agent) const {
        return std::ranges::all_of(builtinFields(), [&](const SavedField& field) {
            if (field.isOptional && state.find(field.name) == nullptr) {
                return true;
            }
            const Json::Array values = field.isPerChild ? state[field.name].items() : Json::Array{state[field.name]};
            bool fits = values.size() == (field.isPerChild ? childCount_ : 1);
            for (std::size_t index = 0; fits && index < values.size(); ++index) {
                fits = readField(values[index], field.kind, agent + offset_ + field.offset + (index * kWord));
            }
            return fits;
        });
    }

    [[nodiscard]] bool isSound(Step step) const {
        return !counts(step) || builtin_ == nullptr || builtin_->isSound == nullptr ||
               builtin_->isSound(step, isRunning_);
    }

    /// Otherwise it is only what an earlier run has left behind.
    [[nodiscard]] bool counts(Step step) const {
        if (isRunning_ || builtin_ == nullptr) {
            return isRunning_;
        }
        return builtin_->remembers != nullptr ? builtin_->remembers(step) : !builtinFields().empty();
    }

private:
    [[nodiscard]] std::vector<SavedField> builtinFields() const {
        std::vector<SavedField> fields = builtin_ != nullptr ? builtin_->fields : std::vector<SavedField>();
        std::erase_if(
            fields, [this](const SavedField& field) { return field.offset >= size_ || (!isRunning_ && !field.lasts); });
        return fields;
    }

    std::uint32_t offset_;
    std::uint32_t size_;
    std::uint32_t childCount_;
    bool isRunning_;
    const SavedState* builtin_ = nullptr;
    std::span<const StateField> gameFields_;
};

} // namespace

Json writeAgent(const Program& program, std::span<const std::byte> bytes, const Group* group) {
    const Code& code = ProgramAccess::code(program);
    std::vector<std::byte> copy(bytes.begin(), bytes.end());
    std::byte* const agent = copy.data();
    const bool hearsGroup = group != nullptr && code.lastHeard != 0;
    if (hearsGroup) { // Its own copies of the triggers then say what it has yet to see.
        hearGroup(code, agent, *group);
    }
    const Memory memory = memoryOf(code, agent, group);
    for (const Slot& slot : code.events) {
        hearEventsEarly(code, memory, slot);
    }
    std::map<std::string_view, Json::Object> sections{{"keys", {}}, {"privateKeys", {}}, {"state", {}}};
    for (KeyPosition key = 0; key < code.keys.size(); ++key) {
        sections[sectionOf(code.keys[key])].push_back(
            {program.keyPath(key), writeKey(agent + code.keySlots[key].offset, code.keys[key].type), {}});
    }
    const std::vector<bool> isRunning = runningFlags(program, agent);
    Frame frame(code, agent);
    for (OpIndex op = 1; op < code.ops.size(); ++op) {
        if (const NodeIndex node = code.ops[op].node; code.ops[op].stateSize > 0) {
            const OpState state(code, op, isRunning[node]);
            if (Json json = state.write(agent); state.counts({frame, code.ops[op]}) && !json.members().empty() &&
                                                (isRunning[node] || json != state.write(code.freshAgent.data()))) {
                sections["state"].push_back({code.pathOf(node), std::move(json), {}});
            }
        }
    }
    AgentHeader header;
    std::memcpy(static_cast<void*>(&header), agent, sizeof(header));
    Json::Array running;
    std::ranges::transform(program.runningNodes(agent), std::back_inserter(running),
                           [&code](NodeIndex node) { return code.pathOf(node); });
    Json saved = Json::object({{"clock", std::to_string(header.clock)},
                               {"random", std::to_string(header.random.state())},
                               {"running", std::move(running)}});
    for (auto& [name, members] : sections) {
        saved.set(name, std::move(members));
    }
    if (hearsGroup) {
        saved.set("heardGroup", true);
    }
    if (hasLeftGroup(code, agent)) {
        saved.set("leftGroup", true);
    }
    if (code.membership != 0 && memory.group != nullptr) {
        saved.set("behindGroup",
                  std::to_string(memory.groupHeader().clock - memory.at<Membership>(code.membership).clock));
        if (memory.at<Membership>(code.membership).frame != memory.groupHeader().frame) {
            saved.set("awaitsTurn", true);
        }
    }
    Json::Array vainTries;
    for (const NodeIndex child : vainTriesOf(code, agent)) {
        vainTries.emplace_back(code.pathOf(child));
    }
    if (!vainTries.empty()) {
        saved.set("triedInVain", std::move(vainTries));
    }
    return saved;
}

void rejoinGroup(const Code& code, std::byte* agent, const Group& group, const Json& saved) {
    meetGroup(code, agent, group);
    if (code.lastHeard != 0 && saved["heardGroup"].flag()) { // Its own copies say what it has yet to see.
        Memory{agent}.at<TriggerSerial>(code.lastHeard) = GroupAccess::lastSerial(group);
    }
    const Memory memory = memoryOf(code, agent, &group);
    const std::optional<std::uint64_t> behind = readWide(saved["behindGroup"]);
    if (code.membership == 0 || memory.group == nullptr || !behind) {
        return;
    }
    const GroupHeader& shared = memory.groupHeader();
    const auto lag = static_cast<std::int64_t>(std::min<std::uint64_t>(*behind, kLastClock));
    memory.at<Membership>(code.membership) = {shared.clock - lag, saved["awaitsTurn"].flag() ? 0 : shared.frame};
    for (const Slot& slot : code.events) {
        if (memory.isInGroup(slot)) {
            ownEvents(code, memory, slot).counts().heard = groupEvents(code, memory, slot).comeInGroup(shared);
        }
    }
}

AgentReader::AgentReader(Program program) : program_(std::move(program)), cursorOfNode_(program_.nodes().size()) {
    const Code& code = ProgramAccess::code(program_);
    cursorOfNode_[0] = code.root.cursor;
    for (const Branch& branch : code.branches) {
        cursorOfNode_[branch.root] = branch.cursor;
    }
    for (NodeIndex node = 0; node < code.nodes.size(); ++node) {
        nodeByPath_.emplace(code.pathOf(node), node);
        if (cursorOfNode_[node] == 0) { // The header lies there, so no cursor does.
            cursorOfNode_[node] = cursorOfNode_[code.nodes[node].parent];
        }
    }
}

std::optional<ReadAgent> AgentReader::read(const Json& saved, TextStore* texts, ProblemSink& sink) const {
    ReadAgent agent{ProgramAccess::code(program_).freshAgent, texts};
    const std::size_t errorsBefore = sink.errorCount();
    const std::uint64_t clock = readWide(saved["clock"]).value_or(kLastClock + 1);
    if (const std::optional<std::uint64_t> random = readWide(saved["random"]); random && clock <= kLastClock) {
        Memory{agent.bytes.data()}.header() = {static_cast<std::int64_t>(clock), Random::resumed(*random)};
    } else {
        sink.error(saved.place(), R"(the agent's "clock" or "random" is missing or out of range)");
    }
    readKeys(saved, agent, sink);
    readRunning(saved["running"], agent.bytes.data(), sink);
    if (sink.errorCount() == errorsBefore) {
        readStates(saved["state"], agent, sink);
        readVainTries(saved["triedInVain"], agent.bytes.data());
    }
    return sink.errorCount() == errorsBefore ? std::optional(std::move(agent)) : std::nullopt;
}

void AgentReader::readKeys(const Json& saved, ReadAgent& agent, ProblemSink& sink) const {
    const Code& code = ProgramAccess::code(program_);
    for (KeyPosition key = 0; key < code.keys.size(); ++key) {
        const Json& section = saved[sectionOf(code.keys[key])];
        const Json* value = section.find(program_.keyPath(key));
        if (value == nullptr ||
            !readKey(*value, code.keys[key].type, &agent.bytes[code.keySlots[key].offset], agent.texts)) {
            sink.error((value != nullptr ? *value : saved).place(),
                       "the key " + quote(program_.keyPath(key)) + " is missing, or its value has another type");
        }
    }
}

void AgentReader::readRunning(const Json& paths, std::byte* agent, ProblemSink& sink) const {
    const Code& code = ProgramAccess::code(program_);
    std::vector<bool> isRunning(code.nodes.size());
    for (const Json& path : paths.items()) {
        if (const auto found = nodeByPath_.find(path.text()); found != nodeByPath_.end()) {
            isRunning[found->second] = true;
        } else {
            sink.error(path.place(), "the saved tree has no node " + path.dump());
        }
    }
    // Ops lie in the order of the tree, so a running child takes the cursor from the gate in front of it.
    // Markers have no `resume`.
    for (OpIndex op = 1; op < code.ops.size(); ++op) {
        const NodeIndex node = code.ops[op].node;
        if (isRunning[node] && code.ops[op].resume != nullptr && code.nodes[node].type->kind != NodeKind::Condition) {
            Memory{agent}.at<OpIndex>(cursorOfNode_[node]) = op;
        }
    }
    if (!paths.is(Json::Kind::Array) || runningFlags(program_, agent) != isRunning) {
        sink.error(paths.place(), "these nodes cannot be the ones that are running");
    }
}

void AgentReader::readVainTries(const Json& paths, std::byte* agent) const {
    for (const Json& path : paths.items()) {
        if (const auto found = nodeByPath_.find(path.text()); found != nodeByPath_.end()) {
            restoreVainTry(ProgramAccess::code(program_), Memory{agent}, found->second);
        }
    }
}

void AgentReader::readFields(const Json& state, const Op& op, ReadAgent& agent, ProblemSink& sink) const {
    const std::string about = "the node " + quote(program_.nodePath(op.node));
    Json left = state;
    bool fits = true;
    for (const StateField& field : static_cast<const NodeDefinition*>(op.data)->state) {
        std::string_view name = field.name;
        for (const std::string& former : field.formerly) {
            name = state.find(name) == nullptr ? former : name;
        }
        const Json* value = state.find(name);
        if (value == nullptr || !readKey(*value, field.type, &agent.bytes[op.state + field.offset], agent.texts)) {
            sink.warning(state.place(), about + " is halted, since the save has no value that its state field " +
                                            quote(field.name) + " can hold");
            fits = false;
        }
        left.erase(name);
    }
    for (const JsonMember& field : left.members()) {
        sink.warning(field.place,
                     about + " no longer has the state field " + quote(field.key) + ", so its value is dropped");
    }
    if (!fits) {
        agent.unfit.push_back(op.node);
    }
}

void AgentReader::readStates(const Json& states, ReadAgent& read, ProblemSink& sink) const {
    const Code& code = ProgramAccess::code(program_);
    std::byte* const agent = read.bytes.data();
    const std::vector<bool> isRunning = runningFlags(program_, agent);
    std::vector<const Json*> stateOfNode(code.nodes.size());
    for (const JsonMember& state : states.members()) {
        if (const auto found = nodeByPath_.find(state.key); found != nodeByPath_.end()) {
            stateOfNode[found->second] = &state.value;
        }
    }
    Frame frame(code, agent);
    const Json none;
    for (OpIndex op = 1; op < code.ops.size(); ++op) {
        const NodeIndex node = code.ops[op].node;
        const Json& saved = stateOfNode[node] != nullptr ? *stateOfNode[node] : none;
        if (isRunning[node] && !code.nodes[node].type->builtin && !code.ops[op].isMarker()) {
            readFields(saved, code.ops[op], read, sink);
            continue;
        }
        if (code.ops[op].stateSize == 0 || (!isRunning[node] && stateOfNode[node] == nullptr)) {
            continue;
        }
        if (const OpState state(code, op, isRunning[node]);
            !state.read(saved, agent) || !state.isSound({frame, code.ops[op]})) {
            sink.error(saved.place(),
                       "the state of the node " + quote(code.pathOf(node)) + " is not one that it can have");
        }
    }
}

} // namespace copse::detail
