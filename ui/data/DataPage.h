// SPDX-License-Identifier: MIT
#pragma once

#include "ui/Page.h"
#include "ui/data/RowsBrowser.h"
#include "ui/runs/RunBanner.h"
#include "ui/tables/ReferenceOffer.h"
#include "ui/widgets/EmptyState.h"

namespace decant::ui {

/// The rows of the copy's tables, of views and of remote tables. Its ids are the numbers of subjects.
class DataPage : public Page {
public:
    explicit DataPage(Session& session);

    void open(Id number) override;
    void refresh() override;
    void reload() override;

private:
    using Place = RowsBrowser::Place;

    void choose(const Place& place);
    void follow(const RowLink& link);
    void goBack();
    void showTable(Id tableId);
    void showFreshness();

    RowFeed* m_feed;            ///< The last child, so that it outlives the widgets that use it.
    std::vector<Place> m_trail; ///< Where the links were followed from.
    QHash<Id, Place> m_left;    ///< Where each subject was left for another in the list.
    qint64 m_commits = 0;       ///< Changes with each run that may change labels, which come from other tables.
    Picker* m_picker = new Picker("dataList", tr("Search tables"));
    QLabel* m_title = heading({}, 1.1);
    QLabel* m_freshness = mutedLabel({}, "dataFreshness");
    QPushButton* m_back = button(tr("Back"), "dataBack", "undo");
    QPushButton* m_edit = button({}, "dataEdit");
    QPushButton* m_run = button(tr("Run now"), "dataRun", "run");
    QPushButton* m_reload = button(tr("Read again"), "dataReload", "refresh");
    RunBanner* m_banner;
    ReferenceOffer* m_references;
    RowsBrowser* m_browser;
    EmptyState* m_body;
};

} // namespace decant::ui
