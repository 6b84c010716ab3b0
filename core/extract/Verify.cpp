// SPDX-License-Identifier: MIT
#include "core/extract/Verify.h"

#include "core/base/KeyText.h"
#include "core/catalog/Recipe.h"
#include "core/extract/Delta.h"
#include "core/extract/Sweep.h"

namespace decant {
namespace {

Result<Differences::Group> groupOf(const Suspects& suspects, Suspects::Kind kind)
{
    Differences::Group group;
    TRY_SET(group.count, suspects.count(kind));
    TRY_SET(const std::vector<std::string> keys, suspects.list(kind, {}, Differences::mostKeysListed));
    std::ranges::transform(keys, std::back_inserter(group.keys), describeKeyText);
    return group;
}

} // namespace

QString Differences::text(bool wereRepaired) const
{
    const QString apart =
        rejected == 0 ? QString() : u' ' + tr("Left aside, since the map rejects them: %1.").arg(formatCount(rejected));
    if (isEmpty())
        return tr("The copy agrees with the source.") + apart;
    return (wereRepaired ? tr("Repaired: %1 missing, %2 extra, %3 stale.")
                         : tr("The copy differs: %1 missing, %2 extra, %3 stale."))
               .arg(formatCount(missing.count), formatCount(extra.count), formatCount(stale.count)) +
           apart;
}

Result<Differences> verify(const Plan& plan, Journal& journal, Source& source, Copy& copy, bool repairs)
{
    using enum Suspects::Kind;
    const Table& table = plan.table;
    const Entity& entity = plan.model.entity;
    TRY_SET(const std::optional<Applied> stored, copy.applied(table.id));
    if (sourceKeyOf(table, entity).isEmpty())
        return invalid(tr("%1 has no key, so its rows cannot be matched with the source's.").arg(table.name));
    if (!stored || stored->freshness.runId == 0 || stored->origin != plan.origin || !stored->table.mapsLike(table) ||
        stored->sync.scope != scopeOf(table, entity))
        return fail(tr("%1 has not been run as it is defined now.").arg(table.name), tr("Run it first."));
    if (repairs && entity.key.isEmpty())
        return fail(tr("The source has no key for %1, so single rows cannot be fetched.").arg(table.name),
                    tr("Run it instead."));

    TRY_SET(const Reading reading,
            prepareReading(source, entity, fieldsToRead(table, entity), {table.filter}, plan.calendar));
    TRY_SET(const auto loader,
            Loader::begin(
                plan, journal, copy,
                {{table, plan.model}, reading, {.firstRunId = journal.run().id, .isDelta = true}, false, repairs}));
    journal.enter(Run::Phase::Checking);
    const bool hasStamps = !entity.key.isEmpty() && !table.loading.changeFields(entity).isEmpty();
    TRY_SET(const auto counted,
            sweepAll(source, *loader,
                     hasStamps && !isJoined(plan.model.entity.locator) ? Suspects::Compare::Stamps
                                                                       : Suspects::Compare::WholeRows));
    Differences found;
    TRY_SET(found.missing, groupOf(loader->suspects(), Missing));
    TRY_SET(found.extra, groupOf(loader->suspects(), Extra));
    TRY_SET(found.stale, groupOf(loader->suspects(), Stale));
    found.rejected = loader->stage().skips().rejected();
    journal.log(found.text(false));
    if (!repairs)
        return found;

    TRY(loader->settleSuspects(&source, true));
    Sync sync = stored->sync;
    sync.lastSweep = plan.clock->now();
    sync.setHidden(counted.value_or(0) - loader->stage().knownAfter());
    TRY(loader->commit(sync, journal.run().started));
    return found;
}

} // namespace decant
