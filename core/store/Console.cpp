// SPDX-License-Identifier: MIT
#include "core/store/Console.h"

#include "core/catalog/NamePool.h"
#include "core/store/Copy.h"

#include <sqlite3.h>

namespace decant {
namespace {

using Handle = std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>;

constexpr int longestStatement = 1'000'000;

bool isOneOf(const char* name, std::initializer_list<const char*> names)
{
    return name && std::ranges::any_of(names, [&](const char* each) { return sqlite3_stricmp(name, each) == 0; });
}

bool onlyReads(int action, const char* first, const char* second)
{
    if (action == SQLITE_FUNCTION)
        return !isOneOf(second, {"load_extension", "fts3_tokenizer"});
    if (action == SQLITE_PRAGMA)
        return isOneOf(first, {"table_list", "table_info", "table_xinfo", "index_list", "index_info", "index_xinfo",
                               "foreign_key_list", "integrity_check", "quick_check"}) ||
               (!second && isOneOf(first, {"user_version", "data_version", "page_count", "page_size", "freelist_count",
                                           "journal_mode", "function_list"}));
    // SQLite asks this when it first opens a table-valued function, and never lets a statement do it.
    if (action == SQLITE_UPDATE)
        return isOneOf(first, {"sqlite_master"});
    return action == SQLITE_SELECT || action == SQLITE_READ || action == SQLITE_RECURSIVE;
}

class Console {
public:
    Result<bool> run(const QString& path, const ConsoleRequest& request, std::span<const VirtualTableOffer> offers,
                     RowSink& sink, const Cancel& cancel)
    {
        TRY_SET(Copy copy, Copy::open(path, Copy::Access::Read, cancel));
        TRY_SET(m_decimals, decimalColumnsOf(copy));
        m_handle = copy.database().handle();
        for (const VirtualTableOffer& offer : offers)
            offerVirtualTable(copy.database(), offer, m_virtual);
        TRY(createViews(copy.database(), request.views));
        sqlite3_limit(m_handle, SQLITE_LIMIT_SQL_LENGTH, longestStatement);
        sqlite3_set_authorizer(m_handle, authorize, this);
        TRY_SET(const Handle statement, prepareOne(request.sql.toUtf8()));
        return read(statement.get(), request.limit, sink);
    }

private:
    static int authorize(void* data, int action, const char* first, const char* second, const char*, const char*)
    {
        auto& console = *static_cast<Console*>(data);
        const bool isAllowed = console.m_virtual.isDeclaring || onlyReads(action, first, second);
        console.m_wasRefused |= !isAllowed;
        return isAllowed ? SQLITE_OK : SQLITE_DENY;
    }

    static Result<> createViews(sqlite::Database& database, const QMap<QString, QString>& views)
    {
        QStringList statements{"PRAGMA query_only = OFF"};
        for (const auto& [name, select] : views.asKeyValueRange())
            statements << u"CREATE TEMP VIEW %1 AS %2"_s.arg(sqlite::quoted(name), select);
        return database.execute(statements << "PRAGMA query_only = ON");
    }

    /// Like "table.column".
    static Result<QSet<QString>> decimalColumnsOf(Copy& copy)
    {
        TRY_SET(
            sqlite::Statement rows,
            copy.database().prepare(
                u"SELECT t.name || '.' || (c.value ->> 'name') FROM _decant_tables t, json_each(t.definition, '$.columns') c WHERE c.value ->> 'type' = 'decimal'"_s));
        QSet<QString> names;
        TRY(rows.forEach([&](const sqlite::Statement& row) { names << toQString(row.text(0)); }));
        return names;
    }

    Failure failure() const
    {
        if (m_virtual.error)
            return Failure(*m_virtual.error);
        if (m_wasRefused)
            return invalid(tr("The copy is read-only, and this statement does more than read."),
                           tr("Correct data in the source system."));
        const int code = sqlite3_errcode(m_handle);
        if (code == SQLITE_INTERRUPT || code == SQLITE_BUSY)
            return Cancel::failure();
        const QString message = tr("The statement fails: %1.").arg(QString::fromUtf8(sqlite3_errmsg(m_handle)));
        return code == SQLITE_ERROR || code == SQLITE_TOOBIG || code == SQLITE_READONLY ? invalid(message)
                                                                                        : fail(message);
    }

    Result<Handle> prepareOne(const QByteArray& sql) const
    {
        Handle first(nullptr, sqlite3_finalize);
        for (const char* rest = sql.constData(); *rest != '\0';) {
            sqlite3_stmt* prepared = nullptr;
            if (sqlite3_prepare_v2(m_handle, rest, -1, &prepared, &rest) != SQLITE_OK)
                return failure();
            Handle next(prepared, sqlite3_finalize);
            if (next && first)
                return invalid(tr("Give one statement at a time."));
            if (next)
                first = std::move(next);
        }
        if (!first)
            return invalid(tr("There is no statement."));
        return first;
    }

    /// A computed column has the type of its first value.
    std::vector<Column> columnsOf(sqlite3_stmt* statement) const
    {
        NamePool names({});
        std::vector<Column> columns;
        for (int i = 0; i < sqlite3_column_count(statement); ++i) {
            const int type = sqlite3_column_type(statement, i);
            const QString origin = QString::fromUtf8(sqlite3_column_table_name(statement, i)) + u'.' +
                                   QString::fromUtf8(sqlite3_column_origin_name(statement, i));
            Column& column =
                columns.emplace_back(Column{.name = names.claim(QString::fromUtf8(sqlite3_column_name(statement, i)))});
            if (m_decimals.contains(origin) || m_virtual.decimalColumns.contains(origin))
                column.type = FieldType::Decimal;
            else if (type == SQLITE_INTEGER || type == SQLITE_FLOAT)
                column.type = type == SQLITE_INTEGER ? FieldType::Integer : FieldType::Real;
        }
        return columns;
    }

    Result<bool> read(sqlite3_stmt* statement, std::optional<qint64> limit, RowSink& sink) const
    {
        std::vector<Column> columns;
        std::vector<Value> values(sqlite3_column_count(statement));
        for (qint64 count = 0;; ++count) {
            const int code = sqlite3_step(statement);
            if (code != SQLITE_ROW && code != SQLITE_DONE)
                return failure();
            if (count == 0)
                sink.begin(columns = columnsOf(statement));
            if (code == SQLITE_DONE || count == limit)
                return code == SQLITE_ROW;
            for (int i = 0; Value & value : values)
                value = sqlite::valueOf(sqlite3_column_value(statement, i++));
            sink.add({columns, values, {}});
        }
    }

    sqlite3* m_handle = nullptr;
    QSet<QString> m_decimals;
    VirtualTableState m_virtual;
    bool m_wasRefused = false;
};

} // namespace

Result<bool> runReadOnly(const QString& path, const ConsoleRequest& request, std::span<const VirtualTableOffer> offers,
                         RowSink& sink, const Cancel& cancel)
{
    return Console().run(path, request, offers, sink, cancel);
}

} // namespace decant
