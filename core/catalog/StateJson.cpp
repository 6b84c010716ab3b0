// SPDX-License-Identifier: MIT
#include "core/catalog/JsonCodec.h"

/// The stored form of what has happened: states, progress, runs and events.
namespace decant {
// Inline, so that the codec finds these by their arguments.
inline namespace {

void members(Health& health, const auto& visit)
{
    visit("status", health.status);
    visit("checked_at", health.checkedAt);
    visit("error", health.error);
}

void members(TableState& state, const auto& visit)
{
    visit("stale", state.isStale);
}

void members(KeySpan& span, const auto& visit)
{
    visit("after", span.after);
    visit("up_to", span.upTo);
}

void members(HiddenRows& rows, const auto& visit)
{
    members(rows.span, visit);
    visit("count", rows.count);
}

void members(Sync& sync, const auto& visit)
{
    visit("watermark", sync.watermark);
    visit("delta_link", sync.deltaLink);
    visit("scope", sync.scope);
    visit("last_full_load", sync.lastFullLoad);
    visit("last_sweep", sync.lastSweep);
    visit("hidden", sync.hiddenSpans);
    visit("parts", sync.parts);
    visit("schedule_id", sync.scheduleId);
    visit("counted", sync.counted);
    visit("stored_in_part", sync.storedInPart);
}

void members(Progress& progress, const auto& visit)
{
    visit("plan", progress.plan);
    visit("first_run", progress.firstRunId);
    visit("delta", progress.isDelta);
    visit("now", progress.now);
    visit("source_clock", progress.sourceClock);
    visit("expected", progress.position.expected);
    visit("tracks_changes", progress.tracksChanges);
    visit("way", progress.position.way);
    visit("spans", progress.position.spans);
    visit("link", progress.position.link);
    visit("offset", progress.position.offset);
    visit("read", progress.read);
    visit("dropped", progress.dropped);
    visit("warnings", progress.warnings);
    visit("landed_bytes", progress.landedBytes);
}

void members(RunCounts& counts, const auto& visit)
{
    visit("read", counts.read);
    visit("inserted", counts.inserted);
    visit("updated", counts.updated);
    visit("unchanged", counts.unchanged);
    visit("deleted", counts.deleted);
    visit("rejected", counts.rejected);
    visit("warnings", counts.warnings);
    visit("unreadable", counts.unreadable);
    visit("ignored", counts.ignored);
}

void members(Occasion& occasion, const auto& visit)
{
    visit("trigger", occasion.trigger);
    visit("note", occasion.note);
    visit("schedule_id", occasion.scheduleId);
    visit("schedule", occasion.schedule);
    visit("job_time", occasion.time);
    visit("query", occasion.query);
    visit("refusal", occasion.refusal);
}

void members(Run& run, const auto& visit)
{
    visit("mode", run.mode);
    visit("status", run.status);
    visit("phase", run.phase);
    visit("started", run.started);
    visit("seconds", run.seconds);
    visit("attempts", run.attempts);
    visit("expected", run.expected);
    visit("counts", run.counts);
    visit("waiting_for", run.waitingFor);
    visit("error", run.error);
    visit("error_kind", run.errorKind);
    visit("phase_seconds", run.phaseSeconds);
    members(run.occasion, visit);
    visit("address", run.reached.address);
    visit("client", run.reached.client);
    visit("account", run.reached.account);
    visit("retry_at", run.retryAt);
}

void members(Job::Part& part, const auto& visit)
{
    visit("table_id", part.tableId);
    visit("status", part.status);
    visit("error", part.error);
}

void members(Job& job, const auto& visit)
{
    members(job.occasion, visit);
    visit("due", job.due);
    visit("parts", job.parts);
    visit("retries", job.retries);
    visit("under_way", job.isUnderWay);
    visit("interruptions", job.interruptions);
    visit("stopped", job.isStopped);
}

void members(ScheduleState& state, const auto& visit)
{
    visit("since", state.since);
    visit("next", state.next);
    visit("planned_at", state.plannedAt);
    visit("job", state.job);
    visit("last_success", state.lastSuccess);
    visit("last_error", state.lastError);
}

void members(Event& event, const auto& visit)
{
    visit("kind", event.kind);
    visit("subject", event.subject);
    visit("text", event.text);
    visit("time", event.time);
    visit("before", event.before);
    visit("after", event.after);
    visit("user", event.user);
}

} // namespace

DECANT_STORED(Sync);
DECANT_STORED(Progress);
DECANT_STORED(RunCounts);
DECANT_STORED(Run);
DECANT_STORED(Health);
DECANT_STORED(TableState);
DECANT_STORED(ScheduleState);
DECANT_STORED(Event);

} // namespace decant
