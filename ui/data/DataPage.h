// SPDX-License-Identifier: MIT
#pragma once

#include "ui/Page.h"
#include "ui/data/CopyModel.h"
#include "ui/data/RecordPanel.h"
#include "ui/runs/RunBanner.h"
#include "ui/tables/ReferenceOffer.h"
#include "ui/widgets/ConditionBuilder.h"
#include "ui/widgets/EmptyState.h"

#include <QCheckBox>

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
    void showRecord();

    Id m_tableId = 0;
    qint64 m_commits = 0; ///< Changes with each run that changes what is shown. Labels come from other tables too.
    CopyModel m_rows;
    Picker* m_picker = new Picker("dataList", tr("Search tables"));
    QLabel* m_title = heading({}, 1.1);
    QLabel* m_freshness = mutedLabel({}, "dataFreshness");
    QPushButton* m_run = button(tr("Run now"), "dataRun", "run");
    QCheckBox* m_labels = new QCheckBox(tr("Labels"));
    ConditionBuilder* m_filter = new ConditionBuilder("data");
    RunBanner* m_banner;
    ReferenceOffer* m_references;
    Grid* m_grid;
    RecordPanel* m_record;
    EmptyState* m_body;
};

} // namespace decant::ui
