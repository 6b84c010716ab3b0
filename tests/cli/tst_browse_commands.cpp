// SPDX-License-Identifier: MIT
#include "tests/support/Cli.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QTest>

using namespace decant;
using namespace decant::test;

class BrowseCommands : public QObject {
    Q_OBJECT

private slots:
    void rowsAreSearchedIndexedProfiledAndFiltered()
    {
        Harness h(120);
        h.run();
        const Cli cli(h.workspace.paths().root);
        const QString found = cli("--json rows Things --search \"THI 11\" --fields Id").out;
        QCOMPARE(cli("table index Things Name Amount").status, 0);
        QCOMPARE(cli("table index Things --search").status, 0);
        CONTAINS(cli("table show Things").out, "Name, Amount");
        CONTAINS(h.sql("EXPLAIN QUERY PLAN SELECT * FROM Things WHERE Name = 'x' AND Amount = 1").first(),
                 "(Name=? AND Amount=?)");
        const Answer indexed = cli("--json rows Things --search \"THI 11\" --fields Id");
        QCOMPARE(indexed.array().size(), 11);
        QCOMPARE(indexed.out, found);
        const Answer wrong = cli("table index Things Nme");
        QCOMPARE(wrong.status, 2);
        CONTAINS(wrong.err, "Did you mean Name?");

        QCOMPARE(cli("filter save Things Low --query Id<=30").status, 0);
        QCOMPARE(cli("--json filter list Things").first()["query"], "Id<=30");
        QCOMPARE(cli("--json rows Things --filter low").array().size(), 3);
        const QJsonObject profile = cli("--json profile Things Id --filter Low").object();
        QCOMPARE(profile["distinct"], 3);
        QCOMPARE(profile["highest"], "30");
        QCOMPARE(cli("filter remove Things Low").status, 0);
        QCOMPARE(cli("rows Things --filter Low").status, 2);
    }

    void aViewIsPutTogetherReadAndRemoved()
    {
        Harness h;
        h.add("Vendors");
        h.add("PurchaseOrders");
        h.run("PurchaseOrders");
        const Cli cli(h.workspace.paths().root);
        QCOMPARE(
            cli("view add Orders PurchaseOrders --fields PurchaseOrder,Vendor --description \"All orders\"").status, 0);
        QCOMPARE(cli("view relate Orders Supplier --to live_Vendors").status, 0);
        QCOMPARE(cli("view column Orders Number --from Supplier.Vendor --description \"As it is now\"").status, 0);
        QCOMPARE(cli("view edit Orders --name Purchases").status, 0);
        const QJsonObject row = cli("--json rows Purchases --limit 1").first();
        QCOMPARE(row["Purchase order"], "4500000000");
        QCOMPARE(row["Number"], row["Vendor"]);
        CONTAINS(cli("view show Purchases").out, "live_Vendors, by Vendor");
        QCOMPARE(cli("--json view list").first()["description"], "All orders");
        QCOMPARE(cli("--json rows live_Vendors --limit 2").array().size(), 2);
        QCOMPARE(cli("--json describe ERP PurchaseOrders").object()["freshness"], "hourly");
        QCOMPARE(cli("view remove Purchases --yes").status, 0);
        QCOMPARE(cli("rows Purchases").status, 2);
    }
};

QTEST_GUILESS_MAIN(BrowseCommands)
#include "tst_browse_commands.moc"
