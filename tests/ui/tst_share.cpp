// SPDX-License-Identifier: MIT
#include "core/catalog/Share.h"
#include "tests/support/Driver.h"
#include "tests/support/Programs.h"

#include <QPlainTextEdit>
#include <QTest>

using namespace decant;
using namespace decant::test;

class Share : public QObject {
    Q_OBJECT

private slots:
    void aTableIsPublishedToANewWarehouse()
    {
        const Postgres postgres;
        Harness h(2);
        h.run();
        Driver d(h.workspace);
        d.go(ui::Screen::Share);
        d.openTab("shareTabs", "Warehouses");
        d.click("warehouseFirst");
        d.type("warehouseName", "dw");
        d.type("warehouseAddress", u"postgresql://owner@127.0.0.1:%1/postgres"_s.arg(postgres.port));
        d.type("warehouseSecret", "secret");
        d.click("warehouseSave");
        QTRY_COMPARE(d.text("warehouseBanner"), "Saved.");
        d.openTab("shareTabs", "Export and publish");
        d.choose("sendTarget", "dw");
        d.click("sendNow");
        QTRY_VERIFY(d.text("sendBanner").contains("has 2 rows"));
        QCOMPARE(postgres.sql("SELECT * FROM decant.things ORDER BY id"),
                 (Rows{"1|10|thing 1|1.50", "2|20|thing 2|2.50"}));
    }

    void aMartIsExportedForARole()
    {
        Harness h(3);
        h.run();
        Driver d(h.workspace);
        d.go(ui::Screen::Share);
        d.openTab("shareTabs", "Marts");
        d.click("martFirst");
        d.type("martName", "Loud");
        d.find<QPlainTextEdit>("martSql").setPlainText("SELECT Id, upper(Name) AS Name FROM Things");
        d.click("martPreview");
        QTRY_COMPARE(d.column("martRows", 1), (QStringList{"THING 1", "THING 2", "THING 3"}));
        d.click("martSave");
        QTRY_COMPARE(d.text("martBanner"), "Saved.");

        d.openTab("shareTabs", "Roles");
        d.click("roleFirst");
        d.type("roleName", "clerk");
        d.clickRow("roleTables", "Things");
        d.clickRow("roleColumns", "Name");
        d.click("role_redact");
        d.clickRow("roleTables", "Loud");
        d.click("roleGranted");
        QTRY_COMPARE(d.column("roleRows", 1), (QStringList{"***", "***", "***"}));
        d.click("roleSave");
        QTRY_COMPARE(d.text("roleBanner"), "Saved.");

        const QTemporaryDir folder;
        d.openTab("shareTabs", "Export and publish");
        d.choose("sendWhat", "Loud");
        d.choose("sendRole", "clerk");
        d.type("sendQuery", "Id=20");
        d.type("sendPath", folder.filePath("loud.jsonl"));
        d.click("sendRepeats");
        d.click("sendNow");
        QTRY_VERIFY(d.text("sendBanner").contains("loud.jsonl: 1."));
        QFile file(folder.filePath("loud.jsonl"));
        QVERIFY(file.open(QIODevice::ReadOnly));
        QCOMPARE(file.readAll(), "{\"Id\":20,\"Name\":\"***\"}\n");
        QTRY_COMPARE(d.rowCount("sendSaved"), 1);
        d.click("sendStop");
        QVERIFY(must(h.workspace.list<Delivery>()).empty());
    }
};

QTEST_MAIN(Share)
#include "tst_share.moc"
