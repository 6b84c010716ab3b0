// SPDX-License-Identifier: MIT
#pragma once

#include "core/base/Cancel.h"
#include "core/base/Value.h"

#include <functional>

struct sqlite3;
struct sqlite3_context;
struct sqlite3_stmt;
struct sqlite3_value;

namespace decant::sqlite {

/// It points into SQLite's own memory.
Value valueOf(sqlite3_value* value);
/// SQLite copies it.
void setResult(sqlite3_context* context, const Value& value);

bool needsQuotes(const QString& name);
/// An identifier, safe to put into SQL.
QString quoted(QString name);
/// Text, safe to put into SQL.
QString literal(QString text);

class Statement {
public:
    /// Text and blobs are not copied: they must stay until the statement has run. The first index is 1.
    void bind(int index, const Value& value);
    /// Starts again with these values.
    void restart(std::initializer_list<Value> values = {});

    /// True while there is a row.
    Result<bool> step();
    /// Runs to the end, and is then ready for new values.
    Result<> run();
    /// Calls `visit` for each row.
    Result<> forEach(const std::function<void(const Statement&)>& visit);

    int width() const;
    /// Valid until the next step. The first index is 0.
    Value value(int index) const;
    qint64 integer(int index) const;
    std::string_view text(int index) const;

private:
    friend class Database;
    std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> m_handle{nullptr, nullptr};
};

/// One thread's connection. It waits for other writers for as long as they take, until it is cancelled.
class Database {
public:
    static Result<Database> open(const QString& path, const Cancel& cancel);

    Result<Statement> prepare(const QString& sql, std::initializer_list<Value> values = {});
    Result<> execute(const QString& sql, std::initializer_list<Value> values = {});
    Result<> execute(const QStringList& statements);
    /// The first value of the first row, or 0.
    Result<qint64> integer(const QString& sql, std::initializer_list<Value> values = {});

    /// None when there is no such table.
    Result<QStringList> columnsOf(const QString& table);

    /// Keeps all of `work`'s changes, or none when it fails.
    Result<> write(const std::function<Result<>()>& work);
    /// Lets `work` see one state of the database.
    Result<> read(const std::function<Result<>()>& work);

    /// An SQL function for this connection alone. What it returns is copied.
    using Function = std::function<Value(std::span<const Value>)>;
    void define(const char* name, Function function);

    /// For the parts of SQLite's interface that are not wrapped here.
    sqlite3* handle() const { return m_handle.get(); }
    const Cancel& cancel() const { return *m_cancel; }
    qint64 changes() const;
    bool brokeConstraint() const;
    void disableTriggers();

private:
    Result<> transact(const QString& begin, const std::function<Result<>()>& work);

    std::unique_ptr<Cancel> m_cancel; ///< SQLite's callbacks hold its address.
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> m_handle{nullptr, nullptr};
};

} // namespace decant::sqlite
