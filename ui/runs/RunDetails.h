// SPDX-License-Identifier: MIT
#pragma once

#include "ui/runs/RunBanner.h"
#include "ui/runs/RunChart.h"
#include "ui/widgets/ChangeList.h"
#include "ui/widgets/RejectList.h"
#include "ui/widgets/Task.h"

namespace decant::ui {

/// One run: its outcome, log, particulars and changes, and its place among its table's runs.
class RunDetails : public QWidget {
public:
    explicit RunDetails(Session& session);

    /// The chart shows its table's runs that meet the filter.
    void showRun(const Run& run, const RunFilter& filter);

private:
    using Fact = std::pair<QString, QString>;

    static QString tr(const char* text) { return decant::tr(text); }

    void showTab();

    Session& m_session;
    Run m_run;
    RunFilter m_filter;
    ListModel<LogLine> m_log;
    ListModel<Fact> m_particulars;
    QLabel* m_title = heading({}, 1.1);
    QLabel* m_facts = mutedLabel({}, "runFacts");
    RunBanner* m_banner;
    QPushButton* m_again = button(tr("Run again"), "runAgain", "run");
    ChangeList* m_changes = new ChangeList("runChanges", ChangeList::By::Key);
    RejectList* m_rejects = new RejectList;
    RunChart* m_chart = new RunChart;
    Task m_reading;
};

} // namespace decant::ui
