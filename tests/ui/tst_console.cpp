// SPDX-License-Identifier: MIT
#include "tests/support/Driver.h"

#include <QApplication>
#include <QPlainTextEdit>

using namespace decant;
using namespace decant::test;

namespace {

class TestConsole : public QObject {
    Q_OBJECT

private slots:
    void statementsAreCompletedRunRefusedAndCancelled()
    {
        Harness h(3);
        h.run();
        Driver user(h.workspace);
        user.go(ui::Screen::Data);
        user.openTab("dataTabs", "SQL");
        auto& edit = user.find<QPlainTextEdit>("sqlText");
        Driver::waitFor("the names", [&] {
            edit.clear();
            QTest::keyClicks(&edit, "select Name from live_th");
            return QApplication::activePopupWidget() != nullptr;
        });
        QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Return);
        QCOMPARE(edit.toPlainText(), "select Name from live_Things");
        user.click("sqlRun");
        Driver::waitFor("the rows",
                        [&] { return user.column("sqlRows", 0) == QStringList{"thing 1", "thing 2", "thing 3"}; });

        edit.setPlainText("drop table Things");
        user.click("sqlRun");
        Driver::waitFor("the refusal", [&] { return user.text("sqlBanner").contains("read-only"); });
        edit.setPlainText("with recursive n(i) as (select 1 union all select i + 1 from n) select max(i) from n");
        user.click("sqlRun");
        user.click("sqlBannerAction");
        Driver::waitFor("the cancel", [&] { return user.text("sqlBanner").isEmpty(); });
    }
};

} // namespace

QTEST_MAIN(TestConsole)
#include "tst_console.moc"
