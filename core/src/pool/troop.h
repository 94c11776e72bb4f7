#pragma once

#include <copse/program.h>

#include <vector>

namespace copse::detail {

/// The blocks of a pool's agents that run one program. A block never moves, so a leaf can spawn while it runs in one.
class Troop {
public:
    Troop(Program program, std::uint32_t lineage) : program_(std::move(program)), lineage_(lineage) {}

    [[nodiscard]] const Program& program() const { return program_; }
    [[nodiscard]] std::uint32_t lineage() const { return lineage_; }
    [[nodiscard]] std::size_t size() const { return capacity_ - free_.size(); }
    [[nodiscard]] std::size_t capacity() const { return capacity_; }

    /// Makes room for this many more.
    void reserve(std::size_t count);
    [[nodiscard]] std::byte* take();
    void release(std::byte* block) { free_.push_back(block); }

private:
    Program program_;
    std::uint32_t lineage_;
    std::vector<std::vector<std::byte>> chunks_;
    std::vector<std::byte*> free_;
    std::size_t capacity_ = 0;
};

/// Gives a fresh agent of one tree the clock, the generator and the `agent` keys of a halted agent of another.
void carryOver(const Program& from, const std::byte* fromAgent, const Program& to, std::byte* toAgent);

} // namespace copse::detail
