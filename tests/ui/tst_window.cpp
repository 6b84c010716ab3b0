// SPDX-License-Identifier: MIT
#include "tests/support/Cli.h"
#include "tests/support/Driver.h"

#include <QClipboard>
#include <QHeaderView>
#include <QTabWidget>

using namespace decant;
using namespace decant::test;
using ui::Screen;

class TestWindow : public QObject {
    Q_OBJECT

private slots:
    void theFirstStartOffersTheSampleData()
    {
        const QTemporaryDir folder;
        Driver user(must(Workspace::open(folder.path(), {})));
        user.click("overviewSample");
        Driver::waitFor("the runs", [&] { return user.column("overviewTables", 4) == QStringList(8, "Succeeded"); });
        for (const Screen screen : {Screen::Systems, Screen::Runs, Screen::Data, Screen::Tables, Screen::Models})
            user.go(screen);
        Driver::waitFor("the preview", [&] { return user.rowCount("modelPreview") == 100; });
        QVERIFY(user.window.minimumSizeHint().width() <= 1280 && user.window.minimumSizeHint().height() <= 800);
    }

    void aSystemIsTestedSavedAndChangedWithCare()
    {
        Harness h;
        h.run();
        h.state()->guard = {sample::Guard::Method::Basic, "u", "right"};
        Driver user(h.workspace);
        user.go(Screen::Systems);
        user.choose("systemLogon", "User and password");
        user.type("systemUser", "u");
        user.type("systemSecret", "wrong");
        user.click("systemTest");
        Driver::waitFor("the refusal", [&] { return user.text("systemBanner").contains("refused the logon"); });

        user.answerNext(false);
        user.go(Screen::Runs);
        Driver::waitFor("the question", [&] { return user.question.contains("not saved"); });
        user.type("systemSecret", "right");
        user.type("systemClient", "200");
        user.answerNext(true);
        user.click("systemSave");
        Driver::waitFor("saving", [&] { return user.text("systemBanner") == "Saved."; });
        CONTAINS(user.question, "reloads it in full");
        QCOMPARE(h.keychain->entries.values(), QStringList{"right"});
        QCOMPARE(user.text("systemSecret"), "");

        user.answerNext(true);
        user.click("systemDelete");
        user.find("systemFirst");
        CONTAINS(user.question, "stored rows (100)");
    }

    void aModelIsFoundByLabelAndMadeATable()
    {
        Harness h;
        Driver user(h.workspace);
        user.go(Screen::Models);
        user.click("modelFirst");
        user.type("modelEntitySearch", "ends odds");
        Driver::waitFor("the search", [&] { return user.column("modelEntities", 1) == QStringList{"Things"}; });
        user.clickRow("modelEntities", "Things");
        Driver::waitFor("the preview", [&] { return user.cell("modelPreview", 1, 1) == "thing 2"; });
        QCOMPARE(user.column("modelFields", 2), (QStringList{"integer", "text (40)", "decimal (15, 2)"}));
        user.click("modelSave");
        user.click("modelExtract");
        user.click("guideNext");
        user.click("guideNext");
        user.click("guideSave");
        user.find("tableRun");
        QCOMPARE(must(h.workspace.list<Model>()).size(), 1U);
        QCOMPARE(h.stored(), Rows());
    }

    void fieldsAreSearchedTickedAndOrdered()
    {
        Harness h(0);
        for (int i = 0; i < 997; ++i)
            h.set().properties.push_back({"Field" + std::to_string(i), i < 3 ? "Wanted" : "Other"});
        h.set().generate(4, [](size_t row, size_t column) {
            return column == 0 || row > 0 ? sample::Text(std::to_string(row)) : std::nullopt;
        });
        const Table table = h.add();
        Driver user(h.workspace);
        user.go(Screen::Tables);
        Driver::waitFor("the sample", [&] { return user.cell("tableFieldList", 1, 5) == "75%"; });
        QCOMPARE(user.cell("tableFieldList", 0, 1), "Key");
        QCOMPARE(user.cell("tableFieldList", 1, 6), "1  ·  2  ·  3");

        user.click("tableUntickAll");
        user.type("tableFieldSearch", "wanted");
        user.click("tableTickAll");
        user.tick("tableFieldList", "Field1");
        user.type("tableFieldSearch", "");
        user.click("tableSelectedOnly");
        user.clickRow("tableFieldList", "Field2", 3);
        user.click("tableMoveUp");
        QCOMPARE(user.column("tableFieldList", 0), (QStringList{"Id", "Field2", "Field0"}));
        user.click("tableSave");
        Driver::waitFor("saving", [&] {
            return must(h.workspace.get<Table>(table.id)).fields() == QStringList{"Id", "Field2", "Field0"};
        });
    }

    void theMapShowsItsResultBeforeItRuns()
    {
        Harness h(3);
        h.set().put({"40", "thing 1", "4"});
        Driver user(h.workspace);
        user.click("newExtraction");
        user.clickRow("guideEntities", "Things");
        for (int step = 0; step < 3; ++step)
            user.click("guideNext");
        user.edit("guideMap", "Amount", 2, "integer");
        Driver::waitFor("the result",
                        [&] { return user.column("guideResult", 2) == QStringList{"NULL", "NULL", "NULL", "4"}; });
        QCOMPARE(user.cell("guideSource", 0, 2), "1.50");
        user.edit("guideMap", "Amount", 1, "name");
        CONTAINS(user.text("guideBanner"), "Two columns are named");
        user.edit("guideMap", "Amount", 1, "Total");
        user.tick("guideMap", "Name", 3);
        user.tick("guideMap", "Id", 3);
        Driver::waitFor("the repeat", [&] { return user.text("guideMapAdvice").contains("1 of the 4 sample rows"); });
        user.tick("guideMap", "Id", 3);
        user.type("guideName", "Mapped");
        user.click("guideExtract");
        Driver::waitFor("the rows", [&] { return user.rowCount("dataGrid") == 4; });
        QCOMPARE(h.sql("SELECT Total FROM Mapped WHERE Id = 40"), Rows{"4"});
    }

    void theGridPagesSortsCopiesAndFollowsOtherProcesses()
    {
        Harness h(5000);
        h.set().put({"10", "=1+1", std::nullopt});
        h.run();
        Driver user(h.workspace);
        user.go(Screen::Data);
        Driver::waitFor("the last row", [&] { return user.cell("dataGrid", 4999, 1) == "thing 5000"; });
        CONTAINS(user.text("dataFreshness"), "Read-only copy");
        auto& grid = user.find<QTableView>("dataGrid");
        grid.selectRow(0);
        QTest::keySequence(&grid, QKeySequence::Copy);
        QTRY_COMPARE(QApplication::clipboard()->text(), "10\t'=1+1\t");

        grid.sortByColumn(2, Qt::DescendingOrder);
        Driver::waitFor("the sort", [&] { return user.cell("dataGrid", 0, 2) == "5000.5"; });
        h.set().put({"1", "richest", "9999"});
        QCOMPARE(Cli(h.workspace.paths().root)("run Things").status, 0);
        Driver::waitFor("the new row", [&] { return user.cell("dataGrid", 0, 1) == "richest"; });
    }

    void runsShowProgressAndErrorsAndTakeDecisions()
    {
        Harness h(400);
        h.run();
        h.quirks().pageCap = 1;
        h.state()->latency = std::chrono::milliseconds(50);
        Driver user(h.workspace);
        user.go(Screen::Runs);
        user.click("runAgain");
        Driver::waitFor("progress", [&] {
            return user.text("runBanner").contains(" of 400 rows") && user.text("runBanner").endsWith("left");
        });
        user.click("runBannerAction");
        Driver::waitFor("the cancel", [&] { return user.cell("runList", 0, 1) == "Cancelled"; });

        h.state()->latency = {};
        h.state()->odata.quirks.pageCap = 0;
        h.state()->odata.set("Things").erase(0, 300);
        user.click("runAgain");
        Driver::waitFor("the guard", [&] {
            return user.text("runBanner").contains("would delete 300") && user.window.session().runs().isIdle();
        });
        user.answerNext(true);
        user.click("runBannerAction");
        Driver::waitFor("the deletes", [&] { return user.cell("runList", 0, 9) == "300"; });
        CONTAINS(user.column("runLog", 1).join(u' '), "complete and committed");
    }
};

QTEST_MAIN(TestWindow)
#include "tst_window.moc"
