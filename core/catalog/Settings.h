// SPDX-License-Identifier: MIT
#pragma once

#include <QString>

namespace decant {

/// Of a workspace.
struct Settings {
    static constexpr int mostRunDays = 36'600;
    static constexpr int mostStaleIntervals = 1000;

    int firstDay = 1;       ///< Of the week, from Monday.
    int runDays = 365;      ///< How long runs and events are kept; 0 for ever.
    int staleIntervals = 2; ///< A table is stale after so many of its schedule's intervals without a success.
    bool notifiesDesktop = true;
    QString webhookUrl; ///< This and the next may be `env:NAME`, for an address that holds a secret.
    QString pingUrl;

    bool operator==(const Settings&) const = default;
};

} // namespace decant
