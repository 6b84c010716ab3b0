// SPDX-License-Identifier: MIT
#include "core/extract/DeleteGuard.h"

#include "core/base/KeyText.h"

namespace decant {
namespace {

constexpr qint64 deletesAlwaysAllowed = 100;
constexpr qint64 mostKeysLogged = 1000;
constexpr qsizetype keysPerLine = 50;

Result<QStringList> keysToGo(sqlite::Database& database, const Stage& stage, const Suspects& suspects)
{
    TRY_SET(std::vector<std::string> keys, suspects.list(Suspects::Kind::Extra, {}, mostKeysLogged));
    TRY_SET(sqlite::Statement known,
            database.prepare(u"SELECT _source_key FROM %1 WHERE _id IN %2 LIMIT ?"_s.arg(
                                 sqlite::quoted(stage.target().table.name), Stage::deletedTable()),
                             {mostKeysLogged - std::ssize(keys)}));
    TRY(known.forEach([&](const sqlite::Statement& row) { keys.emplace_back(row.text(0)); }));
    QStringList names;
    std::ranges::transform(keys, std::back_inserter(names), describeKeyText);
    return names;
}

} // namespace

Result<std::optional<MassDeletion>> massDeletionOf(const Stage& stage, const Suspects& suspects)
{
    const Applied& stored = stage.stored();
    const Table& table = stage.target().table;
    const Loading& loading = table.loading;
    if (!stage.isComparable() && stored.vanishedRows > 0 && loading.vanished != Loading::Vanished::Remove)
        return MassDeletion{stored.vanishedRows,
                            tr("The key or the address of %1 has changed, so this run would delete the %2 rows that it "
                               "keeps although the source no longer has them.")
                                .arg(table.name, formatCount(stored.vanishedRows))};
    // Whoever changes the system has agreed to other rows.
    if (stored.origin != stage.target().origin || loading.deleteLimitPercent == 100 ||
        (loading.vanished == Loading::Vanished::Keep && stage.isComparable()))
        return std::nullopt;

    TRY_SET(const qint64 extra, suspects.count(Suspects::Kind::Extra));
    const qint64 live = stage.liveBefore();
    const qint64 going = stage.isComparable() ? extra + stage.counts().deleted : live - stage.counts().inserted;
    const bool leavesNothing = going > 0 && stage.liveAfter() == extra;
    if (!leavesNothing && (going <= deletesAlwaysAllowed || going * 100 <= live * loading.deleteLimitPercent))
        return std::nullopt;
    const QString why = leavesNothing ? tr("the source returns no rows at all")
                                      : tr("that is over its limit of %1%").arg(loading.deleteLimitPercent);
    return MassDeletion{going, tr("This run would delete %1 of the %2 rows of %3, and %4.")
                                   .arg(formatCount(going), formatCount(live), table.name, why)};
}

Failure askForApproval(const MassDeletion& deletion, sqlite::Database& database, const Stage& stage,
                       const Suspects& suspects, const Journal& journal)
{
    TRY_SET(const QStringList keys, keysToGo(database, stage, suspects));
    for (qsizetype first = 0; first < keys.size(); first += keysPerLine)
        journal.log(tr("Would delete: %1").arg(keys.mid(first, keysPerLine).join(", ")));
    const QString where =
        keys.isEmpty() ? QString()
                       : tr("The run's log lists their keys, starting with %1.").arg(keys.mid(0, 3).join(", ")) + u' ';
    return fail(Error::Kind::NeedsApproval, deletion.text,
                where + tr("If they may go, allow the deletes (--allow-deletes)."));
}

} // namespace decant
