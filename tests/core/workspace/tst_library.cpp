// SPDX-License-Identifier: MIT
#include "core/workspace/Library.h"
#include "core/workspace/Schedules.h"
#include "sample/StandardData.h"
#include "tests/support/InstanceHarness.h"
#include "tests/support/RfcHarness.h"

#include <QTest>

using namespace decant;
using namespace decant::test;

namespace {

std::unique_ptr<Harness> harnessFor(const QString& kind)
{
    if (kind == "servicenow")
        return std::make_unique<InstanceHarness>(50);
    if (kind == "sap-rfc")
        return std::make_unique<RfcHarness>();
    auto gateway = std::make_unique<Harness>(0, u"/"_s);
    sample::addStandardServices(gateway->state()->odata);
    return gateway;
}

} // namespace

class Library : public QObject {
    Q_OBJECT

private slots:
    void everyTemplateRuns_data()
    {
        QTest::addColumn<QString>("kind");
        for (const char* kind : {"odata", "sap-rfc", "servicenow"})
            QTest::newRow(kind) << kind;
    }

    void everyTemplateRuns()
    {
        QFETCH(const QString, kind);
        const std::unique_ptr<Harness> h = harnessFor(kind);
        const std::vector<Template> templates = templatesFor(h->system);
        const Rows ofSap{"CostCenters",      "CompanyCodes",      "Vendors",         "Customers",   "Materials",
                         "Employees",        "ChartOfAccounts",   "PurchaseOrders",  "SalesOrders", "SupplierInvoices",
                         "CustomerInvoices", "MaterialMovements", "ProductionOrders"};
        for (const QString& name : kind == "servicenow" ? Rows{"Incidents", "Changes", "Users"} : ofSap)
            QVERIFY2(findNamed(templates, name), qPrintable(name));
        for (const Fitting& each : must(checkTemplates(h->workspace, h->system.id, {}, {})))
            QVERIFY2(each.draft && (each.dropped.isEmpty() || kind == "servicenow"),
                     qPrintable(each.standard.name + each.text()));

        const Added added = must(addTemplates(h->workspace, h->system.id, {}, true, {}));
        QCOMPARE(added.tables.size(), templates.size());
        for (const Template& standard : templates) {
            const Run first = h->run(standard.name);
            QVERIFY2(first.counts.inserted > 0 && first.counts.warnings == 0,
                     qPrintable(standard.name + outcome(first)));
            const Run second = h->run(standard.name);
            QVERIFY2(second.error.isEmpty() &&
                         second.counts.inserted + second.counts.updated + second.counts.deleted == 0,
                     qPrintable(standard.name + outcome(second)));
            QVERIFY2((second.mode == Run::Mode::Full) == standard.changeField.isEmpty(),
                     qPrintable(standard.name + h->log(second)));
            const Table table = must(h->workspace.get<Table>(standard.name));
            QVERIFY(table.hasKey());
            QCOMPARE(std::ssize(table.indexes), standard.indexes.size());
        }
        QCOMPARE(namesIn(must(h->workspace.list<Schedule>())),
                 (Rows{h->system.name + " hourly", h->system.name + " nightly"}));
    }

    void aTemplateBringsNamesTextsAndItsFilter()
    {
        RfcHarness h;
        h.rows("EKKO").put({"0000000100", "0100", "F", "NB", "", "", "JPY", "20240101", "", "20240101"});
        h.rows("EKKO").put({"0000000101", "0100", "K", "MK", "", "", "EUR", "20240101", "", "20240101"});
        h.rows("EKPO").put(
            {"0000000100", "00010", "", "Bolt", "", "1.000", "ST", "10.00", "1.000", "10.00", "", "20240101"});
        h.rows("MAKT").put({"000000000000000100", "D", "Schraube"});
        h.rows("MAKT").put({"000000000000000100", "d", "Vijak"});
        h.system.language = u"DE"_s;
        h.saveSystem();
        must(addTemplates(h.workspace, h.system.id, {"purchase order items", "Materials"}, false, {}));
        h.run("PurchaseOrderItems");
        h.run("Materials");
        QCOMPARE(h.sql("SELECT Text, NetAmount, Currency FROM PurchaseOrderItems WHERE PurchaseOrder <= '0000000101' "
                       "AND Item = '00010'"),
                 Rows{"Bolt|1000|JPY"});
        QCOMPARE(h.sql("SELECT Description FROM Materials ORDER BY Material LIMIT 1"), Rows{"Schraube"});
        QVERIFY(must(h.workspace.list<Schedule>()).empty());
    }

    void whatAReleaseLacksIsLeftOut()
    {
        RfcHarness h;
        h.rows("LFA1").properties[5].name = "OTHER";
        h.ecc().tables.remove_if([](const sample::rfc::Table& each) { return each.rows.name == "KNA1"; });
        const std::vector<Fitting> fittings =
            must(checkTemplates(h.workspace, h.system.id, {"Vendors", "Customers"}, {}));
        QCOMPARE(fittings.at(0).text(), "Fits without STCEG");
        CONTAINS(fittings.at(1).text(), "has no table KNA1");
        h.add("T001", {.name = "Materials"});
        QCOMPARE(must(addTemplates(h.workspace, h.system.id, {"Vendors", "Customers"}, true, {})).problems.size(), 1);
        const Added more = must(addTemplates(h.workspace, h.system.id, {"Vendors", "Materials"}, true, {}));
        QCOMPARE(more.problems, Rows{"Vendors is there already."});
        QCOMPARE(more.tables.at(0).table.name, "Materials_2");
        QCOMPARE(must(h.workspace.get<Schedule>(u"ECC nightly"_s)).tableIds.size(), 2U);
        CONTAINS(errorOf(addTemplates(h.workspace, h.system.id, {"Vendor"}, true, {})), "Did you mean Vendors?");
    }
};

QTEST_GUILESS_MAIN(Library)
#include "tst_library.moc"
