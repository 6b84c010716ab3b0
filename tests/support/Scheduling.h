// SPDX-License-Identifier: MIT
#pragma once

#include "core/workspace/Schedules.h"
#include "core/workspace/Status.h"
#include "tests/support/Harness.h"

namespace decant::test {

/// A Harness with a scheduler that ticks only when it is told to, on a clock that the test sets. Its tables are
/// `Things` and `Vendors`.
class Scheduling : public Harness {
public:
    Scheduling();

    /// For `Things` unless it names tables, and in UTC unless it names a zone.
    Schedule schedule(Schedule wanted);
    Id tableId(const QString& name) const { return must(workspace.get<Table>(name)).id; }

    /// Sets the clock to a time in UTC like `2027-03-28T01:30`, and ticks until all that is due has ended.
    void goTo(const QString& time);
    void wait(qint64 seconds);
    /// As after a restart of the program.
    void restart();
    /// Requests for the set's rows are refused.
    void breakSet(const std::string& name);

    /// Oldest first, like "Things schedule succeeded".
    Rows runs() const;
    Rows events() const;

    std::unique_ptr<Scheduler> scheduler;
};

} // namespace decant::test
