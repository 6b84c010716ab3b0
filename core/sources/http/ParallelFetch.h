// SPDX-License-Identifier: MIT
#pragma once

#include "core/base/RowBatch.h"
#include "core/sources/http/HttpClient.h"

#include <QThread>

#include <condition_variable>
#include <deque>

namespace decant {

/// Runs jobs that fetch and decode, each on a thread of its own, ahead of the run that loads their batches.
/// The queue between them is bounded. The first error stops all jobs, and so does destruction.
class ParallelFetch {
public:
    /// Blocks while the queue is full.
    using Deliver = std::function<Result<>(RowBatch)>;
    using Job = std::function<Result<>(HttpClient&, const Deliver&)>;

    ParallelFetch(const std::shared_ptr<HttpSession>& session, const std::vector<Job>& jobs);
    ~ParallelFetch();
    Q_DISABLE_COPY_MOVE(ParallelFetch)

    /// As Cursor::next.
    Result<std::optional<RowBatch>> next();

private:
    Result<> deliver(RowBatch batch);
    void finish(const Result<>& outcome);

    Cancel m_stop;
    std::mutex m_mutex;
    std::condition_variable m_changed;
    std::deque<RowBatch> m_queue;
    std::optional<Error> m_error;
    size_t m_running;
    std::vector<std::unique_ptr<QThread>> m_threads;
};

} // namespace decant
