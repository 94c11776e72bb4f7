#pragma once

#include <copse/debug/breakpoints.h>

#include <QObject>
#include <QVariantList>

namespace copse::editor {

using debug::Breakpoint;

/// "starts", "is halted", "changes" and so on.
QString verbOf(Breakpoint::On on);
/// Of one on a key: the name without its caller's path.
std::string keyNameOf(const Breakpoint& breakpoint);

/// The user's breakpoints, in all trees. That of a key belongs to the tree that it was set in.
class BreakpointList : public QObject {
    Q_OBJECT

public:
    [[nodiscard]] const std::vector<Breakpoint>& all() const { return all_; }
    /// The first on a node or a key, and for `on` if that is given.
    [[nodiscard]] std::optional<std::size_t> find(const std::string& file, const std::string& subject, bool isKey,
                                                  std::optional<Breakpoint::On> on = {}) const;

    /// Adds it, unless there is one for the same thing; that is then removed.
    void toggle(const Breakpoint& breakpoint);
    /// Removes all of a node's, or if it has none, stops on its start.
    void toggleNode(const std::string& file, const std::string& id);
    /// With no `index`, it is added.
    void put(std::optional<std::size_t> index, Breakpoint breakpoint);
    void remove(std::size_t index);
    void clear();
    void followMove(const std::string& from, const std::string& to);
    /// Of a key of `file`: its own breakpoint, and the conditions that name it.
    void followRename(const std::string& file, const std::string& from, const std::string& to);

    // For the user's settings.
    [[nodiscard]] QVariantList saved() const;
    void restore(const QVariantList& saved);

signals:
    void changed();

private:
    std::vector<Breakpoint> all_;
};

} // namespace copse::editor
