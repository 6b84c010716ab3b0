// SPDX-License-Identifier: MIT
#pragma once

#include "ui/Page.h"
#include "ui/runs/EventList.h"
#include "ui/runs/RunDetails.h"
#include "ui/widgets/EmptyState.h"

#include <QDateEdit>
#include <QTabWidget>

namespace decant::ui {

/// The runs that meet a filter, over the chosen one's details. Its other tabs have the events and the audit log.
class RunsPage : public Page {
public:
    explicit RunsPage(Session& session);

    void open(Id runId) override;
    void refresh() override;

private:
    QLayout* filterBar();
    RunFilter filter() const;
    void offerTables();
    void showRuns(Id chosenId);
    void showDetails();
    void exportAll();
    const Run* chosen() const { return m_runs.at(m_list->currentRow()); }

    ListModel<Run> m_runs;
    Grid* m_list;
    QComboBox* m_table = comboBox("runTable", {});
    QComboBox* m_status;
    QComboBox* m_period;
    QDateEdit* m_from = new QDateEdit;
    QDateEdit* m_until = new QDateEdit;
    QLabel* m_count = mutedLabel({}, "runCount");
    RunDetails* m_details;
    EventList* m_events;
    EventList* m_audit;
    QTabWidget* m_tabs = new QTabWidget;
    EmptyState* m_body;
    Task m_exporting;
};

} // namespace decant::ui
