// SPDX-License-Identifier: MIT
#include "core/store/Sqlite.h"

#include <QRegularExpression>
#include <QThread>
#include <QVarLengthArray>

#include <sqlite3.h>

namespace decant::sqlite {
namespace {

Failure failure(sqlite3* database)
{
    const int code = sqlite3_errcode(database);
    // The busy handler gives up only when it is cancelled.
    if (code == SQLITE_INTERRUPT || code == SQLITE_BUSY)
        return Cancel::failure();
    if (code == SQLITE_ERROR) // A fault of the statement, and not of the file.
        return fail(tr("SQLite says: %1.").arg(QString::fromUtf8(sqlite3_errmsg(database))));
    return fail(
        tr("Cannot use %1: %2.")
            .arg(QString::fromUtf8(sqlite3_db_filename(database, "main")), QString::fromUtf8(sqlite3_errmsg(database))),
        code == SQLITE_FULL ? tr("Make room on that disk, and try again.") : QString());
}

/// A null pointer would mean NULL in place of empty text.
const char* start(std::string_view bytes)
{
    return bytes.empty() ? "" : bytes.data();
}

int isCancelled(void* cancel)
{
    return static_cast<const Cancel*>(cancel)->requested();
}

int keepWaiting(void* cancel, int tries)
{
    QThread::msleep(std::min(tries + 1, 20));
    return !isCancelled(cancel);
}

void call(sqlite3_context* context, int count, sqlite3_value** values)
{
    QVarLengthArray<Value, 4> arguments;
    std::transform(values, values + count, std::back_inserter(arguments), valueOf);
    setResult(context, (*static_cast<Database::Function*>(sqlite3_user_data(context)))(
                           {arguments.data(), static_cast<size_t>(count)}));
}

} // namespace

Value valueOf(sqlite3_value* value)
{
    const int type = sqlite3_value_type(value);
    if (type == SQLITE_INTEGER)
        return std::int64_t{sqlite3_value_int64(value)};
    if (type == SQLITE_FLOAT)
        return sqlite3_value_double(value);
    if (type == SQLITE_NULL)
        return {};
    const auto* first = static_cast<const char*>(sqlite3_value_blob(value));
    const std::string_view bytes(first, static_cast<size_t>(sqlite3_value_bytes(value)));
    return type == SQLITE_TEXT ? Value(bytes) : Blob{bytes};
}

void setResult(sqlite3_context* context, const Value& value)
{
    // NOLINTBEGIN(performance-no-int-to-ptr): SQLITE_TRANSIENT is such a cast.
    if (const auto* integer = std::get_if<std::int64_t>(&value))
        sqlite3_result_int64(context, *integer);
    else if (const auto* real = std::get_if<double>(&value))
        sqlite3_result_double(context, *real);
    else if (const auto* text = std::get_if<std::string_view>(&value))
        sqlite3_result_text64(context, start(*text), text->size(), SQLITE_TRANSIENT, SQLITE_UTF8);
    else if (const auto* blob = std::get_if<Blob>(&value))
        sqlite3_result_blob64(context, start(blob->bytes), blob->bytes.size(), SQLITE_TRANSIENT);
    // NOLINTEND(performance-no-int-to-ptr)
}

bool needsQuotes(const QString& name)
{
    static const QRegularExpression identifier(uR"(^[A-Za-z_]\w*$)"_s);
    return !name.contains(identifier) ||
           sqlite3_keyword_check(name.toLatin1().constData(), static_cast<int>(name.size())) != 0;
}

QString quoted(QString name)
{
    return u'"' + name.replace(u'"', u"\"\""_s) + u'"';
}

QString literal(QString text)
{
    return u'\'' + text.replace(u'\'', u"''"_s).remove(QChar(0)) + u'\'';
}

void Statement::bind(int index, const Value& value)
{
    sqlite3_stmt* handle = m_handle.get();
    if (const auto* text = std::get_if<std::string_view>(&value))
        sqlite3_bind_text(handle, index, start(*text), static_cast<int>(text->size()), SQLITE_STATIC);
    else if (const auto* integer = std::get_if<std::int64_t>(&value))
        sqlite3_bind_int64(handle, index, *integer);
    else if (const auto* real = std::get_if<double>(&value))
        sqlite3_bind_double(handle, index, *real);
    else if (const auto* blob = std::get_if<Blob>(&value))
        sqlite3_bind_blob(handle, index, start(blob->bytes), static_cast<int>(blob->bytes.size()), SQLITE_STATIC);
    else
        sqlite3_bind_null(handle, index);
}

void Statement::restart(std::initializer_list<Value> values)
{
    sqlite3_reset(m_handle.get());
    int index = 0;
    for (const Value& value : values)
        bind(++index, value);
}

Result<bool> Statement::step()
{
    const int code = sqlite3_step(m_handle.get());
    if (code != SQLITE_ROW && code != SQLITE_DONE)
        return failure(sqlite3_db_handle(m_handle.get()));
    return code == SQLITE_ROW;
}

Result<> Statement::run()
{
    return forEach([](const Statement&) {});
}

Result<> Statement::forEach(const std::function<void(const Statement&)>& visit)
{
    while (true) {
        TRY_SET(const bool hasRow, step());
        if (!hasRow)
            break;
        visit(*this);
    }
    restart();
    return {};
}

int Statement::width() const
{
    return sqlite3_column_count(m_handle.get());
}

Value Statement::value(int index) const
{
    return valueOf(sqlite3_column_value(m_handle.get(), index)); // Safe, as no other thread has the connection.
}

qint64 Statement::integer(int index) const
{
    return sqlite3_column_int64(m_handle.get(), index);
}

std::string_view Statement::text(int index) const
{
    const auto* bytes = static_cast<const char*>(sqlite3_column_blob(m_handle.get(), index));
    return {bytes, static_cast<size_t>(sqlite3_column_bytes(m_handle.get(), index))};
}

Result<Database> Database::open(const QString& path, const Cancel& cancel)
{
    sqlite3* handle = nullptr;
    const int code = sqlite3_open_v2(path.toUtf8().constData(), &handle,
                                     SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX, nullptr);
    Database database;
    database.m_cancel = std::make_unique<Cancel>(cancel);
    database.m_handle = {handle, sqlite3_close_v2};
    if (code != SQLITE_OK)
        return fail(tr("Cannot open %1: %2.").arg(path, QString::fromUtf8(sqlite3_errstr(code))));
    sqlite3_busy_handler(handle, keepWaiting, database.m_cancel.get());
    sqlite3_progress_handler(handle, 10'000, isCancelled, database.m_cancel.get());
    // Otherwise a misspelt column in double quotes is taken for a string.
    sqlite3_db_config(handle, SQLITE_DBCONFIG_DQS_DML, 0, nullptr);
    return database;
}

Result<Statement> Database::prepare(const QString& sql, std::initializer_list<Value> values)
{
    sqlite3_stmt* handle = nullptr;
    if (sqlite3_prepare_v2(m_handle.get(), sql.toUtf8().constData(), -1, &handle, nullptr) != SQLITE_OK)
        return failure(m_handle.get());
    Statement statement;
    statement.m_handle = {handle, sqlite3_finalize};
    statement.restart(values);
    return statement;
}

Result<> Database::execute(const QString& sql, std::initializer_list<Value> values)
{
    TRY_SET(Statement statement, prepare(sql, values));
    return statement.run();
}

Result<> Database::execute(const QStringList& statements)
{
    for (const QString& sql : statements)
        TRY(execute(sql));
    return {};
}

Result<qint64> Database::integer(const QString& sql, std::initializer_list<Value> values)
{
    TRY_SET(Statement statement, prepare(sql, values));
    TRY_SET(const bool hasRow, statement.step());
    return hasRow ? statement.integer(0) : 0;
}

Result<QStringList> Database::columnsOf(const QString& table)
{
    TRY_SET(Statement columns, prepare(u"SELECT name FROM pragma_table_info(%1)"_s.arg(literal(table))));
    QStringList names;
    TRY(columns.forEach([&](const Statement& column) { names << toQString(column.text(0)); }));
    return names;
}

Result<> Database::write(const std::function<Result<>()>& work)
{
    return transact(u"BEGIN IMMEDIATE"_s, work);
}

Result<> Database::read(const std::function<Result<>()>& work)
{
    return transact(u"BEGIN"_s, work);
}

Result<> Database::transact(const QString& begin, const std::function<Result<>()>& work)
{
    TRY(execute(begin));
    Result<> outcome = work();
    if (outcome)
        outcome = m_cancel->check();
    if (outcome)
        outcome = execute(u"COMMIT"_s);
    if (!sqlite3_get_autocommit(m_handle.get()))
        sqlite3_exec(m_handle.get(), "ROLLBACK", nullptr, nullptr, nullptr);
    return outcome;
}

void Database::define(const char* name, Function function)
{
    sqlite3_create_function_v2(m_handle.get(), name, -1, SQLITE_UTF8 | SQLITE_DIRECTONLY,
                               new Function(std::move(function)), call, nullptr, nullptr,
                               [](void* owned) { delete static_cast<Function*>(owned); });
}

qint64 Database::changes() const
{
    return sqlite3_changes64(m_handle.get());
}

bool Database::brokeConstraint() const
{
    return sqlite3_errcode(m_handle.get()) == SQLITE_CONSTRAINT;
}

void Database::disableTriggers()
{
    sqlite3_db_config(m_handle.get(), SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, nullptr);
}

} // namespace decant::sqlite
