// SPDX-License-Identifier: MIT
#pragma once

#include "core/base/Position.h"
#include "core/catalog/System.h"

#include <QDateTime>

namespace decant {

/// A span in which the source counts more rows than the copy has, since it hides them or the filter drops them.
struct HiddenRows {
    KeySpan span;
    qint64 count = 0;
};

/// What the next delta run builds on. It commits together with the rows.
struct Sync {
    QDateTime watermark; ///< The source's clock before the last read began.
    QString deltaLink;
    QString scope; ///< The filter and change field that the two are valid for.
    QDateTime lastFullLoad;
    QDateTime lastSweep;
    std::vector<HiddenRows> hiddenSpans; ///< In key order.

    std::optional<qint64> counted; ///< By the source, at the last full load or, for a part, the last run.

    /// Each schedule that loads a part of the table by a query has its own, with the next two members.
    std::vector<Sync> parts;
    Id scheduleId = 0;
    qint64 storedInPart = 0;

    Sync& partOf(Id schedule)
    {
        const auto found = std::ranges::find(parts, schedule, &Sync::scheduleId);
        return found != parts.end() ? *found : parts.emplace_back(Sync{.scheduleId = schedule});
    }

    qint64 hidden() const
    {
        qint64 count = 0;
        for (const HiddenRows& each : hiddenSpans)
            count += each.count;
        return count;
    }

    /// After all keys have been read. While the number stays the same, so do the spans.
    void setHidden(qint64 count)
    {
        if (count != hidden())
            hiddenSpans.assign(count > 0 ? 1 : 0, {.count = count});
    }
};

/// Saved with each staged page, so that the next run can go on from there.
struct Progress {
    QString plan; ///< Tells whether that run wants the same.
    Id firstRunId = 0;
    bool isDelta = false;
    bool tracksChanges = false; ///< The read ends with a delta link.
    QDateTime now;              ///< As the first attempt evaluated the filter.
    QDateTime sourceClock;
    Position position;
    qint64 read = 0;
    qint64 dropped = 0;
    qint64 warnings = 0;
    qint64 landedBytes = 0;
};

} // namespace decant
