#include "run/breakpoint_list.h"

#include "document/references.h"
#include "document/text.h"

#include <QFileInfo>

#include <algorithm>

namespace copse::editor {
namespace {

using On = Breakpoint::On;

const QStringList& savedNames() {
    static const QStringList names{"start", "success", "failure", "halt", "change"};
    return names;
}

} // namespace

QString verbOf(On on) {
    return QStringList{QObject::tr("starts"), QObject::tr("succeeds"), QObject::tr("fails"), QObject::tr("is halted"),
                       QObject::tr("changes")}
        .at(static_cast<int>(on));
}

std::string keyNameOf(const Breakpoint& breakpoint) {
    return breakpoint.subject.substr(breakpoint.subject.rfind('/') + 1);
}

std::optional<std::size_t> BreakpointList::find(const std::string& file, const std::string& subject, bool isKey,
                                                std::optional<On> on) const {
    const auto found = std::ranges::find_if(all_, [&](const Breakpoint& each) {
        return each.file == file && each.subject == subject && (each.on == On::Change) == isKey &&
               each.on == on.value_or(each.on);
    });
    return found != all_.end() ? std::optional<std::size_t>(found - all_.begin()) : std::nullopt;
}

void BreakpointList::toggle(const Breakpoint& breakpoint) {
    const auto existing = find(breakpoint.file, breakpoint.subject, breakpoint.on == On::Change, breakpoint.on);
    if (existing) {
        remove(*existing);
    } else {
        put({}, breakpoint);
    }
}

void BreakpointList::toggleNode(const std::string& file, const std::string& id) {
    if (!find(file, id, false)) {
        put({}, {On::Start, file, id});
        return;
    }
    while (const std::optional<std::size_t> index = find(file, id, false)) {
        remove(*index);
    }
}

void BreakpointList::put(std::optional<std::size_t> index, Breakpoint breakpoint) {
    (index ? all_.at(*index) : all_.emplace_back()) = std::move(breakpoint);
    emit changed();
}

void BreakpointList::remove(std::size_t index) {
    all_.erase(all_.begin() + static_cast<std::ptrdiff_t>(index));
    emit changed();
}

void BreakpointList::clear() {
    all_.clear();
    emit changed();
}

void BreakpointList::followMove(const std::string& from, const std::string& to) {
    for (Breakpoint& breakpoint : all_) {
        breakpoint.file = breakpoint.file == from ? to : breakpoint.file;
    }
    emit changed();
}

void BreakpointList::followRename(const std::string& file, const std::string& from, const std::string& to) {
    for (Breakpoint& breakpoint : all_) {
        if (breakpoint.file != file) {
            continue;
        }
        breakpoint.condition = withKeysRenamed(breakpoint.condition, {{from, to}});
        if (breakpoint.on == On::Change && keyNameOf(breakpoint) == from) {
            breakpoint.subject.replace(breakpoint.subject.size() - from.size(), from.size(), to);
        }
    }
    emit changed();
}

QVariantList BreakpointList::saved() const {
    QVariantList list;
    for (const Breakpoint& each : all_) {
        list << QVariantMap{{"on", savedNames().at(static_cast<int>(each.on))},
                            {"file", toQt(each.file)},
                            {"subject", toQt(each.subject)},
                            {"condition", toQt(each.condition)},
                            {"agent", toQt(each.agent)},
                            {"enabled", each.enabled}};
    }
    return list;
}

void BreakpointList::restore(const QVariantList& saved) {
    all_.clear();
    for (const QVariant& entry : saved) {
        const QVariantMap fields = entry.toMap();
        const auto text = [&fields](const char* name) { return fields.value(name).toString().toStdString(); };
        if (const qsizetype on = savedNames().indexOf(fields.value("on").toString());
            on >= 0 && QFileInfo::exists(toQt(text("file")))) {
            all_.push_back({static_cast<On>(on), text("file"), text("subject"), text("condition"), text("agent"),
                            fields.value("enabled").toBool()});
        }
    }
    emit changed();
}

} // namespace copse::editor
