#pragma once

#include <copse/json/json.h>

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace copse {

/// Indented text, with members in their present order.
[[nodiscard]] std::string writeJson(const Json& json);

} // namespace copse

namespace copse::detail {

using KeyOrder = std::initializer_list<std::string_view>;

/// A copy whose objects have the keys of `first` in that order, and then the rest by name, at every depth.
Json inCanonicalOrder(const Json& value, KeyOrder first = {});

/// Whether it is an empty string, list or object.
bool isEmptyContainer(const Json& json);

/// Writes indented JSON in which the caller decides what shares a line, so that files make small diffs.
class JsonWriter {
public:
    void beginObject();
    void beginArray();
    void end();

    /// Starts a member of the open object; its value comes next.
    JsonWriter& key(std::string_view name);

    /// Writes a value with its top `levels` spread over lines, and all below them on one.
    void value(const Json& json, int levels = 0);

    /// Writes a member in canonical order, unless it is an empty string, list or object.
    void optional(std::string_view name, const Json& json, int levels = 0, KeyOrder first = {});

    /// Writes each member of `object` into the open object.
    void members(const Json& object, int levels);

    [[nodiscard]] std::string finish();

private:
    struct Open {
        char closer = '}';
        bool empty = true;
    };

    void begin(char opener, char closer);
    void startItem();
    void newLine();

    std::string out_;
    std::vector<Open> open_;
    bool afterKey_ = false;
};

} // namespace copse::detail
