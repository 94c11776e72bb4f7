// `copse-fuzz TARGET FOLDER [libFuzzer's options]` fuzzes, from the target's seeds and whatever is in the folder.
// With a file in place of the folder, it runs that one input.

#include "fuzz/targets.h"

#include <copse/files.h>
#include <copse/json/parse.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <iostream>
#include <span>

namespace {

using namespace copse;

struct FuzzRun {
    const test::FuzzTarget* target = nullptr;
    std::vector<Json> donors;
};

FuzzRun& campaign() {
    static FuzzRun only;
    return only;
}

std::string_view textOf(const std::uint8_t* data, std::size_t size) {
    return {reinterpret_cast<const char*>(data), size};
}

} // namespace

// libFuzzer fixes these names and signatures.
// NOLINTBEGIN(readability-identifier-naming,readability-non-const-parameter)
extern "C" {

std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

int LLVMFuzzerInitialize(int* count, char*** arguments) {
    const std::span words(*arguments, *count);
    const auto& targets = test::fuzzTargets();
    const auto target = std::ranges::find(targets, words.size() > 2 ? words[1] : "", &test::FuzzTarget::name);
    if (target == targets.end()) {
        std::cerr << "Usage: copse-fuzz TARGET FOLDER_OR_FILE [libFuzzer's options]\n";
        std::_Exit(2);
    }
    campaign().target = &*target;
    for (int number = 0; const std::string& seed : target->seeds()) {
        campaign().donors.push_back(parseQuietly(seed).value_or(Json()));
        if (std::filesystem::is_directory(words[2])) {
            std::cerr << writeFile(words[2] + ("/seed-" + std::to_string(++number)), seed);
        }
    }
    std::shift_left(words.begin() + 1, words.end(), 1);
    --*count;
    return 0;
}

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    campaign().target->run(textOf(data, size));
    return 0;
}

std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t room, unsigned seed) {
    Random random(seed);
    const std::vector<Json>& donors = campaign().donors;
    if (const std::optional<Json> json = random.below(4) != 0 ? parseQuietly(textOf(data, size)) : std::nullopt) {
        const Json& donor = donors[random.below(static_cast<std::uint32_t>(donors.size()))];
        if (const std::string text = test::crossed(*json, random.below(2) == 0 ? *json : donor, random).dump();
            text.size() <= room) {
            return std::ranges::copy(text, data).out - data;
        }
    }
    return LLVMFuzzerMutate(data, size, room);
}
}
// NOLINTEND(readability-identifier-naming,readability-non-const-parameter)
