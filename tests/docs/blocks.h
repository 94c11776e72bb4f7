#pragma once

#include <string>
#include <vector>

namespace copse::test {

/// A fenced block in a page of the manual.
struct Block {
    std::string language;
    std::string file; ///< A second word after the fence.
    std::string text;
};

/// The README and all of docs/.
std::vector<std::string> manualPages();
std::vector<Block> blocksOf(const std::string& page);

} // namespace copse::test
