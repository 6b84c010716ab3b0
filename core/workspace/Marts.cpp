// SPDX-License-Identifier: MIT
#include "core/workspace/Marts.h"

#include "core/browse/ViewPlan.h"
#include "core/share/Marts.h"
#include "core/store/Console.h"
#include "core/workspace/Sharing.h"

#include <QRegularExpression>

namespace decant {

namespace {

QString tidied(QString sql)
{
    static const QRegularExpression end(uR"([\s;]+\z)"_s);
    return sql.remove(end).trimmed();
}

bool mentions(const Mart& mart, const QString& name, const QString& suffixes = {})
{
    return mart.sql.contains(
        QRegularExpression(uR"((?<!\w)%1%2(?!\w))"_s.arg(QRegularExpression::escape(name), suffixes),
                           QRegularExpression::CaseInsensitiveOption | QRegularExpression::UseUnicodePropertiesOption));
}

Result<> checkName(const Workspace& workspace, Copy& copy, const Mart& mart, const Mart& before)
{
    if (mart.name.startsWith("sqlite_", Qt::CaseInsensitive) || mart.name.startsWith("_decant", Qt::CaseInsensitive) ||
        mart.name.startsWith(liveName({}), Qt::CaseInsensitive))
        return invalid(tr("Mart names that start with sqlite_, live_ or _decant are reserved."));
    TRY_SET(const qint64 stored, copy.database().integer("SELECT count(*) FROM sqlite_schema WHERE name = " +
                                                         sqlite::literal(mart.name) + " COLLATE NOCASE"));
    if (!sameName(mart.name, before.name) && (stored > 0 || workspace.get<View>(mart.name)))
        return invalid(tr("The name %1 is taken.").arg(mart.name), tr("Choose another name."));
    return {};
}

} // namespace

Result<RowSet> previewMart(const Workspace& workspace, const QString& sql, const Cancel& cancel)
{
    constexpr qint64 shownRows = 100;
    RowSet rows;
    TRY(runReadOnly(workspace.paths().copy(), {tidied(sql), shownRows}, {}, rows, cancel));
    return rows;
}

Result<Mart> saveMart(const Workspace& workspace, Mart mart, const Cancel& cancel)
{
    TRY_SET(mart.name, checkedName(mart.name));
    mart.sql = tidied(mart.sql);
    RowSet none;
    TRY(runReadOnly(workspace.paths().copy(), {mart.sql, 0}, {}, none, cancel));
    TRY_SET(const Catalog catalog, workspace.catalog());
    TRY_SET(const Mart before, mart.id == 0 ? Mart() : catalog.get<Mart>(mart.id));
    TRY_SET(Copy copy, Copy::open(workspace.paths().copy(), Copy::Access::Write, cancel));
    TRY(checkName(workspace, copy, mart, before));
    TRY_SET(std::vector<Mart> marts, catalog.all<Mart>());
    std::erase(marts, before);
    marts.insert(marts.begin(), mart);
    if (const Result<> fits = checkMarts(workspace.paths().copy(), marts, before.name); !fits)
        return invalid(fits.error().message, fits.error().advice);

    TRY(catalog.save(mart));
    if (const Result<> built = buildMart(copy, mart, before.name); !built) {
        Mart restored = before;
        std::ignore = before.id == 0 ? catalog.remove<Mart>(mart.id) : catalog.save(restored);
        return Failure(built.error());
    }
    marts.erase(marts.begin());
    TRY_SET(const QSet<QString> read, tablesReadBy(copy.database(), sqlite::quoted(mart.name)));
    if (const Refreshed refreshed = refreshMarts(copy, marts, read.values()); !refreshed.failures.isEmpty())
        return fail(tr("%1 is saved, but %2 keeps its last rows.").arg(mart.name, refreshed.failures.firstKey()),
                    refreshed.failures.first().text());
    return mart;
}

Result<> removeMart(const Workspace& workspace, Id martId, Approval approval, const Cancel& cancel)
{
    TRY_SET(const Catalog catalog, workspace.catalog());
    TRY_SET(const Mart mart, catalog.get<Mart>(martId));
    TRY_SET(std::vector<Mart> others, catalog.all<Mart>());
    std::erase_if(others, [&](const Mart& each) { return each.id == martId; });
    if (checkMarts(workspace.paths().copy(), others, {}))
        TRY(checkMarts(workspace.paths().copy(), others, mart.name));
    if (approval == Approval::Ask)
        return fail(Error::Kind::NeedsApproval,
                    tr("This removes the mart %1, and what follows runs for it. What was exported or published stays.")
                        .arg(mart.name));
    TRY_SET(Copy copy, Copy::open(workspace.paths().copy(), Copy::Access::Write, cancel));
    TRY(dropMart(copy, mart.name));
    TRY(removeDeliveries(catalog,
                         [&](const Delivery& each) { return each.what == Shared{Shared::Kind::Mart, martId}; }));
    return catalog.remove<Mart>(martId);
}

Result<> checkMartsKeep(const Catalog& catalog, const Table& before, const Table& after)
{
    TRY_SET(const std::vector<Mart> marts, catalog.all<Mart>());
    for (const Mart& mart : marts) {
        if (!mentions(mart, before.name, u"(_display|_history)?"_s))
            continue;
        QStringList lost = sameName(before.name, after.name) ? QStringList() : QStringList{before.name};
        for (const Column& column : before.columns)
            if (const Column* now = findNamed(after.columns, column.name);
                (!now || now->id != column.id) && mentions(mart, column.name))
                lost << column.name;
        if (!lost.isEmpty())
            return invalid(tr("The mart %1 names %2, which this would rename or remove.").arg(mart.name, lost.front()),
                           tr("Change or remove that mart first."));
    }
    return {};
}

} // namespace decant
