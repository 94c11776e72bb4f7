#pragma once

#include <copse/json/json.h>
#include <copse/json/object_reader.h>

#include <initializer_list>

namespace copse::sim {

/// One number in a world's `settings`.
template <class Settings>
struct NumberSetting {
    std::string_view name;
    double Settings::* member = nullptr;
    ObjectReader::Range range{0, 1e6};
};

/// Reads the numbers that are given. The rest keep the values that they have.
template <class Settings>
void readNumbers(ObjectReader& fields, Settings& settings, std::initializer_list<NumberSetting<Settings>> numbers) {
    for (const NumberSetting<Settings>& number : numbers) {
        settings.*number.member = fields.number(number.name, settings.*number.member, number.range);
    }
}

} // namespace copse::sim
