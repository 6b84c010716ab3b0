// SPDX-License-Identifier: MIT
#pragma once

#include "core/catalog/System.h"

#include <QDateTime>

namespace decant {

struct RunCounts {
    qint64 read = 0;
    qint64 inserted = 0;
    qint64 updated = 0;
    qint64 unchanged = 0;
    qint64 deleted = 0;
    qint64 rejected = 0;
    qint64 warnings = 0;
    qint64 unreadable = 0; ///< Counted by the source, but hidden from this user.

    bool operator==(const RunCounts&) const = default;
};

/// One execution for one table. Its id is the `_batch_id` of the rows that it changes.
struct Run {
    enum class Mode { Full, Delta };
    enum class Status { Running, Succeeded, Failed, Cancelled, Interrupted };
    enum class Phase { Connecting, Reading, Checking, Committing };

    Id id = 0;
    Id tableId = 0;
    QString table;
    Mode mode = Mode::Full;
    Status status = Status::Running;
    Phase phase = Phase::Connecting;
    QDateTime started;
    double seconds = 0;
    int attempts = 1;
    std::optional<qint64> expected; ///< The source's count, where it gives one.
    RunCounts counts;
    QString waitingFor; ///< What the log has said since the last rows came, such as a pause that the source asks for.
    QString error;
    bool needsApproval = false; ///< It stopped at the table's delete limit.

    double rowsPerSecond() const { return seconds > 0 ? static_cast<double>(counts.read) / seconds : 0; }
    /// From 0 to 1; nothing when the source gives no count.
    std::optional<double> fractionRead() const;
    /// Like "12,000 of 50,000 rows, 3,000 a second, 13 s left".
    QString progressText() const;
    /// What a user should know about a run that succeeded; mostly nothing.
    QString note() const;

    bool operator==(const Run&) const = default;
};

constexpr auto namesOf(Run::Mode)
{
    return std::array{"full", "delta"};
}

constexpr auto namesOf(Run::Status)
{
    return std::array{"running", "succeeded", "failed", "cancelled", "interrupted"};
}

constexpr auto namesOf(Run::Phase)
{
    return std::array{"connecting", "reading", "checking", "committing"};
}

struct LogLine {
    QDateTime time;
    QString text;
};

} // namespace decant
