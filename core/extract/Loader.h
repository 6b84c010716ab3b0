// SPDX-License-Identifier: MIT
#pragma once

#include "core/extract/FollowSchema.h"
#include "core/sources/Reading.h"
#include "core/store/Commit.h"
#include "core/store/LandingFile.h"
#include "core/store/Suspects.h"
#include "core/transform/Mapper.h"

namespace decant {

/// One attempt's way from batches to the commit: filter, land, map, stage. Full loads, deltas, repairs and replays
/// differ only in what they feed it.
class Loader {
public:
    struct Setup {
        Described described;
        Reading reading;
        Progress progress; ///< With a first run that is not this one, that run's stage is taken over.
        bool lands = true;
    };

    static Result<std::unique_ptr<Loader>> begin(const Plan& plan, Journal& journal, Copy& copy, Setup setup);
    Loader(const Plan& plan, Journal& journal, Copy& copy, Setup setup);

    /// Takes all that the cursor brings, saving the position as it goes, and has the source confirm it.
    Result<> drain(Cursor& cursor);
    Result<> take(RowBatch& batch);
    /// After all rows have been taken: suspects the stored ones that were not among them.
    Result<> suspectUnseen();
    /// Asks the source for each suspect, once the delete limit allows it. With `readWasComplete`, an extra row that the
    /// source cannot be asked for goes too. Without a source, all extra rows do.
    Result<> settleSuspects(Source* source, bool readWasComplete);
    Result<> commit(const Sync& sync, const QDateTime& extractedAt);

    const Table& table() const { return m_setup.described.table; }
    const Entity& entity() const { return m_setup.described.model.entity; }
    const Reading& reading() const { return m_setup.reading; }
    const Progress& progress() const { return m_setup.progress; }
    Stage& stage() { return *m_stage; }
    Suspects& suspects() { return m_suspects; }
    sqlite::Database& database() { return m_copy.database(); }
    Journal& journal() { return m_journal; }
    /// False when rows came without their change field, as a field ACL makes them.
    bool sawStamps() const { return m_mapper.sawStamps(); }

private:
    Result<> store(const RowBatch& batch, bool savesPosition);
    Result<> guardDeletes();
    Result<> ask(Source& source, const std::vector<std::string>& keys, bool mayDeleteUnanswered);

    const Plan& m_plan;
    Journal& m_journal;
    Run& m_run;
    Copy& m_copy;
    Setup m_setup;
    const Progress m_before; ///< As earlier attempts left it.
    std::vector<size_t> m_keyCells;
    RowFilter m_filter; ///< What the source was not sent.
    Mapper m_mapper;
    std::unique_ptr<Stage> m_stage;
    Suspects m_suspects;
    std::unique_ptr<LandingWriter> m_landing;
};

} // namespace decant
