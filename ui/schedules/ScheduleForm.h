// SPDX-License-Identifier: MIT
#pragma once

#include "core/workspace/Schedules.h"
#include "ui/widgets/Form.h"

namespace decant::ui {

/// Edits when a schedule starts and how it retries, beside its next starts. `id` starts the object names.
class ScheduleForm : public Form {
public:
    enum class Tables { Chosen, Given };

    ScheduleForm(Workspace workspace, Schedule& schedule, QString id, Tables tables);

    /// The form with the preview to its right.
    QWidget* withPreview();
    /// After the schedule has been replaced.
    void load();
    /// Lists the next starts anew.
    void followTheClock();

protected:
    void adapt() override;

private:
    void addTables();
    void addTiming();
    void addRetries();
    QWidget* timeAndZone();
    QComboBox* leader();
    /// In days, hours, minutes and seconds.
    QWidget* duration(const QString& id, int& seconds);

    Workspace m_workspace;
    Schedule& m_schedule;
    QString m_id;
    Timetable m_timetable;
    QWidget* m_retryWait = nullptr;
    QWidget* m_retryHow = nullptr;
    QLabel* m_words;
    QLabel* m_starts;
};

} // namespace decant::ui
