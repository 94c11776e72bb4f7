#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <memory_resource>
#include <vector>

namespace copse::detail {

/// Bytes for agents, aligned as they need. A copy takes its memory from where the original did.
class Block {
public:
    /// `size` is a multiple of 8, as an agent's is.
    Block(std::size_t size, std::pmr::memory_resource* memory) : words_(size / sizeof(Word), memory) {}
    Block(const Block& other) : words_(other.words_, other.memory()) {}
    Block(Block&&) noexcept = default;
    Block& operator=(const Block&) = default;
    /// It takes the other's memory resource too, where a vector would copy the bytes.
    Block& operator=(Block&& other) noexcept {
        std::pmr::vector<Word> taken = std::move(other.words_);
        std::destroy_at(&words_);
        std::construct_at(&words_, std::move(taken));
        return *this;
    }
    ~Block() = default;

    [[nodiscard]] std::byte* data() { return reinterpret_cast<std::byte*>(words_.data()); }
    [[nodiscard]] const std::byte* data() const { return reinterpret_cast<const std::byte*>(words_.data()); }
    [[nodiscard]] std::size_t size() const { return words_.size() * sizeof(Word); }
    [[nodiscard]] std::pmr::memory_resource* memory() const { return words_.get_allocator().resource(); }

private:
    struct alignas(8) Word {
        std::array<std::byte, 8> bytes;
    };

    std::pmr::vector<Word> words_;
};

} // namespace copse::detail
