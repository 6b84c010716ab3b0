// SPDX-License-Identifier: MIT
#pragma once

#include "ui/EditorPage.h"
#include "ui/runs/RecentRuns.h"
#include "ui/schedules/QueryEditor.h"
#include "ui/schedules/ScheduleForm.h"

#include <QCheckBox>

namespace decant::ui {

class SchedulesPage : public EditorPage {
public:
    explicit SchedulesPage(Session& session);

    void refresh() override;

protected:
    std::vector<Picker::Entry> entries() const override;
    Result<> load(Id id) override;
    bool isDirty() const override { return m_schedule != m_loaded; }
    bool isCurrent() const override;
    Action saving() const override;
    void updateButtons() override;

private:
    QWidget* editor();
    QWidget* belowList();
    void showJob();
    void activateSelected(bool isActive);

    Schedule m_schedule;
    Schedule m_loaded;
    QLineEdit* m_name = lineEdit("scheduleName", tr("Such as Nightly master data"));
    QCheckBox* m_active = new QCheckBox(tr("Active"));
    Banner* m_job = new Banner("scheduleJob");
    ScheduleForm* m_form;
    QueryEditor* m_query;
    RecentRuns* m_recent;
    QPushButton* m_clone = button(tr("Clone"), "scheduleClone");
    QPushButton* m_run = button(tr("Run now"), "scheduleRun", "run");
};

} // namespace decant::ui
