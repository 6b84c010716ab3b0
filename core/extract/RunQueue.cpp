// SPDX-License-Identifier: MIT
#include "core/extract/RunQueue.h"

#include "core/extract/Extraction.h"

#include <QFile>

namespace decant {

RunQueue::RunQueue(Cancel stop, QObject* parent) : QObject(parent), m_stop(std::move(stop))
{
    m_looks.setInterval(std::chrono::milliseconds(200));
    connect(&m_looks, &QTimer::timeout, this, &RunQueue::lookForCancelRequests);
    connect(this, &RunQueue::progressed, this, [this](const Run& run) {
        for (Job& job : m_jobs)
            if (job.order.tableId == run.tableId)
                job.runId = run.id;
    });
}

RunQueue::~RunQueue()
{
    for (const Job& job : m_jobs)
        job.cancel.request();
    for (const Job& job : m_jobs)
        if (job.thread)
            job.thread->wait();
}

bool RunQueue::has(Id tableId) const
{
    return std::ranges::any_of(m_jobs, [&](const Job& job) { return job.order.tableId == tableId; });
}

void RunQueue::add(RunOrder order)
{
    if (has(order.tableId))
        return;
    m_jobs.push_back({std::move(order), m_stop.child()});
    m_looks.start();
    // The tables of its lookups may be added next.
    const bool mayWait =
        std::ranges::any_of(m_jobs, [](const Job& job) { return !job.thread && !job.order.after.isEmpty(); });
    QMetaObject::invokeMethod(this, &RunQueue::startWaiting, mayWait ? Qt::QueuedConnection : Qt::DirectConnection);
}

void RunQueue::lookForCancelRequests()
{
    if (isIdle())
        m_looks.stop();
    for (const Job& job : m_jobs)
        if (job.runId != 0 && QFile::remove(job.order.paths.cancelRequest(job.runId)))
            job.cancel.request();
}

void RunQueue::cancel(Id tableId)
{
    const auto job = std::ranges::find_if(m_jobs, [&](const Job& each) { return each.order.tableId == tableId; });
    if (job == m_jobs.end())
        return;
    job->cancel.request();
    if (!job->thread)
        finish(job);
}

void RunQueue::startWaiting()
{
    auto running = std::ranges::count_if(m_jobs, [](const Job& job) { return job.thread != nullptr; });
    for (auto job = m_jobs.begin(); job != m_jobs.end() && running < mostAtOnce; ++job) {
        if (job->thread || std::ranges::any_of(job->order.after, std::bind_front(&RunQueue::has, this)))
            continue;
        ++running;
        job->thread.reset(QThread::create([this, job] {
            const auto report = [this](const Run& run) {
                QMetaObject::invokeMethod(this, [this, run] { emit progressed(run); });
            };
            if (!job->cancel.requested())
                job->outcome = extract(job->order, job->cancel, report);
        }));
        connect(job->thread.get(), &QThread::finished, this, [this, job] { finish(job); });
        job->thread->start();
    }
}

void RunQueue::finish(std::list<Job>::iterator job)
{
    if (job->thread)
        job->thread->wait();
    const Id tableId = job->order.tableId;
    const Result<Run> outcome = std::move(job->outcome);
    m_jobs.erase(job);
    startWaiting();
    emit finished(tableId, outcome);
}

} // namespace decant
