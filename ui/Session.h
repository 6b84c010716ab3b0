// SPDX-License-Identifier: MIT
#pragma once

#include "core/extract/RunQueue.h"
#include "core/workspace/Runs.h"
#include "core/workspace/Tables.h"

#include "ui/SchedulerThread.h"

#include <QTimer>

namespace decant::ui {

enum class Screen { Overview, Systems, Models, Tables, Schedules, Runs, Data, Views, Share, Settings, Guide, Library };

/// What the screens share: the workspace, this window's runs, and word of any change, by this process or another.
class Session : public QObject {
    Q_OBJECT

public:
    explicit Session(Workspace workspace);

    const Workspace& workspace() const { return m_workspace; }
    RunQueue& runs() { return m_runs; }

    void run(Id tableId, const RunOptions& options = {});
    /// With the query that it had.
    void runAgain(const Run& run, bool allowDeletes = false);
    void runSchedule(Id scheduleId);
    /// From then on the window runs the schedules, unless another scheduler is in charge.
    void startScheduler() { m_scheduler.start(); }
    bool hasScheduler() const { return m_scheduler.isRunning(); }
    void runAll(const std::vector<Listed>& tables);
    /// Runs the new tables, and reports those that were left out.
    void runAdded(const Result<Added>& added);
    /// Looks for changes now, and not at the next tick.
    void poll();

signals:
    void changed();
    /// Something went wrong that belongs to no screen.
    void failed(const decant::Error& error);
    void notified(const decant::Event& alert);
    /// Asks the window to go to a screen and there to an item: 0 for none in particular, or Page::newItem.
    void navigate(decant::ui::Screen screen, decant::Id id = 0);

    /// Asks the window to begin a table over this model.
    void tableWanted(const decant::Model& model);

private:
    Workspace m_workspace;
    std::shared_ptr<void> m_keptOpen;
    RunQueue m_runs;
    SchedulerThread m_scheduler;
    QTimer m_ticks;
    Revision m_seen;
};

} // namespace decant::ui
