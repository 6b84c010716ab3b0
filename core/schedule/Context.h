// SPDX-License-Identifier: MIT
#pragma once

#include "core/extract/Plan.h"
#include "core/schedule/Alerts.h"

namespace decant {

/// What scheduling needs from its workspace. The functions are safe on any thread.
struct ScheduleServices {
    Paths paths;
    std::shared_ptr<Clock> clock;
    std::function<Result<RunOrder>(Id tableId, const RunOptions&)> order;
    /// False when there is nothing to ask the system for.
    std::function<Result<bool>(Id systemId, const Cancel&)> ping;
};

/// What the parts of one scheduler share, on its thread.
struct ScheduleContext {
    ScheduleServices services;
    Catalog catalog;
    Alerts alerts;
    Cancel stop;

    QDateTime now() const { return services.clock->now(); }
    void raise(Event::Kind kind, const QString& subject, const QString& text)
    {
        alerts.raise(catalog, {kind, subject, text});
    }
};

} // namespace decant
