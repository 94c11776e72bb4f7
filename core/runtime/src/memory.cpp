#include <copse/runtime/memory.h>

#include <copse/base/values.h>

namespace copse::detail {

Cell cellOf(const Value& value) {
    Cell cell{};
    std::visit([&cell](const auto& held) { cell.put(held); }, value);
    return cell;
}

Value valueAt(const std::byte* address, const Type& type) {
    Value value = zeroValue(type);
    std::visit([address](auto& held) { std::memcpy(static_cast<void*>(&held), address, sizeof(held)); }, value);
    return value;
}

std::uint8_t sizeOf(const Type& type) {
    return std::visit([](const auto& held) { return static_cast<std::uint8_t>(sizeof(held)); }, zeroValue(type));
}

std::uint32_t BlockLayout::reserve(std::size_t bytes) {
    // A type's size is a multiple of its alignment, so the size is enough to go by.
    std::size_t alignment = alignof(AgentHeader);
    while (bytes % alignment != 0) {
        alignment /= 2;
    }
    const std::size_t offset = bytes == 0 ? size_ : (size_ + alignment - 1) / alignment * alignment;
    size_ = offset + bytes;
    return static_cast<std::uint32_t>(offset);
}

std::uint32_t BlockLayout::reserve(const Type& type) {
    return reserve(type.kind() == TypeKind::Trigger ? sizeof(Trigger) : sizeOf(type));
}

} // namespace copse::detail
