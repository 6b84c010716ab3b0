// SPDX-License-Identifier: MIT
#include "core/workspace/SavedFilters.h"
#include "tests/support/Driver.h"
#include "ui/data/RowsGrid.h"

#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QInputDialog>
#include <QListWidget>
#include <QMenu>
#include <QPushButton>
#include <QTest>

using namespace decant;
using namespace decant::test;
using ui::Screen;

namespace {

void awaitCount(Driver& user, const QString& count)
{
    Driver::waitFor(count, [&] { return user.text("dataCount") == count; });
}

void awaitCell(Driver& user, int row, int column, const QString& text)
{
    Driver::waitFor(text, [&] { return user.cell("dataGrid", row, column) == text; });
}

void trigger(const Driver& user, const QString& action)
{
    user.window.findChild<QAction*>(action)->trigger();
}

void pickFromMenu(Driver& user, const QString& button, const QString& entry)
{
    QMenu* menu = user.find<QPushButton>(button).menu();
    emit menu->aboutToShow();
    const QList<QAction*> actions = menu->actions();
    (*std::ranges::find(actions, entry, &QAction::text))->trigger();
}

} // namespace

class Data : public QObject {
    Q_OBJECT

private slots:
    void theGridGoesAnywhereInMoreRowsThanItsModelHolds()
    {
        Harness h(250'000);
        h.run();
        Driver user(h.workspace);
        user.go(Screen::Data);
        awaitCount(user, "Rows: 250,000");
        auto& grid = user.find<ui::RowsGrid>("dataGrid");
        const auto awaitTop = [&](const QString& name) {
            Driver::waitFor(name, [&] { return user.cell("dataGrid", grid.rowAt(0), 1) == name; });
        };
        QTest::keyClick(&grid, Qt::Key_End, Qt::ControlModifier);
        QCOMPARE(grid.currentPlace(), 249'999);
        awaitCell(user, grid.currentIndex().row(), 1, "thing 250000");
        QCOMPARE(grid.model()->headerData(grid.currentIndex().row(), Qt::Vertical), 250'000);

        grid.scrollBar()->setValue(123'456);
        awaitTop("thing 123457");
        grid.setCurrentIndex(grid.model()->index(grid.rowAt(0), 0));
        grid.verticalScrollBar()->setValue(grid.verticalScrollBar()->value() + 49'500);
        QTest::qWait(1);
        awaitTop("thing 172957");
        QCOMPARE(grid.currentPlace(), 123'456);

        h.set().put({"1729570", "changed", "1"});
        h.run();
        awaitTop("changed");
        QTest::keyClick(&grid, Qt::Key_Home, Qt::ControlModifier);
        awaitTop("thing 1");
    }

    void boxesCellsAndSearchShareOneQueryThatCanBeSaved()
    {
        Harness h(300);
        h.run();
        Driver user(h.workspace);
        user.go(Screen::Data);
        awaitCount(user, "Rows: 300");
        user.type("dataFilterId", "100~2000");
        user.type("dataFilterName", "%5");
        awaitCount(user, "19 of 300 rows match.");
        QCOMPARE(user.text("dataQuery"), "Id>=100^Id<=2000^NameENDSWITH5");
        user.type("dataSearch", "THING 1");
        awaitCount(user, "11 of 300 rows match.");

        QTimer::singleShot(0, [] {
            auto* dialog = qobject_cast<QInputDialog*>(QApplication::activeModalWidget());
            dialog->setTextValue("Fives");
            dialog->accept();
        });
        pickFromMenu(user, "dataSaved", "Save this filter…");
        user.clickRow("dataGrid", "thing 15", 1);
        trigger(user, "dataNotThis");
        awaitCount(user, "10 of 300 rows match.");
        user.clickRow("dataGrid", "thing 105", 2);
        trigger(user, "dataOnlyThis");
        awaitCount(user, "1 of 300 rows match.");
        QCOMPARE(user.text("dataFilterAmount"), "=105.5");

        user.type("dataQuery", "Id>x");
        Driver::waitFor("the error", [&] { return !user.text("dataQueryError").isEmpty(); });
        pickFromMenu(user, "dataSaved", "Fives");
        awaitCount(user, "11 of 300 rows match.");
        QCOMPARE(user.text("dataFilterId"), "100~2000");
        QCOMPARE(user.text("dataQueryError"), "");
    }

    void columnsAreRememberedAndCopyingReadsWhatIsNotLoaded()
    {
        Harness h(1000);
        h.set().put({"10", "", std::nullopt});
        h.add("Vendors");
        h.run();
        Driver user(h.workspace);
        user.go(Screen::Data);
        awaitCell(user, 0, 2, "NULL");
        QCOMPARE(user.cell("dataGrid", 0, 1), "");
        auto& grid = user.find<QTableView>("dataGrid");
        grid.setColumnWidth(0, 222);
        user.clickRow("dataGrid", "thing 2", 1);
        trigger(user, "dataHideColumn");
        user.clickRow("dataList", "Vendors");
        awaitCount(user, "Rows: 0");
        QVERIFY(!grid.isColumnHidden(1));
        user.clickRow("dataList", "Things");
        awaitCount(user, "Rows: 1,000");
        QVERIFY(grid.isColumnHidden(1));
        QCOMPARE(grid.columnWidth(0), 222);

        QLocale::setDefault(QLocale(QLocale::German));
        grid.selectAll();
        QTest::keyClick(&grid, Qt::Key_C, Qt::ControlModifier | Qt::ShiftModifier);
        Driver::waitFor("the copy", [&] { return user.text("dataCount").contains("copied"); });
        QLocale::setDefault(QLocale::system());
        const QStringList lines = QApplication::clipboard()->text().split(u'\n');
        QCOMPARE(lines.mid(0, 3), (Rows{"Id\tAmount", "10\t", "20\t2,5"}));
        QCOMPARE(lines.mid(1000), Rows{"10000\t1000,5"});
    }

    void aSlowFilterOffersItsIndexAndTheFieldSelectorShowsIt()
    {
        Harness h(2000);
        h.run();
        Driver user(h.workspace);
        user.go(Screen::Data);
        awaitCount(user, "Rows: 2,000");
        user.window.findChild<QTimer*>("dataPatience")->setInterval(0);
        user.type("dataFilterName", "=thing 7");
        Driver::waitFor("the offer", [&] { return user.text("dataIndex").startsWith("An index on Name"); });
        user.click("dataIndexAction");
        Driver::waitFor("the index", [&] { return user.text("dataIndex").isEmpty(); });
        CONTAINS(h.sql("EXPLAIN QUERY PLAN SELECT * FROM Things WHERE Name = 'x'").first(), "USING INDEX");

        user.click("dataEdit");
        user.tick("tableFieldList", "Name", 2);
        user.tick("tableFieldList", "Amount", 2);
        user.click("tableSearchIndex");
        user.click("tableSave");
        Driver::waitFor("saving", [&] { return user.text("tableBanner") == "Saved."; });
        const Table table = must(h.workspace.get<Table>(u"Things"_s));
        QCOMPARE(table.indexes, std::vector<Index>{{table.columns.at(2).id}});
        QVERIFY(table.hasSearchIndex);
    }

    void aRecordLeadsAlongItsLinksAndBack()
    {
        Harness h;
        for (const QString& table : Rows{"PurchaseOrders", "PurchaseOrderItems"}) {
            h.add(table);
            h.run(table);
        }
        Driver user(h.workspace);
        user.go(Screen::Data);
        user.clickRow("dataList", "PurchaseOrders");
        user.clickRow("dataGrid", "4500000003");
        user.click("dataProfile");
        Driver::waitFor("the profile", [&] { return user.text("profileFacts").contains("range from 4500000000"); });
        user.click("dataRecord");
        QCOMPARE(user.cell("recordFields", 0, 1), "4500000003");
        user.clickRow("recordLinks", "PurchaseOrderItems with this PurchaseOrder");
        Driver::waitFor("the items",
                        [&] { return user.column("dataGrid", 1) == Rows{"00010", "00020", "00030", "00040"}; });
        QCOMPARE(user.text("dataQuery"), "PurchaseOrder=4500000003");
        user.click("dataBack");
        awaitCell(user, 5, 0, "4500000005");
        Driver::waitFor("the record", [&] { return user.cell("recordFields", 0, 1) == "4500000003"; });
    }

    void theOldRowsStayUntilTheCommit()
    {
        Harness h(30'000);
        h.run();
        h.change("Things", {.column = "Name", .script = u"'new'"_s});
        Driver user(h.workspace);
        user.go(Screen::Data);
        h.state()->latency = std::chrono::milliseconds(150);
        user.click("dataRun");
        Driver::waitFor("progress", [&] { return must(history(h.workspace, {.limit = 1})).front().id == 2; });
        const auto state = h.state(); // The run waits for its next page.
        awaitCell(user, 15'000, 1, "thing 15001");
        QVERIFY(!user.window.session().runs().isIdle());
    }

    void theGuideOpensARemoteTableThatIsPagedAsItScrolls()
    {
        Harness h(100'000);
        Driver user(h.workspace);
        user.click("newExtraction");
        user.clickRow("guideEntities", "PurchaseOrders");
        Driver::waitFor("the advice", [&] { return user.find<QComboBox>("guidePace").currentText() == "Hourly"; });
        user.clickRow("guideEntities", "Things");
        Driver::waitFor("the advice", [&] { return user.find<QComboBox>("guidePace").currentText() == "Nightly"; });
        user.choose("guidePace", "Live, as a remote table");
        user.click("guideExtract");
        awaitCount(user, "Rows: 100,000");
        CONTAINS(user.text("dataFreshness"), "Live from the source");
        QCOMPARE(user.rowCount("dataGrid"), 100);
        user.find<QTableView>("dataGrid").scrollToBottom();
        awaitCell(user, 199, 1, "thing 200");
        h.takeRequests();
        user.type("dataFilterId", ">999980");
        awaitCount(user, "Rows: 2");
        CONTAINS(h.takeRequests().join(u' '), "$filter=Id gt 999980");
        QVERIFY(must(h.workspace.list<Table>()).empty());

        h.set().put({"999990", "just now", "1"});
        user.click("dataReload");
        awaitCell(user, 0, 1, "just now");
    }

    void aViewIsPutTogetherAndBrowsed()
    {
        Harness h;
        h.add("PurchaseOrders");
        h.add("Vendors");
        h.run("PurchaseOrders");
        Driver user(h.workspace);
        user.go(Screen::Views);
        user.click("viewFirst");
        user.type("viewName", "Orders");
        user.choose("viewTarget", "Vendors, live");
        user.click("viewRelate");
        user.edit("viewColumns", "Vendors.Vendor", 1, "Supplier");
        Driver::waitFor("the preview", [&] { return user.cell("viewRows", 0, 10).startsWith("00001"); });
        user.click("viewSave");
        user.click("viewBrowse");
        awaitCell(user, 0, 0, "4500000000");
        QCOMPARE(user.cell("dataGrid", 0, 10), user.cell("dataGrid", 0, 3));
        QCOMPARE(user.find<QTableView>("dataGrid").model()->headerData(10, Qt::Horizontal), "Supplier");
        CONTAINS(user.text("dataFreshness"), "partly live");
    }
};

QTEST_MAIN(Data)
#include "tst_data.moc"
