// SPDX-License-Identifier: MIT
#include "core/workspace/Links.h"
#include "core/workspace/Pace.h"
#include "core/workspace/Removal.h"
#include "core/workspace/SavedFilters.h"
#include "core/workspace/Sql.h"
#include "core/workspace/Views.h"
#include "tests/support/Browsing.h"
#include "tests/support/InstanceHarness.h"

#include <QTest>

using namespace decant;
using namespace decant::test;

namespace {

/// Orders with their vendor's name and city, as `Orders`.
View addOrdersView(Harness& h, const QString& base, const QString& vendors)
{
    for (const QString& table : Rows{"PurchaseOrders", "Vendors"}) {
        h.add(table);
        h.run(table);
    }
    View view = must(draftView(h.workspace, must(subjectNamed(h.workspace, base))));
    view.name = u"Orders"_s;
    view.columns.clear();
    must(addRelation(h.workspace, view, "Supplier", must(subjectNamed(h.workspace, vendors)), {}));
    for (const QString& path : Rows{"PurchaseOrder", "netamount", "Supplier.VendorName", "Supplier.City"})
        must(addViewColumn(h.workspace, view, path));
    return must(saveView(h.workspace, view, {}));
}

QStringList linksFrom(const Harness& h, const QString& table)
{
    const auto rows = must(openSubject(h.workspace, must(subjectNamed(h.workspace, table)), {}));
    const RowPage first = must(rows->pager({.columns = namesIn(rows->shape().columns)}, 1)->page(0, {}));
    QStringList found;
    for (const RowLink& link : must(linksOf(h.workspace, rows->shape(), first.rows.rows.at(0), {})))
        found << must(nameOf(h.workspace, link.target)) + u' ' + link.query;
    return found;
}

} // namespace

class Views : public QObject {
    Q_OBJECT

private slots:
    void aRemoteTableAsksForOnePageWithItsFilterAndOrder_data()
    {
        QTest::addColumn<QString>("path");
        QTest::newRow("V2") << "/v2/";
        QTest::newRow("V4") << "/v4/";
    }

    void aRemoteTableAsksForOnePageWithItsFilterAndOrder()
    {
        QFETCH(const QString, path);
        Harness h(100'000, path);
        h.add();
        const auto live = must(openSubject(h.workspace, must(subjectNamed(h.workspace, "live_things")), {}));
        const RowRequest request{.columns = {"Id"}, .query = "Id<=2500", .sortBy = "Amount", .descending = true};
        const auto pager = live->pager(must(criteriaFor(h.workspace, live->shape(), request)), 100);
        h.state()->valuesSent = 0;
        QCOMPARE(linesOf(must(pager->page(0, {})).rows).mid(0, 2), (Rows{"2500", "2490"}));
        QVERIFY(h.state()->valuesSent < 300);
        QCOMPARE(linesOf(must(pager->page(1, {})).rows).first(), "1500");
        const RowPage last = must(pager->page(2, {}));
        QVERIFY(last.isLast);
        QCOMPARE(last.rows.rows.size(), 50U);
        QCOMPARE(must(pager->count({})), 250);
        QCOMPARE(h.sql("SELECT count(*) FROM Things"), Rows{"0"});
    }

    void aRemoteTableGivesEachRowOnceWhereSkipIsIgnored()
    {
        Harness h(4500);
        h.add();
        h.onPage([](int, sample::Request request, sample::State& state) {
            request.options.erase("$skip");
            return std::optional(state.answer(request));
        });
        const Rows ids = rowsOf(h.workspace, "live_Things", {.columns = {"Id"}});
        QCOMPARE(ids.size(), 4500);
        QCOMPARE(QSet(ids.begin(), ids.end()).size(), 4500);
    }

    void aRemoteTableOfAnInstanceAgreesWithItsCopy()
    {
        InstanceHarness h(2500);
        h.add("incident");
        h.hide(100, 320);
        h.run("incident");
        for (const RowRequest& request :
             {RowRequest{.columns = {"number", "state"}, .query = "priority>1", .sortBy = "number", .descending = true},
              RowRequest{.columns = {"number"}, .search = "inc00102", .sortBy = "number"}})
            QCOMPARE(rowsOf(h.workspace, "live_incident", request), rowsOf(h.workspace, "incident", request));
    }

    void aKeyFromARowNeverReachesAnInstanceAsAScript()
    {
        InstanceHarness h(5);
        h.add("incident");
        const auto live = must(openSubject(h.workspace, must(subjectNamed(h.workspace, "live_incident")), {}));
        QVERIFY(must(live->lookUp({{"javascript:gs.x()"}}, {.columns = {"sys_id"}}, {})).rows.empty());
        QVERIFY(!h.takeRequests().join(u' ').contains("gs.x"));
    }

    void aViewGivesWhatAJoinGives_data()
    {
        QTest::addColumn<QString>("base");
        QTest::addColumn<QString>("vendors");
        QTest::newRow("copied") << "PurchaseOrders" << "Vendors";
        QTest::newRow("related live") << "PurchaseOrders" << "live_Vendors";
        QTest::newRow("base live") << "live_PurchaseOrders" << "Vendors";
        QTest::newRow("all live") << "live_PurchaseOrders" << "live_Vendors";
    }

    void aViewGivesWhatAJoinGives()
    {
        QFETCH(const QString, base);
        QFETCH(const QString, vendors);
        Harness h;
        h.set("Vendors").erase(0);
        const View view = addOrdersView(h, base, vendors);
        QCOMPARE(namesIn(view.columns), (Rows{"Purchase order", "Net amount", "Name", "City"}));
        const auto joined = [&](const QString& rest) {
            return h.sql("SELECT PurchaseOrder, VendorName FROM PurchaseOrders LEFT JOIN Vendors USING (Vendor) " +
                         rest);
        };
        const auto shown = [&](RowRequest request) {
            request.columns = {"Purchase order", "Name"};
            return rowsOf(h.workspace, "orders", request);
        };
        const QString city = h.sql("SELECT City FROM Vendors").first();
        QCOMPARE(shown({}), joined("ORDER BY 1"));
        QCOMPARE(shown({.query = "City=" + city}), joined(u"WHERE City = '%1' ORDER BY 1"_s.arg(city)));
        QCOMPARE(shown({.search = city}), joined(u"WHERE City = '%1' ORDER BY 1"_s.arg(city)));
        QCOMPARE(shown({.query = "CityISEMPTY"}), joined("WHERE City IS NULL ORDER BY 1"));
        QCOMPARE(shown({.query = "Net amount>9000", .sortBy = "Net amount", .descending = true}),
                 joined("WHERE NetAmount > 9000 ORDER BY NetAmount DESC"));
        QCOMPARE(shown({.sortBy = "Name", .offset = 3, .limit = 9}),
                 joined("ORDER BY 2 COLLATE NOCASE, 1 LIMIT 9 OFFSET 3"));

        RowSet inSql;
        must(runSql(h.workspace, {"SELECT \"Purchase order\", Name FROM Orders ORDER BY 1"}, inSql, {}));
        QCOMPARE(linesOf(inSql), joined("ORDER BY 1"));
        QCOMPARE(h.sql("SELECT count(*) FROM sqlite_schema WHERE name = 'Orders'"), Rows{"0"});
    }

    void aViewFollowsRenamesAndGuardsWhatItReads()
    {
        Harness h;
        const View view = addOrdersView(h, "PurchaseOrders", "Vendors");
        const Rows before = rowsOf(h.workspace, "Orders");
        Extraction vendors = must(loadExtraction(h.workspace, view.relations.at(0).target.id));
        vendors.table.name = u"Suppliers"_s;
        findNamed(vendors.table.columns, u"City")->name = u"Town"_s;
        must(saveTable(h.workspace, vendors, {}));
        QCOMPARE(rowsOf(h.workspace, "Orders"), before);

        std::erase_if(vendors.table.columns, [](const Column& column) { return column.name == "Town"; });
        CONTAINS(errorOf(saveTable(h.workspace, vendors, {})), "The view Orders uses the column Town");
        CONTAINS(errorOf(removeTable(h.workspace, vendors.table.id, Approval::Given, {})), "The view Orders reads");
        must(removeView(h.workspace, view.id, Approval::Given, {}));
        must(removeTable(h.workspace, vendors.table.id, Approval::Given, {}));
    }

    void aViewThatCannotWorkIsRefused()
    {
        Harness h;
        View view = addOrdersView(h, "PurchaseOrders", "Vendors");
        const Subject vendors = view.relations.at(0).target;
        CONTAINS(errorOf(addRelation(h.workspace, view, "Other", vendors, {"NetAmount"})), "of type decimal");
        CONTAINS(errorOf(addRelation(h.workspace, view, "Other", vendors, {"Vendor", "Status"})),
                 "each part of the key");
        CONTAINS(errorOf(addViewColumn(h.workspace, view, "Supplier.Cty")), "Did you mean Supplier.City?");
        view.name = u"vendors"_s;
        CONTAINS(errorOf(saveView(h.workspace, view, {})), "A table is named vendors");
    }

    void aRelationIsGuessedOnlyWhereOneReferenceFits()
    {
        InstanceHarness h(20);
        for (const QString& table : Rows{"incident", "sys_user", "sys_user_group"}) {
            h.add(table);
            h.run(table);
        }
        const auto named = [&](const QString& name) { return must(subjectNamed(h.workspace, name)); };
        View view = must(draftView(h.workspace, named("incident")));
        CONTAINS(errorOf(addRelation(h.workspace, view, "Person", named("sys_user"), {})), "assigned_to or caller_id");
        must(addRelation(h.workspace, view, "Caller", named("sys_user"), {}));
        QCOMPARE(must(describeRelation(h.workspace, view, view.relations.at(0))), "sys_user, by caller_id");
        View users = must(draftView(h.workspace, named("sys_user")));
        CONTAINS(errorOf(addRelation(h.workspace, users, {}, named("incident"), {})), "has no reference");

        const Shape shape = must(openSubject(h.workspace, named("incident"), {}))->shape();
        const QString query = must(withTypedFilter(h.workspace, shape, {}, "assignment_group", "WARE", {}));
        QCOMPARE(
            rowsOf(h.workspace, "incident", {.columns = {"sys_id"}, .query = query}),
            h.sql("SELECT sys_id FROM incident_display WHERE assignment_group IN ('Hardware', 'Software') ORDER BY 1"));
        const Profile groups = must(
            profileColumn(h.workspace, named("incident"), "assignment_group", {.query = query, .labels = true}, {}));
        CONTAINS(groups.bars.at(0).label, "ware");
    }

    void aViewOutlivesEditsOfItsTablesAndColumns()
    {
        Harness h;
        View view = addOrdersView(h, "PurchaseOrders", "Vendors");
        const Subject subject{Subject::Kind::View, view.id};
        must(saveFilter(h.workspace, subject, "Far", "City=Lyon", {}));
        findNamed(view.columns, u"City")->name = u"Town"_s;
        must(saveView(h.workspace, view, {}));
        QCOMPARE(must(savedFilter(h.workspace, subject, "Far")).query, "Town=Lyon");
        CONTAINS(errorOf(addTables(h.workspace, h.system.id, {"Things"}, {.name = "orders"}, {})), "is named orders");

        Extraction orders = must(loadExtraction(h.workspace, view.base.id));
        Extraction retyped = orders;
        findNamed(retyped.table.columns, u"Vendor")->type = FieldType::Integer;
        CONTAINS(errorOf(saveTable(h.workspace, retyped, {})), "relates rows by Vendor");
        orders.table.loading.vanished = Loading::Vanished::Mark;
        must(saveTable(h.workspace, orders, {}));
        h.set("PurchaseOrders").erase(0);
        h.run("PurchaseOrders", {.full = true});
        QCOMPARE(rowsOf(h.workspace, "Orders", {.columns = {"Purchase order"}, .limit = 1}), Rows{"4500000001"});
    }

    void anOrderThatTheSourceIgnoresIsRefused()
    {
        Harness h(30);
        h.add();
        QCOMPARE(rowsOf(h.workspace, "live_Things", {.columns = {"Id"}, .descending = true, .limit = 1}), Rows{"300"});
        h.quirks().ignoresOrderBy = true;
        RowSet rows;
        CONTAINS(errorOf(readRows(h.workspace, {Subject::Kind::Model, 1}, {.sortBy = "Amount"}, rows, {})),
                 "cannot sort");
    }

    void linksFollowTheSourcesConstraintsBothWays_data() { aRemoteTableAsksForOnePageWithItsFilterAndOrder_data(); }

    void linksFollowTheSourcesConstraintsBothWays()
    {
        QFETCH(const QString, path);
        Harness h(0, path);
        for (const QString& table : Rows{"PurchaseOrders", "Vendors", "PurchaseOrderItems"})
            h.add(table);
        h.run("PurchaseOrders");
        const QString vendor = h.sql("SELECT Vendor FROM PurchaseOrders WHERE PurchaseOrder = '4500000000'").first();
        QCOMPARE(linksFrom(h, "PurchaseOrders"),
                 (Rows{"Vendors Vendor=" + vendor, "PurchaseOrderItems PurchaseOrder=4500000000"}));
    }

    void theAdviceOnFreshnessGoesByTheKindOfData()
    {
        QCOMPARE(advisePace({.baseName = "A_Supplier"}).pace, Pace::Nightly);
        QCOMPARE(advisePace({.baseName = "A_MaterialStock"}).pace, Pace::Live);
        Entity invoices{.baseName = "A_SupplierInvoice"};
        QCOMPARE(advisePace(invoices).pace, Pace::Nightly);
        invoices.changeField = u"LastChangeDateTime"_s;
        QCOMPARE(advisePace(invoices).pace, Pace::Hourly);
    }
};

QTEST_GUILESS_MAIN(Views)
#include "tst_views.moc"
