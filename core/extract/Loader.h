// SPDX-License-Identifier: MIT
#pragma once

#include "core/extract/DeleteGuard.h"
#include "core/extract/FollowSchema.h"
#include "core/sources/Reading.h"
#include "core/store/Commit.h"
#include "core/store/LandingFile.h"
#include "core/store/Where.h"
#include "core/transform/Mapper.h"

namespace decant {

/// One attempt's way from batches to the commit: filter, land, map, stage. Full loads, deltas, repairs and replays
/// differ only in what they feed it.
class Loader {
public:
    /// For a run that reads only a part of its table.
    struct Part {
        Reading whole; ///< Suspects are asked for under the table's own filter.
        Query stored;  ///< Over the table's columns: the rows that may be in the part.
    };

    struct Setup {
        Described described;
        Reading reading;
        Progress progress;
        bool resumes = false; ///< It takes over the stage that the progress belongs to.
        bool lands = true;
        std::optional<Part> part;
    };

    static Result<std::unique_ptr<Loader>> begin(const Plan& plan, Journal& journal, Copy& copy, Setup setup);
    Loader(const Plan& plan, Journal& journal, Copy& copy, Setup setup);

    /// Takes all that the cursor brings, saving the position as it goes, and has the source confirm it.
    Result<> drain(Cursor& cursor);
    /// Afterwards: takes newer versions of rows from a second read.
    Result<> catchUp(Cursor& cursor);
    Result<> take(RowBatch& batch);
    /// After all rows have been taken: suspects the stored ones that were not among them.
    Result<> suspectUnseen();
    /// Asks the source for each suspect, once the delete limit allows it. With `readWasComplete`, an extra row that the
    /// source cannot be asked for goes too. Without a source, all extra rows do.
    Result<> settleSuspects(Source* source, bool readWasComplete);
    /// Tries earlier rejects again, runs onComplete, and applies the reject limit first.
    Result<> commit(const Sync& sync, const QDateTime& extractedAt);

    const Table& table() const { return m_setup.described.table; }
    const Entity& entity() const { return m_setup.described.model.entity; }
    const Reading& reading() const { return m_setup.reading; }
    const Progress& progress() const { return m_setup.progress; }
    /// The stored rows that a complete read should bring, as an SQL condition.
    QString scopeSql() const { return m_stage->isMerge() ? m_scope.sql() : u"1"_s; }
    MapContext mapContext() const;
    Stage& stage() { return *m_stage; }
    Suspects& suspects() { return m_suspects; }
    sqlite::Database& database() { return m_copy.database(); }
    Journal& journal() { return m_journal; }
    /// False when rows came without their change field, as a field ACL makes them.
    bool sawStamps() const { return m_mapper.sawStamps(); }

private:
    /// Gives the number of rows that came.
    Result<qint64> takeAll(Cursor& cursor);
    Result<> dropUnwanted(RowBatch& batch);
    Result<> store(const RowBatch& batch);
    Result<> finishMapping();
    Result<> guardDeletes();
    Result<> settle(Source* source, const std::vector<std::string>& keys, bool mayDeleteUnanswered);
    void report(qint64 keptRows);

    const Plan& m_plan;
    Journal& m_journal;
    Run& m_run;
    Copy& m_copy;
    Setup m_setup;
    const Progress m_before; ///< As earlier attempts left it.
    const Where m_scope;
    std::vector<size_t> m_keyCells;
    RowFilter m_filter; ///< What the source was not sent.
    Mapper m_mapper;
    std::unique_ptr<Stage> m_stage;
    Suspects m_suspects;
    std::unique_ptr<LandingWriter> m_landing;
    bool m_takesChanges;
    bool m_deletesWereApproved = false;
};

} // namespace decant
