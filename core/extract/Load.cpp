// SPDX-License-Identifier: MIT
#include "core/extract/Load.h"

#include "core/base/Hash.h"
#include "core/catalog/DefinitionJson.h"
#include "core/extract/Delta.h"
#include "core/extract/Sweep.h"
#include "core/query/Encoded.h"

#include <QFileInfo>

namespace decant {
namespace {

constexpr int mostAttempts = 4;
/// Rows staged longer ago are too old to pass for this run's.
constexpr qint64 secondsResumable = qint64{24} * 3600;

class Load {
public:
    Load(const Plan& plan, Journal& journal, Source& source, Copy& copy)
        : m_plan(plan), m_journal(journal), m_run(journal.run()), m_source(source), m_copy(copy)
    {
    }

    Result<> perform()
    {
        TRY_SET(m_described, followSchema(m_plan, m_source, m_journal));
        TRY(m_copy.follow(m_table, m_described.model));
        TRY_SET(const std::optional<Applied> stored, m_copy.applied(m_table.id));
        m_stored = *stored;
        TRY_SET(Progress progress, firstProgress());
        Result<> outcome = attempt(progress);
        while (!outcome && outcome.error().kind == Error::Kind::ReadAgain && m_run.attempts < mostAttempts) {
            m_journal.log(outcome.error().message + u' ' +
                          (progress.isDelta ? tr("Reading all rows instead.") : tr("Reading again.")));
            // A first read with change tracking that fails is not worth repeating.
            m_tracksChanges = m_tracksChanges && progress.isDelta;
            ++m_run.attempts;
            progress = freshProgress(false);
            outcome = attempt(progress);
        }
        return outcome;
    }

private:
    Progress freshProgress(bool isDelta) const
    {
        Hash plan;
        plan.add(0, (toJsonText(m_table) + m_plan.origin + m_plan.options.since.toString(Qt::ISODate)).toStdString());
        return {.plan = u"%1 after %2"_s.arg(plan.value()).arg(m_stored.freshness.runId),
                .firstRunId = m_run.id,
                .isDelta = isDelta,
                .now = m_plan.calendar.now,
                .sourceClock = m_source.clock()};
    }

    Result<Progress> firstProgress()
    {
        const std::optional<QString> whyFull = whyFullLoad(m_plan, m_described, m_stored);
        const Progress fresh = freshProgress(!whyFull);
        TRY_SET(const std::optional<Progress> saved, m_copy.progress(m_table.id));
        const bool resumes =
            saved && saved->plan == fresh.plan && (fresh.isDelta || !saved->isDelta) &&
            saved->now.secsTo(fresh.now) < secondsResumable &&
            QFileInfo(m_plan.paths.landing(m_table.id) + u'/' + landingFileName(saved->firstRunId)).size() >=
                saved->landedBytes;
        if (resumes)
            m_journal.log(
                tr("Resuming run %1 after %2 rows.").arg(QString::number(saved->firstRunId), formatCount(saved->read)));
        else if (whyFull)
            m_journal.log(*whyFull);
        return resumes ? *saved : fresh;
    }

    Result<> attempt(const Progress& progress)
    {
        m_run.mode = progress.isDelta ? Run::Mode::Delta : Run::Mode::Full;
        Calendar calendar = m_plan.calendar;
        calendar.now = progress.now;
        TRY_SET(const Reading reading,
                prepareReading(m_source, m_entity, fieldsToRead(m_table, m_entity), m_table.filter, calendar));
        if (!reading.pushdown.sentText.isEmpty())
            m_journal.log(tr("Sent to the source: %1").arg(reading.pushdown.sentText));
        if (!reading.pushdown.sentIsAll)
            m_journal.log(tr("Decant applies the rest of the filter."));

        TRY_SET(const ReadRequest request, requestFor(reading.request, progress));
        TRY_SET(const auto loader, Loader::begin(m_plan, m_journal, m_copy, {m_described, reading, progress}));
        TRY_SET(const std::unique_ptr<Cursor> cursor, m_source.read(request));
        TRY(loader->drain(*cursor));

        Sync sync = m_stored.sync;
        TRY(progress.isDelta ? finishDelta(*loader, sync, request.deltaLink.has_value()) : finishFull(*loader, sync));
        const bool hasStamps = !m_table.loading.changeFields(m_entity).isEmpty() && loader->sawStamps();
        sync.watermark = hasStamps ? progress.sourceClock : QDateTime();
        // A link stays good while changes are read by date.
        if (request.deltaLink || !progress.isDelta)
            sync.deltaLink = cursor->deltaLink();
        sync.scope = scopeOf(m_table, m_entity);
        TRY(loader->commit(sync, progress.now));
        if (canLoadDeltas(m_table, m_entity) && sync.deltaLink.isEmpty() && reading.pushdown.sentIsAll)
            std::ignore = locateHiddenRows(m_source, m_copy, m_table.id, reading); // It only spares later runs a sweep.
        return {};
    }

    Result<ReadRequest> requestFor(ReadRequest request, const Progress& progress) const
    {
        if (progress.firstRunId != m_run.id)
            request.resumeFrom = progress.position;
        const Sync& sync = m_stored.sync;
        if (!progress.isDelta) {
            if (m_tracksChanges && !request.resumeFrom && wantsDeltaLinks(m_table, m_entity))
                request.deltaLink = QString();
            return request;
        }
        if (!sync.deltaLink.isEmpty() && !m_plan.options.since.isValid()) {

            request.deltaLink = sync.deltaLink;
            return request;
        }

        QDateTime since = sync.watermark.addSecs(-m_table.loading.overlapSeconds);
        if (m_plan.options.since.isValid())
            since = std::min(since, m_plan.options.since);
        TRY_SET(const std::optional<Query> changed, changedSince(m_source, m_described, since));
        if (!changed)
            return fail(Error::Kind::ReadAgain, tr("The source cannot filter on the change field."));
        m_journal.log(tr("Reading the rows changed since %1.").arg(since.toUTC().toString(Qt::ISODate)));
        request.filter = Query::allOf({request.filter, *changed});
        return request;
    }

    Result<> finishFull(Loader& loader, Sync& sync)
    {
        TRY(loader.suspectUnseen());
        TRY(loader.settleSuspects(&m_source, true));
        sync.lastFullLoad = sync.lastSweep = m_plan.clock->now();
        sync.setHidden(loader.progress().position.expected.value_or(0) - loader.stage().liveAfter());
        return {};
    }

    Result<> finishDelta(Loader& loader, Sync& sync, bool byLink)
    {
        const QDateTime now = m_plan.clock->now();
        const bool isDue =
            m_table.loading.sweepHours > 0 && sync.lastSweep.addSecs(qint64{3600} * m_table.loading.sweepHours) <= now;
        // Rows enter and leave a filter with a relative date as time passes, with no change and often no other count.
        const bool sweeps = m_plan.options.sweep || isDue || hasRelativeDate(m_table.filter);
        if (byLink) { // It brings its own deletes.
            TRY(loader.settleSuspects(&m_source, false));
            TRY(loader.suspects().clear());
            return sweeps ? reconcile(m_source, loader, sync, now, true) : Result<>();
        }
        // The source counts the rows that Decant's part of the filter drops, and nothing tells which of them are new.
        return reconcile(m_source, loader, sync, now, sweeps || loader.progress().dropped > 0);
    }

    const Plan& m_plan;
    Journal& m_journal;
    Run& m_run;
    Source& m_source;
    Copy& m_copy;
    Described m_described;
    const Table& m_table = m_described.table;
    const Entity& m_entity = m_described.model.entity;
    Applied m_stored;
    bool m_tracksChanges = true;
};

} // namespace

Result<> load(const Plan& plan, Journal& journal, Source& source, Copy& copy)
{
    return Load(plan, journal, source, copy).perform();
}

} // namespace decant
