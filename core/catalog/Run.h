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

    qint64 ignored = 0; ///< By a script.

    bool operator==(const RunCounts&) const = default;
};

/// A row that a script or a rule of the map has turned down.
struct Reject {
    QString key; ///< As in `_source_key`.
    QString reason;
    QString values; ///< JSON: the source's text by field name.
};

/// Why a run took place.
struct Occasion {
    enum class Trigger { Manual, Schedule, CatchUp, AfterJob, Replay, Repair };

    Trigger trigger = Trigger::Manual;
    QString note;
    Id scheduleId = 0;
    QString schedule;
    QDateTime time;  ///< When its job began. The attempts of one run share it, and relative dates count from it.
    QString query;   ///< ANDed with the table's filter.
    QString refusal; ///< Why the job has no query to run with.

    bool operator==(const Occasion&) const = default;
};

constexpr auto namesOf(Occasion::Trigger)
{
    return std::array{"manual", "schedule", "catch-up", "after-job", "replay", "repair"};
}

/// Where a run read, and as whom.
struct Reached {
    QString address;
    QString client;
    QString account;

    bool operator==(const Reached&) const = default;
};

/// One execution for one table, with its retries. Its id is the `_batch_id` of the rows that it changes.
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
    std::optional<Error::Kind> errorKind;
    std::vector<double> phaseSeconds; ///< Of the last attempt, as far as it has come.
    Occasion occasion;
    Reached reached;
    QDateTime retryAt;

    /// It stopped at the table's delete limit.
    bool needsApproval() const { return errorKind == Error::Kind::NeedsApproval; }
    bool awaitsRetry(const QDateTime& now) const
    {
        return status == Status::Failed && retryAt.isValid() && retryAt > now;
    }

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
