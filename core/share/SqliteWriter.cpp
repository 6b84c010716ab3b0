// SPDX-License-Identifier: MIT
#include "core/share/FileWriters.h"
#include "core/store/Schema.h"
#include "core/store/Sqlite.h"

#include <QJsonDocument>

namespace decant {

namespace {

class SqliteWriter : public FileWriter {
public:
    SqliteWriter(QString path, QString name) : m_path(std::move(path)), m_name(std::move(name)) {}

    void begin(const std::vector<Column>& columns) override
    {
        m_columns = columns;
        m_outcome = create();
    }

    void add(const ShownRow& row) override
    {
        if (!m_outcome)
            return;
        QJsonObject asSent;
        int index = 0;
        for (const Column& column : m_columns) {
            if (const QString sent = row.asSent(index); !sent.isEmpty())
                asSent.insert(column.name, sent);
            m_insert.bind(index + 1, row.value(index));
            ++index;
        }
        const QByteArray json = asSent.isEmpty() ? QByteArray() : QJsonDocument(asSent).toJson(QJsonDocument::Compact);
        m_insert.bind(index + 1, json.isEmpty() ? Value() : viewOf(json));
        m_outcome = m_insert.run();
    }

    Result<> finish() override
    {
        TRY(m_outcome);
        return m_database.execute(u"COMMIT"_s);
    }

private:
    Result<> create()
    {
        QStringList columns;
        for (const Column& column : m_columns)
            columns << sqlite::quoted(column.name) + u' ' + schema::sqlType(column.type);
        TRY_SET(m_database, sqlite::Database::open(m_path, {}));
        TRY(m_database.execute(
            QStringList{"PRAGMA journal_mode = OFF", "BEGIN",
                        u"CREATE TABLE %1 (%2, _as_sent TEXT)"_s.arg(sqlite::quoted(m_name), columns.join(", "))}));
        TRY_SET(m_insert, m_database.prepare(u"INSERT INTO %1 VALUES (%2?)"_s.arg(sqlite::quoted(m_name),
                                                                                  u"?, "_s.repeated(columns.size()))));
        return {};
    }

    QString m_path;
    QString m_name;
    std::vector<Column> m_columns;
    sqlite::Database m_database;
    sqlite::Statement m_insert;
    Result<> m_outcome;
};

} // namespace

std::unique_ptr<FileWriter> sqliteWriter(const QString& path, const QString& name)
{
    return std::make_unique<SqliteWriter>(path, name);
}

} // namespace decant
