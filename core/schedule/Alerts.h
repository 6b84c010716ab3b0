// SPDX-License-Identifier: MIT
#pragma once

#include "core/base/Clock.h"
#include "core/catalog/Catalog.h"

#include <QThreadPool>

namespace decant {

/// Refuses an address that alerts and pings cannot go to. `env:NAME` is checked when it is used.
Result<> checkAlertUrl(const QString& url);

/// Posts the event as JSON. Without one it is a ping, which is a GET.
Result<> callOut(const QString& url, const std::optional<Event>& event, const Cancel& cancel);

/// Records what the scheduler has to say, and sends on what someone should hear at once.
class Alerts : public QObject {
    Q_OBJECT

public:
    Alerts(QString catalogPath, std::shared_ptr<Clock> clock)
        : m_catalogPath(std::move(catalogPath)), m_clock(std::move(clock))
    {
    }
    /// Waits for the calls that are under way.
    ~Alerts() override { m_calls.waitForDone(); }

    /// Not within a transaction, which might still be rolled back.
    void raise(const Catalog& catalog, Event event);
    void ping(const QString& url) { send(url, std::nullopt); }

signals:
    void raised(const decant::Event& event);
    /// For those that the desktop should show.
    void notified(const decant::Event& event);

private:
    void send(const QString& url, const std::optional<Event>& event);

    QString m_catalogPath;
    std::shared_ptr<Clock> m_clock;
    QThreadPool m_calls;
};

/// Through `notify-send`. False where that is not installed.
bool notifyDesktop(const Event& event);

} // namespace decant
