// SPDX-License-Identifier: MIT
#include "tests/support/Driver.h"
#include "tests/support/Items.h"

#include <QApplication>
#include <QMenu>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QSpinBox>

using namespace decant;
using namespace decant::test;
using ui::Screen;

namespace {

void openMap(Driver& user)
{
    user.go(Screen::Tables);
    user.clickRow("tableList", "Things");
    user.openTab("tableTabs", "Transform map");
}

void waitForResult(Driver& user, int column, const QStringList& cells)
{
    Driver::waitFor(cells.join(u','), [&] { return user.column("tableResult", column) == cells; });
}

QString tipOf(Driver& user, int row, int column)
{
    return user.find<QTableView>("tableResult").model()->index(row, column).data(Qt::ToolTipRole).toString();
}

class TestMapEditor : public QObject {
    Q_OBJECT

private slots:
    void conversionsShowAtOnceAndAreUndone()
    {
        Items h({{"1", " de"}, {"2", "fr"}});
        Driver user(h.workspace);
        openMap(user);
        user.clickRow("tableMap", "A", 2);
        user.click("tableColumnTrim");
        user.choose("tableColumnCase", "Upper");
        waitForResult(user, 1, {"DE", "FR"});
        user.choose("tableColumnTranslation", "By a value map");
        user.find<QPlainTextEdit>("tableColumnValues").insertPlainText("DE\tGermany\r\n");
        user.choose("tableColumnUnknown", "Reject the row");
        waitForResult(user, 1, {"Germany", "NULL"});
        CONTAINS(tipOf(user, 1, 1), "does not know the value");
        CONTAINS(user.text("tableMapAdvice"), "Rejected: 1 of the 2");

        for (int step = 0; step < 3; ++step)
            user.click("tableUndo");
        waitForResult(user, 1, {"DE", "FR"});
        QCOMPARE(user.find<QComboBox>("tableColumnTranslation").currentText(), "No");
        user.click("tableRedo");
        waitForResult(user, 1, {"Germany", "FR"});
    }

    void fieldsAreDraggedAndColumnsNamed()
    {
        Items h({{"1", "a", "b"}});
        Driver user(h.workspace);
        openMap(user);
        const QAbstractItemModel* fields = user.find<QTableView>("tableMapFields").model();
        QAbstractItemModel* map = user.find<QTableView>("tableMap").model();
        const std::unique_ptr<QMimeData> dragged(fields->mimeData({fields->index(2, 0)}));
        QVERIFY(map->dropMimeData(dragged.get(), Qt::CopyAction, -1, -1, map->index(1, 0)));
        QVERIFY(map->dropMimeData(dragged.get(), Qt::CopyAction, 1, 0, {}));
        QCOMPARE(user.column("tableMap", 0).first(4), (QStringList{"Id", "B", "B", "B"}));
        user.click("tableAutoMap");
        user.find<QPushButton>("tableNames").menu()->actions().at(1)->trigger();
        QCOMPARE(user.column("tableMap", 1), (QStringList{"Number", "Second text", "Second text_2", "Second text_3",
                                                          "Amount", "Big", "Changed", "First text"}));
    }

    void aScriptIsCompletedTriedAndApplied()
    {
        Items h({{"1", "a", "b", "2"}, {"2", "c", {}, "3"}});
        h.run();
        Driver user(h.workspace);
        openMap(user);
        user.clickRow("tableMap", "A", 2);
        user.choose("tableColumnTakes", "A script");
        auto& script = user.find<QPlainTextEdit>("tableColumnScript");
        script.setFocus();
        QTest::keyClicks(&script, "source.amo");
        QVERIFY(QApplication::activePopupWidget());
        QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Tab);
        QTest::keyClicks(&script, " + source.B.length");
        QCOMPARE(script.toPlainText(), "source.Amount + source.B.length");
        Driver::waitFor("the error", [&] {
            return user.text("tableMapAdvice").contains("In line 1 of the script of A, for the row 2: TypeError");
        });
        QCOMPARE(user.cell("tableResult", 0, 1), "3");

        user.openTab("tableMapTabs", "Scripts");
        user.find<QPlainTextEdit>("tableEventScript").insertPlainText("if (!source.B) reject('No B');");
        user.answerNext(true);
        user.click("tableSave");
        CONTAINS(user.question, "Changed columns: A. The rules or the event scripts have changed. All rows, now 2, are "
                                "rebuilt from the raw landing");
        Driver::waitFor("the replay", [&] { return user.text("tableRunBanner").contains("Rejected rows: 1"); });
        QCOMPARE(h.shown("A"), (Rows{"3", "c"}));

        user.go(Screen::Runs);
        user.openTab("runTabs", "Rejected");
        Driver::waitFor("the reject", [&] { return user.column("runRejects", 1) == QStringList{"No B"}; });
        QCOMPARE(user.cell("runRejectValues", 0, 1), "c");
    }

    void theFilterShowsSourceValuesWhateverTheMap()
    {
        Items h({{"1", "a"}, {"2", "b"}});
        must(h.map({.column = "A", .script = "source.A + '!'"}));
        Driver user(h.workspace);
        user.go(Screen::Tables);
        user.openTab("tableTabs", "Filter");
        Driver::waitFor("the rows", [&] { return user.column("tableMatches", 1) == QStringList{"a", "b"}; });
    }

    void aBadValueMapStaysAndIsNotSaved()
    {
        Items h({sample::Row{"1", "a"}});
        Driver user(h.workspace);
        openMap(user);
        user.clickRow("tableMap", "A", 2);
        user.choose("tableColumnTranslation", "By a value map");
        user.find<QPlainTextEdit>("tableColumnValues").insertPlainText("a=b\nc");
        user.clickRow("tableMap", "B", 2);
        user.click("tableSave");
        CONTAINS(user.text("tableBanner"), "A: Line 2");
        user.clickRow("tableMap", "A", 2);
        QCOMPARE(user.find<QPlainTextEdit>("tableColumnValues").toPlainText(), "a=b\nc");
    }

    void aChangeThatFailsCanBeTakenBack()
    {
        Items h({{"1", "a"}, {"2", "a"}});
        h.run();
        Driver user(h.workspace);
        openMap(user);
        user.tick("tableMap", "A", 3);
        user.tick("tableMap", "Id", 3);
        user.answerNext(true);
        user.click("tableSave");
        Driver::waitFor("the failure", [&] {
            return user.text("tableRunBanner").contains("not unique") && user.window.session().runs().isIdle();
        });
        user.click("tableRunBannerAction");
        Driver::waitFor("the old key", [&] { return h.extraction().table.keyFields() == QStringList{"Id"}; });
    }

    void theGuideKeepsItsMapUntilTheUserLetsGo()
    {
        const Items h;
        Driver user(h.workspace);
        user.click("newExtraction");
        user.clickRow("guideEntities", "Things");
        for (int step = 0; step < 3; ++step)
            user.click("guideNext");
        user.edit("guideMap", "Amount", 1, "Total");
        user.openTab("guideSteps", "1  Model");
        user.clickRow("guideEntities", "Vendors");
        user.answerNext(false);
        user.click("guideNext");
        CONTAINS(user.question, "not saved");
        user.clickRow("guideEntities", "Things");
        for (int step = 0; step < 3; ++step)
            user.click("guideNext");
        QVERIFY(user.column("guideMap", 1).contains("Total"));
    }

    void anEndlessScriptDoesNotHoldTheWindow()
    {
        Items h({sample::Row{"1", "a"}});
        Driver user(h.workspace);
        openMap(user);
        user.openTab("tableMapTabs", "Rules");
        user.find<QSpinBox>("tableScriptSeconds").setValue(1);
        user.openTab("tableMapTabs", "Scripts");
        user.find<QPlainTextEdit>("tableEventScript").insertPlainText("for (;;);");
        Driver::waitFor("the limit", [&] { return user.text("tableMapAdvice").contains("time limit"); });
        user.click("tableUndo");
        Driver::waitFor("the result", [&] { return user.text("tableMapAdvice").isEmpty(); });
    }
};

} // namespace

QTEST_MAIN(TestMapEditor)
#include "tst_map_editor.moc"
