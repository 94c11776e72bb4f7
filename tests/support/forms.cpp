#include "support/forms.h"

#include "support/process.h"
#include "support/text.h"

#include <copse/base/limits.h>
#include <copse/load/document.h>

#include <QRegularExpression>
#include <QStringEncoder>

#include <ranges>

namespace copse::test {
namespace {

/// With members last first, and small whole numbers as `3.0`.
std::string respelt(const Json& json) {
    std::string text;
    for (const Json& item : json.items()) {
        text += text.empty() ? '[' : ',';
        text += respelt(item);
    }
    for (const JsonMember& member : std::views::reverse(json.members())) {
        text += text.empty() ? '{' : ',';
        text += Json(member.key).dump() + ":\t" + respelt(member.value);
    }
    if (text.empty()) {
        return json.dump() + (json.isInteger() && std::abs(json.number()) < 1e15 ? ".0" : "");
    }
    return text + (text.front() == '[' ? ']' : '}');
}

std::string inUtf16(const std::string& text, QStringEncoder::Encoding order) {
    return QByteArray(QStringEncoder(order, QStringEncoder::Flag::WriteBom)(QString::fromStdString(text)))
        .toStdString();
}

} // namespace

std::vector<Form> otherFormsOf(const std::string& json) {
    return {{"a byte order mark", "\xef\xbb\xbf" + json},
            {"UTF-16LE", inUtf16(json, QStringEncoder::Utf16LE)},
            {"UTF-16BE", inUtf16(json, QStringEncoder::Utf16BE)},
            {"CRLF", QString::fromStdString(json).replace('\n', "\r\n").toStdString()},
            {"another order, and 3.0 for 3", respelt(jsonOf(json))},
            {"comments", "// Above\n{ /* Inside */" + json.substr(1) + "// Below"}};
}

std::vector<Form> brokenFormsOf(const std::string& json, const std::string& key) {
    const std::string open = json.substr(0, json.rfind('}'));
    Json mistyped = jsonOf(json);
    mistyped.set(key, true);
    return {{"a trailing comma", open + ",}", "trailing comma"},
            {"a duplicate key", open + ", \"" + key + "\": " + jsonOf(json)[key].dump() + '}', "duplicate key"},
            {"a wrong type", mistyped.dump(), key},
            {"single quotes", "{'a': 1}", "quotes"},
            {"cut off", json.substr(0, json.size() / 2), "cut off"},
            {"white space alone", " \n", "empty"},
            {"too large", json + std::string(kMaxFileBytes, ' '), "64 MiB"}};
}

std::string faultOf(const std::string& complaint, const std::string& file, const Form& form) {
    // A file that cannot be read at all is reported where another names it.
    const QRegularExpression wanted(
        QString(R"((%1:\d+:\d+: error: |:\d+:\d+: error: .*%1: ).*%2)")
            .arg(QRegularExpression::escape(QString::fromStdString(file)), QString::fromStdString(form.cause)));
    return wanted.match(QString::fromStdString(complaint)).hasMatch() ? "" : form.name + " gives: " + complaint;
}

std::string buildCommaLocale(const Scratch& folder) {
    if (const Finished built = runProgram("localedef", {"-i", "de_DE", "-f", "UTF-8", folder.path(kCommaLocale)});
        built.exitCode != 0) {
        qFatal("localedef failed; is the package `locales` installed? %s", built.err.c_str());
    }
    return folder.path();
}

} // namespace copse::test
