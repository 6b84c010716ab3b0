// SPDX-License-Identifier: MIT
#include "core/sources/http/ParallelFetch.h"

namespace decant {
namespace {

constexpr size_t queueLength = 2;
constexpr std::chrono::milliseconds heartbeat(200);

} // namespace

ParallelFetch::ParallelFetch(const std::shared_ptr<HttpSession>& session, const std::vector<Job>& jobs)
    : m_stop(session->connection().cancel.child()), m_running(jobs.size())
{
    for (const Job& job : jobs) {
        m_threads.emplace_back(QThread::create([this, session, job] {
            HttpClient http(session, m_stop);
            finish(job(http, [this](RowBatch batch) { return deliver(std::move(batch)); }));
        }));
        m_threads.back()->start();
    }
}

ParallelFetch::~ParallelFetch()
{
    {
        const std::scoped_lock lock(m_mutex);
        m_stop.request();
    }
    m_changed.notify_all();
    for (const auto& thread : m_threads)
        thread->wait();
}

Result<> ParallelFetch::deliver(RowBatch batch)
{
    std::unique_lock lock(m_mutex);
    m_changed.wait(lock, [this] { return m_queue.size() < queueLength || m_stop.requested(); });
    TRY(m_stop.check());
    m_queue.push_back(std::move(batch));
    m_changed.notify_all();
    return {};
}

void ParallelFetch::finish(const Result<>& outcome)
{
    const std::scoped_lock lock(m_mutex);
    --m_running;
    if (!outcome && !m_error) {
        m_error = outcome.error();
        m_stop.request();
    }
    m_changed.notify_all();
}

Result<std::optional<RowBatch>> ParallelFetch::next()
{
    std::unique_lock lock(m_mutex);
    m_changed.wait_for(lock, heartbeat, [this] { return m_error || !m_queue.empty() || m_running == 0; });
    // What came before an error is handed out first, so that a resumed run need not ask for it again.
    if (m_error && m_queue.empty())
        return Failure(*m_error);
    if (!m_error)
        TRY(m_stop.check());
    if (m_queue.empty())
        return m_running == 0 ? std::nullopt : std::optional(RowBatch());
    std::optional batch(std::move(m_queue.front()));
    m_queue.pop_front();
    m_changed.notify_all();
    return batch;
}

} // namespace decant
