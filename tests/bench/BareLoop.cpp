// SPDX-License-Identifier: MIT
// The yardstick of the benchmark: fetch, parse and insert untyped in one transaction, on one thread, and nothing else.
// Usage: bare-loop PAGE_URL v2|v4|servicenow COLUMNS DATABASE, where the URL has {limit}, and {} for the offset.

#include <QCoreApplication>
#include <QEventLoop>
#include <QNetworkAccessManager>
#include <QNetworkReply>

#include <simdjson.h>
#include <sqlite3.h>

#include <iostream>

namespace {

namespace json = simdjson::ondemand;

constexpr int pageRows = 5000;

QByteArray fetch(QNetworkAccessManager& network, const QString& url)
{
    QNetworkRequest request{QUrl(url)};
    request.setRawHeader("Accept", "application/json");
    const std::unique_ptr<QNetworkReply> reply(network.get(request));
    QEventLoop loop;
    QObject::connect(reply.get(), &QNetworkReply::finished, &loop, &QEventLoop::quit);
    loop.exec();
    return reply->readAll();
}

void insertRow(json::object row, sqlite3_stmt* insert)
{
    int column = 0;
    for (json::field field : row) {
        const json::json_type type = field.value().type();
        if (type == json::json_type::object)
            continue;
        const std::string_view text =
            type == json::json_type::string ? field.value().get_string().value() : field.value().raw_json_token();
        sqlite3_bind_text(insert, ++column, type == json::json_type::null ? nullptr : text.data(),
                          static_cast<int>(text.size()), SQLITE_STATIC);
    }
    if (sqlite3_step(insert) != SQLITE_DONE)
        throw std::runtime_error("The insert failed");
    sqlite3_reset(insert);
}

qint64 load(const QString& url, const QString& dialect, int columns, const QString& path)
{
    QStringList names;
    for (int i = 0; i < columns; ++i)
        names << 'c' + QString::number(i);
    sqlite3* database = nullptr;
    sqlite3_stmt* insert = nullptr;
    sqlite3_open_v2(qPrintable(path), &database, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX,
                    nullptr);
    const QString setUp =
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; BEGIN; CREATE TABLE t (" + names.join(',') + ')';
    sqlite3_exec(database, qPrintable(setUp), nullptr, nullptr, nullptr);
    sqlite3_prepare_v2(database, "INSERT INTO t VALUES (" + QByteArray("?,").repeated(columns).chopped(1) + ')', -1,
                       &insert, nullptr);

    QNetworkAccessManager network;
    json::parser parser;
    qint64 rows = 0;
    for (qint64 before = -1; rows > before;) {
        before = rows;
        QByteArray page = fetch(
            network, QString(url).replace("{limit}", QString::number(pageRows)).replace("{}", QString::number(rows)));
        page.reserve(page.size() + static_cast<qsizetype>(simdjson::SIMDJSON_PADDING));
        json::document document = parser.iterate(page.constData(), page.size(), page.capacity());
        for (json::value row : dialect == "v2" ? document["d"]["results"].get_array()
                                               : document[dialect == "v4" ? "value" : "result"].get_array()) {
            insertRow(row.get_object(), insert);
            ++rows;
        }
    }
    sqlite3_finalize(insert);
    sqlite3_exec(database, "COMMIT", nullptr, nullptr, nullptr);
    sqlite3_close(database);
    return rows;
}

} // namespace

int main(int argc, char* argv[])
{
    const QCoreApplication application(argc, argv);
    const QStringList arguments = QCoreApplication::arguments();
    try {
        std::cout << load(arguments.value(1), arguments.value(2), arguments.value(3).toInt(), arguments.value(4))
                  << '\n';
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
