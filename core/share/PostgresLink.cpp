// SPDX-License-Identifier: MIT
#include "core/share/WarehouseLink.h"

#include <QThread>
#include <QUrlQuery>

#include <libpq-fe.h>

namespace decant {

namespace {

using Answer = std::unique_ptr<PGresult, void (*)(PGresult*)>;

class PostgresLink : public WarehouseLink {
public:
    PostgresLink(PGconn* connection, QString name, Cancel cancel)
        : m_connection(connection, PQfinish), m_name(std::move(name)), m_cancel(std::move(cancel))
    {
    }

    Failure failure() const
    {
        return fail(tr("%1 says: %2").arg(m_name, QString::fromUtf8(PQerrorMessage(m_connection.get())).simplified()));
    }

    Result<QList<QStringList>> execute(const QString& sql) override
    {
        if (PQsendQueryParams(m_connection.get(), sql.toUtf8().constData(), 0, nullptr, nullptr, nullptr, nullptr, 0) ==
            0)
            return failure();
        TRY_SET(const Answer answer, await());
        QList<QStringList> rows(PQntuples(answer.get()));
        for (int row = 0; row < rows.size(); ++row)
            for (int field = 0; field < PQnfields(answer.get()); ++field)
                rows[row] << QString::fromUtf8(PQgetvalue(answer.get(), row, field));
        return rows;
    }

    Result<> load(const WarehouseTable& table, QIODevice& rows) override
    {
        constexpr qint64 chunk = 1 << 18;
        // Into a table of this transaction's own, so FREEZE spares its first readers a rewrite.
        TRY(execute(u"COPY %1 FROM STDIN (FREEZE)"_s.arg(Dialect(SqlDialect::Postgresql).nameOf(table))));
        while (!rows.atEnd()) {
            TRY(m_cancel.check());
            if (const QByteArray part = rows.read(chunk);
                part.isEmpty() ||
                PQputCopyData(m_connection.get(), part.constData(), static_cast<int>(part.size())) != 1)
                return failure();
        }
        if (PQputCopyEnd(m_connection.get(), nullptr) != 1)
            return failure();
        TRY(await());
        return {};
    }

private:
    /// By polling, so that a long statement can be cancelled.
    Result<Answer> await()
    {
        PGconn* connection = m_connection.get();
        for (unsigned long pause = 50; PQconsumeInput(connection) == 1 && PQisBusy(connection) == 1;
             pause = std::min(pause + 50, 5000UL)) {
            if (m_cancel.requested()) {
                PQrequestCancel(connection);
                return Cancel::failure();
            }
            QThread::usleep(pause);
        }
        Answer answer(PQgetResult(connection), PQclear);
        const ExecStatusType status = PQresultStatus(answer.get());
        if (status != PGRES_COMMAND_OK && status != PGRES_TUPLES_OK && status != PGRES_COPY_IN)
            return failure();
        if (status != PGRES_COPY_IN)
            PQclear(PQgetResult(connection));
        return answer;
    }

    std::unique_ptr<PGconn, void (*)(PGconn*)> m_connection;
    QString m_name;
    Cancel m_cancel;
};

} // namespace

Result<std::unique_ptr<WarehouseLink>> connectToPostgres(const Warehouse& warehouse, const QString& password,
                                                         const Cancel& cancel)
{
    const QByteArray address = warehouse.address.toUtf8();
    const QByteArray secret = password.toUtf8();
    const QUrl url(warehouse.address);
    // What comes before the address is a default, which the address may set otherwise.
    const std::array<const char*, 7> names{
        "sslmode", "connect_timeout", "application_name", "dbname", "client_encoding", "password", nullptr};
    const std::array<const char*, 7> values{isLoopback(url) || url.host().isEmpty() ? "prefer" : "verify-full",
                                            "15",
                                            "Decant",
                                            address.constData(),
                                            "UTF8",
                                            secret.constData(),
                                            nullptr};
    PGconn* connection = PQconnectdbParams(names.data(), values.data(), 1);
    auto link = std::make_unique<PostgresLink>(connection, warehouse.name, cancel);
    if (PQstatus(connection) != CONNECTION_OK)
        return link->failure();
    PQsetNoticeProcessor(connection, [](void*, const char*) {}, nullptr);
    TRY(link->execute(u"SET standard_conforming_strings = on"_s));
    return link;
}

} // namespace decant
