// SPDX-License-Identifier: MIT
#include "core/extract/Extraction.h"

#include "core/base/FileLock.h"
#include "core/base/Hash.h"
#include "core/base/KeyText.h"
#include "core/extract/FollowSchema.h"
#include "core/sources/Reading.h"
#include "core/store/Commit.h"
#include "core/transform/Mapper.h"

namespace decant {
namespace {

using namespace std::chrono_literals;

constexpr int mostAttempts = 4;
constexpr qint64 deletesAlwaysAllowed = 100;
constexpr size_t keysPerLookup = 400;

class FullLoad {
public:
    FullLoad(const Plan& plan, Journal& journal, Source& source, Copy& copy)
        : m_plan(plan), m_journal(journal), m_run(journal.run()), m_source(source), m_copy(copy)
    {
    }

    Result<> perform()
    {
        TRY(describe());
        Result<> outcome = read();
        while (!outcome && outcome.error().kind == Error::Kind::ReadAgain && m_run.attempts < mostAttempts) {
            m_journal.log(outcome.error().message + u' ' + tr("Reading again."));
            ++m_run.attempts;
            outcome = read();
        }
        TRY(outcome);
        TRY(guardDeletes());
        TRY(confirmDeletes());
        return store();
    }

private:
    Result<> describe()
    {
        TRY_SET(m_described, followSchema(m_plan, m_source, m_journal));
        TRY_SET(const Reading reading,
                prepareReading(m_source, m_entity, fieldsToRead(m_table, m_entity), m_table.filter, m_plan.calendar));
        m_request = reading.request;
        const Pushdown& pushdown = reading.pushdown;
        if (!pushdown.sentText.isEmpty())
            m_journal.log(tr("Sent to the source: %1").arg(pushdown.sentText));
        if (!pushdown.sentIsAll)
            m_journal.log(tr("Decant applies the rest of the filter."));
        if (!pushdown.local.selectsEverything())
            m_filter.emplace(pushdown.local, m_request.fields);
        for (const QString& field : m_entity.key)
            m_keyCells.push_back(m_request.fields.indexOf(field));
        return {};
    }

    Result<> read()
    {
        m_run.counts = {};
        TRY_SET(const std::unique_ptr<Cursor> cursor, m_source.read(m_request));
        m_run.expected = cursor->expectedRows();
        m_journal.enter(Run::Phase::Reading);

        m_stage.reset();
        TRY_SET(m_mapper, Mapper::create(m_table, m_entity, m_request.fields));
        TRY_SET(m_stage,
                Stage::begin(m_copy, {m_table, m_described.model, m_plan.origin, sourceKeyOf(m_table, m_entity),
                                      !m_entity.key.isEmpty(), m_run.id, m_run.started}));
        if (m_run.attempts == 1)
            explainReload();
        while (true) {
            TRY_SET(std::optional<RowBatch> batch, cursor->next());
            if (!batch)
                break;
            m_run.counts.read += static_cast<qint64>(batch->size());
            TRY(dropUnwanted(*batch));
            TRY(load(*batch));
        }

        m_journal.enter(Run::Phase::Checking);
        TRY(m_stage->seal());
        // The source counts rows that are all alike, which a chosen key makes one.
        TRY_SET(const qint64 dropped, m_stage->distinctDropped());
        TRY_SET(
            m_run.counts.unreadable,
            cursor->confirmComplete(m_entity.key.isEmpty() ? m_run.counts.read : m_stage->distinctRows() + dropped));
        return {};
    }

    Result<> dropUnwanted(RowBatch& batch)
    {
        if (!m_filter)
            return {};
        std::vector<std::int64_t> keyHashes;
        applyFilter(*m_filter, batch, [&](std::span<const Cell> row) {
            Hash hash;
            for (const size_t cell : m_keyCells)
                hash.add(cell, row[cell].text());
            keyHashes.push_back(hash.value());
        });
        return m_stage->addDropped(keyHashes);
    }

    bool originChanged() const { return m_stage->stored().origin != m_plan.origin; }

    void explainReload() const
    {
        if (m_stage->isMerge() || m_stage->stored().freshness.rows == 0)
            return;
        if (originChanged())
            m_journal.log(tr("The system's address or client has changed, so all rows are replaced."));
        else if (m_stage->target().sourceKey.isEmpty())
            m_journal.log(tr("The table has no key, so all rows are replaced."));
        else
            m_journal.log(tr("The table's fields or map have changed, so all rows are written anew."));
    }

    Result<> load(const RowBatch& batch)
    {
        if (batch.size() > 0)
            TRY(m_stage->add(m_mapper->map(batch)));
        if (!batch.deleted.empty()) {
            std::vector<std::string> keys;
            std::ranges::transform(batch.deleted, std::back_inserter(keys), keyText);
            TRY(m_stage->markDeleted(keys));
        }
        m_journal.tick();
        return {};
    }

    Result<> guardDeletes() const
    {
        const qint64 missing = m_stage->missingCount();
        const qint64 stored = m_stage->stored().freshness.rows;
        // The user agreed to replace the rows when changing the system.
        if (m_plan.allowDeletes || originChanged() || missing <= deletesAlwaysAllowed ||
            missing * 100 <= stored * m_plan.table.deleteLimitPercent)
            return {};
        return fail(Error::Kind::NeedsApproval,
                    tr("This run would delete %1 of the %2 rows of %3, which is over its limit of %4%.")
                        .arg(formatCount(missing), formatCount(stored), m_plan.table.name,
                             QString::number(m_plan.table.deleteLimitPercent)),
                    tr("If they are really gone at the source, allow the deletes (--allow-deletes)."));
    }

    /// A row goes only once the source, asked for its key, does not have it.
    Result<> confirmDeletes()
    {
        const qint64 readBefore = m_run.counts.read;
        while (true) {
            TRY_SET(const std::vector<std::string> missing, m_stage->nextMissingKeys(keysPerLookup));
            if (missing.empty())
                break;
            // A chosen key is nothing that the source can be asked for, so there the complete read is the proof.
            TRY(m_entity.key.isEmpty() ? m_stage->markDeleted(missing) : lookUp(missing));
        }
        if (const qint64 found = m_run.counts.read - readBefore; found > 0)
            m_journal.log(tr("Rows that the read lacked but the source still has: %1.").arg(formatCount(found)));
        return {};
    }

    Result<> lookUp(const std::vector<std::string>& sourceKeys)
    {
        std::vector<Key> keys;
        std::ranges::transform(sourceKeys, std::back_inserter(keys), parseKeyText);
        TRY_SET(std::vector<RowBatch> batches, m_source.readKeys(m_request, keys));
        for (RowBatch& batch : batches) {
            // A row that no longer meets the filter leaves too.
            if (m_filter)
                applyFilter(*m_filter, batch,
                            [&](std::span<const Cell> row) { batch.deleted.push_back(keyOf(row, m_keyCells)); });
            m_run.counts.read += static_cast<qint64>(batch.size());
            TRY(load(batch));
        }
        return {};
    }

    Result<> store()
    {
        m_journal.enter(Run::Phase::Committing);
        RunCounts counts = m_stage->counts();
        counts.read = m_run.counts.read;
        counts.unreadable = m_run.counts.unreadable;
        counts.warnings = m_mapper->warningCount();
        TRY(commit(m_copy, *m_stage, counts));
        m_run.counts = counts;
        for (const QString& finding : m_mapper->findings())
            m_journal.log(finding);
        if (const QString note = m_run.note(); !note.isEmpty())
            m_journal.log(note);
        m_journal.log(tr("The read is complete and committed."));
        return {};
    }

    const Plan& m_plan;
    Journal& m_journal;
    Run& m_run;
    Source& m_source;
    Copy& m_copy;
    Described m_described;
    const Table& m_table = m_described.table;
    const Entity& m_entity = m_described.model.entity;
    ReadRequest m_request;
    std::vector<size_t> m_keyCells;
    std::optional<RowFilter> m_filter; ///< What the source was not sent.
    std::optional<Mapper> m_mapper;
    std::unique_ptr<Stage> m_stage;
};

Result<> perform(const Plan& plan, Journal& journal, const Cancel& cancel)
{
    TRY_SET(const std::unique_ptr<Source> source,
            plan.openSource(cancel, [&journal](const QString& text) { journal.log(text); }));
    TRY_SET(Copy copy, Copy::open(plan.paths.copy(), Copy::Access::Write, cancel));
    return FullLoad(plan, journal, *source, copy).perform();
}

/// Gives up when that would mean waiting for another writer: the table's next run drops the stage too.
void discardStage(const Plan& plan)
{
    if (Result<Copy> copy = Copy::open(plan.paths.copy(), Copy::Access::Write))
        if (copy->database().execute(u"PRAGMA busy_timeout = 200"_s))
            std::ignore = copy->dropStage(plan.table.id);
}

} // namespace

Result<Run> extract(const RunOrder& order, const Cancel& cancel, const Journal::Observer& observer)
{
    // With some patience, since others take the lock for a moment to see whether a run is alive.
    TRY_SET(const FileLock lock, tryLock(order.lockPath, 500ms));
    if (!lock)
        return fail(tr("%1 is already being extracted.").arg(order.tableName));
    TRY_SET(const Plan plan, order.plan());
    TRY_SET(Journal journal, Journal::begin(plan, observer));
    const Result<> outcome = perform(plan, journal, cancel);
    if (!outcome)
        discardStage(plan);
    return journal.finish(outcome);
}

} // namespace decant
