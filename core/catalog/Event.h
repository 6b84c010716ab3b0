// SPDX-License-Identifier: MIT
#pragma once

#include "core/catalog/System.h"

#include <QDateTime>

namespace decant {

/// Something that happened beside the runs. The first six kinds make the audit log, which is kept for ever.
struct Event {
    enum class Kind {
        Created,
        Changed,
        Removed,
        DeletesApproved,
        Exported,
        Published,
        Note,
        Skipped,
        Failed,
        Recovered,
        Stale,
        Suspended,
        Resumed
    };

    Kind kind = Kind::Note;
    QString subject; ///< The name of a system, model, table or schedule.
    QString text;    ///< For a change to a definition, the word for its kind.
    QDateTime time;
    QString before; ///< With the next, JSON.
    QString after;
    QString user; ///< Of the operating system. The catalog fills it in.

    bool isAudit() const { return kind <= Kind::Published; }
    /// The members that differ, like `retries: 3 → 5`.
    QStringList differences() const;
};

constexpr auto namesOf(Event::Kind)
{
    return std::array{"created", "changed",   "removed", "deletes-approved", "exported", "published", "note", "skipped",
                      "failed",  "recovered", "stale",   "suspended",        "resumed"};
}

} // namespace decant
