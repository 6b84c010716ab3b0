// SPDX-License-Identifier: MIT
#include "core/share/Dialect.h"
#include "tests/support/Items.h"
#include "tests/support/Programs.h"

#include <QTest>

using namespace decant;
using namespace decant::test;

class Exports : public QObject {
    Q_OBJECT

    std::unique_ptr<Items> m_items;
    QTemporaryDir m_folder;

    Answer cli(const QString& command) const { return Cli(m_items->workspace.paths().root)(command); }

    QString exported(const QString& file, const QString& what = u"Things --fields Id,A,B,Amount"_s) const
    {
        if (const Answer answer = cli(u"export %1 --to %2"_s.arg(what, m_folder.filePath(file))); answer.status != 0)
            throw std::runtime_error(answer.err.toStdString());
        return m_folder.filePath(file);
    }

    static QString duckdb(const QString& sql)
    {
        const Answer answer =
            runProgram(condaProgram("duckdb"), {"-list", "-noheader", "-nullvalue", "NULL", "-c", sql});
        return answer.out + answer.err;
    }

    /// What is in the file, unpacked.
    static QString contentOf(const QString& path)
    {
        if (path.endsWith(".parquet"))
            return duckdb(u"FROM '%1'; FROM parquet_metadata('%1')"_s.arg(path));
        if (path.endsWith(".xlsx"))
            return runProgram("python3", {"-c",
                                          "import sys, zipfile; z = zipfile.ZipFile(sys.argv[1]); print([z.read(n) for "
                                          "n in z.namelist()])",
                                          path})
                .out;
        QFile file(path);
        return file.open(QIODevice::ReadOnly) ? QString::fromLatin1(file.readAll()) : QString();
    }

private slots:
    void init()
    {
        m_items = std::make_unique<Items>(std::vector<sample::Row>{
            {"1", "=SUM(A1)", "two\nlines, \"é\"", "123456789012345678.91"}, {"2", "00123", {}, "-0.5"}});
        m_items->run();
    }

    void duckdbReadsThemBack()
    {
        if (condaProgram("duckdb").isEmpty())
            QSKIP("Needs micromamba");
        const QString rows = u"1|%1=SUM(A1)|two\nlines, \"é\"|123456789012345678.91\n2|00123|NULL|-0.50\n"_s;
        const QString select = u"SELECT Id, A, B, Amount::DECIMAL(38, 2) FROM "_s;
        QCOMPARE(duckdb(select + u"'%1'"_s.arg(exported("a.parquet"))), rows.arg(u""));
        QCOMPARE(duckdb(select + u"'%1'"_s.arg(exported("a.jsonl"))), rows.arg(u""));
        QCOMPARE(duckdb(select + u"read_csv('%1', all_varchar = true)"_s.arg(exported("a.csv"))), rows.arg(u"'"));
        CONTAINS(duckdb(u"SELECT typeof(Id), typeof(Amount), typeof(LastChangeDateTime) FROM '%1'"_s.arg(
                     exported("b.parquet", "Things"))),
                 QRegularExpression(uR"(^BIGINT\|DECIMAL\(\d+,\d+\)\|TIMESTAMP)"_s));
    }

    void aSpreadsheetHasTypedCells()
    {
        const Answer read = runProgram("/usr/bin/python3",
                                       {"-c",
                                        "import sys, openpyxl\nfor row in openpyxl.load_workbook(sys.argv[1]).active: "
                                        "print(*(f'{c.data_type}:{c.value}' for c in row), sep='|')",
                                        exported("a.xlsx")});
        QCOMPARE(
            read.out + read.err,
            u"s:Id|s:A|s:B|s:Amount\nn:1|s:=SUM(A1)|s:two\nlines, \"é\"|s:123456789012345678.91\nn:2|s:00123|n:None|n:-0.5\n"_s);
    }

    void aFailedExportKeepsTheFile()
    {
        const QString before = contentOf(exported("kept.csv"));
        QCOMPARE(cli("mart add Bad --sql \"SELECT iif(Id = 3, json(A), A) AS A FROM Things\"").err, "");
        m_items->put({"3", "{"});
        m_items->run();
        CONTAINS(cli("export Bad --to " + m_folder.filePath("kept.csv")).err, "malformed JSON");
        QCOMPARE(contentOf(m_folder.filePath("kept.csv")), before);
        CONTAINS(cli("export Things --to " + m_folder.filePath("a.pdf")).err, ".xlsx");
    }

    void snapshotsFollowRunsAndExpire()
    {
        if (condaProgram("duckdb").isEmpty())
            QSKIP("Needs micromamba");
        const QString old = m_folder.filePath("lake/Things/snapshot_date=2020-01-01");
        QVERIFY(QDir().mkpath(old) && QFile::copy(exported("old.parquet"), old + "/data.parquet"));
        const QString lake = exported("lake", "Things --snapshots 7 --after-runs");
        QVERIFY(!QFile::exists(old));
        m_items->put({"3"});
        QCOMPARE(cli("run Things").status, 0);
        QCOMPARE(duckdb(u"SELECT count(*), any_value(typeof(snapshot_date)) FROM '%1/Things/*/*.parquet'"_s.arg(lake)),
                 "3|DATE\n");
    }

    void noOutputOfARoleHasTheMarker()
    {
        must(m_items->edit([](Table& table) { table.loading.keepsHistory = true; }));
        m_items->put({"3", "MARKER earlier", "MARKER earlier"});
        m_items->run();
        m_items->put({"3", "MARKER hidden", "MARKER masked", "987654321987654321.75"});
        m_items->run();
        const QStringList marts{
            "SELECT * FROM Things", "SELECT Id, upper(A) || B AS C, _as_sent AS D, _source_key AS E FROM Things",
            "SELECT Id, x.A FROM (SELECT 3 AS Id, 'MARK' || 'ER hidden' AS A) x RIGHT JOIN Things USING (Id, A)",
            "SELECT * FROM M0"};
        QStringList granted{"Things"};
        for (const QString& sql : marts) {
            granted << u"M%1"_s.arg(granted.size() - 1);
            QCOMPARE(cli(u"mart add %1 --materialize --sql \"%2\""_s.arg(granted.last(), sql)).err, "");
        }
        QCOMPARE(cli("role add clerk --hide Things.A --mask Things.B=last4 --mask Things.Amount=redact --grant " +
                     granted.join(" --grant "))
                     .err,
                 "");
        must(m_items->map({.column = "B", .newName = "b"}));
        must(m_items->map({.column = "Later", .field = "A"}));
        m_items->run();

        QStringList endings{"csv", "jsonl", "xlsx", "db"};
        if (!condaProgram("duckdb").isEmpty())
            endings << "parquet";
        const QRegularExpression marker(u"MARKER|987654321"_s);
        for (const QString& ending : endings)
            CONTAINS(contentOf(exported("all." + ending, "Things")), marker);
        for (const QString& name : granted) {
            QString all = cli(u"rows %1 --role clerk"_s.arg(name)).out;
            CONTAINS(all, "Id");
            for (const QString& ending : endings)
                all += contentOf(exported("role." + ending, name + " --role clerk"));
            QVERIFY2(!all.contains(marker), qPrintable(name));
        }
        CONTAINS(cli("rows Things --role clerk").out, "****sked");
        for (const QString& probe : QStringList{"--search MARKER", "--query bSTARTSWITHMARK"})
            QCOMPARE(cli(u"--json rows Things --role clerk "_s + probe).out.simplified().remove(u' '), "[]");
        for (const QString& probe :
             QStringList{"--sort A", "--query ASTARTSWITHMARK", "--fields Later", "--fields _as_sent"})
            QCOMPARE(cli(u"rows Things --role clerk "_s + probe).status, 2);
    }

    void aMartCannotReachAroundTheRole()
    {
        must(m_items->edit([](Table& table) { table.loading.keepsHistory = true; }));
        m_items->sql("CREATE VIEW Mine AS SELECT A FROM main.Things");
        m_items->run();
        CONTAINS(cli("mart add Around --sql \"SELECT A FROM main.Things\"").err, "main.Things");
        QCOMPARE(cli("mart add Around --sql \"SELECT A FROM Things_history\"").err, "");
        QCOMPARE(cli("role add clerk --grant Around --hide Things.A").err, "");
        CONTAINS(cli("rows Around --role clerk").err, "cannot be read");
        CONTAINS(cli("rows Things --role clerk").err, "not granted");
        CONTAINS(contentOf(exported("a.csv")), "00123");
    }

    void aMartsMaskSurvivesRenamesBeneathIt()
    {
        QCOMPARE(cli("mart add Whole --sql \"SELECT * FROM Things\"").err, "");
        QCOMPARE(cli("role add clerk --grant Whole --mask Whole.A=redact").err, "");
        QCOMPARE(cli("table map Things B --rename C --apply").status, 0);
        QCOMPARE(cli("table map Things A --rename B --apply").status, 0);
        const QString rows = cli("rows Whole --role clerk").out;
        CONTAINS(rows, "-0.5");
        QVERIFY(!rows.contains("00123"));
    }

    void nothingWidensARoleByAccident()
    {
        QCOMPARE(cli("role add clerk --grant Things --hide Things.A").err, "");
        CONTAINS(cli("role edit clerk --rows Things").err, "one TABLE=QUERY");
        CONTAINS(cli("role edit clerk --rows Things=Id=1 --rows things=Id=2").err, "one TABLE=QUERY");
        exported("shared.csv", "Things --after-runs");
        exported("shared.csv", "Things --role clerk --after-runs");
        QCOMPARE(cli("--json delivery list").array().size(), 1);
        CONTAINS(cli("delivery list").out, "as clerk");
    }

    void aMartsDatesMayMeetWords()
    {
        QCOMPARE(
            cli("mart add Mixed --sql \"SELECT 'Total' AS At UNION ALL SELECT LastChangeDateTime FROM Things\"").err,
            "");
        CONTAINS(cli("ddl Mixed --dialect postgresql").out, "varchar");
    }

    void martsRefreshInOrderAndKeepTheLastGoodRows()
    {
        QCOMPARE(cli("mart add Base --materialize --sql \"SELECT Id, iif(Id = 4, json(A), A) AS A FROM Things\"").err,
                 "");
        QCOMPARE(cli("mart add Between --sql \"SELECT Id FROM Base\"").err, "");
        QCOMPARE(cli("mart add Above --materialize --sql \"SELECT sum(Id) AS Total FROM [Between]\"").err, "");
        CONTAINS(cli("mart edit Base --sql \"SELECT Total AS Id FROM Above\"").err, "built on itself");
        CONTAINS(cli("mart remove Base --yes").err, "could not be read");
        m_items->put({"3"});
        m_items->run();
        QCOMPARE(m_items->sql("SELECT * FROM Above"), Rows{"6"});
        m_items->put({"4", "{"});
        CONTAINS(m_items->log(m_items->run()), "The mart Base keeps its last rows");
        QCOMPARE(m_items->sql("SELECT count(*), (SELECT * FROM Above) FROM Base"), Rows{"3|6"});
    }

    void everyDialectParses()
    {
        if (condaProgram("python").isEmpty())
            QSKIP("Needs micromamba");
        for (const auto& [dialect, parser] : {std::pair(SqlDialect::SqlServer, "tsql"),
                                              {SqlDialect::Synapse, "tsql"},
                                              {SqlDialect::Snowflake, "snowflake"},
                                              {SqlDialect::Postgresql, "postgres"}}) {
            const Dialect sql(dialect);
            WarehouseTable table{"decant", "order", {{"_decant_id", FieldType::Integer}}};
            for (size_t type = 0; type < namesOf(FieldType()).size(); ++type)
                table.columns.push_back({u"select%1"_s.arg(type), static_cast<FieldType>(type), {20, 2}, type == 0});
            const WarehouseTable stage = sql.stageFor(table, "stage");
            QStringList statements = sql.addKeys(table) + sql.grantReading(table, "clerk");
            statements << cli("ddl Things --dialect " + nameOf(dialect)).out << sql.createTable(table)
                       << sql.createTable(stage) << sql.addColumn(table, table.columns[1])
                       << sql.widen(table, table.columns[1]) << sql.insertInto(stage, 2) << sql.copyRows(stage, table)
                       << u"DELETE FROM %1 WHERE %2"_s.arg(sql.nameOf(table), sql.isAmong("_decant_id", stage));
            const Answer parsed = runProgram(
                condaProgram("python"),
                QStringList{
                    "-c",
                    "import sys, sqlglot\nfor sql in sys.argv[2:]: assert sqlglot.parse(sql, read=sys.argv[1])[0]",
                    QLatin1String(parser)} +
                    statements);
            QVERIFY2(parsed.status == 0, qPrintable(parsed.err));
            // It passes over what it does not know, which must be nothing but Synapse's keys.
            QCOMPARE(parsed.err.count("unsupported"), parsed.err.count("NOT ENFORCED"));
        }
    }
};

QTEST_GUILESS_MAIN(Exports)
#include "tst_exports.moc"
