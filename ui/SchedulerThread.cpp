// SPDX-License-Identifier: MIT
#include "ui/SchedulerThread.h"

namespace decant::ui {

SchedulerThread::SchedulerThread(Workspace workspace) : m_workspace(std::move(workspace))
{
    m_inbox.moveToThread(this);
}

SchedulerThread::~SchedulerThread()
{
    m_stop.request();
    quit();
    wait();
}

void SchedulerThread::startNow(Id scheduleId)
{
    QMetaObject::invokeMethod(&m_inbox, [this, scheduleId] {
        if (const Result<> started = m_scheduler->jobs().startNow(scheduleId); !started)
            emit failed(started.error());
    });
}

void SchedulerThread::run()
{
    const Result<std::unique_ptr<Scheduler>> scheduler = makeScheduler(m_workspace, Scheduler::Role::Window, m_stop);
    if (!scheduler) {
        emit failed(scheduler.error());
        return;
    }
    m_scheduler = scheduler->get();
    connect(m_scheduler, &Scheduler::failed, this, &SchedulerThread::failed);
    connect(&m_scheduler->alerts(), &Alerts::notified, this, &SchedulerThread::notified);
    m_scheduler->start();
    exec();
}

} // namespace decant::ui
