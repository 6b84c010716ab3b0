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
    TRY_SET(std::vector<Run> dead, catalog.runs({.tableId = tableId, .status = Run::Status::Running}));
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

/// A retry goes on in its run's record, unless a later run has come between: ids tell the order of commits.
Result<Run> runFor(const Plan& plan, const Catalog& catalog)
{
    Run run{.tableId = plan.table.id,
            .table = plan.table.name,
            .started = plan.clock->now(),
            .occasion = plan.options.occasion,
            .reached = plan.reached};
    if (plan.options.replay)
        run.occasion.trigger = Occasion::Trigger::Replay;
    if (run.occasion.scheduleId == 0)
        return run;
    TRY_SET(const std::vector<Run> latest, catalog.runs({.tableId = run.tableId, .limit = 1}));
    TRY_SET(const std::vector<Run> own,
            catalog.runs({.tableId = run.tableId, .scheduleId = run.occasion.scheduleId, .limit = 1}));
    if (!own.empty() && own.front().occasion.time == run.occasion.time &&
        own.front().status != Run::Status::Succeeded) {
        run.attempts = own.front().attempts + 1;
        run.id = own.front().id == latest.front().id ? own.front().id : 0;
    }
    return run;
}

} // namespace

Result<Journal> Journal::begin(const Plan& plan, Observer observer, bool isRecorded)
{
    Journal journal;
    journal.m_plan = &plan;
    journal.m_observer = std::move(observer);
    TRY_SET(journal.m_catalog, Catalog::open(plan.paths.catalog()));
    TRY(settleRunsOf(plan.table.id, plan.paths, journal.m_catalog));
    TRY_SET(journal.m_run, runFor(plan, journal.m_catalog));
    journal.m_sinceStart.start();
    journal.m_sinceSaved.start();
    if (isRecorded)
        TRY(journal.m_catalog.saveRun(journal.m_run));
    journal.m_runId = journal.m_run.id;
    if (const Occasion& occasion = journal.m_run.occasion; journal.m_run.attempts > 1)
        journal.log(tr("Attempt %1.").arg(journal.m_run.attempts));
    else if (occasion.scheduleId != 0)
        journal.log((tr("Started by the schedule %1.").arg(occasion.schedule) + u' ' + occasion.note).trimmed());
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

void Journal::timePhase()
{
    const auto phase = static_cast<size_t>(m_run.phase);
    const double now = static_cast<double>(m_sinceStart.elapsed()) / 1000;
    m_run.phaseSeconds.resize(std::max(m_run.phaseSeconds.size(), phase + 1));
    m_run.phaseSeconds[phase] += now - std::exchange(m_secondsTimed, now);
}

void Journal::enter(Run::Phase phase)
{
    timePhase();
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
        m_run.errorKind = error.kind;
        m_run.counts = {.read = m_run.counts.read, .rejected = m_run.counts.rejected};
        log(error.message + u' ' + tr("The table is as it was."));
    }
    timePhase();
    save();
    std::ignore = m_catalog.forgetOldHistory(m_run.started);
    return m_run;
}

Result<> settleDeadRuns(const Paths& paths, const Catalog& catalog)
{
    TRY_SET(const std::vector<Run> running, catalog.runs({.status = Run::Status::Running}));
    for (const Run& run : running) {
        TRY_SET(const FileLock lock, tryLock(paths.tableLock(run.tableId)));
        if (lock)
            TRY(settleRunsOf(run.tableId, paths, catalog));
    }
    return {};
}

} // namespace decant
