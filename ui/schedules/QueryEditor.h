// SPDX-License-Identifier: MIT
#pragma once

#include "core/workspace/Schedules.h"
#include "ui/widgets/ConditionBuilder.h"
#include "ui/widgets/ScriptEdit.h"
#include "ui/widgets/Task.h"

namespace decant::ui {

/// What a schedule loads: in full or as a delta, and limited by a query or by what a script makes of it.
class QueryEditor : public QWidget {
    Q_OBJECT

public:
    QueryEditor(Workspace workspace, Schedule& schedule);

    /// After the schedule has been replaced.
    void load();

signals:
    void edited();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void offerFields();
    void test();

    Workspace m_workspace;
    Schedule& m_schedule;
    QComboBox* m_mode;
    ConditionBuilder* m_builder = new ConditionBuilder("schedule");
    ScriptEdit* m_script = new ScriptEdit("scheduleScript", decant::tr("Generate encoded query"));
    Banner* m_result = new Banner("scheduleResult");
    Task m_task;
};

} // namespace decant::ui
