// SPDX-License-Identifier: MIT
#include "core/workspace/Sql.h"
#include "tests/support/Cli.h"
#include "tests/support/Notes.h"

#include <QFile>
#include <QJsonArray>
#include <thread>

using namespace decant;
using namespace decant::test;

namespace {

Result<Rows> ask(const Harness& h, const QString& sql, const Cancel& cancel = {})
{
    RowSet found;
    TRY(runSql(h.workspace, {sql}, found, cancel));
    Rows rows;
    for (const auto& row : found.rows) {
        QStringList cells;
        for (const RowSet::Shown& cell : row)
            cells << cell.text.value_or("NULL");
        rows << cells.join(u'|');
    }
    return rows;
}

class TestSql : public QObject {
    Q_OBJECT

private slots:
    void statementsOnlyRead()
    {
        Harness h(3);
        h.run();
        const QString file = h.folder.filePath("other.db");
        for (const QString& sql :
             QStringList{"DELETE FROM Things", "WITH x AS (SELECT 1) INSERT INTO Things (Id) SELECT * FROM x",
                         "DROP TABLE Things", "CREATE TEMP TABLE t (a)", "CREATE VIEW v AS SELECT 1",
                         "ATTACH '" + file + "' AS o", "VACUUM INTO '" + file + "'", "PRAGMA query_only = OFF",
                         "PRAGMA main.user_version(7)", "PRAGMA wal_checkpoint", "BEGIN IMMEDIATE",
                         "SELECT load_extension('x')", "SELECT 1; DELETE FROM Things"})
            QCOMPARE(sql + ": " + errorOf(ask(h, sql)).left(22), sql + ": The copy is read-only,");
        QVERIFY(!ask(h, "UPDATE sqlite_master SET name = 'x'"));
        QVERIFY(!QFile::exists(file));
        QCOMPARE(must(ask(h, "/* DELETE */ SELECT 'drop table', count(*) FROM Things; -- vacuum")),
                 Rows{"drop table|3"});
        QCOMPARE(must(ask(h, "SELECT name FROM pragma_table_info('Things'), json_each('[1]') LIMIT 1")), Rows{"Id"});
        CONTAINS(errorOf(ask(h, "SELECT 1; SELECT 2")), "one statement");
        CONTAINS(errorOf(ask(h, "SELECT nope FROM Things")), "no such column: nope");
    }

    void anEndlessStatementIsCancelled()
    {
        const Harness h(0);
        const Cancel cancel;
        const std::jthread user([&] {
            QThread::msleep(200);
            cancel.request();
        });
        QCOMPARE(errorOf(ask(h, "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n",
                             cancel)),
                 "Cancelled.");
    }

    void aJoinFetchesOnlyItsRows()
    {
        Harness h(1'000'000);
        h.add("Things", {.filter = "Id<=200"});
        h.run();
        h.set().put({"70", "renamed", "1"});
        for (const char* from :
             {"Things t JOIN live_Things l USING (Id)", "live_Things l JOIN Things t ON l.Id = t.Id"}) {
            h.state()->valuesSent = 0;
            QCOMPARE(must(ask(h, u"SELECT count(*), max(iif(l.Name <> t.Name, l.Name, '')) FROM %1"_s.arg(
                                     QLatin1String(from)))),
                     Rows{"20|renamed"});
            QCOMPARE(h.state()->valuesSent, size_t{20} * 2);
        }
    }

    void aLiveTableAnswersAsItsFreshCopyDoes_data()
    {
        addWays({Notes::Way::V2, Notes::Way::V4, Notes::Way::ServiceNow});
    }

    void aLiveTableAnswersAsItsFreshCopyDoes()
    {
        Notes notes(fetchWay(), 2500);
        notes.put(7, 3);
        notes.add();
        notes.run();
        const bool isInstance = fetchWay() == Notes::Way::ServiceNow;
        const auto key = [&](int number) { return u'\'' + QString::fromStdString(notes.keyOf(number)) + u'\''; };
        const QString yesterday = u'\'' + QDate::currentDate().addDays(-2).toString(Qt::ISODate) + u'\'';
        for (QString where :
             QStringList{"1", "score = 3", "score > 7.5", "score IN (1, 2, NULL)", "score = NULL", "score = '3'",
                         "score <= 2 AND KEY > " + key(2000), "KEY = " + key(7), "KEY = 'none'",
                         "KEY IN (" + key(1) + ',' + key(9999) + ')', "KEY = " + key(7) + " OR score = 3",
                         "STAMP >= " + yesterday, "STAMP > " + yesterday, "STAMP < 'soon'"}) {
            where.replace(u"KEY"_s, isInstance ? u"sys_id"_s : u"Id"_s)
                .replace(u"STAMP"_s, isInstance ? u"sys_updated_on"_s : u"LastChangeDateTime"_s);
            const QString select = u"SELECT count(*), sum(score) FROM %1 WHERE "_s + where;
            QCOMPARE(must(ask(*notes.h, select.arg(u"live_notes"))) << where, notes.h->sql(select.arg(u"notes"))
                                                                                  << where);
        }
        notes.valuesSent();
        QCOMPARE(must(ask(*notes.h, "SELECT count(score) FROM live_notes WHERE score = 3")), Rows{"251"});
        QCOMPARE(must(ask(*notes.h, "SELECT score FROM live_notes LIMIT 2")).size(), 2);
        QCOMPARE_LT(notes.valuesSent(), size_t{800});
    }

    void rowsWithoutAKeyAreNotMerged()
    {
        Harness h(120);
        h.set().keyLength = 0;
        h.add();
        QCOMPARE(must(ask(h, "SELECT count(*) FROM live_Things")), Rows{"120"});
        QCOMPARE(must(ask(h, "SELECT count(*) FROM live_Things WHERE Id = 10 OR Name = 'thing 2' OR Name = 'thing 1'")),
                 Rows{"2"});
    }

    void anOuterJoinTellsRowsWithoutAKeyApart()
    {
        Harness h(3);
        h.set().keyLength = 0;
        h.add();
        QCOMPARE(
            must(ask(h,
                     "SELECT a.Id, b.Id FROM (SELECT 20 AS Id) a RIGHT JOIN live_Things b ON a.Id = b.Id ORDER BY 2")),
            (Rows{"NULL|10", "20|20", "NULL|30"}));
    }

    void aSourceThatPagesBadlyIsStillReadWhole()
    {
        Harness h(300);
        h.quirks() = {.pageCap = 20, .links = sample::odata::Quirks::Links::None, .ignoresSkip = true};
        const Table table = h.add();
        QCOMPARE(must(ask(h, "SELECT count(*) FROM live_Things")), Rows{"300"});
        QCOMPARE(must(lookUp(h.workspace, table.modelId, {.limit = 1000}, {}))->size(), 300);
        h.quirks().ignoresFilter = true;
        QVERIFY(!lookUp(h.workspace, table.modelId, {.query = "Id=2500", .limit = 1}, {}));
    }

    void theCommandsAnswerByTheirStatus()
    {
        Harness h(3);
        h.run();
        const Cli cli(h.workspace.paths().root);
        const QJsonObject row = cli("sql - --json", "SELECT Amount, Amount * 2 AS twice, Id, Id FROM Things").first();
        QCOMPARE(row, (QJsonObject{{"Amount", "1.5"}, {"twice", 3}, {"Id", 10}, {"Id_2", 10}}));
        QCOMPARE(cli("sql - --json", "SELECT Amount FROM live_Things").first()["Amount"], "1.5");
        QCOMPARE(cli("sql \"DELETE FROM Things\"").status, 2);
        h.set().put({"40", "new", "1"});
        QCOMPARE(cli("lookup Things --query Id=40 --exists").status, 0);
        QCOMPARE(cli("lookup Things --query Id=50 --exists").status, 1);
        QCOMPARE(cli("lookup Things --query Id>10 --json").array().size(), 3);
        h.onPage([](int, const sample::Request&, sample::State&) { return sample::Reply{403}; });
        const Answer refused = cli("sql \"SELECT * FROM live_Things\"");
        QCOMPARE(refused.status, 1);
        CONTAINS(refused.err, "403");
    }
};

} // namespace

QTEST_GUILESS_MAIN(TestSql)
#include "tst_sql.moc"
