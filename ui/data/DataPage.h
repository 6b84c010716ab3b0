// SPDX-License-Identifier: MIT
#pragma once

#include "ui/Page.h"
#include "ui/data/CopyModel.h"
#include "ui/runs/RunBanner.h"
#include "ui/widgets/EmptyState.h"

namespace decant::ui {

/// The rows of the copy.
class DataPage : public Page {
public:
    explicit DataPage(Session& session);

    void open(Id tableId) override;
    void refresh() override;

private:
    void choose(Id tableId);
    void showFreshness();

    Id m_tableId = 0;
    Id m_latestRun = 0; ///< That has succeeded, as of the last refresh.
    CopyModel m_rows;
    Picker* m_picker = new Picker("dataList", tr("Search tables"));
    QLabel* m_title = heading({}, 1.1);
    QLabel* m_freshness = mutedLabel({}, "dataFreshness");
    QPushButton* m_run = button(tr("Run now"), "dataRun", "run");
    RunBanner* m_banner;
    Grid* m_grid;
    EmptyState* m_body;
};

} // namespace decant::ui
