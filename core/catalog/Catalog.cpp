// SPDX-License-Identifier: MIT
#include "core/catalog/Catalog.h"

#include "core/catalog/CatalogSchema.h"
#include "core/catalog/DefinitionJson.h"
#include "core/catalog/Share.h"

#include <QScopedValueRollback>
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

template <>
struct Kind<Schedule> {
    static QString table() { return u"schedules"_s; }
    static QString word() { return tr("schedule"); }
    static QVariant parentOf(const Schedule& schedule) { return schedule.systemId; }
};

template <>
struct Kind<View> {
    static QString table() { return u"views"_s; }
    static QString word() { return tr("view"); }
    static QVariant parentOf(const View&) { return {}; }
};

template <>
struct Kind<SavedFilter> {
    static QString table() { return u"filters"_s; }
    static QString word() { return tr("filter"); }
    static QVariant parentOf(const SavedFilter& filter) { return filter.subject.number(); }
};

template <>
struct Kind<Mart> {
    static QString table() { return u"marts"_s; }
    static QString word() { return tr("mart"); }
    static QVariant parentOf(const Mart&) { return {}; }
};

template <>
struct Kind<Role> {
    static QString table() { return u"roles"_s; }
    static QString word() { return tr("role"); }
    static QVariant parentOf(const Role&) { return {}; }
};

template <>
struct Kind<Warehouse> {
    static QString table() { return u"warehouses"_s; }
    static QString word() { return tr("warehouse"); }
    static QVariant parentOf(const Warehouse&) { return {}; }
};

template <>
struct Kind<Delivery> {
    static QString table() { return u"deliveries"_s; }
    static QString word() { return tr("delivery"); }
    static QVariant parentOf(const Delivery& delivery)
    {
        return delivery.what.kind == Shared::Kind::Mart ? QVariant() : delivery.what.id;
    }
};

// A state is kept in the row of its definition.
template <>
struct Kind<Health> : Kind<System> {};
template <>
struct Kind<TableState> : Kind<Table> {};
template <>
struct Kind<ScheduleState> : Kind<Schedule> {};

/// For the audit log, which should not hold the part of an address that is its secret.
QString auditedText(Settings settings)
{
    for (QString* url : {&settings.webhookUrl, &settings.pingUrl})
        if (!QUrl(*url).host().isEmpty())
            *url = QUrl(*url).host() + u"/…"_s;
    return toJsonText(settings);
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
    bool isInTransaction = false;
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
    const auto version = [this]() -> Result<int> {
        TRY_SET(const Rows rows, execute("PRAGMA user_version"));
        return rows[0][0].toInt();
    };
    TRY_SET(const int found, version());
    if (found >= formatVersion)
        return checkFormatVersion(m_connection->database.databaseName(), found, formatVersion);

    TRY(execute("PRAGMA journal_mode = WAL"));
    return transact([&]() -> Result<> {
        TRY_SET(const int current, version()); // Another process may have been quicker.
        for (const QString& statement : catalogUpgradeFrom(current))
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
    if (m_connection->isInTransaction)
        return work();
    TRY(execute("BEGIN IMMEDIATE"));
    const QScopedValueRollback inTransaction(m_connection->isInTransaction, true);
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
Result<std::vector<T>> Catalog::all() const
{
    TRY_SET(const Rows rows,
            execute(u"SELECT id, definition FROM %1 ORDER BY name COLLATE NOCASE"_s.arg(Kind<T>::table())));
    std::vector<T> definitions;
    for (const QVariantList& row : rows)
        definitions.emplace_back(fromJsonText<T>(row[1].toString())).id = row[0].toLongLong();
    return definitions;
}

template <class T>
Result<> Catalog::save(T& definition) const
{
    return transact([&]() -> Result<> {
        const bool isNew = definition.id == 0;
        TRY_SET(const T before, isNew ? T() : get<T>(definition.id));
        if (!isNew && before == definition)
            return {};
        TRY_SET(auto others, list<T>());
        if constexpr (std::is_same_v<T, SavedFilter>)
            std::erase_if(others, [&](const Listed& each) { return each.parentId != definition.subject.number(); });
        if (const Listed* other = findNamed(others, definition.name); other && other->id != definition.id)
            return invalid(tr("A %1 named %2 already exists.").arg(Kind<T>::word(), other->name),
                           tr("Choose another name."));

        const QString sql = isNew ? u"INSERT INTO %1 (name, parent_id, definition, id) VALUES (?, ?, ?, nullif(?, 0))"_s
                                  : u"UPDATE %1 SET name = ?, parent_id = ?, definition = ? WHERE id = ?"_s;
        const QString text = toJsonText(definition);
        TRY_SET(const Rows rows, execute(sql.arg(Kind<T>::table()) + " RETURNING id",
                                         {definition.name, Kind<T>::parentOf(definition), text, definition.id}));
        definition.id = rows[0][0].toLongLong();
        return record({isNew ? Event::Kind::Created : Event::Kind::Changed, definition.name, Kind<T>::word(),
                       QDateTime::currentDateTimeUtc(), isNew ? QString() : toJsonText(before), text});
    });
}

template <class Child>
Result<> Catalog::removeChildren(Id parentId) const
{
    TRY_SET(const std::vector<Listed> children, list<Child>());
    for (const Listed& child : children)
        if (child.parentId == parentId)
            TRY(remove<Child>(child.id));
    return {};
}

template <class T>
Result<> Catalog::remove(Id id) const
{
    return transact([&]() -> Result<> {
        if constexpr (std::is_same_v<T, System>) {
            TRY(removeChildren<Schedule>(id));
            TRY(removeChildren<Model>(id));
        } else if constexpr (std::is_same_v<T, Model>) {
            TRY(removeChildren<Table>(id));
            TRY(removeChildren<SavedFilter>(Subject{Subject::Kind::Model, id}.number()));
        } else if constexpr (std::is_same_v<T, Table>) {
            TRY(removeChildren<SavedFilter>(Subject{Subject::Kind::Table, id}.number()));
            TRY(removeChildren<Delivery>(id));
        } else if constexpr (std::is_same_v<T, View>) {
            TRY(removeChildren<SavedFilter>(Subject{Subject::Kind::View, id}.number()));
        }
        TRY_SET(const Rows rows,
                execute(u"DELETE FROM %1 WHERE id = ? RETURNING name, definition"_s.arg(Kind<T>::table()), {id}));
        return rows.empty() ? Result<>()
                            : record({Event::Kind::Removed, rows[0][0].toString(), Kind<T>::word(),
                                      QDateTime::currentDateTimeUtc(), rows[0][1].toString()});
    });
}

template <class State>
Result<QHash<Id, State>> Catalog::states() const
{
    TRY_SET(const Rows rows, execute(u"SELECT id, state FROM %1 WHERE state IS NOT NULL"_s.arg(Kind<State>::table())));
    QHash<Id, State> found;
    for (const QVariantList& row : rows)
        found.insert(row[0].toLongLong(), fromJsonText<State>(row[1].toString()));
    return found;
}

template <class State>
Result<State> Catalog::state(Id id) const
{
    TRY_SET(const Rows rows, execute(u"SELECT state FROM %1 WHERE id = ?"_s.arg(Kind<State>::table()), {id}));
    return rows.empty() ? State() : fromJsonText<State>(rows[0][0].toString());
}

template <class State>
Result<> Catalog::change(Id id, const std::function<Result<>(State&)>& apply) const
{
    return transact([&]() -> Result<> {
        TRY_SET(State changed, state<State>(id));
        TRY(apply(changed));
        const QString text = toJsonText(changed);
        TRY(execute(u"UPDATE %1 SET state = ? WHERE id = ? AND state IS NOT ?"_s.arg(Kind<State>::table()),
                    {text, id, text}));
        return {};
    });
}

Result<Settings> Catalog::settings() const
{
    TRY_SET(const Rows rows, execute("SELECT max(definition) FROM settings"));
    return fromJsonText<Settings>(rows[0][0].toString());
}

Result<> Catalog::save(Settings& changed) const
{
    return transact([&]() -> Result<> {
        TRY_SET(const Settings before, settings());
        if (before == changed)
            return {};
        TRY(execute("UPDATE settings SET definition = ?", {toJsonText(changed)}));
        return record({Event::Kind::Changed, tr("Settings"), tr("settings"), QDateTime::currentDateTimeUtc(),
                       auditedText(before), auditedText(changed)});
    });
}

Result<Revision> Catalog::revision() const
{
    TRY_SET(const Rows rows, execute("SELECT max(definitions), max(states), max(runs) FROM revision"));
    return Revision{rows[0][0].toLongLong(), rows[0][1].toLongLong(), rows[0][2].toLongLong()};
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type.
#define DECANT_DEFINITION(T)                                                                                           \
    template Result<std::vector<Listed>> Catalog::list<T>() const;                                                     \
    template Result<std::vector<T>> Catalog::all<T>() const;                                                           \
    template Result<T> Catalog::get<T>(Id) const;                                                                      \
    template Result<T> Catalog::get<T>(const QString&) const;                                                          \
    template Result<> Catalog::save<T>(T&) const;                                                                      \
    template Result<> Catalog::remove<T>(Id) const

DECANT_DEFINITION(System);
DECANT_DEFINITION(Model);
DECANT_DEFINITION(Table);
DECANT_DEFINITION(Schedule);
DECANT_DEFINITION(View);
DECANT_DEFINITION(SavedFilter);
DECANT_DEFINITION(Mart);
DECANT_DEFINITION(Role);
DECANT_DEFINITION(Warehouse);
DECANT_DEFINITION(Delivery);

#define DECANT_STATE(T)                                                                                                \
    template Result<QHash<Id, T>> Catalog::states<T>() const;                                                          \
    template Result<T> Catalog::state<T>(Id) const;                                                                    \
    template Result<> Catalog::change<T>(Id, const std::function<Result<>(T&)>&) const
// NOLINTEND(bugprone-macro-parentheses)

DECANT_STATE(Health);
DECANT_STATE(TableState);
DECANT_STATE(ScheduleState);

} // namespace decant
