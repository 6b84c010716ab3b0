// SPDX-License-Identifier: MIT
#pragma once

#include "core/workspace/Schedules.h"

#include <QThread>

namespace decant::ui {

/// The window's scheduler, on a thread of its own, since it may wait for a script or the catalog.
class SchedulerThread : public QThread {
    Q_OBJECT

public:
    explicit SchedulerThread(Workspace workspace);
    /// Cancels its runs. Their jobs go on with the next scheduler.
    ~SchedulerThread() override;

    void startNow(Id scheduleId);

signals:
    void notified(const decant::Event& event);
    void failed(const decant::Error& error);

protected:
    void run() override;

private:
    Workspace m_workspace;
    Cancel m_stop;
    QObject m_inbox;                  ///< Lives on the thread, and keeps calls until that is ready.
    Scheduler* m_scheduler = nullptr; ///< Used on the thread alone.
};

} // namespace decant::ui
