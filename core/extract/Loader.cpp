// SPDX-License-Identifier: MIT
#include "core/extract/Loader.h"

#include "core/base/Hash.h"
#include "core/base/KeyText.h"
#include "core/extract/Rejects.h"

#include <future>
#include <set>

namespace decant {
namespace {

using Kind = Suspects::Kind;

constexpr qint64 keysPerLookup = 400;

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
    TRY_SET(loader->m_mapper, Mapper::create(table, model.entity, fields, loader->mapContext()));
    TRY(loader->m_mapper.start());
    const QStringList sourceKey = sourceKeyOf(table, model.entity);
    for (const QString& field : sourceKey)
        loader->m_keyCells.push_back(fields.indexOf(field));
    TRY_SET(loader->m_stage,
            Stage::begin(copy, {table, model, plan.origin, sourceKey, run.id, run.started, progress.isDelta,
                                plan.isPart(), loader->m_setup.resumes ? progress.firstRunId : 0}));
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
      m_scope(copy.database(), m_setup.part ? m_setup.part->stored : Query()),
      m_filter(m_setup.reading.pushdown.local, m_setup.reading.request.fields),
      m_takesChanges(m_before.isDelta)
{
    m_run.counts = {.read = m_before.read};
}

MapContext Loader::mapContext() const
{
    return {&m_copy, m_plan.origin, m_copy.database().cancel(), [this](const QString& text) { m_journal.log(text); }};
}

Result<qint64> Loader::takeAll(Cursor& cursor)
{
    Position& position = m_setup.progress.position;
    const qint64 before = m_run.counts.read;
    while (true) {
        TRY_SET(std::optional<RowBatch> batch, cursor.next());
        if (!batch)
            break;
        if (batch->bookmark && !position.way.isEmpty())
            position.moveTo(*batch->bookmark);
        TRY(take(*batch));
    }
    position.way.clear();
    m_journal.enter(Run::Phase::Checking);
    TRY(m_stage->seal());
    return m_run.counts.read - before;
}

Result<> Loader::drain(Cursor& cursor)
{
    m_setup.progress.position = cursor.position();
    m_run.expected = m_setup.progress.position.expected;
    const QString counted =
        m_before.isDelta ? tr("The source counts %1 changed rows. %2") : tr("The source counts %1 rows. %2");
    m_journal.log(m_run.expected ? counted.arg(formatCount(*m_run.expected), cursor.method()) : cursor.method());
    m_journal.enter(Run::Phase::Reading);
    TRY(takeAll(cursor));
    TRY_SET(const qint64 dropped, m_stage->distinctDropped());
    // The source counts rows that are all alike, which a chosen key makes one.
    const qint64 distinct =
        entity().key.isEmpty() ? m_run.counts.read : m_stage->distinctRows() + dropped + m_before.dropped;
    TRY_SET(m_run.counts.unreadable, cursor.confirmComplete(distinct));
    return {};
}

Result<> Loader::catchUp(Cursor& cursor)
{
    m_takesChanges = true;
    TRY_SET(const qint64 received, takeAll(cursor));
    TRY(cursor.confirmComplete(received));
    return {};
}

Result<> Loader::take(RowBatch& batch)
{
    const bool hadRows = batch.size() > 0;
    m_run.counts.read += std::ssize(batch);
    TRY(dropUnwanted(batch));
    if (hadRows || !batch.deleted.empty())
        TRY(store(batch));
    m_journal.tick();
    return {};
}

Result<> Loader::dropUnwanted(RowBatch& batch)
{
    if (reading().pushdown.local.selectsEverything())
        return {};
    std::vector<std::int64_t> keyHashes;
    std::set<Key> leaving; // The keys whose last version here fails the filter.
    batch.keepIf([&](std::span<const Cell> row) {
        if (m_filter.holds(row)) {
            if (!leaving.empty())
                leaving.erase(keyOf(row, m_keyCells));
            return true;
        }
        Hash hash;
        for (const size_t cell : m_keyCells)
            hash.add(cell, row[cell].text());
        keyHashes.push_back(hash.value());
        if (m_takesChanges && !m_setup.part)
            leaving.insert(keyOf(row, m_keyCells));
        return false;
    });
    if (!leaving.empty())
        batch.keepIf([&](std::span<const Cell> row) { return !leaving.contains(keyOf(row, m_keyCells)); });
    batch.deleted.insert(batch.deleted.end(), leaving.begin(), leaving.end());
    m_setup.progress.dropped += std::ssize(keyHashes);
    return keyHashes.empty() ? Result<>() : m_stage->addDropped(keyHashes);
}

Result<> Loader::store(const RowBatch& batch)
{
    const std::vector<std::string> deleted = textsOf(batch.deleted);
    const auto land = [&] { return m_landing ? m_landing->append(batch, m_keyCells, deleted) : Result<>(); };
    // Compressing takes as long as mapping and staging, so it goes on beside them.
    const std::shared_future<Result<>> landed =
        std::async(m_landing ? std::launch::async : std::launch::deferred, land);
    Progress& progress = m_setup.progress;
    const Stage::Checkpoint checkpoint = [&]() -> Result<Progress> {
        TRY(landed.get());
        progress.read = m_run.counts.read;
        progress.warnings = m_before.warnings + m_mapper.badValueCount();
        progress.landedBytes = m_landing ? m_landing->size() : 0;
        return progress;
    };
    TRY(m_stage->remove(deleted));
    TRY(m_suspects.forget(deleted));
    TRY_SET(const std::span<const MappedRow> rows, m_mapper.map(batch));
    TRY(m_stage->add(rows, progress.position.way.isEmpty() ? Stage::Checkpoint() : checkpoint));
    return landed.get();
}

Result<> Loader::finishMapping()
{
    TRY(retryRejects(*m_stage, m_mapper, reading().request.fields));
    TRY(accountForRejects(*m_stage, m_journal));
    return m_mapper.complete();
}

Result<> Loader::suspectUnseen()
{
    TRY(m_stage->adoptByCoalesceKey());
    const RunCounts counts = m_stage->counts();
    if (!m_stage->isComparable() || counts.updated + counts.unchanged == m_stage->liveBefore())
        return {};
    return m_suspects.addAbsent(scopeSql(), Suspects::From::Stage);
}

Result<> Loader::guardDeletes()
{
    TRY_SET(const std::optional<MassDeletion> deletion, massDeletionOf(*m_stage, m_suspects));
    if (deletion && !m_plan.options.allowDeletes)
        return askForApproval(*deletion, database(), *m_stage, m_suspects, m_journal);
    m_deletesWereApproved |= deletion.has_value();
    return {};
}

Result<> Loader::settleSuspects(Source* source, bool readWasComplete)
{
    // Before asking, which spares the source. A part's suspects may well be there under the table's filter.
    if (!m_setup.part)
        TRY(guardDeletes());
    else // Nothing else would show that one is gone before it is tried again.
        TRY(m_suspects.addEarlierRejects());
    for (const Kind kind : {Kind::Missing, Kind::Stale, Kind::Extra}) {
        for (std::string after;;) {
            TRY_SET(const std::vector<std::string> keys, m_suspects.list(kind, after, keysPerLookup));
            if (keys.empty())
                break;
            after = keys.back();
            TRY(settle(source, keys, kind == Kind::Extra && readWasComplete));
        }
    }
    TRY(m_suspects.clear());
    if (!m_takesChanges && !m_setup.part)
        return {};
    TRY(m_stage->seal());
    TRY(m_stage->adoptByCoalesceKey());
    return m_setup.part ? guardDeletes() : Result<>();
}

Result<> Loader::settle(Source* source, const std::vector<std::string>& keys, bool mayDeleteUnanswered)
{
    if (!source)
        return m_stage->remove(keys);
    std::vector<Key> asked;
    std::ranges::transform(keys, std::back_inserter(asked), parseKeyText);
    const Reading& whole = m_setup.part ? m_setup.part->whole : reading();
    // A chosen key is nothing that the source can be asked for.
    TRY_SET(std::vector<RowBatch> batches,
            entity().key.isEmpty() ? std::vector<RowBatch>() : source->readKeys(whole.request, asked));
    RowFilter filter(whole.pushdown.local, whole.request.fields);
    std::set<Key> unanswered(asked.begin(), asked.end());
    for (RowBatch& batch : batches) {
        applyFilter(filter, batch, [&](std::span<const Cell> row) { batch.deleted.push_back(keyOf(row, m_keyCells)); });
        for (size_t i = 0; i < batch.size(); ++i)
            unanswered.erase(keyOf(batch.row(i), m_keyCells));
        for (const Key& key : batch.deleted)
            unanswered.erase(key);
        m_run.counts.read += std::ssize(batch);
        TRY(store(batch));
    }
    m_journal.tick();
    if (unanswered.empty() || (m_setup.part && m_stage->isMerge()))
        return {};
    if (m_setup.part)
        return invalid(
            tr("%1 has to be written anew, which a run with a query cannot do for this source.").arg(table().name),
            tr("Run the table itself first."));
    if (!mayDeleteUnanswered)
        return fail(Error::Kind::ReadAgain, tr("The source cannot be asked for single rows."));
    return store({.deleted = {unanswered.begin(), unanswered.end()}});
}

Result<> Loader::commit(const Sync& sync, const QDateTime& extractedAt)
{
    m_journal.enter(Run::Phase::Committing);
    const RunCounts fromSource = m_stage->counts();
    const bool hasChanges =
        fromSource.inserted + fromSource.updated + fromSource.deleted > 0 || m_stage->skips().hasChanged();
    TRY(finishMapping());
    Outcome outcome{withSkips(*m_stage), sync, extractedAt};
    RunCounts& counts = outcome.counts;
    counts.read = m_run.counts.read;
    counts.unreadable = m_run.counts.unreadable;
    counts.warnings = m_before.warnings + m_mapper.badValueCount() + m_mapper.absentFieldCount();
    const bool hasLanded = m_landing && m_landing->size() > 0;
    const bool hasAllRows = !m_stage->isMerge() || (!m_before.isDelta && !m_setup.part);
    if (m_setup.lands && (hasLanded || hasAllRows || hasChanges))
        outcome.landing = {m_run.id, hasAllRows, hasLanded ? landingFileName(m_before.firstRunId) : QString(),
                           reading().request.fields, m_run.started};
    m_landing.reset();
    const bool keepsRows = table().loading.vanished == Loading::Vanished::Keep && m_stage->isComparable();
    const qint64 kept = keepsRows ? std::exchange(counts.deleted, 0) : 0;
    TRY(decant::commit(m_copy, *m_stage, outcome));
    m_run.counts = counts;
    report(kept);
    if (const Result<> pruned = pruneLandings(database(), table(), m_plan.paths.landing(table().id), m_run.started);
        !pruned) {
        m_journal.log(pruned.error().text());
        ++m_run.counts.warnings;
    }
    return {};
}

void Loader::report(qint64 keptRows)
{
    if (keptRows > 0)
        m_journal.log(tr("Rows that have vanished from the source, and are kept: %1.").arg(formatCount(keptRows)));
    if (m_run.counts.ignored > 0)
        m_journal.log(tr("Rows that onBefore has ignored: %1.").arg(formatCount(m_run.counts.ignored)));
    for (const QString& finding : m_mapper.findings() + QStringList{m_run.note()})
        if (!finding.isEmpty())
            m_journal.log(finding);
    m_journal.log(tr("The read is complete and committed."));
    if (!m_deletesWereApproved)
        return;
    const QString rows = uR"({"rows":%1})"_s;
    const Result<> recorded = m_journal.catalog().record(
        {Event::Kind::DeletesApproved, table().name,
         tr("Run %1 deleted %2 rows.").arg(QString::number(m_run.id), formatCount(m_run.counts.deleted)),
         m_plan.clock->now(), rows.arg(m_stage->liveBefore()), rows.arg(m_stage->liveAfter())});
    m_journal.log(recorded ? tr("The deletes were approved.") : recorded.error().text());
}

} // namespace decant
