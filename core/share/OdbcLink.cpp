// SPDX-License-Identifier: MIT
#include "core/share/WarehouseLink.h"

#include <QSqlDatabase>
#include <QSqlError>
#include <QSqlQuery>
#include <QSqlRecord>
#include <QUuid>

namespace decant {

namespace {

QVariant valueIn(const QByteArray& cell, FieldType type)
{
    if (cell == "\\N")
        return QVariant(QMetaType::fromType<QString>());
    QByteArray text("");
    for (qsizetype i = type == FieldType::Binary ? 3 : 0; i < cell.size(); ++i) {
        static const QHash<char, char> escaped{{'n', '\n'}, {'r', '\r'}, {'t', '\t'}};
        text += cell[i] == '\\' ? escaped.value(cell[++i], '\\') : cell[i];
    }
    return QString::fromUtf8(text);
}

class OdbcLink : public WarehouseLink {
public:
    OdbcLink(const Warehouse& warehouse, Cancel cancel)
        : m_name(warehouse.name),
          m_dialect(warehouse.dialect),
          m_cancel(std::move(cancel)),
          m_database(QSqlDatabase::addDatabase(u"QODBC"_s, QUuid::createUuid().toString()))
    {
    }

    ~OdbcLink() override
    {
        if (m_database.isOpen())
            QSqlQuery(m_database).exec(u"ROLLBACK"_s);
        const QString connection = m_database.connectionName();
        m_database = {};
        QSqlDatabase::removeDatabase(connection);
    }
    Q_DISABLE_COPY_MOVE(OdbcLink)

    Result<> open(const QString& address, QString password)
    {
        m_database.setDatabaseName(password.isEmpty() ? address
                                                      : u"%1;PWD={%2}"_s.arg(address, password.replace(u'}', u"}}"_s)));
        m_database.setConnectOptions(u"SQL_ATTR_LOGIN_TIMEOUT=15"_s);
        return m_database.open() ? Result<>() : failure(m_database.lastError());
    }

    Result<QList<QStringList>> execute(const QString& sql) override
    {
        TRY(m_cancel.check());
        QSqlQuery query(m_database);
        query.setForwardOnly(true);
        if (!query.exec(sql))
            return failure(query.lastError());
        QList<QStringList> rows;
        while (query.isSelect() && query.next()) {
            QStringList& row = rows.emplace_back();
            for (int field = 0; field < query.record().count(); ++field)
                row << query.value(field).toString();
        }
        return rows;
    }

    Result<> load(const WarehouseTable& table, QIODevice& rows) override
    {
        constexpr qsizetype mostValues = 2000; // SQL Server takes 2,100.
        const qsizetype width = std::ssize(table.columns);
        const qsizetype rowsAtOnce = std::clamp<qsizetype>(mostValues / width, 1, 100);
        QSqlQuery insert(m_database);
        for (qsizetype prepared = 0; !rows.atEnd();) {
            TRY(m_cancel.check());
            QVariantList values;
            while (values.size() < rowsAtOnce * width && !rows.atEnd())
                for (const QByteArray& cell : rows.readLine().chopped(1).split('\t'))
                    values << valueIn(cell, table.columns[values.size() % width].type);
            if (std::exchange(prepared, values.size()) != values.size() &&
                !insert.prepare(m_dialect.insertInto(table, values.size() / width)))
                return failure(insert.lastError());
            for (int i = 0; i < values.size(); ++i)
                insert.bindValue(i, values[i]);
            if (!insert.exec())
                return failure(insert.lastError());
        }
        return {};
    }

private:
    Failure failure(const QSqlError& error) const
    {
        return fail(tr("%1 says: %2").arg(m_name, error.text().simplified()));
    }

    QString m_name;
    Dialect m_dialect;
    Cancel m_cancel;
    QSqlDatabase m_database;
};

} // namespace

Result<std::unique_ptr<WarehouseLink>> connectByOdbc(const Warehouse& warehouse, const QString& password,
                                                     const Cancel& cancel)
{
    if (!QSqlDatabase::isDriverAvailable(u"QODBC"_s))
        return invalid(tr("ODBC needs Qt's driver for it."), tr("On Debian, install libqt6sql6-odbc."));
    auto link = std::make_unique<OdbcLink>(warehouse, cancel);
    TRY(link->open(warehouse.address, password));
    return link;
}

} // namespace decant
