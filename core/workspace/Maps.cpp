// SPDX-License-Identifier: MIT
#include "core/workspace/Maps.h"

#include "core/base/KeyText.h"
#include "core/extract/Replay.h"
#include "core/store/Skips.h"
#include "core/workspace/Dependents.h"
#include "core/workspace/Runs.h"
#include "core/workspace/TableChecks.h"

namespace decant {
namespace {

QStringList differencesOf(const Table& stored, const Table& table)
{
    QStringList added;
    QStringList renamed;
    QStringList changed;
    QStringList removed = namesIn(stored.columns);
    bool hasNewKey = false;
    for (Column column : table.columns) {
        const auto before = std::ranges::find(stored.columns, column.id, &Column::id);
        const QString name = column.name;
        if (before == stored.columns.end()) {
            added << name;
            continue;
        }
        removed.removeOne(before->name);
        if (std::exchange(column.name, before->name) != before->name)
            renamed << tr("%1 to %2").arg(before->name, name);
        if (std::exchange(column.isKey, before->isKey) != before->isKey)
            hasNewKey = true;
        if (column != *before)
            changed << name;
    }
    const bool isRename = stored.mapsLike(table);
    QStringList sentences;
    for (const auto& [names, sentence] :
         {std::pair(renamed, tr("Renamed: %1.")), std::pair(added, tr("New columns: %1.")),
          std::pair(isRename ? QStringList() : changed, tr("Changed columns: %1.")),
          std::pair(removed, tr("Removed, with their values: %1."))})
        if (!names.isEmpty())
            sentences << sentence.arg(abridged(names));
    if (hasNewKey)
        sentences << tr("The coalesce key changes, and has to tell all rows apart.");
    if (stored.rules != table.rules && !isRename)
        sentences << tr("The rules or the event scripts have changed.");
    if (sentences.isEmpty() && !isRename)
        sentences << tr("The columns are in another order.");
    if (stored.filter != table.filter)
        sentences << tr("The filter has changed.");
    return sentences;
}

Result<int> columnIdOf(const Table& table, const QString& name)
{
    if (const Column* column = findNamed(table.columns, name.trimmed()))
        return column->id;
    return invalid(tr("%1 has no column %2.").arg(table.name, name), suggestName(name, namesIn(table.columns)));
}

} // namespace

Result<MapChange> mapChangeOf(const Workspace& workspace, const Extraction& edited)
{
    using enum MapChange::Way;
    Extraction valid = edited;
    TRY(checkMapOf(workspace, valid));
    const Table& table = valid.table;
    TRY_SET(const Catalog catalog, workspace.catalog());
    TRY_SET(const Table saved, catalog.get<Table>(table.id));
    TRY(checkDependents(catalog, saved, valid));
    TRY_SET(const System system, workspace.get<System>(edited.model.systemId));
    TRY_SET(Copy copy, Copy::open(workspace.paths().copy(), Copy::Access::Read));
    TRY_SET(const std::optional<Applied> applied, copy.applied(table.id));
    QStringList sentences =
        applied && applied->freshness.runId != 0 ? differencesOf(applied->table, table) : QStringList();
    if (sentences.isEmpty())
        return MapChange();
    if (applied->table.mapsLike(table) && applied->table.filter == table.filter)
        return MapChange{
            Rename,
            (sentences << tr("This is done in place. Views, the history, lookups and scripts follow.")).join(u' ')};
    const QString rows = formatCount(applied->freshness.rows);
    const Result<std::vector<Landing>> chain = chainToReplay(copy, {table, edited.model}, system.origin());
    if (chain)
        sentences << tr("All rows, now %1, are rebuilt from the raw landing, with no request to the source.").arg(rows);
    else
        sentences << chain.error().message << tr("So all rows, now %1, are read from the source again.").arg(rows);
    return MapChange{chain ? Replay : Reload, (sentences << tr("If that fails, the table stays as it is.")).join(u' ')};
}

Result<> revertMap(const Workspace& workspace, Table& table)
{
    TRY_SET(Copy copy, Copy::open(workspace.paths().copy(), Copy::Access::Read));
    TRY_SET(const std::optional<Applied> applied, copy.applied(table.id));
    if (!applied || applied->freshness.runId == 0)
        return invalid(tr("%1 has not been loaded, so it has no earlier map.").arg(table.name));
    table.columns = applied->table.columns;
    table.rules = applied->table.rules;
    table.filter = applied->table.filter;
    return {};
}

Result<Lookup> usualLookup(const Workspace& workspace, Id tableId)
{
    TRY_SET(const Extraction other, loadExtraction(workspace, tableId));
    const std::vector<Column>& columns = other.table.columns;
    auto match = std::ranges::find_if(columns, &Column::isKey);
    match = match == columns.end() ? columns.begin() : match;
    auto value = std::ranges::find_if(
        columns, [&](const Column& each) { return each.isCopy() && each.field == other.model.entity.displayField; });
    if (value == columns.end())
        value = std::ranges::find_if(columns,
                                     [](const Column& each) { return !each.isKey && each.type == FieldType::Text; });
    return Lookup{tableId, match->id, (value == columns.end() ? match : value)->id};
}

Result<Lookup> lookupNamed(const Workspace& workspace, const QString& value, const QString& match)
{
    // Either name may have a dot in it.
    Result<Table> table = invalid(tr("Name the value to look up as TABLE.COLUMN."));
    qsizetype dot = value.size();
    while (!table && value.first(dot).contains(u'.')) {
        dot = value.first(dot).lastIndexOf(u'.');
        table = workspace.get<Table>(value.first(dot).trimmed());
    }
    TRY(table);
    if (match.isEmpty() && std::ranges::count_if(table->columns, &Column::isKey) != 1)
        return invalid(tr("%1 has no key of one column.").arg(table->name), tr("Name the column to match."));
    TRY_SET(Lookup lookup, usualLookup(workspace, table->id));
    TRY_SET(lookup.valueColumnId, columnIdOf(*table, value.sliced(dot + 1)));
    TRY_SET(lookup.matchColumnId, match.isEmpty() ? lookup.matchColumnId : columnIdOf(*table, match));
    return lookup;
}

Result<std::vector<Reject>> rejectsOf(const Workspace& workspace, Id runId, qint64 most)
{
    TRY_SET(const Run run, runById(workspace, runId));
    TRY_SET(Copy copy, Copy::open(workspace.paths().copy(), Copy::Access::Read));
    TRY_SET(std::vector<Reject> rejects, readRejects(copy.database(), run.tableId, runId, most));
    if (rejects.empty()) {
        TRY_SET(const Catalog catalog, workspace.catalog());
        TRY_SET(rejects, catalog.rejects(runId));
        rejects.resize(std::min(std::ssize(rejects), static_cast<std::ptrdiff_t>(most)));
    }
    for (Reject& reject : rejects)
        reject.key = describeKeyText(reject.key.toStdString());
    return rejects;
}

} // namespace decant
