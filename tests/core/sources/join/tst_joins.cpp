// SPDX-License-Identifier: MIT
#include "core/workspace/Browse.h"
#include "core/workspace/Recipes.h"
#include "core/workspace/Records.h"
#include "sample/ErpData.h"
#include "tests/support/Browsing.h"
#include "tests/support/InstanceHarness.h"
#include "tests/support/RfcHarness.h"

#include <QTest>

using namespace decant;
using namespace decant::test;

namespace {

/// As the source suggests it.
QString joined(const Harness& h, const QString& first, const QString& second, std::optional<Join::Kind> kind = {})
{
    Join join = must(suggestJoin(h.workspace, h.system.id, first, second, {}));
    join.kind = kind.value_or(join.kind);
    return withJoin(first, join, {});
}

void load(Harness& h, const QStringList& entities)
{
    for (const QString& entity : entities)
        must(h.run(h.add(entity).name).error.isEmpty() ? Result<>() : fail(entity));
}

void useOrders(Harness& h, size_t count)
{
    for (const sample::Dataset& set : sample::erpData({.orders = count}))
        h.set(set.name) = set;
}

void changeHeader(Harness& h, size_t position)
{
    sample::Row header = h.set("PurchaseOrders").row(position);
    header.back() = h.state()->time("%Y-%m-%dT%H:%M:%SZ");
    h.set("PurchaseOrders").put(header);
}

} // namespace

class Joins : public QObject {
    Q_OBJECT

private slots:
    void headersItemsAndVendorsJoinAsInSql_data()
    {
        QTest::addColumn<QString>("path");
        QTest::addColumn<bool>("isFussy");
        QTest::newRow("V2") << "/v2/" << false;
        QTest::newRow("V4") << "/v4/" << false;
        QTest::newRow("no filter on the joined field") << "/v2/" << true;
    }

    void headersItemsAndVendorsJoinAsInSql()
    {
        QFETCH(const QString, path);
        QFETCH(const bool, isFussy);
        Harness h(0, path);
        useOrders(h, 6000);
        h.set("PurchaseOrderItems").erase(8, 4);
        h.set("PurchaseOrderItems").properties.front().filterable = !isFussy;
        h.set("Vendors").erase(5, 20);
        load(h, {"PurchaseOrders", "PurchaseOrderItems", "Vendors"});
        QCOMPARE(must(proposeJoins(h.workspace, h.system.id, "PurchaseOrders", {})),
                 (Rows{"Vendors", "PurchaseOrderItems"}));
        for (const Join::Kind kind : {Join::Kind::Inner, Join::Kind::Left}) {
            const QString name = "J" + nameOf(kind);
            const Table table = h.add(
                joined(h, joined(h, "PurchaseOrders", "PurchaseOrderItems", kind), "Vendors", kind), {.name = name});
            QCOMPARE(table.keyFields(), (Rows{"PurchaseOrder", "PurchaseOrderItems_Item"}));
            h.takeRequests();
            QCOMPARE(h.run(name).error, "");
            QVERIFY(h.takeRequests().size() < 120);
            QCOMPARE(
                h.sql(
                    u"SELECT PurchaseOrder, PurchaseOrderItems_Item, PurchaseOrderItems_NetAmount, Vendors_City FROM %1 ORDER BY 1, 2"_s
                        .arg(name)),
                h.sql(u"SELECT PurchaseOrder, Item, i.NetAmount, City FROM PurchaseOrders %1 JOIN PurchaseOrderItems i "
                      u"USING (PurchaseOrder) "
                      "%1 JOIN Vendors USING (Vendor) ORDER BY 1, 2"_s.arg(nameOf(kind))));
            QCOMPARE(h.run(name, {.replay = true}).counts.updated, 0);
        }
    }

    void itemsFollowTheirHeadersChanges_data()
    {
        QTest::addColumn<bool>("itemsFirst");
        QTest::newRow("header first") << false;
        QTest::newRow("items first") << true;
    }

    void itemsFollowTheirHeadersChanges()
    {
        QFETCH(const bool, itemsFirst);
        Harness h;
        useOrders(h, 500);
        h.add(itemsFirst ? joined(h, "PurchaseOrderItems", "PurchaseOrders")
                         : joined(h, "PurchaseOrders", "PurchaseOrderItems"),
              {.name = "J"});
        QCOMPARE(h.run("J").counts.inserted, 2000);
        sample::Dataset& items = h.set("PurchaseOrderItems");
        sample::Row item = items.row(40);
        item[3] = "Changed";
        items.put(item);
        items.erase(41);
        changeHeader(h, 10);
        h.set("PurchaseOrders").erase(99);
        const Run run = h.run("J");
        QCOMPARE(run.mode, Run::Mode::Delta);
        QCOMPARE(outcome(run), "succeeded +0 ~3 =0 -5");
        QCOMPARE(run.counts.read, 3);
        QCOMPARE(outcome(h.run("J", {.full = true})), "succeeded +0 ~0 =1995 -0");
    }

    void aRowThatIsOnlyReferredToGivesNoDelta()
    {
        const Harness h;
        QCOMPARE(must(describeEntity(h.workspace, h.system.id, joined(h, "PurchaseOrders", "Vendors"), {})).changeField,
                 "");
    }

    void aLiveJoinIsFilteredSortedAndPaged()
    {
        Harness h;
        useOrders(h, 300);
        h.set("Vendors").erase(0, 25);
        for (const Join::Kind kind : {Join::Kind::Inner, Join::Kind::Left}) {
            const QString name = "J" + nameOf(kind);
            h.run(h.add(joined(h, "PurchaseOrders", "Vendors", kind), {.name = name}).name);
            for (const QString& query : Rows{"", "Vendors_CityISEMPTY", "Vendors_IsBlocked=false^Status=Completed",
                                             "Vendors_CreationDate>2022-03-01^ORStatus=Released"}) {
                const RowRequest request{
                    .columns = {"PurchaseOrder", "Vendors_City"}, .query = query, .sortBy = "NetAmount", .limit = 20};
                QCOMPARE(rowsOf(h.workspace, "live_" + name, request), rowsOf(h.workspace, name, request));
            }
        }
    }

    void aFailingPartFailsTheRun()
    {
        Harness h;
        h.add(joined(h, "PurchaseOrders", "PurchaseOrderItems"), {.name = "J"});
        h.quirks().countError = 3;
        CONTAINS(h.run("J").error, "may be incomplete");
        QCOMPARE(h.sql("SELECT count(*) FROM J"), Rows{"0"});
    }

    void referencesOfAnInstanceJoin()
    {
        InstanceHarness h(1500);
        load(h, {"incident", "sys_user_group"});
        QVERIFY(must(proposeJoins(h.workspace, h.system.id, "incident", {})).contains("sys_user_group"));
        h.add(joined(h, "incident", "sys_user_group"), {.name = "J"});
        h.takeRequests();
        QCOMPARE(h.run("J").counts.inserted, 1500);
        QVERIFY(h.takeRequests().filter("/sys_user_group").size() < 15);
        QCOMPARE(h.sql("SELECT number, sys_user_group_name FROM J ORDER BY 1"),
                 h.sql("SELECT number, g.name FROM incident LEFT JOIN sys_user_group g ON g.sys_id = assignment_group "
                       "ORDER BY 1"));
    }

    void checkTablesProposeTextsInTheSystemsLanguage()
    {
        RfcHarness h;
        QCOMPARE(must(proposeJoins(h.workspace, h.system.id, "CSKS", {})), (Rows{"CSKT", "T001"}));
        QCOMPARE(must(suggestJoin(h.workspace, h.system.id, "CSKS", "cskt", {})), (Join{"CSKT",
                                                                                        "CSKT",
                                                                                        Join::Kind::Left,
                                                                                        {"KOKRS", "KOSTL", "DATBI"},
                                                                                        {"KOKRS", "KOSTL", "DATBI"},
                                                                                        "SPRAS=E"}));
        h.rows("MAKT").erase(1);
        load(h, {"MAKT"});
        QCOMPARE(h.add(joined(h, "MARA", "MAKT"), {.name = "J"}).keyFields(), Rows{"MATNR"});
        QCOMPARE(h.run("J").counts.inserted, 30);
        QCOMPARE(h.sql("SELECT MAKT_MAKTX FROM J ORDER BY MATNR"),
                 Rows{"NULL"} + h.sql("SELECT MAKTX FROM MAKT WHERE SPRAS = 'E' ORDER BY MATNR"));
    }

    void blankPartsOfAKeyJoinAndUnknownPairsDefaultToALeftJoin()
    {
        RfcHarness h;
        h.addTable({sample::rfc::field("PERNR", "CHAR", 8), sample::rfc::field("SUBTY", "CHAR", 4),
                    sample::rfc::field("NOTE", "CHAR", 4)})
            .rows.keyLength = 2;
        h.rows().put({"00000100", "", "a"});
        h.rows().put({"00000101", "1", "b"});
        h.run(h.add(joined(h, "PA0001", "ZT", Join::Kind::Inner), {.name = "J"}).name);
        QCOMPARE(h.sql("SELECT PERNR, ZT_NOTE FROM J"), Rows{"00000100|a"});
        QCOMPARE(must(suggestJoin(h.workspace, h.system.id, "EKKO", "TCURX", {})).kind, Join::Kind::Left);
    }

    void verifyFindsAnItemThatChangedOnItsOwn()
    {
        Harness h;
        h.run(h.add(joined(h, "PurchaseOrders", "PurchaseOrderItems"), {.name = "J"}).name);
        sample::Row item = h.set("PurchaseOrderItems").row(0);
        item[3] = "Changed";
        h.set("PurchaseOrderItems").put(item);
        QCOMPARE(must(verify(h.workspace, 1, false, {}, {})).stale.count, 1);
    }

    void aJoinThatCannotWorkIsRefused()
    {
        Harness h;
        const auto errorFor = [&](const Join& join) {
            return errorOf(describeEntity(h.workspace, h.system.id, withJoin("Things", join, {}), {}));
        };
        CONTAINS(errorFor({"Vendors", "V"}), "Nothing says how Vendors belongs to Things");
        CONTAINS(errorFor({"Vendors", "V", {}, {"Id"}, {"Vendor"}}), "of type integer");
        CONTAINS(errorFor({"Vendors", "V", {}, {"Name"}, {"Cty"}}), "Did you mean City?");
        CONTAINS(errorFor({"Vendors", "a b", {}, {"Name"}, {"City"}}), "An alias is one word");
        h.add("PurchaseOrders");
        CONTAINS(errorOf(redefineModel(h.workspace, 1, joined(h, "PurchaseOrders", "PurchaseOrderItems"), {})),
                 "its key must stay");
    }
};

QTEST_GUILESS_MAIN(Joins)
#include "tst_joins.moc"
