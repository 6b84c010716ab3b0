// SPDX-License-Identifier: MIT
#include "core/workspace/Filters.h"

#include "core/query/Resolve.h"
#include "core/sources/Reading.h"
#include "core/workspace/Connect.h"

namespace decant {
namespace {

Result<QString> sourceFieldFor(const QString& name, const Table& table, const Entity& entity)
{
    const Column* column = findNamed(table.columns, name);
    const Field* namesake = findNamed(entity.fields, name);
    if (!column || (namesake && namesake->name == column->field))
        return namesake ? namesake->name : name;
    if (!column->isCopy())
        return namesake ? Result<QString>(namesake->name)
                        : invalid(tr("The column %1 is made by the map, so the source cannot filter on it.").arg(name),
                                  tr("Filter on a source field."));
    if (namesake)
        return invalid(tr("%1 is both a source field and a column that holds %2.").arg(name, column->field),
                       tr("Filter on %1, or give the column another name.").arg(column->field));
    TRY_SET(const Field field, entity.field(column->field));
    if (field.type != column->type)
        return invalid(
            tr("The column %1 has another type than its field, so the same value would select other rows.").arg(name),
            tr("Filter on the field %1.").arg(field.name));
    return field.name;
}

} // namespace

Result<QString> inSourceFields(const QString& query, const Table& table, const Entity& entity)
{
    TRY_SET(Encoded encoded, parseEncoded(query, namesIn(entity.fields) + namesIn(table.columns)));
    for (Term& term : encoded.terms) {
        TRY_SET(term.field, sourceFieldFor(term.field, table, entity));
        if (const QString other = otherFieldOf(term); !other.isEmpty()) {
            TRY_SET(const QString field, sourceFieldFor(other, table, entity));
            term.value.replace(0, other.size(), field);
        }
    }
    encoded.order.clear(); // Stored rows have no order.
    return encoded.text();
}

QString FilterReport::countText() const
{
    if (!matching || !total)
        return tr("The source gives no count.");
    if (sent.isEmpty() && isAllSent)
        return tr("Rows at the source: %1.").arg(formatCount(*total));
    return (isAllSent ? tr("%1 of %2 rows match.") : tr("At most %1 of %2 rows match."))
        .arg(formatCount(*matching), formatCount(*total));
}

QString FilterReport::sentText() const
{
    if (sent.isEmpty())
        return isAllSent ? QString()
                         : tr("The source cannot take this filter, so Decant reads all rows and applies it.");
    return (isAllSent ? tr("Sent to the source: %1") : tr("Sent to the source, with the rest applied by Decant: %1"))
        .arg(sent);
}

Result<FilterReport> tryFilter(const Workspace& workspace, Id systemId, const QString& entity, const QString& query,
                               const Cancel& cancel)
{
    TRY_SET(const std::unique_ptr<Source> source, openForBrowsing(workspace, systemId, cancel));
    TRY_SET(const Entity described, source->describe(entity));
    TRY_SET(const Calendar calendar, workspace.calendar());
    TRY_SET(Reading reading, prepareReading(*source, described, described.ownFields(), {query}, calendar));
    FilterReport report{reading.pushdown.sentText, reading.pushdown.sentIsAll};
    TRY_SET(report.matching, source->count(reading.request));
    reading.request.filter = {};
    TRY_SET(report.total, report.sent.isEmpty() ? report.matching : source->count(reading.request));
    return report;
}

} // namespace decant
