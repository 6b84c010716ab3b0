// SPDX-License-Identifier: MIT
#include "core/share/SharedRows.h"

#include "core/catalog/DefinitionJson.h"
#include "core/share/Marts.h"
#include "core/share/Masks.h"
#include "core/store/SearchIndex.h"
#include "core/store/Where.h"

namespace decant {

namespace {

using sqlite::quoted;

QString listOf(const std::vector<Column>& columns)
{
    QStringList names;
    std::ranges::transform(namesIn(columns), std::back_inserter(names), quoted);
    return names.join(", ");
}

/// With the size that the source declares, where the column is a plain copy.
Field fieldOf(const Column& column, const AttachedCopy::Stored* table)
{
    const Field* source = table && column.isCopy() ? findNamed(table->entity.fields, column.field) : nullptr;
    const bool isSized = source && source->type == column.type;
    return {.name = column.name,
            .type = column.type,
            .length = isSized ? source->length : 0,
            .scale = isSized ? source->scale : 0};
}

} // namespace

Result<std::unique_ptr<SharedRows>> SharedRows::open(const Setup& setup, Shared what, const Cancel& cancel)
{
    auto rows = std::make_unique<SharedRows>();
    rows->m_calendar = setup.calendar;
    TRY_SET(rows->m_copy, AttachedCopy::open(setup.copyPath, setup.marts, cancel));
    TRY_SET(rows->m_entity.name, rows->m_copy.nameOf(what));
    const Grant* grant = setup.role ? setup.role->grantOf(what) : nullptr;
    if (setup.role) {
        if (!grant || !grant->isReadable)
            return invalid(tr("The role %1 is not granted %2.").arg(setup.role->name, rows->name()));
        TRY(defineMasks(rows->m_copy.database, setup.keyFile));
        TRY(castShadows(rows->m_copy, *setup.role, what.kind == Shared::Kind::Mart, setup.calendar));
        TRY_SET(sqlite::Statement fingerprint,
                rows->m_copy.database.prepare("SELECT " + treated(u"'key'"_s, Treatment::Hash)));
        TRY(fingerprint.step());
        rows->m_recipe = toJsonText(Role{.grants = {*grant}}) + toQString(fingerprint.text(0));
    }
    if (const auto read = rows->m_copy.database.prepare("SELECT * FROM " + quoted(rows->name())); !read)
        return invalid(tr("%1 cannot be read.").arg(rows->name()), read.error()
                                                                       .message.section(u"no such table: main."_s, -1)
                                                                       .replace(u".."_s, u"."_s)
                                                                       .replace(u"?."_s, u"?"_s));
    TRY(rows->describe(what, grant));
    return rows;
}

Result<> SharedRows::describe(Shared what, const Grant* grant)
{
    const bool isMart = what.kind == Shared::Kind::Mart;
    const AttachedCopy::Stored* stored = isMart ? nullptr : &m_copy.tables.at(what.id);
    TRY_SET(const std::vector<Column> all, m_copy.columnsOf(what));
    bool keepsKey = stored && stored->table.loading.vanished == Loading::Vanished::Remove &&
                    stored->table.rules.emptyKeys != MapRules::EmptyKeys::Insert;
    for (Column column : all) {
        const Treatment treatment = grant ? treatmentOf(column, *grant) : Treatment::Show;
        keepsKey &= !column.isKey || treatment == Treatment::Show || treatment == Treatment::Hash;
        if (treatment != Treatment::Show)
            column = {.name = column.name, .isKey = column.isKey};
        if (treatment != Treatment::Hide)
            m_columns.push_back(column);
    }
    if (m_columns.empty())
        return invalid(tr("All columns of %1 are hidden.").arg(name()), tr("Grant the role its new columns."));
    m_from =
        isMart ? u"(SELECT %1, NULL AS _as_sent FROM %2)"_s.arg(listOf(m_columns), quoted(name())) : quoted(name());
    if (what.kind == Shared::Kind::Table)
        m_table = stored;
    else
        TRY(m_copy.findTypes(isMart && !grant ? subqueryOf(*findNamed(m_copy.marts, name())) : m_from, m_from,
                             m_columns));
    if (stored && stored->table.loading.vanished == Loading::Vanished::Mark)
        m_columns.push_back({.name = u"_deleted_at"_s, .type = FieldType::DateTime});
    if (m_table)
        m_recipe += toJsonText(Table{.columns = stored->table.columns, .rules = stored->table.rules});

    for (Column& column : m_columns) {
        column.isKey &= keepsKey && m_table;
        m_entity.fields.push_back(fieldOf(column, m_table));
    }
    return {};
}

Result<sqlite::Statement> SharedRows::select(const std::vector<Column>& columns, const QString& rest)
{
    return m_copy.database.prepare(
        u"SELECT %1, _as_sent, %2 FROM %3 %4"_s.arg(listOf(columns), m_table ? u"_id"_s : u"0"_s, m_from, rest));
}

Result<> SharedRows::pass(sqlite::Statement& rows, const std::vector<Column>& columns, const Visit& visit)
{
    std::vector<Value> values(columns.size());
    return rows.forEach([&](const sqlite::Statement& row) {
        int i = 0;
        for (Value& value : values)
            value = row.value(i++);
        visit(row.integer(i + 1), {columns, values, row.value(i)});
    });
}

Result<> SharedRows::read(const RowRequest& request, RowSink& sink)
{
    RowRequest timed = request;
    timed.calendar = request.calendar.now.isValid() ? request.calendar : m_calendar;
    TRY_SET(const Criteria criteria, criteriaOf(timed, m_entity));
    std::vector<Column> columns;
    for (const QString& each : criteria.columns.isEmpty() ? namesIn(m_columns) : criteria.columns)
        columns.push_back(*findNamed(m_columns, each));
    const Where where(m_copy.database, criteria.query);
    TRY_SET(const QString found, searchCondition(m_copy.database, {.columns = m_columns}, criteria.search));
    QStringList order;
    for (const SortKey& key : criteria.order)
        order << Where::folded(quoted(key.field)) + (key.descending ? u" DESC"_s : QString());
    TRY_SET(sqlite::Statement rows,
            select(columns, u"WHERE %1 AND %2 %3 LIMIT %4 OFFSET %5"_s.arg(
                                where.sql(), found, order.isEmpty() ? QString() : "ORDER BY " + order.join(", "),
                                QString::number(request.limit.value_or(-1)), QString::number(request.offset))));
    sink.begin(columns);
    return pass(rows, columns, [&](qint64, const ShownRow& row) { sink.add(row); });
}

Result<> SharedRows::forEach(const Visit& visit)
{
    TRY_SET(sqlite::Statement rows, select(m_columns, {}));
    return pass(rows, m_columns, visit);
}

Result<> SharedRows::forEach(std::span<const qint64> ids, const Visit& visit)
{
    TRY_SET(sqlite::Statement row, select(m_columns, u"WHERE _id = ?"_s));
    for (const qint64 id : ids) {
        row.restart({id});
        TRY(pass(row, m_columns, visit));
    }
    return {};
}

Result<> SharedRows::forEachId(const std::function<void(qint64, Id)>& visit)
{
    TRY_SET(sqlite::Statement rows,
            m_copy.database.prepare(u"SELECT _id, _batch_id FROM %1 ORDER BY _id"_s.arg(m_from)));
    return rows.forEach([&](const sqlite::Statement& row) { visit(row.integer(0), row.integer(1)); });
}

} // namespace decant
