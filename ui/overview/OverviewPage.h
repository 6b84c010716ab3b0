// SPDX-License-Identifier: MIT
#pragma once

#include "core/workspace/Status.h"
#include "ui/Page.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/EmptyState.h"
#include "ui/widgets/Grid.h"
#include "ui/widgets/ListModel.h"
#include "ui/widgets/Task.h"

namespace decant::ui {

/// What needs attention, every table and every system; in an empty workspace, the ways to begin.
class OverviewPage : public Page {
public:
    explicit OverviewPage(Session& session);

    void refresh() override;
    void loadSample();
    void runAll();

private:
    struct SystemLine {
        Id id = 0;
        QString name;
        Look health;
        QString detail;
    };

    QWidget* content();
    void showProblems(const std::vector<Problem>& problems);
    void showSystems(const Status& status);

    ListModel<TableOverview> m_tables;
    ListModel<SystemLine> m_systems;
    Grid* m_systemList;
    QLabel* m_summary = mutedLabel({}, "overviewSummary");
    std::array<Banner*, 3> m_attention{new Banner("overviewAttention"), new Banner("overviewSecond"),
                                       new Banner("overviewThird")};
    QPushButton* m_runAll = button(tr("Run all"), "overviewRunAll", "run");
    QPushButton* m_begin = primaryButton({}, "overviewBegin");
    QPushButton* m_sample = button(tr("Try the sample data"), "overviewSample");
    EmptyState* m_body;
    Task m_task;
};

} // namespace decant::ui
