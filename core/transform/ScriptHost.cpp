// SPDX-License-Identifier: MIT
#include "core/transform/ScriptHost.h"

#include <QDeadlineTimer>
#include <QJSEngine>
#include <QThread>
#include <condition_variable>
#include <deque>

namespace decant {
namespace {

using namespace std::chrono_literals;

constexpr auto betweenLooks = 20ms;
constexpr auto timeToHeed = 500ms;
constexpr qint64 abandoned = -1;

} // namespace

struct ScriptHost::Shared {
    std::mutex mutex;
    std::condition_variable changed;
    const std::function<Result<>()>* work = nullptr;
    Result<> outcome;
    bool isClosed = false;
    QJSEngine* engine = nullptr;
    std::deque<QJSValue> kept;
    std::atomic<qint64> steps = 0; ///< Into a call and out of it, so odd during one.
    std::atomic_bool isStopped = false;

    void serve()
    {
        QJSEngine own;
        std::unique_lock lock(mutex);
        engine = &own;
        while (true) {
            changed.wait(lock, [this] { return work || isClosed; });
            if (isClosed)
                break;
            lock.unlock();
            Result<> done = (*work)();
            lock.lock();
            outcome = std::move(done);
            work = nullptr;
            changed.notify_all();
        }
        kept.clear();
    }
};

ScriptHost::ScriptHost(std::chrono::milliseconds limit, Cancel cancel)
    : m_limit(limit),
      m_cancel(std::move(cancel)),
      m_shared(std::make_shared<Shared>()),
      m_thread(QThread::create([shared = m_shared] { shared->serve(); }))
{
    m_thread->setStackSize(8 * 1024 * 1024); // For the engine's deepest recursion, on any platform.
    m_thread->start();
}

ScriptHost::~ScriptHost()
{
    if (m_shared->steps == abandoned) {
        m_thread.release()->setPriority(QThread::IdlePriority);
        return;
    }
    {
        const std::scoped_lock lock(m_shared->mutex);
        m_shared->isClosed = true;
    }
    m_shared->changed.notify_all();
    m_thread->wait();
}

Failure ScriptHost::stopped() const
{
    return m_cancel.requested()
               ? Cancel::failure()
               : fail(Error::Kind::TimedOut, formatSeconds(std::chrono::duration<double>(m_limit).count()));
}

Result<> ScriptHost::run(const std::function<Result<>()>& work)
{
    Shared& shared = *m_shared;
    if (shared.isStopped)
        return stopped();
    std::unique_lock lock(shared.mutex);
    shared.work = &work;
    shared.changed.notify_all();
    qint64 watched = 0;
    QDeadlineTimer deadline;
    while (!shared.changed.wait_for(lock, betweenLooks, [&] { return !shared.work; })) {
        qint64 step = shared.steps;
        if (std::exchange(watched, step) != step)
            deadline.setRemainingTime(m_limit);
        if (step % 2 == 0)
            continue;
        if (!shared.isStopped && (deadline.hasExpired() || m_cancel.requested())) {
            shared.isStopped = true;
            shared.engine->setInterrupted(true);
            deadline.setRemainingTime(timeToHeed);
        } else if (deadline.hasExpired() && shared.steps.compare_exchange_strong(step, abandoned)) {
            break;
        }
    }
    return shared.isStopped ? stopped() : shared.outcome;
}

QJSEngine& ScriptHost::engine()
{
    return *m_shared->engine;
}

const QJSValue& ScriptHost::keep(const QJSValue& value)
{
    return m_shared->kept.emplace_back(value);
}

Result<QJSValue> ScriptHost::call(const std::function<QJSValue()>& enter)
{
    Shared& shared = *m_shared;
    qint64 step = ++shared.steps;
    QJSValue result = enter();
    // All that the work refers to may be gone, so it must not go on.
    if (!shared.steps.compare_exchange_strong(step, step + 1))
        shared.steps.wait(abandoned);
    if (shared.isStopped)
        return Cancel::failure();
    return result;
}

} // namespace decant
