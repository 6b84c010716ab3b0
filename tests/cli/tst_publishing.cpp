// SPDX-License-Identifier: MIT
#include "tests/support/Items.h"
#include "tests/support/Programs.h"

#include <QTest>

using namespace decant;
using namespace decant::test;

class Publishing : public QObject {
    Q_OBJECT

    Postgres m_postgres;
    std::unique_ptr<Items> m_items;

    Cli cli() const { return Cli(m_items->workspace.paths().root); }

    QString publish(const QString& what = u"Things"_s) const
    {
        const Answer answer = cli()("--json publish --to dw " + what);
        const QJsonObject facts = answer.first();
        return answer.status != 0 ? answer.err
                                  : u"%1 +%2 -%3"_s.arg(facts["mode"].toString())
                                        .arg(facts["sent"].toInt())
                                        .arg(facts["deleted"].toInt());
    }

    Rows there() const
    {
        return m_postgres.sql("SELECT id, a, b, trim_scale(amount), big, to_char(lastchangedatetime, "
                              "'YYYY-MM-DD\"T\"HH24:MI:SSZ') FROM decant.things ORDER BY id");
    }

    Rows atSource() const
    {
        Rows rows;
        for (size_t i = 0; i < m_items->set().size(); ++i) {
            QStringList values;
            for (const sample::Text& value : m_items->set().row(i))
                values << QString::fromStdString(value.value_or("NULL"));
            rows << values.join(u'|');
        }
        return rows;
    }

private slots:
    void initTestCase_data() const
    {
        QTest::addColumn<QString>("address");
        QTest::newRow("direct") << u"--url postgresql://owner@127.0.0.1:%1/postgres"_s.arg(m_postgres.port);
        QTest::newRow("ODBC")
            << u"--odbc \"Driver=PostgreSQL Unicode;Server=127.0.0.1;Port=%1;Database=postgres;UID=owner\""_s.arg(
                   m_postgres.port);
    }

    void initTestCase()
    {
        qputenv("DW_PASSWORD", "secret");
        QCOMPARE(
            m_postgres.sql("CREATE ROLE clerk LOGIN PASSWORD 'secret'; ALTER DATABASE postgres SET timezone = 'UTC'"),
            Rows());
    }

    void init()
    {
        QFETCH_GLOBAL(const QString, address);
        QCOMPARE(m_postgres.sql("DROP SCHEMA IF EXISTS decant, decant_clerk CASCADE"), Rows());
        m_items = std::make_unique<Items>(std::vector<sample::Row>{
            {"1", "00123", "two\nlines\tand \\N 'é😀'", "123456789012345678.91", "9223372036854775807"},
            {"2", "", {}, "-0.5"},
            {"3", "?", "%1; --", "7", "-1"}});
        m_items->run();
        QCOMPARE(cli()("warehouse add dw --secret-env DW_PASSWORD " + address).err, "");
    }

    void theWarehouseFollowsTheCopy()
    {
        QCOMPARE(publish(), "full +3 -0");
        QCOMPARE(there(), atSource());
        QCOMPARE(publish(), "delta +0 -0");

        m_items->put({"2", std::string(700, 'w'), "longer than its column", "1.12345678"});
        m_items->put({"4", "new"});
        m_items->erase(3);
        m_items->run();
        QCOMPARE(publish(), "delta +2 -1");
        QCOMPARE(there(), atSource());

        QCOMPARE(m_postgres.sql("CREATE VIEW decant.report AS SELECT id FROM decant.things"), Rows());
        must(m_items->map({.column = "Order Origin", .constant = "ERP"}));
        m_items->run();
        QCOMPARE(publish(), "full +3 -0");
        QCOMPARE(there(), atSource());
        QCOMPARE(m_postgres.sql("SELECT DISTINCT order_origin FROM decant.things"), Rows{"ERP"});
        CONTAINS(cli()("audit").out, "published");
    }

    void aLateLongValueWidensANewTable()
    {
        for (int id = 4; id < 9; ++id)
            m_items->put({std::to_string(id), std::string(1'500'000, 'a')});
        m_items->put({"9", "", std::string(300, 'b'), "0.123456789012"});
        m_items->run();
        QCOMPARE(publish(), "full +9 -0");
        QVERIFY(there() == atSource());
    }

    void aKilledPublishChangesNothing()
    {
        QCOMPARE(publish(), "full +3 -0");
        const Rows before = there();
        m_items->put({"1", "changed"});
        m_items->erase(2);
        m_items->run();
        QCOMPARE(m_postgres.sql("CREATE FUNCTION decant.nap() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM "
                                "pg_sleep(2); RETURN NULL; END';"
                                "CREATE TRIGGER nap AFTER INSERT ON decant.things EXECUTE FUNCTION decant.nap()"),
                 Rows());
        const auto publishing = cli().start("publish Things --to dw");
        QTRY_COMPARE(m_postgres.sql("SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'PgSleep'"), Rows{"1"});
        publishing->kill();
        publishing->waitForFinished();
        QCOMPARE(m_postgres.sql("DROP TRIGGER nap ON decant.things"), Rows());
        QCOMPARE(there(), before);
        QCOMPARE(publish(), "delta +1 -1");
        QCOMPARE(there(), atSource());
    }

    void aRoleReadsOnlyItsOwnSchema()
    {
        m_items->put({"3", "MARKER-1", "MARKER-2"});
        m_items->run();
        QCOMPARE(cli()("role add clerk --grant Things --hide Things.A --mask Things.B=hash --rows Things=Id>1").err,
                 "");
        QCOMPARE(publish(), "full +3 -0");
        QCOMPARE(publish("Things --role clerk"), "full +2 -0");
        const auto asClerk = [&](const QString& sql) { return m_postgres.sql(sql, "clerk").join(u'\n'); };
        QCOMPARE(asClerk("SELECT id, length(b) FROM decant_clerk.things ORDER BY id"), "2|NULL\n3|32");
        QVERIFY(!asClerk("SELECT * FROM decant_clerk.things").contains("MARKER"));
        CONTAINS(asClerk("SELECT a FROM decant_clerk.things"), "does not exist");
        CONTAINS(asClerk("DELETE FROM decant_clerk.things"), "permission denied");
        CONTAINS(asClerk("SELECT * FROM decant.things"), "permission denied");

        m_items->put({"3", "MARKER-1", "MARKER-2", "5"});
        m_items->run();
        QCOMPARE(cli()("role edit clerk --hide Things.Amount --rows Things=Id>2").err, "");
        QCOMPARE(publish("Things --role clerk"), "full +1 -0");
        CONTAINS(asClerk("SELECT amount FROM decant_clerk.things"), "does not exist");
        QCOMPARE(asClerk("SELECT id FROM decant_clerk.things"), "3");
        QVERIFY(QFile::remove(m_items->workspace.paths().root + "/mask.key"));
        QCOMPARE(publish("Things --role clerk"), "full +1 -0");
    }

    void anotherMakersTableIsLeftAlone()
    {
        QCOMPARE(m_postgres.sql("CREATE SCHEMA decant; CREATE TABLE decant.things AS SELECT 42 AS id"), Rows());
        CONTAINS(publish(), "did not create");
        QCOMPARE(m_postgres.sql("SELECT * FROM decant.things"), Rows{"42"});
    }

    void changesThereAreNoticed()
    {
        QCOMPARE(publish(), "full +3 -0");
        QCOMPARE(m_postgres.sql("TRUNCATE decant.things; CREATE VIEW decant.report AS SELECT id FROM decant.things"),
                 Rows());
        QCOMPARE(publish(), "full +3 -0");
        must(m_items->map({.column = "Big", .remove = true}));
        m_items->run();
        QCOMPARE(publish(), "full +3 -0");
        CONTAINS(m_postgres.sql("SELECT big FROM decant.things").first(), "does not exist");
        QCOMPARE(m_postgres.sql("ALTER TABLE decant.things ADD mine text"), Rows());
        CONTAINS(publish(), "column mine");
    }

    void aMartIsPublishedAfterRuns()
    {
        QCOMPARE(cli()("mart add Ids --materialize --sql \"SELECT Id, Id * 2 AS Twice FROM Things\"").err, "");
        QCOMPARE(publish("Ids --after-runs"), "full +3 -0");
        m_items->erase(1);
        m_items->put({"9"});
        QCOMPARE(cli()("run Things").status, 0);
        QCOMPARE(m_postgres.sql("SELECT id, twice FROM decant.ids ORDER BY id"), (Rows{"2|4", "3|6", "9|18"}));
        QCOMPARE(publish("Ids"), "delta +0 -0");
    }
};

QTEST_GUILESS_MAIN(Publishing)
#include "tst_publishing.moc"
