// SPDX-License-Identifier: MIT
#pragma once

#include "core/catalog/Run.h"
#include "core/extract/Plan.h"

#include <QObject>
#include <QThread>
#include <QTimer>

#include <list>

namespace decant {

/// Starts each run on a QThread of its own, a few at a time. Its signals arrive on the thread that it lives on.
class RunQueue : public QObject {
    Q_OBJECT

public:
    static constexpr int mostAtOnce = 4;

    /// `stop` cancels every run, now and later.
    explicit RunQueue(Cancel stop = {}, QObject* parent = nullptr);
    /// Cancels the runs and waits for them.
    ~RunQueue() override;

    /// Does nothing when the table is running or waiting here already.
    void add(RunOrder order);
    void cancel(Id tableId);
    bool has(Id tableId) const;
    bool isIdle() const { return m_jobs.empty(); }

signals:
    /// From a run's start to its end.
    void progressed(const decant::Run& run);
    /// An error means that the run could not start.
    void finished(decant::Id tableId, const decant::Result<decant::Run>& outcome);

private:
    struct Job {
        RunOrder order;
        Cancel cancel;
        std::unique_ptr<QThread> thread;
        Result<Run> outcome = Cancel::failure();
        Id runId = 0;
    };

    void startWaiting();
    void lookForCancelRequests();
    void finish(std::list<Job>::iterator job);

    Cancel m_stop;
    std::list<Job> m_jobs;
    QTimer m_looks;
};

} // namespace decant
