// SPDX-License-Identifier: MIT
#pragma once

#include "core/base/Cancel.h"

#include <QThread>

namespace decant::ui {

/// Does work off the window's thread and hands its Result back on it. New work cancels the old, whose result is
/// dropped.
class Task : public QObject {
    Q_OBJECT

public:
    Task() = default;
    /// Cancels, and waits.
    ~Task() override;

    /// `work` takes a Cancel, and must own all that it uses.
    template <class Work, class Done>
    void start(const Work& work, const Done& done)
    {
        auto result = std::make_shared<std::optional<std::invoke_result_t<Work, Cancel>>>();
        launch([work, result](const Cancel& cancel) { result->emplace(work(cancel)); },
               [done, result] { done(**result); });
    }

    /// The work ends soon and reports as usual, most likely that it was cancelled.
    void cancel() const { m_cancel.request(); }
    /// Cancels, and drops the result.
    void abandon();
    bool isBusy() const { return m_latest != nullptr; }

signals:
    void busyChanged(bool busy);

private:
    void launch(const std::function<void(const Cancel&)>& work, const std::function<void()>& done);

    Cancel m_cancel;
    QThread* m_latest = nullptr;
};

} // namespace decant::ui
