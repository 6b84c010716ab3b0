// SPDX-License-Identifier: MIT
#include "core/share/Marts.h"

#include "core/share/Shadows.h"
#include "core/store/Schema.h"

namespace decant {

namespace {

using sqlite::quoted;

Result<> drop(sqlite::Database& database, const QString& name)
{
    QString kind;
    TRY_SET(sqlite::Statement stored,
            database.prepare("SELECT type FROM sqlite_schema WHERE type IN ('table', 'view') AND name = " +
                             sqlite::literal(name)));
    TRY(stored.forEach([&](const sqlite::Statement& row) { kind = toQString(row.text(0)); }));
    return kind.isEmpty() ? Result<>() : database.execute(u"DROP %1 %2"_s.arg(kind, quoted(name)));
}

} // namespace

QString subqueryOf(const Mart& mart)
{
    return "(\n" + mart.sql + "\n)"; // On lines of their own, since it may end in a comment.
}

/// From its program, since the authorizer is not told of a table that is only joined by USING.
Result<QSet<QString>> tablesReadBy(sqlite::Database& database, const QString& from)
{
    QStringList pages;
    TRY_SET(sqlite::Statement program, database.prepare("EXPLAIN SELECT * FROM " + from));
    TRY(program.forEach([&](const sqlite::Statement& step) {
        if (step.text(1) == "OpenRead" || step.text(1) == "ReopenIdx")
            pages << QString::number(step.integer(3));
    }));
    QSet<QString> names;
    TRY_SET(sqlite::Statement owners,
            database.prepare(u"SELECT tbl_name FROM sqlite_schema WHERE rootpage IN (%1)"_s.arg(pages.join(u','))));
    TRY(owners.forEach([&](const sqlite::Statement& row) { names << toQString(row.text(0)).toLower(); }));
    return names;
}

Result<> checkMarts(const QString& copyPath, const std::vector<Mart>& marts, const QString& removedName)
{
    // As it is read when it is shared, so that a schema's name before a table is refused now.
    TRY_SET(AttachedCopy copy, AttachedCopy::open(copyPath, {}, {}));
    sqlite::Database& database = copy.database;
    for (const Mart& mart : marts)
        TRY(database.execute(u"CREATE TEMP VIEW %1 AS SELECT * FROM %2"_s.arg(quoted(mart.name), subqueryOf(mart))));
    if (!removedName.isEmpty() && !findNamed(marts, removedName))
        TRY(database.execute(u"CREATE TEMP VIEW %1 AS SELECT * FROM main.\"%2\""_s.arg(quoted(removedName),
                                                                                       u"the mart that would go"_s)));
    for (const Mart& mart : marts) {
        const Result<sqlite::Statement> read = database.prepare("SELECT * FROM " + quoted(mart.name));
        if (!read && read.error().message.contains("circularly"))
            return invalid(tr("%1 would be built on itself.").arg(mart.name));
        if (!read)
            return invalid(tr("The mart %1 could not be read then.").arg(mart.name), read.error().message);
    }
    return {};
}

Result<> buildMart(Copy& copy, const Mart& mart, const QString& oldName)
{
    sqlite::Database& database = copy.database();
    return database.write([&]() -> Result<> {
        TRY(drop(database, oldName));
        TRY(database.execute(u"CREATE %1 %2 AS SELECT * FROM %3"_s.arg(mart.isMaterialized ? u"TABLE"_s : u"VIEW"_s,
                                                                       quoted(mart.name), subqueryOf(mart))));
        return database.execute(mart.isMaterialized
                                    ? schema::readOnlyTriggers(mart.name, u"_decant_mart_%1"_s.arg(mart.id))
                                    : QStringList());
    });
}

Result<> dropMart(Copy& copy, const QString& name)
{
    return copy.database().write([&] { return drop(copy.database(), name); });
}

Refreshed refreshMarts(Copy& copy, const std::vector<Mart>& marts, const QStringList& changedTables)
{
    Refreshed refreshed;
    for (const QString& name : changedTables)
        refreshed.changed << name.toLower();
    std::vector<std::pair<Mart, Result<QSet<QString>>>> open;
    QSet<QString> waiting;
    for (const Mart& mart : marts) {
        if (mart.isMaterialized) {
            open.emplace_back(mart, tablesReadBy(copy.database(), subqueryOf(mart)));
            waiting << mart.name.toLower();
        }
    }
    while (!open.empty()) {
        auto next = std::ranges::find_if(
            open, [&](const auto& each) { return !each.second || !each.second->intersects(waiting); });
        next = next == open.end() ? open.begin() : next;
        const auto [mart, reads] = *next;
        open.erase(next);
        waiting.remove(mart.name.toLower());
        if (reads && !reads->intersects(refreshed.changed))
            continue;
        if (const Result<> built = buildMart(copy, mart, mart.name))
            refreshed.changed << mart.name.toLower();
        else
            refreshed.failures.insert(mart.name, built.error());
    }
    return refreshed;
}

} // namespace decant
