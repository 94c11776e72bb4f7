#pragma once

#include <copse/problem.h>

#include <optional>
#include <string_view>

namespace copse {

/// Passes most of the spaces at `at`, and never the last byte of the text.
[[nodiscard]] const char* skipIndent(const char* at, const char* end);

/// Follows the parser through the text, to find the line and column at which each token starts.
class Locator {
public:
    explicit Locator(std::string_view text) : text_(text) {}

    /// Offsets must not go backwards.
    Place placeAt(std::size_t offset);
    /// Where the token after the last one starts.
    std::size_t nextToken();

    void setTokenEnd(std::size_t offset) { tokenEnd_ = offset; }
    /// A comma that the last call of nextToken passed.
    [[nodiscard]] std::optional<std::size_t> lastComma() const { return lastComma_; }
    [[nodiscard]] std::optional<std::size_t> firstComment() const { return firstComment_; }

private:
    std::size_t skipComment(std::size_t at);

    std::string_view text_;
    std::size_t tokenEnd_ = 0;
    std::size_t counted_ = 0;
    Place place_{1, 1};
    std::optional<std::size_t> lastComma_;
    std::optional<std::size_t> firstComment_;
};

} // namespace copse
