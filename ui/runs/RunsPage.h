// SPDX-License-Identifier: MIT
#pragma once

#include "ui/Page.h"
#include "ui/runs/RunBanner.h"
#include "ui/widgets/ChangeList.h"
#include "ui/widgets/EmptyState.h"
#include "ui/widgets/Task.h"

namespace decant::ui {

/// The latest runs, over the chosen one's outcome and log.
class RunsPage : public Page {
public:
    explicit RunsPage(Session& session);

    void open(Id runId) override;
    void refresh() override;

private:
    void showDetails();
    void showChanges();
    const Run* chosen() const { return m_runs.at(m_list->currentRow()); }

    ListModel<Run> m_runs;
    ListModel<LogLine> m_log;
    Grid* m_list;
    QLabel* m_title = heading({}, 1.1);
    QLabel* m_facts = mutedLabel({}, "runFacts");
    RunBanner* m_banner;
    QPushButton* m_again = button(tr("Run again"), "runAgain", "run");
    ChangeList* m_changes = new ChangeList("runChanges", ChangeList::By::Key);
    EmptyState* m_body;
    Task m_reading;
};

} // namespace decant::ui
