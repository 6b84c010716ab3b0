// SPDX-License-Identifier: MIT
#pragma once

#include "core/workspace/Tables.h"
#include "ui/Page.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/EmptyState.h"
#include "ui/widgets/ListModel.h"
#include "ui/widgets/Task.h"

namespace decant::ui {

/// Every table with its rows and freshness; in an empty workspace, the ways to begin.
class OverviewPage : public Page {
public:
    explicit OverviewPage(Session& session);

    void refresh() override;
    void loadSample();
    void runAll();

private:
    ListModel<TableStatus> m_tables;
    QLabel* m_summary = mutedLabel({}, "overviewSummary");
    Banner* m_attention = new Banner("overviewAttention");
    QPushButton* m_runAll = button(tr("Run all"), "overviewRunAll", "run");
    QPushButton* m_begin = primaryButton({}, "overviewBegin");
    QPushButton* m_sample = button(tr("Try the sample data"), "overviewSample");
    EmptyState* m_body;
    Task m_task;
};

} // namespace decant::ui
