// SPDX-License-Identifier: MIT
#include "tests/support/Scheduling.h"

namespace decant::test {

Scheduling::Scheduling() : Harness(5)
{
    add();
    add("Vendors");
    restart();
    goTo("2027-03-01T00:00");
}

Schedule
Scheduling::schedule(Schedule wanted) // NOLINT(readability-make-member-function-const): it changes the workspace.
{
    if (wanted.tableIds.empty())
        wanted.tableIds = {tableId("Things")};
    if (wanted.timing.zone.isEmpty())
        wanted.timing.zone = "UTC";
    return must(saveSchedule(workspace, wanted, {}));
}

void Scheduling::goTo(const QString& time)
{
    clock->waitedMilliseconds += clock->now().msecsTo(QDateTime::fromString(time + u'Z', Qt::ISODate));
    wait(0);
}

void Scheduling::wait(qint64 seconds) // NOLINT(readability-make-member-function-const): it changes the workspace.
{
    clock->waitedMilliseconds += seconds * 1000;
    for (int idleTicks = 0; idleTicks < 2; QCoreApplication::processEvents()) {
        scheduler->tick();
        idleTicks = scheduler->isIdle() ? idleTicks + 1 : 0;
        QThread::msleep(2);
    }
}

void Scheduling::restart()
{
    scheduler.reset();
    scheduler = must(makeScheduler(workspace, Scheduler::Role::Agent, {}));
}

void Scheduling::breakSet(const std::string& name)
{
    state()->hook = [name](const sample::Request& request, sample::State&) {
        return request.path.ends_with(name) ? std::optional(sample::Reply{403}) : std::nullopt;
    };
}

Rows Scheduling::runs() const
{
    Rows lines;
    for (const Run& run : must(history(workspace)))
        lines.prepend(u"%1 %2 %3"_s.arg(run.table, nameOf(run.occasion.trigger), nameOf(run.status)) +
                      (run.attempts > 1 ? u" x%1"_s.arg(run.attempts) : QString()));
    return lines;
}

Rows Scheduling::events() const
{
    Rows lines;
    for (const Event& event : must(eventsOf(workspace, false, -1)))
        if (event.kind != Event::Kind::Note)
            lines.prepend(nameOf(event.kind) + u' ' + event.subject);
    return lines;
}

} // namespace decant::test
