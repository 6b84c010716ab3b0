// SPDX-License-Identifier: MIT
#include "core/share/Shadows.h"

#include "core/catalog/DefinitionJson.h"

#include "core/query/Matcher.h"
#include "core/query/Resolve.h"
#include "core/share/Marts.h"
#include "core/share/Masks.h"
#include "core/store/DisplayViews.h"
#include "core/store/History.h"
#include "core/store/RowSink.h"

#include <QCryptographicHash>
#include <QRegularExpression>
#include <QUuid>

#include <sqlite3.h>

namespace decant {

namespace {

using sqlite::quoted;

/// SQL that holds for the rows that the grant's query selects, by their unmasked values.
Result<QString> admission(sqlite::Database& database, const Grant& grant, const std::vector<Column>& columns,
                          const Calendar& calendar)
{
    QHash<QString, QString> namesNow;
    Entity entity;
    for (const ColumnRule& rule : grant.columns) {
        if (const auto column = std::ranges::find(columns, rule.origin, originOf); column != columns.end()) {
            entity.fields.push_back({.name = rule.name, .type = column->type});
            namesNow.insert(rule.name, column->name);
        }
    }
    const Result<Filter> filter = resolveFilter(grant.query, entity, calendar);
    if (!filter)
        return invalid(tr("The role's row filter does not fit."), filter.error().text());
    QStringList fields = filter->query.fields();
    fields.removeDuplicates();
    if (fields.isEmpty())
        return u"1"_s;
    std::vector<Column> used;
    QStringList values;
    for (const QString& name : fields)
        values << quoted(used.emplace_back(*findNamed(columns, namesNow[name])).name);
    const QString function = u"decant_admits_%1_%2"_s.arg(nameOf(grant.what.kind)).arg(grant.what.id);
    database.define(function.toLatin1().constData(),
                    [used, test = std::make_shared<RowFilter>(filter->query, fields)](std::span<const Value> given) {
                        const ShownRow row(used, given.first(used.size()), given.back());
                        Arena arena;
                        std::vector<Cell> cells(used.size());
                        for (size_t i = 0; i < used.size(); ++i)
                            cells[i] = Cell(arena.keep(row.text(i).value_or("")));
                        return Value(std::int64_t{test->holds(cells)});
                    });
    return u"%1(%2, %3)"_s.arg(function, values.join(", "),
                               grant.what.kind == Shared::Kind::Mart ? u"NULL"_s : u"_as_sent"_s);
}

Result<QString> restricted(AttachedCopy& copy, const Grant& grant, const QString& from, const Calendar& calendar)
{
    TRY_SET(const QString name, copy.nameOf(grant.what));
    TRY_SET(std::vector<Column> columns, copy.columnsOf(grant.what));
    const bool isMart = grant.what.kind == Shared::Kind::Mart;
    if (const QString stored = copy.schema + u'.' + quoted(name); isMart && !grant.query.isEmpty())
        TRY(copy.findTypes(stored, stored, columns));
    QStringList selected;
    QStringList shown;
    for (const Column& column : columns) {
        selected << treated(quoted(column.name), treatmentOf(column, grant)) + " AS " + quoted(column.name);
        if (treatmentOf(column, grant) == Treatment::Show)
            shown << sqlite::literal(column.name);
    }
    if (!isMart) {
        selected
            << u"_id, _batch_id, _extracted_at, NULL AS _source_key, NULL AS _stamp, NULL AS _hash"_s
            << u"iif(_as_sent IS NULL, NULL, (SELECT nullif(json_group_object(key, value), '{}') FROM json_each(_as_sent) WHERE key IN (%1))) AS _as_sent"_s
                   .arg(shown.join(u','));
        if (copy.tables.at(grant.what.id).table.loading.vanished == Loading::Vanished::Mark)
            selected << u"_deleted_at"_s;
    }
    TRY_SET(const QString admitted, admission(copy.database, grant, columns, calendar));
    return u"SELECT %1 FROM %2 WHERE %3"_s.arg(selected.join(", "), from, admitted);
}

/// Statements by the names of the copy's tables and marts, and of the histories that may be read.
Result<QMap<QString, QString>> knownShadows(AttachedCopy& copy, const Role& role, bool forMart,
                                            const Calendar& calendar)
{
    QMap<QString, QString> shadows;
    const auto add = [&](const QString& name, const Grant* grant, const QString& from) {
        // A filter that no longer fits closes only its own table.
        const Result<QString> select = grant ? restricted(copy, *grant, from, calendar) : "SELECT * FROM " + from;
        shadows.insert(name, select ? *select : "SELECT * FROM main." + quoted(select.error().text()));
    };
    for (const auto& [id, stored] : copy.tables) {
        const QString& name = stored.table.name;
        const Grant* grant = role.grantOf({Shared::Kind::Table, id});
        if (!forMart && (!grant || !grant->isReadable))
            add(name, nullptr, u"%1.%2 WHERE 0"_s.arg(copy.schema, quoted(name)));
        else
            add(name, grant, copy.schema + u'.' + quoted(name));
        if (forMart && !grant && stored.table.loading.keepsHistory)
            add(historyName(name), nullptr, copy.schema + u'.' + quoted(historyName(name)));
    }
    for (const Mart& mart : copy.marts)
        add(mart.name, role.grantOf({Shared::Kind::Mart, mart.id}), subqueryOf(mart));
    return shadows;
}

bool mentions(const QString& sql, const QString& name)
{
    return sql.contains(
        QRegularExpression(uR"((?<!\w)%1(_display|_history)?(?!\w))"_s.arg(QRegularExpression::escape(name)),
                           QRegularExpression::CaseInsensitiveOption));
}

/// Its own, and those of the marts that it is built on.
QString statementsBeneath(const Mart& mart, std::vector<Mart> others)
{
    QString statements = mart.sql;
    const auto isBeneath = [&](const Mart& other) { return other.id != mart.id && mentions(statements, other.name); };
    for (auto next = std::ranges::find_if(others, isBeneath); next != others.end();
         next = std::ranges::find_if(others, isBeneath)) {
        statements += u'\n' + next->sql;
        others.erase(next);
    }
    return statements;
}

bool holds(FieldType type, bool hasText, bool hasWords, bool hasReals, bool hasIntegers)
{
    using enum FieldType;
    if (hasWords && (type == Date || type == Time || type == DateTime))
        return false;
    if (type == Integer || type == Boolean)
        return !hasText && !hasReals;
    return isNumber(type) ? !hasText : type == Text || (!hasReals && !hasIntegers);
}

} // namespace

Result<AttachedCopy> AttachedCopy::open(const QString& path, std::vector<Mart> marts, const Cancel& cancel)
{
    AttachedCopy copy{.schema = u'c' + QUuid::createUuid().toString(QUuid::Id128), .marts = std::move(marts)};
    TRY_SET(copy.database, sqlite::Database::open(u":memory:"_s, cancel));
    // Others take a schema's name as a value, and could read any page of it.
    std::array<const char*, 4> kept{"json_each", "json_tree", "fts5", nullptr};
    sqlite3_drop_modules(copy.database.handle(), kept.data());
    // A user's view that says `main.` is left out, where it would make the whole schema unreadable.
    TRY(copy.database.execute(QStringList{"PRAGMA writable_schema = ON",
                                          u"ATTACH %1 AS %2"_s.arg(sqlite::literal(path), copy.schema), "BEGIN"}));
    TRY_SET(sqlite::Statement rows,
            copy.database.prepare(u"SELECT id, definition, model, batch_id, extracted_at FROM _decant_tables"_s));
    TRY(rows.forEach([&](const sqlite::Statement& row) {
        copy.tables[row.integer(0)] = {fromJsonText<Table>(toQString(row.text(1))),
                                       fromJsonText<Model>(toQString(row.text(2))).entity, row.integer(3),
                                       toQString(row.text(4))};
    }));
    return copy;
}

Result<QString> AttachedCopy::nameOf(Shared what) const
{
    if (const auto mart = std::ranges::find(marts, what.id, &Mart::id);
        what.kind == Shared::Kind::Mart && mart != marts.end())
        return mart->name;
    if (what.kind == Shared::Kind::Mart || !tables.contains(what.id))
        return invalid(tr("That table or mart no longer exists."));
    const QString& name = tables.at(what.id).table.name;
    return what.kind == Shared::Kind::Display ? displayViewName(name) : name;
}

Result<std::vector<Column>> AttachedCopy::columnsOf(Shared what)
{
    TRY_SET(const QString name, nameOf(what));
    if (what.kind != Shared::Kind::Mart)
        return tables.at(what.id).table.columns;
    // Under another statement, or after a rename beneath a `*`, any value could have any name. So both are in its
    // origin.
    const QString statements = statementsBeneath(*std::ranges::find(marts, what.id, &Mart::id), marts);
    const auto originUnder = [&](const QString& column) {
        QString origin = statements;
        for (const auto& [id, stored] : tables)
            if (const Column* namesake = findNamed(stored.table.columns, column.section(u':', 0, 0));
                namesake && mentions(statements, stored.table.name))
                origin += originOf(*namesake);
        return QString::fromLatin1(
                   QCryptographicHash::hash(origin.toUtf8(), QCryptographicHash::Sha256).toHex().first(16)) +
               u'.' + column;
    };
    std::vector<Column> columns;
    TRY_SET(sqlite::Statement names,
            database.prepare(u"PRAGMA %1.table_info(%2)"_s.arg(schema, sqlite::literal(name))));
    TRY(names.forEach([&](const sqlite::Statement& row) {
        if (const QString column = toQString(row.text(1)); !isOwnColumn(column.section(u':', 0, 0)))
            columns.push_back({.name = column, .field = originUnder(column)});
    }));
    return columns;
}

Result<> AttachedCopy::findTypes(const QString& definition, const QString& rows, std::vector<Column>& columns)
{
    QStringList names;
    QStringList kinds;
    for (const Column& column : columns) {
        names << quoted(column.name);
        kinds << u"group_concat(DISTINCT typeof(%1) || iif(%1 NOT GLOB '[0-9][0-9]*[-:][0-9][0-9]*', ' words', ''))"_s
                     .arg(names.back());
    }
    TRY_SET(sqlite::Statement found, database.prepare(u"SELECT %1 FROM %2"_s.arg(kinds.join(u','), rows)));
    TRY(found.step());
    sqlite3_stmt* origins = nullptr;
    sqlite3_prepare_v2(database.handle(), u"SELECT %1 FROM %2"_s.arg(names.join(u','), definition).toUtf8().constData(),
                       -1, &origins, nullptr);
    for (int i = 0; Column & column : columns) {
        const auto has = [&](std::string_view kind) { return found.text(i).find(kind) != std::string_view::npos; };
        const bool hasText = has("text") || has("blob");
        column.type = hasText || (!has("real") && !has("integer")) ? FieldType::Text : FieldType::Integer;
        column.type = !hasText && has("real") ? FieldType::Real : column.type;
        for (const auto& [id, stored] : tables)
            if (const Column* origin =
                    findNamed(stored.table.columns, QString::fromUtf8(sqlite3_column_origin_name(origins, i)));
                origin && stored.table.name == QString::fromUtf8(sqlite3_column_table_name(origins, i)) &&
                holds(origin->type, hasText, has("words"), has("real"), has("integer")))
                column.type = origin->type;
        ++i;
    }
    sqlite3_finalize(origins);
    return {};
}

QString originOf(const Column& column)
{
    return u"%1:%2:%3"_s.arg(QString::number(column.id), column.inputs().join(u','),
                             QString::number(column.conversions.lookup.valueColumnId));
}

Treatment treatmentOf(const Column& column, const Grant& grant)
{
    const auto rule = std::ranges::find(grant.columns, originOf(column), &ColumnRule::origin);
    return rule == grant.columns.end() ? Treatment::Hide : rule->treatment;
}

Result<> castShadows(AttachedCopy& copy, const Role& role, bool forMart, const Calendar& calendar)
{
    static const QRegularExpression creation(uR"(\ACREATE VIEW )"_s);
    TRY_SET(const auto known, knownShadows(copy, role, forMart, calendar));
    QStringList statements;
    TRY_SET(sqlite::Statement objects,
            copy.database.prepare(
                u"SELECT name, sql FROM %1.sqlite_schema WHERE type IN ('table', 'view') AND name NOT GLOB 'sqlite_*'"_s
                    .arg(copy.schema)));
    TRY(objects.forEach([&](const sqlite::Statement& row) {
        const QString name = toQString(row.text(0));
        QString sql = toQString(row.text(1));
        if (!known.contains(name) && sql.contains(creation))
            statements << sql.replace(creation, u"CREATE TEMP VIEW "_s);
        else
            statements << u"CREATE TEMP VIEW %1 AS %2"_s.arg(
                quoted(name),
                known.value(name, "SELECT * FROM main." + quoted(tr("%1 is closed to this role").arg(name))));
    }));
    return copy.database.execute(statements);
}

} // namespace decant
