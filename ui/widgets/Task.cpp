// SPDX-License-Identifier: MIT
#include "ui/widgets/Task.h"

namespace decant::ui {

Task::~Task()
{
    cancel();
    for (QThread* thread : findChildren<QThread*>())
        thread->wait();
}

void Task::abandon()
{
    cancel();
    if (std::exchange(m_latest, nullptr))
        emit busyChanged(false);
}

void Task::launch(const std::function<void(const Cancel&)>& work, const std::function<void()>& done)
{
    cancel();
    m_cancel = {};
    QThread* thread = m_latest = QThread::create(work, m_cancel);
    thread->setParent(this);
    connect(thread, &QThread::finished, this, [this, thread, done] {
        thread->wait();
        thread->deleteLater();
        if (thread != m_latest)
            return;
        m_latest = nullptr;
        emit busyChanged(false);
        done();
    });
    thread->start();
    emit busyChanged(true);
}

} // namespace decant::ui
