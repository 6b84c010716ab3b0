// SPDX-License-Identifier: MIT
#include "tests/support/Cli.h"
#include "tests/support/RfcHarness.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QTest>

using namespace decant;
using namespace decant::test;

class SapCommands : public QObject {
    Q_OBJECT

private slots:
    void aSystemIsAddedWithItsCaveatAndItsTablesJoined()
    {
        RfcHarness h;
        const Cli cli(h.workspace.paths().root);
        const Answer added = cli("system add R3 --kind sap-rfc --client 100 --url " + h.system.url);
        QCOMPARE(added.status, 0);
        for (const QString& word : Rows{"SICF", "API policy", "simulator"})
            CONTAINS(added.err, word);
        QCOMPARE(cli("model add R3 EKKO --as Orders").status, 0);
        QCOMPARE(cli("--json model joins Orders --proposed").first()["on"], "EBELN");
        CONTAINS(cli("model join Orders EKPO --alias Item").out, "Item is joined (inner) on EBELN.");
        QCOMPARE(cli("model join Orders MAKT --on Item_MATNR=MATNR --kind left").status, 0);
        QCOMPARE(cli("model join Orders T001").status, 0);
        QCOMPARE(cli("model unjoin Orders Item").status, 2);
        QCOMPARE(cli("model unjoin Orders T001").status, 0);
        QCOMPARE(cli("--json model joins Orders").array().at(1)["query"], "SPRAS=E");
        QCOMPARE(cli("table from-model Orders").status, 0);
        QCOMPARE(cli("--json run Orders").first()["inserted"], 90);
        QCOMPARE(h.sql("SELECT count(MAKT_MAKTX) FROM Orders"), Rows{"90"});
        QCOMPARE(cli("verify Orders").status, 0);
    }

    void aBapiIsConfirmedAndAsked()
    {
        RfcHarness h;
        const Cli cli(h.workspace.paths().root);
        QCOMPARE(cli("model add ECC BAPI_COSTCENTER_GETLIST/COSTCENTER_LIST --as Centers").status, 0);
        QCOMPARE(cli("model call Centers --ask controllingarea=1000 --key COSTCENTER --empty KS/123").status, 0);
        CONTAINS(cli("lookup Centers").err, "confirmed that it only reads");
        QCOMPARE(cli("system allow ECC BAPI_COSTCENTER_GETLIST").status, 2);
        QCOMPARE(cli("system allow ECC BAPI_COSTCENTER_GETLIST --yes").status, 0);
        QCOMPARE(cli("lookup Centers --query COSTCENTER=101 --exists").status, 0);
        QCOMPARE(cli("lookup Centers --query COSTCENTER=101^CONTROLLINGAREA=2000 --exists").status, 1);
    }

    void standardModelsBecomeTables()
    {
        RfcHarness h;
        const Cli cli(h.workspace.paths().root);
        QCOMPARE(cli("--json library list ECC").first()["reads"], "CSKS + CSKT");
        QCOMPARE(cli("library check ECC").status, 0);
        QCOMPARE(cli("library add ECC").status, 2);
        QCOMPARE(cli("library add ECC Vendors SalesOrders").status, 0);
        QCOMPARE(cli("--json schedule run \"ECC nightly\"").first()["inserted"], 30);
    }
};

QTEST_GUILESS_MAIN(SapCommands)
#include "tst_sap_commands.moc"
