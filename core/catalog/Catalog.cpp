// SPDX-License-Identifier: MIT
#include "core/catalog/Catalog.h"

#include "core/catalog/DefinitionJson.h"

#include <QSqlDatabase>
#include <QSqlError>
#include <QSqlQuery>
#include <QSqlRecord>
#include <QUuid>

namespace decant {
namespace {

template <class T>
struct Kind;

template <>
struct Kind<System> {
    static QString table() { return u"systems"_s; }
    static QString word() { return tr("system"); }
    static QVariant parentOf(const System&) { return {}; }
};

template <>
struct Kind<Model> {
    static QString table() { return u"models"_s; }
    static QString word() { return tr("model"); }
    static QVariant parentOf(const Model& model) { return model.systemId; }
};

template <>
struct Kind<Table> {
    static QString table() { return u"tables"_s; }
    static QString word() { return tr("table"); }
    static QVariant parentOf(const Table& table) { return table.modelId; }
};

QStringList schema()
{
    const QString definitions = u"CREATE TABLE %1 (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, "
                                "parent_id INTEGER %2, definition TEXT NOT NULL)"_s;
    QStringList statements{
        definitions.arg(u"systems", u""),
        definitions.arg(u"models", u"NOT NULL REFERENCES systems ON DELETE CASCADE"),
        definitions.arg(u"tables", u"NOT NULL REFERENCES models ON DELETE CASCADE"),
        "CREATE TABLE runs (id INTEGER PRIMARY KEY AUTOINCREMENT, "
        "table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE, status TEXT NOT NULL, details TEXT NOT NULL)",
        "CREATE INDEX runs_by_table ON runs (table_id)",
        "CREATE INDEX runs_running ON runs (id) WHERE status = 'running'",
        "CREATE TABLE run_log (run_id INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, time TEXT NOT NULL, "
        "text TEXT NOT NULL)",
        "CREATE INDEX run_log_by_run ON run_log (run_id)",
        "CREATE TABLE settings (name TEXT PRIMARY KEY, value)",
        "CREATE TABLE revision (definitions INTEGER NOT NULL, runs INTEGER NOT NULL)",
        "INSERT INTO revision VALUES (0, 0)",
        u"PRAGMA user_version = %1"_s.arg(Catalog::formatVersion),
    };
    for (const QString& table : {u"systems"_s, u"models"_s, u"tables"_s, u"runs"_s, u"run_log"_s})
        for (const QString& change : {u"INSERT"_s, u"UPDATE"_s, u"DELETE"_s})
            statements << u"CREATE TRIGGER %1_%2 AFTER %2 ON %1 BEGIN UPDATE revision SET %3 = %3 + 1; END"_s.arg(
                table, change, table.startsWith("run") ? u"runs"_s : u"definitions"_s);
    return statements;
}

} // namespace

/// Qt Sql knows a connection by a global name, which must be unique and outlive every handle.
class Catalog::Connection {
public:
    explicit Connection(const QString& path)
        : database(QSqlDatabase::addDatabase("QSQLITE", QUuid::createUuid().toString()))
    {
        database.setDatabaseName(path);
        database.setConnectOptions("QSQLITE_BUSY_TIMEOUT=30000");
    }

    ~Connection()
    {
        const QString name = database.connectionName();
        database = {};
        QSqlDatabase::removeDatabase(name);
    }

    Q_DISABLE_COPY_MOVE(Connection)

    Failure failure(const QSqlError& error) const
    {
        const QString cause = error.databaseText().isEmpty() ? error.text() : error.databaseText();
        return fail(tr("Cannot use %1: %2.").arg(database.databaseName(), cause));
    }

    QSqlDatabase database;
};

Result<Catalog> Catalog::open(const QString& path)
{
    Catalog catalog;
    catalog.m_connection = std::make_shared<Connection>(path);
    if (QSqlDatabase& database = catalog.m_connection->database; !database.open())
        return catalog.m_connection->failure(database.lastError());
    TRY(catalog.prepareSchema());
    TRY(catalog.execute("PRAGMA foreign_keys = ON"));
    return catalog;
}

Result<> Catalog::prepareSchema() const
{
    TRY_SET(const Rows version, execute("PRAGMA user_version"));
    if (const qint64 found = version[0][0].toLongLong(); found != 0)
        return checkFormatVersion(m_connection->database.databaseName(), found, formatVersion);
    TRY(execute("PRAGMA journal_mode = WAL"));
    return transact([&]() -> Result<> {
        for (const QString& statement : schema())
            TRY(execute(statement));
        return {};
    });
}

Result<> checkFormatVersion(const QString& path, qint64 found, int known)
{
    if (found <= known)
        return {};
    return fail(tr("%1 was written by a newer Decant (format %2; this one reads up to %3).")
                    .arg(path, QString::number(found), QString::number(known)),
                tr("Update Decant to open it. Nothing was changed."));
}

Result<Catalog::Rows> Catalog::execute(const QString& sql, const QVariantList& values) const
{
    QSqlQuery query(m_connection->database);
    query.setForwardOnly(true);
    if (!query.prepare(sql))
        return m_connection->failure(query.lastError());
    for (const QVariant& value : values)
        query.addBindValue(value);
    if (!query.exec())
        return m_connection->failure(query.lastError());

    Rows rows;
    for (const int width = query.record().count(); query.next();) {
        QVariantList& row = rows.emplace_back();
        for (int i = 0; i < width; ++i)
            row << query.value(i);
    }
    if (query.lastError().isValid())
        return m_connection->failure(query.lastError());
    return rows;
}

Result<> Catalog::transact(const std::function<Result<>()>& work) const
{
    TRY(execute("BEGIN IMMEDIATE"));
    const Result<> outcome = work();
    const Result<Rows> ended = execute(outcome ? u"COMMIT"_s : u"ROLLBACK"_s);
    TRY(outcome);
    TRY(ended);
    return {};
}

template <class T>
Result<std::vector<Listed>> Catalog::list() const
{
    TRY_SET(const Rows rows,
            execute(u"SELECT id, name, parent_id FROM %1 ORDER BY name COLLATE NOCASE"_s.arg(Kind<T>::table())));
    std::vector<Listed> listed;
    for (const QVariantList& row : rows)
        listed.push_back({row[0].toLongLong(), row[1].toString(), row[2].toLongLong()});
    return listed;
}

template <class T>
Result<T> Catalog::get(Id id) const
{
    TRY_SET(const Rows rows, execute(u"SELECT definition FROM %1 WHERE id = ?"_s.arg(Kind<T>::table()), {id}));
    if (rows.empty())
        return invalid(tr("That %1 no longer exists.").arg(Kind<T>::word()));
    T definition = fromJsonText<T>(rows[0][0].toString());
    definition.id = id;
    return definition;
}

template <class T>
Result<T> Catalog::get(const QString& name) const
{
    TRY_SET(const auto all, list<T>());
    if (const Listed* found = findNamed(all, name.trimmed()))
        return get<T>(found->id);
    return invalid(tr("There is no %1 named %2.").arg(Kind<T>::word(), name), suggestName(name, namesIn(all)));
}

template <class T>
Result<> Catalog::save(T& definition) const
{
    TRY_SET(const auto all, list<T>());
    if (const Listed* other = findNamed(all, definition.name); other && other->id != definition.id)
        return invalid(tr("A %1 named %2 already exists.").arg(Kind<T>::word(), other->name),
                       tr("Choose another name."));

    const QString sql = definition.id == 0
                            ? u"INSERT INTO %1 (name, parent_id, definition, id) VALUES (?, ?, ?, nullif(?, 0))"_s
                            : u"UPDATE %1 SET name = ?, parent_id = ?, definition = ? WHERE id = ?"_s;
    TRY_SET(const Rows rows,
            execute(sql.arg(Kind<T>::table()) + " RETURNING id",
                    {definition.name, Kind<T>::parentOf(definition), toJsonText(definition), definition.id}));
    if (rows.empty())
        return invalid(tr("That %1 no longer exists.").arg(Kind<T>::word()));
    definition.id = rows[0][0].toLongLong();
    return {};
}

template <class T>
Result<> Catalog::remove(Id id) const
{
    TRY(execute(u"DELETE FROM %1 WHERE id = ?"_s.arg(Kind<T>::table()), {id}));
    return {};
}

Result<std::vector<Run>> Catalog::runs(const RunFilter& filter) const
{
    QString sql = "SELECT runs.id, table_id, name, details FROM runs CROSS JOIN tables ON tables.id = table_id WHERE 1";
    if (filter.id != 0)
        sql += u" AND runs.id = %1"_s.arg(filter.id);
    if (filter.tableId != 0)
        sql += u" AND table_id = %1"_s.arg(filter.tableId);
    if (filter.onlyRunning)
        sql += " AND status = 'running'";
    if (filter.onlyLatestOfEachTable)
        sql += " AND runs.id IN (SELECT (SELECT max(id) FROM runs WHERE table_id = t.id) FROM tables t)";
    TRY_SET(const Rows rows, execute(sql + " ORDER BY runs.id DESC LIMIT ?", {filter.limit}));

    std::vector<Run> runs;
    for (const QVariantList& row : rows) {
        Run& run = runs.emplace_back(fromJsonText<Run>(row[3].toString()));
        run.id = row[0].toLongLong();
        run.tableId = row[1].toLongLong();
        run.table = row[2].toString();
    }
    return runs;
}

Result<> Catalog::saveRun(Run& run) const
{
    TRY_SET(const Rows rows,
            execute("INSERT INTO runs VALUES (nullif(?, 0), ?, ?, ?) "
                    "ON CONFLICT DO UPDATE SET status = excluded.status, details = excluded.details RETURNING id",
                    {run.id, run.tableId, nameOf(run.status), toJsonText(run)}));
    run.id = rows[0][0].toLongLong();
    return {};
}

Result<std::vector<LogLine>> Catalog::log(Id runId) const
{
    TRY_SET(const Rows rows, execute("SELECT time, text FROM run_log WHERE run_id = ? ORDER BY rowid", {runId}));
    std::vector<LogLine> lines;
    for (const QVariantList& row : rows)
        lines.push_back({row[0].toDateTime(), row[1].toString()});
    return lines;
}

Result<> Catalog::appendLog(Id runId, const LogLine& line) const
{
    TRY(execute("INSERT INTO run_log VALUES (?, ?, ?)", {runId, line.time.toString(Qt::ISODateWithMs), line.text}));
    return {};
}

Result<QVariant> Catalog::setting(const char* name) const
{
    TRY_SET(const Rows rows, execute("SELECT value FROM settings WHERE name = ?", {QString::fromLatin1(name)}));
    return rows.empty() ? QVariant() : rows[0][0];
}

Result<> Catalog::setSetting(const char* name, const QVariant& value) const
{
    TRY(execute("REPLACE INTO settings VALUES (?, ?)", {QString::fromLatin1(name), value}));
    return {};
}

Result<Revision> Catalog::revision() const
{
    TRY_SET(const Rows rows, execute("SELECT max(definitions), max(runs) FROM revision"));
    return Revision{rows[0][0].toLongLong(), rows[0][1].toLongLong()};
}

#define DECANT_DEFINITION(T)                                                                                           \
    template Result<std::vector<Listed>> Catalog::list<T>() const;                                                     \
    template Result<T> Catalog::get<T>(Id) const;                                                                      \
    template Result<T> Catalog::get<T>(const QString&) const;                                                          \
    template Result<> Catalog::save<T>(std::add_lvalue_reference_t<T>) const;                                          \
    template Result<> Catalog::remove<T>(Id) const

DECANT_DEFINITION(System);
DECANT_DEFINITION(Model);
DECANT_DEFINITION(Table);

} // namespace decant
