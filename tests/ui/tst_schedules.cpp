// SPDX-License-Identifier: MIT
#include "core/workspace/Schedules.h"
#include "tests/support/Driver.h"

#include <QListWidget>
#include <QPlainTextEdit>

using namespace decant;
using namespace decant::test;
using ui::Screen;

namespace {

void save(Driver& user)
{
    user.click("scheduleSave");
    Driver::waitFor("the save", [&] { return user.text("scheduleBanner") == "Saved."; });
}

void begin(Driver& user, const QString& name)
{
    user.click("scheduleNew");
    user.type("scheduleName", name);
    auto& tables = user.find<QListWidget>("scheduleTables");
    tables.setCurrentRow(0);
    QTest::keyClick(&tables, Qt::Key_Space);
}

} // namespace

class TestSchedules : public QObject {
    Q_OBJECT

private slots:
    void aScheduleIsMadeTestedRunAndChained()
    {
        Harness h;
        h.add();
        Driver user(h.workspace);
        user.go(Screen::Schedules);
        begin(user, "nightly");
        user.choose("scheduleFrequency", "Weekly");
        user.choose("scheduleWeekday", "Friday");
        user.type("scheduleZone", "Europe/Berlin");
        QCOMPARE(user.text("scheduleWords"), "Every Friday at 02:00:00 (Europe/Berlin)");
        QCOMPARE(user.text("scheduleStarts").count("Fri "), 5);
        QTest::keyClick(&user.find("scheduleWaitHours"), Qt::Key_Up);
        for (int step = 0; step < 3; ++step)
            QTest::keyClick(&user.find("scheduleRetries"), Qt::Key_Down);
        QVERIFY(!user.find("scheduleWaitHours").isEnabled());

        user.openTab("scheduleTabs", "Load and query");
        user.type("scheduleQuery", "Id>100");
        QTest::keyClicks(&user.find<QPlainTextEdit>("scheduleScript"), "encodedQuery + '^Id<' + 2 * 100");
        user.click("scheduleTest");
        Driver::waitFor("the test", [&] { return user.text("scheduleResult") == "Id>100^Id<200"; });
        save(user);
        QCOMPARE(must(h.workspace.get<Schedule>(u"nightly"_s)).retrySeconds, 4200);

        user.openTab("scheduleTabs", "Tables and timing");
        begin(user, "then");
        user.choose("scheduleFrequency", "After completed job");
        QTest::keyClick(&user.find("scheduleAfter"), Qt::Key_Down);
        save(user);
        user.clickRow("scheduleList", "nightly");
        Driver::waitFor("its editor", [&] { return user.text("scheduleName") == "nightly"; });
        QCOMPARE(user.find<QComboBox>("scheduleFrequency").currentText(), "Weekly");
        user.click("scheduleRun");
        Driver::waitFor("both jobs",
                        [&] { return h.stored().size() == 100 && user.rowCount("scheduleRecentRuns") == 1; });
        user.click("scheduleDeactivate");
        CONTAINS(user.text("scheduleBanner"), "do not start either: then.");

        user.click("scheduleClone");
        QCOMPARE(user.text("scheduleName"), "nightly_2");
        QTest::keyClick(&user.find("scheduleList"), Qt::Key_A, Qt::ControlModifier);
        user.click("scheduleActivate");
        QCOMPARE(user.text("scheduleBanner"), "Activated: 3.");

        user.go(Screen::Runs);
        user.clickRow("runList", "By hand");
        user.openTab("runTabs", "Details");
        QVERIFY(user.column("runParticulars", 1).contains("Id>100^Id<200"));
        user.choose("runStatus", "Failed");
        QCOMPARE(user.rowCount("runList"), 0);
        user.openTab("historyTabs", "Audit log");
        QCOMPARE(user.find<QPlainTextEdit>("auditListWhole").toPlainText(), "active: false → true");

        user.answerNext(false);
        QVERIFY(!user.window.close());
        CONTAINS(user.question, "your schedules stop");
    }

    void theGuideEndsWithTheSchedule()
    {
        Harness h;
        Driver user(h.workspace);
        user.click("newExtraction");
        user.clickRow("guideEntities", "Things");
        for (int step = 0; step < 4; ++step)
            user.click("guideNext");
        user.choose("guideFrequency", "Hourly");
        user.click("guideExtract");
        Driver::waitFor("the schedule", [&] { return user.window.findChild<QWidget*>("dataGrid")->isVisible(); });
        QCOMPARE(must(h.workspace.get<Schedule>(u"Things"_s)).timing.frequency, Timing::Frequency::Hourly);
        user.go(Screen::Overview);
        CONTAINS(user.text("overviewAttention"), "No scheduler is running");
        CONTAINS(user.cell("overviewTables", 0, 7), "02:00");
    }

    void settingsAreCheckedAndSaved()
    {
        const Harness h;
        Driver user(h.workspace);
        user.go(Screen::Settings);
        user.type("settingsWebhook", "hooks.example.com");
        user.choose("settingsWeek", "Sunday");
        user.click("settingsSave");
        CONTAINS(user.text("settingsBanner"), "starts with https://");
        user.type("settingsWebhook", "env:HOOK");
        user.click("settingsSave");
        QCOMPARE(must(h.workspace.calendar()).firstDay, Qt::Sunday);
        user.click("settingsTestWebhook");
        Driver::waitFor("the test",
                        [&] { return user.text("settingsBanner") == "The environment variable HOOK is not set."; });
    }
};

QTEST_MAIN(TestSchedules)
#include "tst_schedules.moc"
