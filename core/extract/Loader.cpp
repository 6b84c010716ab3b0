// SPDX-License-Identifier: MIT
#include "core/extract/Loader.h"

#include "core/base/Hash.h"
#include "core/base/KeyText.h"

#include <future>
#include <set>

namespace decant {
namespace {

using Kind = Suspects::Kind;

constexpr qint64 deletesAlwaysAllowed = 100;
constexpr qint64 keysPerLookup = 400;
constexpr qint64 mostKeysLogged = 1000;

std::vector<std::string> textsOf(const std::vector<Key>& keys)
{
    std::vector<std::string> texts;
    std::ranges::transform(keys, std::back_inserter(texts), keyText);
    return texts;
}

} // namespace

Result<std::unique_ptr<Loader>> Loader::begin(const Plan& plan, Journal& journal, Copy& copy, Setup setup)
{
    auto loader = std::make_unique<Loader>(plan, journal, copy, std::move(setup));
    const auto& [table, model] = loader->m_setup.described;
    const Progress& progress = loader->m_before;
    const Run& run = journal.run();
    const QStringList& fields = loader->reading().request.fields;
    TRY_SET(loader->m_mapper, Mapper::create(table, model.entity, fields));
    const QStringList sourceKey = sourceKeyOf(table, model.entity);
    for (const QString& field : sourceKey)
        loader->m_keyCells.push_back(fields.indexOf(field));
    TRY_SET(loader->m_stage,
            Stage::begin(copy, {table, model, plan.origin, sourceKey, run.id, run.started, progress.isDelta,
                                progress.firstRunId == run.id ? 0 : progress.firstRunId}));
    TRY_SET(loader->m_suspects, Suspects::begin(copy.database(), *loader->m_stage));
    if (loader->m_setup.lands && table.loading.keepsRaw) {
        TRY_SET(loader->m_landing,
                LandingWriter::open(plan.paths.landing(table.id) + u'/' + landingFileName(progress.firstRunId),
                                    progress.landedBytes, {model.entity.name, run.id, run.started}));
    }
    return loader;
}

Loader::Loader(const Plan& plan, Journal& journal, Copy& copy, Setup setup)
    : m_plan(plan),
      m_journal(journal),
      m_run(journal.run()),
      m_copy(copy),
      m_setup(std::move(setup)),
      m_before(m_setup.progress),
      m_filter(m_setup.reading.pushdown.local, m_setup.reading.request.fields)
{
    m_run.counts = {.read = m_before.read};
}

Result<> Loader::drain(Cursor& cursor)
{
    Progress& progress = m_setup.progress;
    progress.position = cursor.position();
    m_run.expected = progress.position.expected;
    m_journal.log(m_run.expected
                      ? tr("The source counts %1 rows. %2").arg(formatCount(*m_run.expected), cursor.method())
                      : cursor.method());
    m_journal.enter(Run::Phase::Reading);
    while (true) {
        TRY_SET(std::optional<RowBatch> batch, cursor.next());
        if (!batch)
            break;
        if (batch->bookmark)
            progress.position.spans.at(batch->bookmark->span).after = QString::fromStdString(batch->bookmark->lastKey);
        TRY(take(*batch));
    }
    progress.position.spans.clear();

    m_journal.enter(Run::Phase::Checking);
    TRY(m_stage->seal());
    TRY_SET(const qint64 dropped, m_stage->distinctDropped());
    // The source counts rows that are all alike, which a chosen key makes one.
    const qint64 distinct =
        entity().key.isEmpty() ? m_run.counts.read : m_stage->distinctRows() + dropped + m_before.dropped;
    TRY_SET(m_run.counts.unreadable, cursor.confirmComplete(distinct));
    return {};
}

Result<> Loader::take(RowBatch& batch)
{
    const bool hadRows = batch.size() > 0;
    m_run.counts.read += std::ssize(batch);
    std::vector<std::int64_t> keyHashes;
    applyFilter(m_filter, batch, [&](std::span<const Cell> row) {
        Hash hash;
        for (const size_t cell : m_keyCells)
            hash.add(cell, row[cell].text());
        keyHashes.push_back(hash.value());
        // A row that has changed so that it no longer meets the filter leaves.
        if (m_before.isDelta)
            batch.deleted.push_back(keyOf(row, m_keyCells));
    });
    m_setup.progress.dropped += std::ssize(keyHashes);
    if (!keyHashes.empty())
        TRY(m_stage->addDropped(keyHashes));
    TRY(m_suspects.add(textsOf(batch.changed), Kind::Stale));
    if (hadRows || !batch.deleted.empty())
        TRY(store(batch, !m_setup.progress.position.spans.empty()));
    m_journal.tick();
    return {};
}

Result<> Loader::store(const RowBatch& batch, bool savesPosition)
{
    const std::vector<std::string> deleted = textsOf(batch.deleted);
    // Compressing takes as long as mapping and staging, so it goes on beside them.
    const std::shared_future landed = std::async(m_landing ? std::launch::async : std::launch::deferred, [&] {
                                          return m_landing ? m_landing->append(batch, m_keyCells, deleted) : Result<>();
                                      }).share();
    const Stage::Checkpoint checkpoint = [&]() -> Result<Progress> {
        TRY(landed.get());
        Progress& progress = m_setup.progress;
        progress.read = m_run.counts.read;
        progress.warnings = m_before.warnings + m_mapper.badValueCount();
        progress.landedBytes = m_landing ? m_landing->size() : 0;
        return progress;
    };
    TRY(m_stage->remove(deleted));
    TRY(m_suspects.forget(deleted));
    TRY(m_stage->add(m_mapper.map(batch), savesPosition ? checkpoint : Stage::Checkpoint()));
    return landed.get();
}

Result<> Loader::suspectUnseen()
{
    TRY(m_stage->adoptByCoalesceKey());
    const RunCounts counts = m_stage->counts();
    if (!m_stage->isComparable() || counts.updated + counts.unchanged == m_stage->liveBefore())
        return {};
    return m_suspects.addAbsent(u"1"_s, true);
}

Result<> Loader::guardDeletes()
{
    TRY_SET(const qint64 extra, m_suspects.count(Kind::Extra));
    const Applied& stored = m_stage->stored();
    const qint64 live = m_stage->liveBefore();
    const qint64 going = m_stage->isComparable() ? extra + m_stage->counts().deleted
                                                 : stored.freshness.rows - m_stage->counts().inserted;
    const bool leavesNothing = going > 0 && m_stage->liveAfter() == extra;
    const bool isOverLimit = going > deletesAlwaysAllowed && going * 100 > live * table().loading.deleteLimitPercent;
    // Whoever changes the system has agreed to other rows.
    const bool isWanted = m_plan.options.allowDeletes || stored.origin != m_plan.origin ||
                          table().loading.deleteLimitPercent == 100 ||
                          (table().loading.vanished == Loading::Vanished::Keep && m_stage->isComparable());
    if (isWanted || (!leavesNothing && !isOverLimit))
        return {};

    TRY_SET(std::vector<std::string> keys, m_suspects.list(Kind::Extra, {}, mostKeysLogged));
    TRY_SET(sqlite::Statement known, database().prepare(u"SELECT _source_key FROM %1 WHERE _id IN %2 LIMIT ?"_s.arg(
                                                            sqlite::quoted(table().name), Stage::deletedTable()),
                                                        {mostKeysLogged - std::ssize(keys)}));
    TRY(known.forEach([&](const sqlite::Statement& row) { keys.emplace_back(row.text(0)); }));
    QStringList names;
    std::ranges::transform(keys, std::back_inserter(names), describeKeyText);
    for (qsizetype first = 0; first < names.size(); first += 50)
        m_journal.log(tr("Would delete: %1").arg(names.mid(first, 50).join(", ")));
    const QString why = leavesNothing ? tr("the source returns no rows at all")
                                      : tr("that is over its limit of %1%").arg(table().loading.deleteLimitPercent);
    return fail(Error::Kind::NeedsApproval,
                tr("This run would delete %1 of the %2 rows of %3, and %4.")
                    .arg(formatCount(going), formatCount(live), table().name, why),
                (names.isEmpty()
                     ? QString()
                     : tr("The run's log lists their keys, starting with %1. ").arg(names.mid(0, 3).join(", "))) +
                    tr("If they are really gone at the source, allow the deletes (--allow-deletes)."));
}

Result<> Loader::settleSuspects(Source* source, bool readWasComplete)
{
    TRY(guardDeletes());
    for (const Kind kind : {Kind::Missing, Kind::Stale, Kind::Extra}) {
        for (std::string after;;) {
            TRY_SET(const std::vector<std::string> keys, m_suspects.list(kind, after, keysPerLookup));
            if (keys.empty())
                break;
            after = keys.back();
            // A chosen key is nothing that the source can be asked for.
            TRY(source && !entity().key.isEmpty() ? ask(*source, keys, kind == Kind::Extra && readWasComplete)
                                                  : m_stage->remove(keys));
        }
    }
    if (!m_before.isDelta)
        return {};
    TRY(m_stage->seal());
    return m_stage->adoptByCoalesceKey();
}

Result<> Loader::ask(Source& source, const std::vector<std::string>& keys, bool mayDeleteUnanswered)
{
    std::vector<Key> asked;
    std::ranges::transform(keys, std::back_inserter(asked), parseKeyText);
    TRY_SET(std::vector<RowBatch> batches, source.readKeys(reading().request, asked));
    std::set<Key> unanswered(asked.begin(), asked.end());
    for (RowBatch& batch : batches) {
        applyFilter(m_filter, batch,
                    [&](std::span<const Cell> row) { batch.deleted.push_back(keyOf(row, m_keyCells)); });
        for (size_t i = 0; i < batch.size(); ++i)
            unanswered.erase(keyOf(batch.row(i), m_keyCells));
        for (const Key& key : batch.deleted)
            unanswered.erase(key);
        TRY(take(batch));
    }
    if (!unanswered.empty() && !mayDeleteUnanswered)
        return fail(Error::Kind::ReadAgain, tr("The source cannot be asked for single rows."));
    RowBatch rest{.deleted = {unanswered.begin(), unanswered.end()}};
    return take(rest);
}

Result<> Loader::commit(const Sync& sync, const QDateTime& extractedAt)
{
    m_journal.enter(Run::Phase::Committing);
    Outcome outcome{m_stage->counts(), sync, extractedAt};
    RunCounts& counts = outcome.counts;
    counts.read = m_run.counts.read;
    counts.unreadable = m_run.counts.unreadable;
    counts.warnings = m_before.warnings + m_mapper.badValueCount() + m_mapper.absentFieldCount();
    const bool hasLanded = m_landing && m_landing->size() > 0;
    if (m_setup.lands && (hasLanded || !m_before.isDelta || counts.inserted + counts.updated + counts.deleted > 0))
        outcome.landing = {m_run.id, !m_before.isDelta, hasLanded ? landingFileName(m_before.firstRunId) : QString(),
                           reading().request.fields, m_run.started};
    m_landing.reset();
    const qint64 kept = table().loading.vanished == Loading::Vanished::Keep && m_stage->isComparable()
                            ? std::exchange(counts.deleted, 0)
                            : 0;
    TRY(decant::commit(m_copy, *m_stage, outcome));

    m_run.counts = counts;
    if (kept > 0)
        m_journal.log(tr("Rows that have vanished from the source, and are kept: %1.").arg(formatCount(kept)));
    for (const QString& finding : m_mapper.findings() + QStringList{m_run.note()})
        if (!finding.isEmpty())
            m_journal.log(finding);
    m_journal.log(tr("The read is complete and committed."));
    if (const Result<> pruned = pruneLandings(database(), table(), m_plan.paths.landing(table().id), m_run.started);
        !pruned)
        m_journal.log(pruned.error().text());
    return {};
}

} // namespace decant
