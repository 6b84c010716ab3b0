// SPDX-License-Identifier: MIT
#pragma once

#include "core/catalog/Run.h"

namespace decant {

/// When a schedule starts. Each frequency uses only some of the members.
struct Timing {
    enum class Frequency { Hourly, Daily, Weekly, Monthly, Every, Once, AfterJob, OnDemand };

    Frequency frequency = Frequency::Daily;
    QTime time{2, 0};
    QString zone;       ///< An IANA name. Empty, until it is saved, for the machine's.
    int weekday = 1;    ///< From Monday.
    int dayOfMonth = 1; ///< A shorter month takes its last day.
    QDate date;
    int everySeconds = 900;
    Id afterId = 0;
    bool afterAnyEnd = false; ///< Otherwise that job must succeed.

    /// Whether it starts by the clock.
    bool isTimed() const { return frequency < Frequency::AfterJob; }

    bool operator==(const Timing&) const = default;
};

constexpr auto namesOf(Timing::Frequency)
{
    return std::array{"hourly", "daily", "weekly", "monthly", "every", "once", "after", "on-demand"};
}

struct Schedule {
    static constexpr int mostRetries = 10;
    static constexpr int longestWait = 366 * 24 * 3600; ///< In seconds, between starts or before a retry.

    Id id = 0;
    QString name;
    Id systemId = 0;
    std::vector<Id> tableIds;
    bool isActive = true;
    Timing timing;
    bool catchesUp = true; ///< Missed starts become one run. Otherwise they are skipped.
    int retries = 3;
    int retrySeconds = 600;
    bool retriesAll = false; ///< A retry starts the whole job again, and does not resume what failed.
    bool isFull = false;
    QString query;
    QString queryScript;

    bool operator==(const Schedule&) const = default;
};

/// One start of a schedule, until its last retry has ended.
struct Job {
    struct Part {
        enum class Status { Waiting, Succeeded, Retryable, Failed, Cancelled };

        Id tableId = 0;
        Status status = Status::Waiting;
        QString error;
    };

    Occasion occasion;
    QDateTime due;           ///< Not before then does it begin or go on.
    std::vector<Part> parts; ///< None until it begins.
    int retries = 0;
    bool isUnderWay = false; ///< Found so by another process, it was interrupted.
    int interruptions = 0;
    bool isStopped = false; ///< By the user, while it was under way.

    /// Whether someone has just asked for it, so that it waits for nothing.
    bool isByHand() const { return occasion.trigger == Occasion::Trigger::Manual && retries == 0; }
};

constexpr auto namesOf(Job::Part::Status)
{
    return std::array{"waiting", "succeeded", "retryable", "failed", "cancelled"};
}

/// What a schedule has done and will do. It is kept beside the definition, so that it outlives a process.
struct ScheduleState {
    QDateTime since;     ///< When it was activated, or its timing saved. Hourly and "every" starts count from there.
    QDateTime next;      ///< Invalid when no start is due by the clock.
    QDateTime plannedAt; ///< When `next` was worked out.
    std::optional<Job> job;
    QDateTime lastSuccess; ///< The start of the last job that succeeded.
    QString lastError;     ///< Of the last job, when that failed.
};

/// As it is stored: within its limits, and with its zone's name.
Result<Schedule> checked(Schedule schedule);
Result<Timing> checked(Timing timing);

} // namespace decant
