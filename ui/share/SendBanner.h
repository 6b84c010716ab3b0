// SPDX-License-Identifier: MIT
#pragma once

#include "core/workspace/Sharing.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Task.h"

#include <QTimer>

namespace decant::ui {

/// Exports or publishes in the background, and shows the progress and the outcome.
class SendBanner : public Banner {
public:
    using Work = std::function<Result<Sent>(const Sending&, const Cancel&)>;

    explicit SendBanner(const QString& id) : Banner(id) {}

    void send(const RowRequest& request, const Work& work, const std::function<void()>& succeeded = {});
    /// Empty when the user cancels.
    QString askForFile(const QString& name);

private:
    QTimer m_ticks;
    Task m_task;
};

} // namespace decant::ui
