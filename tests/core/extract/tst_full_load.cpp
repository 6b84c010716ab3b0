// SPDX-License-Identifier: MIT
#include "core/extract/Extraction.h"
#include "tests/support/Harness.h"
#include "tests/support/Metadata.h"

#include <QRandomGenerator>

using namespace decant;
using namespace decant::test;
using sample::Request;
using sample::State;

namespace {

/// A service that sends exactly these rows of Id and Name, and counts `count`.
void serveRows(Harness& h, const std::string& rows, int count)
{
    h.serve(metadataWith(true, thingWith(R"(<Property Name="Name" Type="Edm.String"/>)"), "sap:pageable='false'"),
            {{"$count", std::to_string(count)}, {"Things", "{\"value\":[" + rows + "]}"}});
}

void dropKey(Harness& h)
{
    h.set().keyLength = 0;
}

} // namespace

class TestFullLoad : public QObject {
    Q_OBJECT

private slots:
    void aRepeatRunRewritesOnlyWhatChanged()
    {
        Harness h;
        QCOMPARE(outcome(h.run()), "succeeded +100 ~0 =0 -0");
        h.set().put({"20", "renamed", "2.50"});
        h.set().put({"30", "thing 3", "3.5000"});
        h.set().put({"15", "new", std::nullopt});
        h.set().erase(10, 2);
        QCOMPARE(outcome(h.run()), "succeeded +1 ~1 =97 -2");
        QCOMPARE(h.stored(), h.source());
        QCOMPARE(h.sql("SELECT Id, _id, _batch_id FROM Things WHERE Id < 40 ORDER BY Id"),
                 (Rows{"10|1|1", "15|101|2", "20|2|2", "30|3|1"}));
        QCOMPARE(h.sql("SELECT source_key, row_id, batch_id FROM _decant_absent"), (Rows{"100|10|2", "110|11|2"}));

        h.set().put({"100", "back", "1"});
        QCOMPARE(outcome(h.run()), "succeeded +1 ~0 =99 -0");
        QCOMPARE(h.sql("SELECT source_key FROM _decant_absent"), Rows{"110"});
    }

    void randomHistoriesLeaveTheCopyEqualToTheSource()
    {
        QRandomGenerator random(6);
        Harness h(40);
        h.quirks().pageCap = 9;
        h.add("Things", {.key = {"Name"}});
        for (int round = 0; round < 40; ++round) {
            for (int edits = random.bounded(8); edits > 0; --edits) {
                const std::string id = std::to_string(random.bounded(500));
                if (random.bounded(3) == 0 && h.set().size() > 0)
                    h.set().erase(random.bounded(static_cast<int>(h.set().size())));
                else
                    h.set().put(
                        {id, "name " + id + std::string(random.bounded(2), '!'), std::to_string(random.bounded(3))});
            }
            const Run run = h.run();
            QCOMPARE(h.stored(), h.source());
            QCOMPARE(run.counts.inserted + run.counts.updated + run.counts.unchanged, h.source().size());
            QCOMPARE(must(listTables(h.workspace)).at(0).freshness.rows, h.source().size());
        }
        QCOMPARE(h.sql("PRAGMA integrity_check"), Rows{"ok"});
    }

    void valuesAreStoredAsTheirTypesAndNeverChangedSilently()
    {
        Harness h;
        h.serve(
            metadataWith(false, thingWith(R"(<Property Name="Code" Type="Edm.String" MaxLength="2" Nullable="false"/>
                    <Property Name="Big" Type="Edm.Int64"/><Property Name="Sum" Type="Edm.Decimal"/>
                    <Property Name="At" Type="Edm.DateTime" DefaultValue="/Date(0)/"/><Property Name="Raw" Type="Edm.Binary"/>)")),
            {{"$count", "3"}, {"Things", R"({"d":{"results":[
                    {"Id":1,"Code":"007 \u0000x","Big":"9007199254740993","Sum":"14.0000","At":"/Date(1706781601123+0060)/","Raw":"Cv8="},
                    {"Id":2,"Code":"","Big":"abc","Sum":"12345678901234567890.12","At":"2023-02-29T00:00:00","Raw":""},
                    {"Id":3,"Code":null,"Big":null,"Sum":null,"At":"0000-00-00T00:00:00"}]}})"}});
        const Run run = h.run();
        QCOMPARE(run.counts.warnings, 2);
        CONTAINS(h.log(run), "Values in Big that are not of type integer: 1, such as \"abc\"");
        CONTAINS(h.log(run), "time zone offset");
        QCOMPARE(
            h.sql("SELECT typeof(Code), hex(Code), Big, typeof(Sum), Sum / 4, At, quote(Raw), _as_sent FROM Things "
                  "ORDER BY Id"),
            (Rows{
                "text|303037200078|9007199254740993|real|3.5|2024-02-01 10:00:01.123|X'0AFF'|NULL",
                R"(text||NULL|real|3.08641972530864e+18|NULL|X''|{"Big":"abc","Sum":"12345678901234567890.12","At":"2023-02-29T00:00:00"})",
                "null||NULL|null|NULL|NULL|NULL|NULL"}));
        RowSet shown;
        must(readRows(h.workspace, run.tableId, {.columns = {"sum"}}, shown, {}));
        QCOMPARE(*shown.rows[0][0].text, "14");
        QCOMPARE(*shown.rows[1][0].text, "12345678901234567890.12");
    }

    void aChangeBeyondADoublesDigitsIsAChange()
    {
        Harness h(0);
        for (const auto& [amount, expected] :
             {std::pair("12345678901234567890.1", "+1 ~0 =0"), std::pair("12345678901234567890.100", "+0 ~0 =1"),
              std::pair("12345678901234567890.2", "+0 ~1 =0")}) {
            h.set().put({"1", "x", amount});
            CONTAINS(outcome(h.run()), QLatin1String(expected));
        }
    }

    void aRowReadTwiceKeepsItsLaterVersion()
    {
        Harness h;
        serveRows(h, R"({"Id":1,"Name":"early"},{"Id":1,"Name":"late"},{"Id":2,"Name":"b"})", 2);
        QCOMPARE(outcome(h.run()), "succeeded +2 ~0 =0 -0");
        QCOMPARE(h.stored(), (Rows{"1|late", "2|b"}));
        serveRows(h, R"({"Id":1,"Name":"other"},{"Id":2,"Name":"b"},{"Id":1,"Name":"late"},{"Id":2,"Name":"c"})", 2);
        QCOMPARE(outcome(h.run()), "succeeded +0 ~1 =1 -0");
        QCOMPARE(h.stored(), (Rows{"1|late", "2|c"}));
    }

    void twoSourceKeysNeverShareACoalesceKey()
    {
        for (const sample::Text& name : {sample::Text("twin"), sample::Text()}) {
            Harness h(3);
            h.add("Things", {.key = {"Name"}});
            h.set().put({"10", name, "1"});
            h.set().put({"20", name, "2"});
            CONTAINS(outcome(h.run()), "the source keys 10 and 20");
            QCOMPARE(h.stored(), Rows());

            h.set().put({"20", "TWIN", "2"});
            QCOMPARE(outcome(h.run()), "succeeded +3 ~0 =0 -0");
            const Rows before = h.stored();
            h.set().put({"40", name, "4"});
            CONTAINS(outcome(h.run()), "the source keys 10 and 40");
            QCOMPARE(h.stored(), before);
        }
    }

    void rowsMayTradeKeysAndANewSourceKeyTakesOverItsRow()
    {
        Harness h(3);
        h.add("Things", {.key = {"Name"}});
        h.run();
        h.set().put({"10", "thing 2", "1"});
        h.set().put({"20", "thing 1", "2"});
        h.set().erase(2);
        h.set().put({"35", "thing 3", "3"});
        QCOMPARE(outcome(h.run()), "succeeded +0 ~3 =0 -0");
        QCOMPARE(h.sql("SELECT _id, Id, Name FROM Things ORDER BY 1"),
                 (Rows{"1|10|thing 2", "2|20|thing 1", "3|35|thing 3"}));
    }

    void anEntityWithoutAKeyIsReplacedWhole()
    {
        Harness h(200);
        dropKey(h);
        h.set().put(h.set().row(0));
        h.quirks().pageCap = 30;
        QCOMPARE(outcome(h.run()), "succeeded +201 ~0 =0 -0");
        h.set().erase(5);
        QCOMPARE(outcome(h.run()), "succeeded +200 ~0 =0 -201");
        QCOMPARE(h.stored(), h.source());
        h.set().erase(0, 200);
        QVERIFY(h.run().needsApproval());
    }

    void aChosenKeyMustTellRowsApart()
    {
        Harness h(5);
        dropKey(h);
        h.add("Things", {.key = {"Id"}});
        h.set().put({"10", "other", "1"});
        CONTAINS(outcome(h.run()), "different rows have Id = 10");
        h.set().erase(5);
        h.set().put(h.set().row(0));
        QCOMPARE(outcome(h.run()), "succeeded +5 ~0 =0 -0");
        h.set().erase(1);
        QCOMPARE(outcome(h.run()), "succeeded +0 ~0 =4 -1");
        h.set().put({"30", "other", "1"});
        CONTAINS(outcome(h.run()), "different rows have Id = 30");
    }

    void massDeletionStopsAndAsks()
    {
        Harness h(800);
        h.run();
        h.set().erase(0, 200);
        QCOMPARE(outcome(h.run()), "succeeded +0 ~0 =600 -200");
        h.set().erase(0, 151);
        const Run stopped = h.run();
        QVERIFY(stopped.needsApproval());
        CONTAINS(stopped.error, "would delete 151 of the 600 rows");
        QCOMPARE(h.stored().size(), 600);
        h.set().erase(0, 349);
        QCOMPARE(outcome(h.run("Things", {.allowDeletes = true})), "succeeded +0 ~0 =100 -500");
        h.set().erase(0, 99);
        QCOMPARE(outcome(h.run()), "succeeded +0 ~0 =1 -99");
    }

    void aChangedMapRebuildsTheTableAndKeepsIdsAndViews()
    {
        Harness h(3);
        h.run();
        h.sql("CREATE VIEW total AS SELECT sum(Amount) FROM Things");
        h.change("Things", {.column = "Id", .type = FieldType::Text, .newName = "No. \"1\"; --"});
        h.change("Things", {.column = "Twice", .field = "name"});
        QCOMPARE(h.sql("SELECT typeof(Id) FROM Things LIMIT 1"), Rows{"integer"});
        h.set().erase(0);
        QCOMPARE(outcome(h.run()), "succeeded +0 ~2 =0 -1");
        QCOMPARE(h.sql(R"(SELECT _id, quote("No. ""1""; --"), Twice FROM Things)"),
                 (Rows{"2|'20'|thing 2", "3|'30'|thing 3"}));
        QCOMPARE(h.sql("SELECT * FROM total"), Rows{"6"});
        QCOMPARE(outcome(h.run()), "succeeded +0 ~0 =2 -0");
    }

    void aRenamedColumnKeepsItsRowsViewsAndExactValues()
    {
        Harness h(0);
        h.set().put({"1", "a", "0.12345678901234567"});
        h.run();
        h.sql("CREATE VIEW amounts AS SELECT Amount FROM Things");
        h.change("Things", {.column = "Name", .remove = true});
        h.change("Things", {.column = "Amount", .newName = "Name"});
        h.run();
        QCOMPARE(h.sql("SELECT typeof(Name) FROM amounts"), Rows{"real"});
        h.change("Things", {.column = "Name", .newName = "Sum"});
        QCOMPARE(h.sql("SELECT typeof(Sum) FROM amounts"), Rows{"real"});
        QCOMPARE(h.sql("SELECT _as_sent ->> 'Sum' FROM Things"), Rows{"0.12345678901234567"});
        QCOMPARE(outcome(h.run()), "succeeded +0 ~0 =1 -0");
    }

    void aWaitingRunUsesTheTableAsItIsWhenItStarts()
    {
        Harness h;
        Table table = h.add();
        const RunOrder order = must(orderRun(h.workspace, table.id));
        table.name = "Stuff";
        must(saveTable(h.workspace, {must(h.workspace.get<Model>(table.modelId)), table}, {}));
        must(extract(order, {}, [](const Run&) {}));
        QCOMPARE(h.stored("Stuff"), h.source());
    }

    void theSourceKeyAndStampStayKnownWithoutTheirColumns()
    {
        Harness h;
        h.add("Vendors", {.fields = {"City"}, .key = {"VendorName", "PostalCode"}});
        h.change("Vendors", {.column = "LastChangeDateTime", .remove = true});
        h.run("Vendors");
        const QStringList first = h.source("Vendors").first().split(u'|');
        QCOMPARE(h.sql("SELECT _source_key, _stamp FROM Vendors WHERE _id = 1"),
                 Rows{first.first() + u'|' + first.last()});
    }

    void halfASurrogatePairIsKeptAsSent()
    {
        Harness h;
        serveRows(h, "{\"Id\":1,\"Name\":\"\\\"\\u00e4\\ud83d\"}", 1);
        h.run();
        QCOMPARE(h.sql("SELECT Name, _as_sent ->> 'Name' FROM Things"), Rows{"\"ä\uFFFD|\\\"\\u00e4\\ud83d"});
    }

    void aLostKeyStopsTheRun()
    {
        Harness h;
        h.run();
        h.set().properties[0].name = "Number";
        CONTAINS(outcome(h.run()), "no longer offers Id");
    }

    void readersSeeTheOldRowsAndCancellingKeepsThem()
    {
        Harness h;
        h.quirks().pageCap = 10;
        h.run();
        const Rows before = h.stored();
        h.set().put({"10", "changed", "1"});
        const Cancel cancel;
        Rows during;
        h.onPage([&](int page, const Request&, State&) {
            if (page == 9) {
                during = h.stored();
                cancel.request();
            }
            return std::nullopt;
        });
        QCOMPARE(outcome(h.run("Things", {}, cancel)), "cancelled");
        QCOMPARE(during, before);
        QCOMPARE(h.stored(), before);
    }

    void aRunWaitsForAnotherWriterUntilCancelled()
    {
        Harness h;
        h.add();
        sqlite::Database other = must(sqlite::Database::open(h.workspace.paths().copy(), {}));
        must(other.execute(u"BEGIN IMMEDIATE"_s));
        const Cancel cancel;
        const std::unique_ptr<QThread> impatient(QThread::create([&] {
            QThread::msleep(300);
            cancel.request();
        }));
        impatient->start();
        const Run run = h.run("Things", {}, cancel);
        impatient->wait();
        QCOMPARE(outcome(run), "cancelled");
    }

    void aTableRunsOnceAtATime()
    {
        Harness h;
        const Table table = h.add();
        const FileLock held = must(lockTable(h.workspace, table.id, table.name));
        CONTAINS(errorOf(extract(must(orderRun(h.workspace, table.id)), {}, [](const Run&) {})),
                 "already being extracted");
    }

    void otherProgramsCannotChangeTheCopy()
    {
        Harness h;
        h.add();
        CONTAINS(errorOf(querySql(h.workspace.paths().root, "INSERT INTO Things (Id) VALUES (1)")), "read-only copy");
        h.run();
        for (const char* statement : {"INSERT INTO Things (Id) VALUES (1)", "UPDATE Things SET Name = 1",
                                      "DELETE FROM Things", "DELETE FROM _decant_tables"})
            CONTAINS(errorOf(querySql(h.workspace.paths().root, QLatin1String(statement))), "read-only copy");
        for (const Request& request : h.state()->requests)
            QCOMPARE(request.method, "GET");
    }
};

QTEST_GUILESS_MAIN(TestFullLoad)
#include "tst_full_load.moc"
