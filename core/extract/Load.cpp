// SPDX-License-Identifier: MIT
#include "core/extract/Load.h"

#include "core/base/Hash.h"
#include "core/catalog/DefinitionJson.h"
#include "core/extract/Delta.h"
#include "core/extract/Part.h"
#include "core/extract/Sweep.h"
#include "core/query/Encoded.h"

#include <QFileInfo>

namespace decant {
namespace {

constexpr int mostReads = 4;
/// Rows staged longer ago are too old to pass for this run's.
constexpr qint64 secondsResumable = qint64{24} * 3600;

class Load {
public:
    Load(const Plan& plan, Journal& journal, Source& source, Copy& copy)
        : m_plan(plan),
          m_journal(journal),
          m_run(journal.run()),
          m_source(source),
          m_copy(copy),
          m_tracksChanges(!plan.isPart())
    {
    }

    Result<> perform()
    {
        TRY_SET(m_described, followSchema(m_plan, m_source, m_journal));
        TRY(m_copy.follow(m_table, m_described.model));
        TRY_SET(const std::optional<Applied> stored, m_copy.applied(m_table.id));
        m_stored = *stored;
        std::optional<QString> whyFull = whyWrittenAnew(m_plan, m_described, m_stored);
        if (whyFull)
            m_stored.sync = {};
        else
            whyFull = whyFullLoad(m_plan, m_described, ownOf(m_stored.sync));

        TRY(chooseProgress(whyFull));
        Result<> outcome = attempt();
        if (!outcome && m_resumes && isStuck(outcome.error()))
            outcome = fail(Error::Kind::ReadAgain, cannotResume().value().message + u' ' + outcome.error().message);
        for (int reads = 1; !outcome && outcome.error().kind == Error::Kind::ReadAgain && reads < mostReads; ++reads) {
            // That a read cannot be resumed says nothing against its way.
            const bool isDelta = m_resumes && !whyFull;
            m_journal.log(outcome.error().message + u' ' +
                          (m_progress.isDelta && !isDelta ? tr("Reading all rows instead.") : tr("Reading again.")));
            // A first read with change tracking that fails is not worth repeating.
            m_tracksChanges = m_tracksChanges && (m_progress.isDelta || m_resumes);
            if (m_run.occasion.scheduleId == 0) // A job's attempts are those that its retries allow.
                ++m_run.attempts;
            m_progress = freshProgress(isDelta);
            m_resumes = false;
            outcome = attempt();
        }
        return outcome;
    }

private:
    Sync& ownOf(Sync& all) const { return m_plan.isPart() ? all.partOf(m_plan.options.occasion.scheduleId) : all; }
    bool hasStamps() const { return !m_table.loading.changeFields(m_entity).isEmpty(); }

    /// Services have many ways to turn down a link that they have forgotten.
    bool isStuck(const Error& error) const
    {
        using enum Error::Kind;
        const std::optional<Progress> saved = m_copy.progress(m_table.id).value_or(std::nullopt);
        return (error.kind == Failed || error.kind == Transient || error.kind == TimedOut) && saved &&
               !saved->position.link.isEmpty() && saved->position.link == m_progress.position.link;
    }

    Progress freshProgress(bool isDelta) const
    {
        Table staged = m_table; // Indexes change nothing in a stage.
        staged.indexes.clear();
        staged.hasSearchIndex = false;
        Hash plan;
        plan.add(0, QStringList{toJsonText(staged), m_plan.origin, m_plan.options.since.toString(Qt::ISODate),
                                m_plan.options.occasion.query}
                        .join(u'\n')
                        .toStdString());
        return {.plan = u"%1 after %2"_s.arg(plan.value()).arg(m_stored.freshness.runId),
                .firstRunId = m_run.id,
                .isDelta = isDelta,
                .now = m_plan.calendar.now,
                .sourceClock = m_source.clock()};
    }

    Result<> chooseProgress(const std::optional<QString>& whyFull)
    {
        m_progress = freshProgress(!whyFull);
        TRY_SET(const std::optional<Progress> saved, m_copy.progress(m_table.id));
        m_resumes = saved && !m_plan.options.startsAfresh && saved->plan == m_progress.plan &&
                    (m_progress.isDelta || !saved->isDelta) &&
                    saved->now.secsTo(m_plan.clock->now()) < secondsResumable &&
                    QFileInfo(m_plan.paths.landing(m_table.id) + u'/' + landingFileName(saved->firstRunId)).size() >=
                        saved->landedBytes;
        if (m_resumes) {
            m_progress = *saved;
            m_journal.log(
                tr("Resuming run %1 after %2 rows.").arg(QString::number(saved->firstRunId), formatCount(saved->read)));
        } else if (whyFull) {
            m_journal.log(*whyFull);
        }
        return {};
    }

    Result<Loader::Setup> setUp() const
    {
        Calendar calendar = m_plan.calendar;
        calendar.now = m_progress.now;
        Loader::Setup setup{.described = m_described, .progress = m_progress, .resumes = m_resumes};
        TRY_SET(setup.reading,
                prepareReading(m_source, m_entity, fieldsToRead(m_table, m_entity), {m_table.filter}, calendar));
        if (m_plan.isPart()) {
            m_journal.log(tr("The schedule's query is %1").arg(m_plan.options.occasion.query));
            TRY_SET(const Query stored, storedPart(m_plan, m_source, m_described, m_stored.table, calendar));
            setup.part = {setup.reading, stored};
            TRY_SET(setup.reading, prepareReading(m_source, m_entity, setup.reading.request.fields,
                                                  {m_table.filter, m_plan.options.occasion.query}, calendar));
            setup.part->whole.request.fields = setup.reading.request.fields;
        }
        if (!setup.reading.pushdown.sentText.isEmpty())
            m_journal.log(tr("Sent to the source: %1").arg(setup.reading.pushdown.sentText));
        if (!setup.reading.pushdown.sentIsAll)
            m_journal.log(tr("Decant applies the rest of the filter."));
        return setup;
    }

    Result<> attempt()
    {
        m_run.mode = m_progress.isDelta ? Run::Mode::Delta : Run::Mode::Full;
        Sync all = m_stored.sync;
        Sync& sync = ownOf(all);
        TRY_SET(Loader::Setup setup, setUp());
        const Reading& reading = setup.reading;
        TRY_SET(const ReadRequest request, requestFor(reading.request, sync));
        setup.progress.tracksChanges = request.deltaLink.has_value();
        TRY_SET(const auto loader, Loader::begin(m_plan, m_journal, m_copy, setup));
        TRY_SET(const std::unique_ptr<Cursor> cursor, m_source.read(request));
        TRY(loader->drain(*cursor));
        TRY_SET(const QString deltaLink, m_resumes ? catchUp(*loader, cursor->deltaLink()) : cursor->deltaLink());
        TRY(m_progress.isDelta ? finishDelta(*loader, sync, request.deltaLink.has_value()) : finishFull(*loader, sync));

        TRY_SET(sync.storedInPart, m_plan.isPart() ? countStoredPart(*loader) : 0);
        sync.watermark = hasStamps() && loader->sawStamps() ? m_progress.sourceClock : QDateTime();
        // A link stays good while changes are read by date.
        if (request.deltaLink || !m_progress.isDelta)
            sync.deltaLink = deltaLink;
        sync.scope = scopeOf(m_table, m_entity, m_plan.options.occasion.query);
        if (m_progress.isDelta) // Of the whole table, as a full load counts them.
            m_run.counts.unreadable = m_entity.isOnInstance && reading.pushdown.sentIsAll ? sync.hidden() : 0;
        TRY(loader->commit(all, m_progress.now));
        if (canLoadDeltas(m_table, m_entity) && !m_plan.isPart() && sync.deltaLink.isEmpty() &&
            reading.pushdown.sentIsAll)
            std::ignore = locateHiddenRows(m_source, m_copy, m_table.id, reading); // It only spares later runs a sweep.
        return {};
    }

    Result<ReadRequest> requestFor(ReadRequest request, const Sync& sync) const
    {
        if (m_resumes)
            request.resumeFrom = m_progress.position;
        if (!m_progress.isDelta) {
            if (m_resumes ? m_progress.tracksChanges : m_tracksChanges && wantsDeltaLinks(m_table, m_entity))
                request.deltaLink = QString();
            return request;
        }
        if (!sync.deltaLink.isEmpty() && !m_plan.options.since.isValid()) {
            request.deltaLink = sync.deltaLink;
            return request;
        }
        TRY_SET(const std::optional<ReadRequest> changed, changesOf(request, sync.watermark, m_plan.options.since));
        if (!changed)
            return fail(Error::Kind::ReadAgain, tr("The source cannot filter on the change field."));
        return *changed;
    }

    Result<std::optional<ReadRequest>> changesOf(ReadRequest request, const QDateTime& watermark,
                                                 const QDateTime& orSince = {}) const
    {
        QDateTime since = watermark.addSecs(-m_table.loading.overlapSeconds);
        since = orSince.isValid() ? std::min(since, orSince) : since;
        TRY_SET(const std::optional<Query> changed, changedSince(m_source, m_described, since));
        if (!changed)
            return std::nullopt;
        m_journal.log(tr("Reading the rows changed since %1.").arg(since.toUTC().toString(Qt::ISODate)));
        request.filter = Query::allOf({request.filter, *changed});
        return request;
    }

    /// The rows that an earlier attempt has staged may have changed since. Gives the next delta link.
    Result<QString> catchUp(Loader& loader, const QString& deltaLink) const
    {
        std::optional<ReadRequest> request;
        if (!deltaLink.isEmpty()) {
            request.emplace(loader.reading().request).deltaLink = deltaLink;
        } else if (hasStamps() && m_progress.sourceClock.isValid()) {
            TRY_SET(request, changesOf(loader.reading().request, m_progress.sourceClock));
        }
        if (!request)
            return QString();
        TRY_SET(const std::unique_ptr<Cursor> cursor, m_source.read(*request));
        TRY(loader.catchUp(*cursor));
        return cursor->deltaLink();
    }

    Result<> finishFull(Loader& loader, Sync& sync)
    {
        sync.counted = loader.progress().position.expected;
        if (m_resumes && sync.counted) {
            TRY_SET(sync.counted, m_source.count(loader.reading().request));
        }
        // Without stamps a new row can hide a deleted one from the count, as it can in any read that takes a while.
        const bool isBlind = !hasStamps() && !m_entity.key.isEmpty() &&
                             m_progress.now.secsTo(m_plan.clock->now()) > m_table.loading.overlapSeconds;
        // Staged rows may also have been deleted, which a delta link has told already.
        if (m_resumes && !m_progress.tracksChanges &&
            (isBlind || sync.counted != m_progress.position.expected || loader.stage().distinctRows() > sync.counted)) {
            TRY_SET(sync.counted, sweepAll(m_source, loader, Suspects::Compare::Stamps));
        }
        TRY(loader.suspectUnseen());
        TRY(loader.settleSuspects(&m_source, true));
        sync.lastFullLoad = sync.lastSweep = m_plan.clock->now();
        if (!m_plan.isPart())
            sync.setHidden(sync.counted.value_or(0) - loader.stage().knownAfter());
        return {};
    }

    Result<> finishDelta(Loader& loader, Sync& sync, bool byLink)
    {
        const QDateTime now = m_plan.clock->now();
        const int hours = m_table.loading.sweepHours;
        const bool isDue = hours > 0 && !m_plan.defersUpkeep && sync.lastSweep.addSecs(qint64{3600} * hours) <= now;
        // Rows enter and leave a filter with a relative date as time passes, with no change and often no other count.
        const bool sweeps =
            m_plan.options.sweep || isDue || hasRelativeDate(m_table.filter + m_plan.options.occasion.query);
        if (byLink) {
            TRY(loader.settleSuspects(&m_source, false)); // Applies the delete limit.
            // A link brings its own deletes. Where the first load was counted, a count checks them.
            const bool counts = sync.counted && loader.reading().pushdown.sentIsAll;
            return sweeps || counts ? reconcile(m_source, loader, sync, now, sweeps) : Result<>();
        }
        // The source counts the rows that Decant's part of the filter drops, and nothing tells which of them are new.
        return (m_plan.isPart() ? reconcilePart : reconcile)(m_source, loader, sync, now,
                                                             sweeps || loader.progress().dropped > 0);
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
    Progress m_progress;
    bool m_resumes = false;
    bool m_tracksChanges;
};

} // namespace

Result<> load(const Plan& plan, Journal& journal, Source& source, Copy& copy)
{
    return Load(plan, journal, source, copy).perform();
}

} // namespace decant
