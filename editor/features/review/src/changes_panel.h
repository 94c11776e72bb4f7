#pragma once

#include "versions.h"
#include "widgets/document_panel.h"
#include "widgets/remark.h"

#include <copse/merge/diff.h>

#include <map>

class QComboBox;
class QLabel;
class QPushButton;

namespace copse::editor {

class HintedList;

/// What has changed in the tree in front, since another version of it.
class ChangesPanel : public DocumentPanel {
    Q_OBJECT

public:
    explicit ChangesPanel(QWidget* parent = nullptr);

    /// With no source, it stops comparing. `file` counts only for OtherFile.
    void compareWith(std::optional<VersionSource> source, const std::string& file = {});

    [[nodiscard]] const std::optional<EarlierVersion>& earlier() const { return earlier_; }

    enum class Side : std::uint8_t { Earlier, Present };
    [[nodiscard]] Remarks remarks(Side side) const;

signals:
    void started();
    void changesChanged();
    void nodeChosen(const std::string& id);
    void fileWanted();
    void earlierTreeWanted();
    void measurementWanted();

protected:
    void refresh() override;
    void onDiskStateChanged() override;

private:
    void readEarlier();
    void reread();

    QComboBox* source_;
    QLabel* summary_;
    QPushButton* showEarlier_;
    QPushButton* measure_;
    HintedList* list_;
    std::optional<VersionSource> chosen_;
    std::string file_;
    QPointer<TreeDocument> compared_;
    /// Of each open tree that has been in front.
    std::map<const TreeDocument*, std::optional<std::string>> bytesWhenOpened_;
    std::optional<EarlierVersion> earlier_;
    std::vector<interop::Change> changes_;
};

} // namespace copse::editor
