// SPDX-License-Identifier: MIT
#include "core/extract/Extraction.h"

#include "core/base/FileLock.h"
#include "core/extract/Load.h"
#include "core/extract/Replay.h"

#include "core/store/Landings.h"

#include <QFile>

namespace decant {
namespace {

using namespace std::chrono_literals;
using Kind = Error::Kind;

/// Below this, reading again costs next to nothing, and gives fresher rows than resuming.
constexpr qint64 rowsWorthResuming = 2000;

using Work = std::function<Result<>(const Plan&, Journal&, Copy&)>;

/// Gives up when that would mean waiting for another writer: the table's next run tidies up too.
void tidyUp(const Plan& plan, Id runId, const Result<>& outcome)
{
    Result<Copy> copy = Copy::open(plan.paths.copy(), Copy::Access::Write);
    if (!copy || !copy->database().execute(u"PRAGMA busy_timeout = 200"_s))
        return;
    const std::optional<Progress> progress = copy->progress(plan.table.id).value_or(std::nullopt);
    const Kind kind = outcome ? Kind::Invalid : outcome.error().kind;
    const bool mayPass = kind != Kind::Invalid && kind != Kind::ReadAgain && kind != Kind::NeedsApproval;
    if (progress && progress->read >= rowsWorthResuming && mayPass)
        return;
    std::ignore = copy->dropStage(plan.table.id);
    QFile::remove(plan.paths.landing(plan.table.id) + u'/' + landingFileName(runId));
}

Result<Run> perform(const RunOrder& order, bool isRecorded, const Cancel& cancel, const Journal::Observer& observer,
                    const Work& work)
{
    // With some patience, since others take the lock for a moment to see whether a run is alive.
    TRY_SET(const FileLock lock, tryLock(order.paths.tableLock(order.tableId), 500ms));
    if (!lock)
        return fail(Kind::Busy, tr("%1 is already being extracted.").arg(order.tableName));
    TRY_SET(const Plan plan, order.plan());
    TRY_SET(Journal journal, Journal::begin(plan, observer, isRecorded));
    const Result<> outcome = [&]() -> Result<> {
        TRY_SET(Copy copy, Copy::open(plan.paths.copy(), Copy::Access::Write, cancel));
        return work(plan, journal, copy);
    }();
    if (!outcome || !isRecorded)
        tidyUp(plan, journal.run().id, outcome);
    for (const QString& problem : outcome&& isRecorded&& order.afterwards ? order.afterwards(cancel) : QStringList()) {
        journal.log(problem);
        ++journal.run().counts.warnings;
    }
    return journal.finish(outcome);
}

Result<std::unique_ptr<Source>> openSource(const Plan& plan, Journal& journal, const Cancel& cancel)
{
    return plan.openSource(cancel, [&journal](const QString& text) { journal.log(text); });
}

} // namespace

Result<Run> extract(const RunOrder& order, const Cancel& cancel, const Journal::Observer& observer)
{
    return perform(order, true, cancel, observer, [&](const Plan& plan, Journal& journal, Copy& copy) -> Result<> {
        if (!plan.options.occasion.refusal.isEmpty())
            return invalid(plan.options.occasion.refusal);
        if (plan.options.replay)
            return replay(plan, journal, copy);
        TRY_SET(const std::unique_ptr<Source> source, openSource(plan, journal, cancel));
        return load(plan, journal, *source, copy);
    });
}

Result<Differences> verifyTable(const RunOrder& order, bool repairs, const Cancel& cancel)
{
    std::optional<Result<Differences>> found;
    TRY_SET(const Run run, perform(
                               order, repairs, cancel, [](const Run&) {},
                               [&](const Plan& plan, Journal& journal, Copy& copy) -> Result<> {
                                   journal.run().mode = Run::Mode::Delta;
                                   journal.run().occasion.trigger = Occasion::Trigger::Repair;
                                   TRY_SET(const std::unique_ptr<Source> source, openSource(plan, journal, cancel));
                                   TRY(found.emplace(verify(plan, journal, *source, copy, repairs)));
                                   return {};
                               }));
    return found ? *found : fail(run.error);
}

} // namespace decant
