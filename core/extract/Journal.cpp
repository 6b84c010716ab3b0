// SPDX-License-Identifier: MIT
#include "core/extract/Journal.h"

#include "core/base/FileLock.h"
#include "core/store/Copy.h"

namespace decant {
namespace {

constexpr qint64 millisecondsBetweenSaves = 250;

/// The caller holds the table's lock, so none of its runs is alive.
Result<> settleRunsOf(Id tableId, const Paths& paths, const Catalog& catalog)
{
    TRY_SET(std::vector<Run> dead, catalog.runs({.tableId = tableId, .onlyRunning = true}));
    for (Run& run : dead) {
        TRY_SET(Copy copy, Copy::open(paths.copy(), Copy::Access::Read));
        TRY_SET(const std::optional<Applied> applied, copy.applied(tableId));
        if (applied && applied->freshness.runId == run.id) {
            run.status = Run::Status::Succeeded;
            run.counts = applied->counts;
        } else {
            run.status = Run::Status::Interrupted;
            run.error = tr("The program ended during this run. The table is as it was before.");
        }
        TRY(catalog.saveRun(run));
    }
    return {};
}

} // namespace

Result<Journal> Journal::begin(const Plan& plan, Observer observer, bool isRecorded)
{
    Journal journal;
    journal.m_plan = &plan;
    journal.m_observer = std::move(observer);
    TRY_SET(journal.m_catalog, Catalog::open(plan.paths.catalog()));
    TRY(settleRunsOf(plan.table.id, plan.paths, journal.m_catalog));
    journal.m_run = {.tableId = plan.table.id, .table = plan.table.name, .started = plan.clock->now()};
    journal.m_sinceStart.start();
    journal.m_sinceSaved.start();
    if (isRecorded)
        TRY(journal.m_catalog.saveRun(journal.m_run));
    journal.m_runId = journal.m_run.id;
    journal.m_observer(journal.m_run);
    return journal;
}

void Journal::log(const QString& text) const
{
    if (m_runId == 0)
        return;
    // A line that cannot be written is no reason to fail the run.
    if (const Result<Catalog> catalog = Catalog::open(m_plan->paths.catalog()))
        std::ignore = catalog->appendLog(m_runId, {m_plan->clock->now(), text});
}

void Journal::save()
{
    m_run.seconds = static_cast<double>(m_sinceStart.elapsed()) / 1000;
    // The copy decides what happened. Where this fails, settleDeadRuns brings the record in line later.
    if (m_runId != 0)
        std::ignore = m_catalog.saveRun(m_run);
    m_sinceSaved.restart();
    m_observer(m_run);
}

void Journal::enter(Run::Phase phase)
{
    m_run.phase = phase;
    m_run.waitingFor.clear();
    m_linesBeforeRows = m_catalog.log(m_runId).value_or(std::vector<LogLine>()).size();
    save();
}

void Journal::tick()
{
    if (!m_sinceSaved.hasExpired(millisecondsBetweenSaves))
        return;
    const std::vector<LogLine> lines = m_catalog.log(m_runId).value_or(std::vector<LogLine>());
    if (std::exchange(m_readAtLastSave, m_run.counts.read) != m_run.counts.read)
        m_linesBeforeRows = lines.size();
    m_run.waitingFor = lines.size() > m_linesBeforeRows ? lines.back().text : QString();
    save();
}

Run Journal::finish(const Result<>& outcome)
{
    m_run.status = Run::Status::Succeeded;
    if (!outcome) {
        const Error& error = outcome.error();
        const bool cancelled = error.kind == Error::Kind::Cancelled;
        m_run.status = cancelled ? Run::Status::Cancelled : Run::Status::Failed;
        m_run.error = cancelled ? QString() : error.text();
        m_run.needsApproval = error.kind == Error::Kind::NeedsApproval;
        m_run.counts = {.read = m_run.counts.read};
        log(error.message + u' ' + tr("The table is as it was."));
    }
    save();
    return m_run;
}

Result<> settleDeadRuns(const Paths& paths, const Catalog& catalog)
{
    TRY_SET(const std::vector<Run> running, catalog.runs({.onlyRunning = true}));
    for (const Run& run : running) {
        TRY_SET(const FileLock lock, tryLock(paths.tableLock(run.tableId)));
        if (lock)
            TRY(settleRunsOf(run.tableId, paths, catalog));
    }
    return {};
}

} // namespace decant
