#include "handles.h"

using namespace copse;
using namespace copse::c;

struct copse_save_writer {
    SaveWriter writer;
};

struct copse_save_reader {
    SaveReader reader;
    std::vector<std::string> agents = reader.agentNames();
    std::vector<std::string> trees{};
};

copse_save_writer* copse_save_writer_new() {
    return guarded([] { return new copse_save_writer; });
}

void copse_save_writer_free(copse_save_writer* writer) {
    delete writer;
}

bool copse_save_agent(copse_save_writer* writer, const char* name, copse_pool* pool, copse_agent agent) {
    return succeeds([&] {
        const AgentId id = needAgent(pool, agent);
        pool->agents.save(id, need(writer, "the writer").writer, needText(name, "the name"));
    });
}

bool copse_save_group(copse_save_writer* writer, const char* name, const copse_group* group) {
    return succeeds(
        [&] { need(writer, "the writer").writer.add(needText(name, "the name"), *need(group, "the group").group); });
}

char* copse_save_text(const copse_save_writer* writer) {
    return guarded([writer] { return copyOut(need(writer, "the writer").writer.text()); });
}

copse_save_reader* copse_save_read(const char* bytes, size_t size, const char* name) {
    return guarded([&] {
        const Result<SaveReader> read = SaveReader::read(needBytes(bytes, size), textOr(name, "save"));
        require(read.problems);
        copse_save_reader reader{*read};
        std::ranges::transform(reader.agents, std::back_inserter(reader.trees),
                               [&read](const std::string& agent) { return read->treeNameOf(agent); });
        return new copse_save_reader(std::move(reader));
    });
}

void copse_save_reader_free(copse_save_reader* reader) {
    delete reader;
}

size_t copse_saved_agent_count(const copse_save_reader* reader) {
    return reader != nullptr ? reader->agents.size() : 0;
}

const char* copse_saved_agent_name(const copse_save_reader* reader, size_t index) {
    return guarded([&] { return need(reader, "the reader").agents.at(index).c_str(); });
}

const char* copse_saved_tree_name(const copse_save_reader* reader, size_t index) {
    return guarded([&] { return need(reader, "the reader").trees.at(index).c_str(); });
}

bool copse_restore_agent(const copse_save_reader* reader, const char* name, copse_pool* pool, copse_agent agent) {
    return runsHooks(pool, [&] {
        const SaveReader kept = need(reader, "the reader").reader; // A hook may free the handle.
        requireAndWarn(pool->agents.restore(needAgent(pool, agent), kept, needText(name, "the name")));
    });
}

bool copse_restore_group(const copse_save_reader* reader, const char* name, copse_group* group) {
    return succeeds([&] {
        requireAndWarn(
            need(reader, "the reader").reader.restore(needText(name, "the name"), *need(group, "the group").group));
    });
}
