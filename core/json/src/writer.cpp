#include <copse/json/writer.h>

#include <copse/base/text.h>
#include <copse/json/encoding.h>

#include <algorithm>
#include <limits>
#include <utility>

namespace copse::detail {

Json inCanonicalOrder(const Json& value, KeyOrder first) {
    if (value.is(Json::Kind::Array)) {
        Json::Array items;
        for (const Json& item : value.items()) {
            items.push_back(inCanonicalOrder(item, first));
        }
        return items;
    }
    if (!value.is(Json::Kind::Object)) {
        return value;
    }
    Json::Object members;
    for (const JsonMember& member : value.members()) {
        members.push_back({member.key, inCanonicalOrder(member.value, first), member.place});
    }
    std::ranges::sort(members, {}, [first](const JsonMember& member) {
        return std::pair(std::ranges::find(first, member.key) - first.begin(), std::string_view(member.key));
    });
    return members;
}

bool isEmptyContainer(const Json& json) {
    const bool isContainer = json.is(Json::Kind::String) || json.is(Json::Kind::Array) || json.is(Json::Kind::Object);
    return isContainer && json.text().empty() && json.items().empty() && json.members().empty();
}

void JsonWriter::beginObject() {
    begin('{', '}');
}
void JsonWriter::beginArray() {
    begin('[', ']');
}

void JsonWriter::end() {
    const Open closing = open_.back();
    open_.pop_back();
    if (!closing.empty) {
        newLine();
    }
    out_ += closing.closer;
}

JsonWriter& JsonWriter::key(std::string_view name) {
    startItem();
    appendUtf8JsonString(out_, name);
    out_ += ": ";
    afterKey_ = true;
    return *this;
}

void JsonWriter::value(const Json& json, int levels) {
    const auto isNumber = [](const Json& item) { return item.is(Json::Kind::Number); };
    if (levels > 0 && json.is(Json::Kind::Object)) {
        beginObject();
        for (const JsonMember& member : json.members()) {
            key(member.key).value(member.value, levels - 1);
        }
        end();
    } else if (levels > 0 && !std::ranges::all_of(json.items(), isNumber)) { // A vector stays on one line.
        beginArray();
        for (const Json& item : json.items()) {
            value(item, levels - 1);
        }
        end();
    } else {
        startItem();
        out_ += json.dump();
    }
}

void JsonWriter::optional(std::string_view name, const Json& json, int levels, KeyOrder first) {
    if (!isEmptyContainer(json)) {
        key(name).value(inCanonicalOrder(json, first), levels);
    }
}

void JsonWriter::members(const Json& object, int levels) {
    const Json ordered = inCanonicalOrder(object);
    for (const JsonMember& member : ordered.members()) {
        key(member.key).value(member.value, levels);
    }
}

std::string JsonWriter::finish() {
    out_ += '\n';
    return std::move(out_);
}

void JsonWriter::begin(char opener, char closer) {
    startItem();
    out_ += opener;
    open_.push_back({closer, true});
}

void JsonWriter::startItem() {
    if (afterKey_ || open_.empty()) {
        afterKey_ = false;
        return;
    }
    if (!open_.back().empty) {
        out_ += ',';
    }
    open_.back().empty = false;
    newLine();
}

void JsonWriter::newLine() {
    out_ += '\n';
    out_.append(2 * open_.size(), ' ');
}

} // namespace copse::detail

std::string copse::writeJson(const Json& json) {
    detail::JsonWriter out;
    out.value(json, std::numeric_limits<int>::max());
    return out.finish();
}
