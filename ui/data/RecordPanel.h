// SPDX-License-Identifier: MIT
#pragma once

#include "core/workspace/Records.h"
#include "ui/Session.h"
#include "ui/widgets/ChangeList.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Task.h"

#include <QPlainTextEdit>

namespace decant::ui {

/// Where one row came from: its run, its raw record and its timeline.
class RecordPanel : public QWidget {
public:
    explicit RecordPanel(Session& session);

    /// The first row of the request.
    void showRow(Id tableId, const RowRequest& request, bool hasHistory);

private:
    static QString tr(const char* text) { return decant::tr(text); }

    Session& m_session;
    Id m_runId = 0;
    QLabel* m_title = label({}, "recordTitle");
    QPushButton* m_showRun = button(tr("Show run"), "recordRun");
    QPlainTextEdit* m_raw = new QPlainTextEdit;
    ChangeList* m_timeline = new ChangeList("recordTimeline", ChangeList::By::Time);
    Task m_task;
};

} // namespace decant::ui
