// SPDX-License-Identifier: MIT
#include "tests/support/Driver.h"
#include "tests/support/InstanceHarness.h"

#include <QComboBox>
#include <QPlainTextEdit>
#include <QTabWidget>

using namespace decant;
using namespace decant::test;
using ui::Screen;

class TestQueries : public QObject {
    Q_OBJECT

private slots:
    void theBuilderAndTheTextFollowEachOther()
    {
        InstanceHarness h;
        h.run("incident");
        Driver user(h.workspace);
        user.go(Screen::Data);
        Driver::waitFor("the rows", [&] { return user.rowCount("dataGrid") == 300; });
        user.type("dataQuery", "priority=1^ORnumberLIKE7");
        QCOMPARE(user.find<QComboBox>("data1Value").currentText(), "1 - Critical");
        QCOMPARE(user.find<QComboBox>("data2Joiner").currentText(), "or");
        QCOMPARE(user.find<QComboBox>("data2Verb").currentText(), "contains");

        user.click("dataAddCondition");
        user.find<QComboBox>("data3Field").setCurrentText("state");
        user.choose("data3Verb", "is not");
        user.find<QComboBox>("data3Value").setCurrentText("Closed");
        QCOMPARE(user.text("dataQuery"), "priority=1^ORnumberLIKE7^state!=7");
        user.click("data1Remove");
        QCOMPARE(user.text("dataQuery"), "numberLIKE7^state!=7");
        const QString count = h.sql("SELECT count(*) FROM incident WHERE number LIKE '%7%' AND state <> 7").at(0);
        Driver::waitFor("the count", [&] { return user.text("dataCount") == count + " of 300 rows match."; });
        QCOMPARE(user.rowCount("dataGrid"), count.toInt());

        user.type("dataQuery", "stat=1");
        Driver::waitFor("the error", [&] { return user.text("dataQueryError").contains("Did you mean state?"); });
    }

    void aTablesFilterShowsWhatIsSent()
    {
        Harness h;
        h.add();
        Driver user(h.workspace);
        user.go(Screen::Tables);
        user.find<QTabWidget>("tableTabs").setCurrentIndex(1);
        user.type("tableQuery", "amount<=3.5");
        Driver::waitFor("the count", [&] { return user.text("tableCount") == "3 of 100 rows match."; });
        CONTAINS(user.text("tableSent"), "$filter=Amount le 3.5");
        QCOMPARE(user.rowCount("tableMatches"), 3);
        user.click("tableSave");
        user.click("tableRun");
        Driver::waitFor("the run", [&] { return h.stored().size() == 3; });
    }

    void manyTablesAreTickedOrPasted()
    {
        InstanceHarness h;
        Driver user(h.workspace);
        user.click("newExtraction");
        user.choose("guideSystem", "ITSM");
        user.find<QPlainTextEdit>("guideListed").setPlainText("TASK\nnothing;");
        user.tick("guideEntities", "incident");
        QCOMPARE(user.text("guideExtract"), "Extract 3 tables");
        user.click("guideExtract");
        Driver::waitFor("the runs", [&] { return user.column("overviewTables", 4) == QStringList(2, "Succeeded"); });
        CONTAINS(user.text("windowBanner"), "no table nothing");

        user.go(Screen::Data);
        user.click("dataReferencesAction");
        Driver::waitFor("the names", [&] { return user.column("dataGrid", 4).contains("Service Desk"); });
        user.click("dataLabels");
        Driver::waitFor("the ids", [&] { return !user.column("dataGrid", 4).contains("Service Desk"); });
    }

    void dotWalksAndJournalsAreInTheFieldSelector()
    {
        InstanceHarness h;
        h.add("incident");
        Driver user(h.workspace);
        user.go(Screen::Tables);
        user.clickRow("tableFieldList", "caller_id", 3);
        user.click("tableFollow");
        user.tick("tableFieldList", "caller_id.name");
        user.click("tableSave");
        Driver::waitFor(
            "saving", [&] { return must(h.workspace.get<Table>(u"incident"_s)).fields().contains("caller_id.name"); });
        Driver::waitFor("the sample", [&] { return user.text("tableFieldSummary").contains("first 100 rows"); });

        user.tick("tableFieldList", "work_notes");
        Driver::waitFor("the offer", [&] { return user.text("tableBannerAction") == "Add incident_work_notes"; });
        user.click("tableBannerAction");
        Driver::waitFor("the journal", [&] {
            return querySql(h.workspace.paths().root, "SELECT DISTINCT element FROM incident_work_notes") ==
                   Rows{"work_notes"};
        });
    }
};

QTEST_MAIN(TestQueries)
#include "tst_queries.moc"
