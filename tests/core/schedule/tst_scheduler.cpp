// SPDX-License-Identifier: MIT
#include "core/workspace/Removal.h"
#include "core/workspace/RunExport.h"
#include "core/workspace/Settings.h"
#include "tests/support/Scheduling.h"

#include <QFile>

using namespace decant;
using namespace decant::test;
using enum Timing::Frequency;

namespace {

Timing after(const Schedule& leader, bool anyEnd = false)
{
    return {.frequency = AfterJob, .afterId = leader.id, .afterAnyEnd = anyEnd};
}

} // namespace

class TestScheduler : public QObject {
    Q_OBJECT

private slots:
    void eachDayHasOneRunAcrossTheClockChanges_data()
    {
        QTest::addColumn<QString>("zone");
        QTest::addColumn<QTime>("time");
        QTest::addColumn<QString>("from");
        QTest::newRow("Berlin, spring") << "Europe/Berlin" << QTime(2, 30) << "2027-03-26T12:00";
        QTest::newRow("Berlin, autumn") << "Europe/Berlin" << QTime(2, 30) << "2027-10-29T12:00";
        QTest::newRow("New York, spring") << "America/New_York" << QTime(2, 30) << "2027-03-12T12:00";
        QTest::newRow("New York, autumn") << "America/New_York" << QTime(1, 30) << "2027-11-05T12:00";
        QTest::newRow("Lord Howe, spring") << "Australia/Lord_Howe" << QTime(2, 15) << "2027-10-01T00:00";
        QTest::newRow("Lord Howe, autumn") << "Australia/Lord_Howe" << QTime(1, 45) << "2027-04-02T00:00";
    }
    void eachDayHasOneRunAcrossTheClockChanges()
    {
        QFETCH(const QString, zone);
        QFETCH(const QTime, time);
        QFETCH(const QString, from);
        Scheduling h;
        h.goTo(from);
        h.schedule({.name = "nightly", .timing = {Daily, time, zone}});
        for (int quarter = 0; quarter < 3 * 96; ++quarter)
            h.goTo(QDateTime::fromString(from + u'Z', Qt::ISODate)
                       .addSecs(qint64{900} * quarter)
                       .toString(u"yyyy-MM-ddTHH:mm"));
        QCOMPARE(h.runs(), Rows(3, "Things schedule succeeded"));
    }

    void sleepMakesOneCatchUpOrASkip()
    {
        Scheduling h;
        h.schedule({.name = "catches", .timing = {Hourly, {1, 0}}});
        h.schedule(
            {.name = "skips", .tableIds = {h.tableId("Vendors")}, .timing = {Daily, {1, 0}}, .catchesUp = false});
        h.goTo("2027-03-01T09:30");
        QCOMPARE(h.runs(), Rows{"Things catch-up succeeded"});
        CONTAINS(h.log(must(history(h.workspace)).front()), "9 starts were missed, from 2027-03-01T01:00:00Z on.");
        QCOMPARE(h.events(), Rows{"skipped skips"});
        h.goTo("2027-03-01T10:00");
        QCOMPARE(h.runs().last(), "Things schedule succeeded");
    }

    void aClockSetBackRepeatsNoStartAndAWrongOneSilencesNone()
    {
        Scheduling h;
        h.schedule({.name = "nightly"});
        for (const QString& time : Rows{"2027-03-01T02:00", "2027-03-01T01:00", "2027-03-01T02:00", "2027-03-01T02:01"})
            h.goTo(time);
        QCOMPARE(h.runs().size(), 1);
        h.goTo("2037-03-01T12:00");
        h.goTo("2027-03-01T12:00");
        const qsizetype before = h.runs().size();
        h.goTo("2027-03-02T02:00");
        QCOMPARE(h.runs().size(), before + 1);
    }

    void monthEndsAndWaitsOfOver25DaysAreKept()
    {
        Scheduling h;
        h.breakSet("Things");
        h.schedule(
            {.name = "monthly", .timing = {Monthly, {6, 0}, "UTC", 1, 31}, .retries = 1, .retrySeconds = 26 * 86'400});
        h.goTo("2027-03-31T05:59:58");
        QCOMPARE(h.runs(), Rows());
        h.goTo("2027-03-31T06:00");
        h.state()->hook = nullptr;
        h.restart();
        h.goTo("2027-04-26T05:59");
        QCOMPARE(h.runs(), Rows{"Things schedule failed"});
        h.goTo("2027-04-26T06:01");
        h.goTo("2027-04-30T06:00");
        QCOMPARE(h.runs(), (Rows{"Things schedule succeeded x2", "Things schedule succeeded"}));
    }

    void onlyFailuresAreRetriedAndOnlyTheLastOneAlerts()
    {
        Scheduling h;
        h.breakSet("Things");
        const Schedule both =
            h.schedule({.name = "both", .tableIds = {h.tableId("Things"), h.tableId("Vendors")}, .retries = 2});
        h.schedule({.name = "on success", .tableIds = {h.tableId("Vendors")}, .timing = after(both)});
        h.goTo("2027-03-01T02:00");
        QVERIFY(must(statusOf(h.workspace)).isSound());
        h.wait(590);
        QCOMPARE(h.runs().filter("Things"), Rows{"Things schedule failed"});
        for (int retry = 0; retry < 4; ++retry)
            h.wait(601);
        QCOMPARE(h.runs().filter("Things"), Rows{"Things schedule failed x3"});
        QCOMPARE(h.runs().filter("Vendors"), Rows{"Vendors schedule succeeded"});
        QCOMPARE(h.events(), Rows{"failed both"});
        QVERIFY(!must(statusOf(h.workspace)).isSound());

        h.state()->hook = nullptr;
        h.goTo("2027-03-02T02:00");
        QCOMPARE(h.runs().last(), "Vendors after-job succeeded");
        QCOMPARE(h.events(), (Rows{"failed both", "stale Things", "recovered both"}));
    }

    void byChoiceARetryStartsTheWholeJobAndAFollowerStartsAfterAFailure()
    {
        Scheduling h;
        h.breakSet("Things");
        const Schedule both = h.schedule({.name = "both",
                                          .tableIds = {h.tableId("Things"), h.tableId("Vendors")},
                                          .retries = 1,
                                          .retrySeconds = 0,
                                          .retriesAll = true});
        h.schedule({.name = "anyway", .tableIds = {h.tableId("Vendors")}, .timing = after(both, true)});
        h.goTo("2027-03-01T02:00");
        QCOMPARE(h.runs().filter("Vendors"),
                 (Rows{"Vendors schedule succeeded", "Vendors schedule succeeded", "Vendors after-job succeeded"}));
    }

    void aRetryUsesTheSameQueryAndABrokenScriptIsNotRetried()
    {
        Scheduling h;
        h.breakSet("Things");
        h.schedule({.name = "scripted",
                    .queryScript = "if (now.getUTCDate() == 2) nope(); 'Id>' + (now.getUTCMinutes() + 15)"});
        h.goTo("2027-03-01T02:00");
        h.state()->hook = nullptr;
        h.wait(601);
        QCOMPARE(must(history(h.workspace)).front().occasion.query, "Id>15");
        QCOMPARE(h.stored().size(), 4);
        h.goTo("2027-03-02T02:00");
        h.wait(601);
        QCOMPARE(h.runs().last(), "Things schedule failed");
        CONTAINS(must(history(h.workspace)).front().error, "nope is not defined");
    }

    void startsAreNotPiledUp()
    {
        Scheduling h;
        h.schedule({.name = "often", .timing = {.frequency = Every, .everySeconds = 60}});
        FileLock busy = must(lockTable(h.workspace, h.tableId("Things"), {}));
        for (int minute = 0; minute < 3; ++minute) {
            h.clock->waitedMilliseconds += 60'000;
            h.scheduler->tick();
        }
        busy.reset();
        h.wait(0);
        QCOMPARE(h.runs(), Rows{"Things schedule succeeded"});
        QCOMPARE(h.events().count("skipped often"), 2);
    }

    void pausesAndAllowedHoursHoldJobsAndUpkeepBack()
    {
        Scheduling h;
        h.run("Vendors");
        h.system.allowedHours = "20:00-23:00 UTC";
        h.system.isPaused = true;
        h.saveSystem();
        h.schedule({.name = "hourly", .timing = {Hourly, {1, 0}}});
        h.takeRequests();
        for (const QString& time : Rows{"2027-03-01T01:00", "2027-03-01T02:00", "2027-03-10T20:30"})
            h.goTo(time);
        h.goTo("2027-03-11T12:00");
        h.system.isPaused = false;
        h.saveSystem();
        h.wait(0);
        QCOMPARE(h.takeRequests(), Rows());
        QCOMPARE(h.run("Vendors").mode, Run::Mode::Delta);

        h.goTo("2027-03-11T20:00:30");
        QCOMPARE(h.runs().filter("Things"), Rows{"Things catch-up succeeded"});
        QCOMPARE(h.run("Vendors").mode, Run::Mode::Full);
    }

    void aRefusedLogonSuspendsTheSystemOnceUntilANewSecret()
    {
        Scheduling h;
        h.state()->guard = {sample::Guard::Method::Basic, "me", "right"};
        h.system.logon = {Logon::Method::Basic, "me"};
        h.saveSystem({"right"});
        h.add("CostCenters");
        for (int i = 0; i < 9; ++i)
            h.schedule({.name = u"job %1"_s.arg(i), .tableIds = {i % 3 + 1}, .timing = {Daily, {0, 2}}});
        h.state()->guard.secret = "changed";
        for (const QString& time : Rows{"2027-03-01T00:02", "2027-03-01T00:30"})
            h.goTo(time);
        QCOMPARE(h.state()->guard.refusals, 1);
        QCOMPARE(h.events(), Rows{"suspended ERP"});
        QCOMPARE(must(statusOf(h.workspace)).problems.front().kind, Problem::Kind::Suspended);

        h.saveSystem({"changed"});
        h.wait(6);
        QCOMPARE(h.runs().filter("succeeded").size(), 9);
        QCOMPARE(h.events().filter("ERP"), (Rows{"suspended ERP", "resumed ERP"}));
    }

    void aSystemHasAHeartbeatEveryFiveMinutes()
    {
        Scheduling h;
        h.takeRequests();
        h.wait(290);
        QCOMPARE(h.takeRequests().size(), 0);
        h.state()->hook = [](const sample::Request&, sample::State&) { return sample::Reply{503}; };
        h.wait(20);
        QCOMPARE(h.takeRequests().size(), 1);
        QCOMPARE(must(statusOf(h.workspace)).problems.at(0).kind, Problem::Kind::Unreachable);
    }

    void aStaleTableAlertsOnceAndTheWebhookAndPingAreCalled()
    {
        Scheduling h;
        const QString origin = QString::fromStdString(h.server.origin());
        must(saveSettings(h.workspace, {.webhookUrl = origin + "/hook/s3cret", .pingUrl = origin + "/ping"}));
        h.schedule({.name = "nightly"});
        h.goTo("2027-03-01T02:00");
        h.system.isPaused = true;
        h.saveSystem();
        h.goTo("2027-03-03T01:59");
        QCOMPARE(h.events(), Rows());
        h.goTo("2027-03-03T02:01");
        h.goTo("2027-03-04T02:01");
        QCOMPARE(h.events(), Rows{"stale Things"});
        QCOMPARE(must(statusOf(h.workspace)).problems.at(0).kind, Problem::Kind::Stale);
        h.scheduler.reset();
        QCOMPARE(must(statusOf(h.workspace)).problems.at(0).kind, Problem::Kind::NoScheduler);
        const Rows requests = h.takeRequests();
        QCOMPARE(requests.count("/hook/s3cret"), 1);
        QCOMPARE(requests.count("/ping"), 3);
        for (const bool ofAudit : {false, true})
            for (const Event& event : must(eventsOf(h.workspace, ofAudit, -1)))
                QVERIFY(!(event.text + event.after).contains("s3cret"));
        CONTAINS(errorOf(saveSettings(h.workspace, {.webhookUrl = "http://example.com/hook"})), "starts with https://");
    }

    void chainsHaveNoLoopsAndSayWhatAChangeStops()
    {
        Scheduling h;
        Schedule a = h.schedule({.name = "a"});
        const Schedule b = h.schedule({.name = "b", .tableIds = {h.tableId("Vendors")}, .timing = after(a)});
        const Schedule c = h.schedule({.name = "c", .timing = after(b)});
        QCOMPARE(namesIn(possiblePredecessors(must(timetableOf(h.workspace)), b.id)), Rows{"a"});
        a.timing = after(c);
        CONTAINS(errorOf(saveSchedule(h.workspace, a, {})), "would make a loop");
        CONTAINS(must(setActive(h.workspace, {a.id}, false)).join(u' '), "do not start either: b, c.");
        h.goTo("2027-03-01T02:00");
        QCOMPARE(h.runs(), Rows());

        CONTAINS(errorOf(removeTable(h.workspace, h.tableId("Vendors"), Approval::Ask, {})),
                 "These schedules go too: b. These jobs follow it, and will start only on demand: c.");
        must(removeTable(h.workspace, h.tableId("Vendors"), Approval::Given, {}));
        QCOMPARE(must(h.workspace.get<Schedule>(c.id)).timing.frequency, OnDemand);
        must(removeSystem(h.workspace, h.system.id, Approval::Given, {}));
        QCOMPARE(must(h.workspace.list<Schedule>()).size(), 0);
    }

    void aWaitingJobCanBeStopped()
    {
        Scheduling h;
        h.breakSet("Things");
        const Schedule nightly = h.schedule({.name = "nightly"});
        h.goTo("2027-03-01T02:00");
        h.schedule({.name = "anyway", .tableIds = {h.tableId("Vendors")}, .timing = after(nightly, true)});
        must(stopJob(h.workspace, nightly.id));
        QVERIFY(!must(statusOf(h.workspace)).isSound());
        h.wait(1);
        QVERIFY(!must(history(h.workspace)).back().retryAt.isValid());
        h.wait(601);
        QCOMPARE(h.runs(), (Rows{"Things schedule failed", "Vendors after-job succeeded"}));
    }

    void aStopReachesTheTablesThatHaveNotBegun()
    {
        Scheduling h;
        Schedule many{.name = "many", .timing = {OnDemand}};
        for (int i = 0; i < 8; ++i)
            many.tableIds.push_back(h.add("Things", {.name = u"t%1"_s.arg(i)}).id);
        many = h.schedule(many);
        must(h.scheduler->jobs().startNow(many.id));
        must(stopJob(h.workspace, many.id));
        h.wait(0);
        QCOMPARE(h.runs().size(), RunQueue::mostAtOnce);
    }

    void aTableThatLeavesItsScheduleIsNotRetried()
    {
        Scheduling h;
        h.breakSet("Things");
        h.schedule({.name = "both", .tableIds = {h.tableId("Things"), h.tableId("Vendors")}});
        h.goTo("2027-03-01T02:00");
        must(removeTable(h.workspace, h.tableId("Things"), Approval::Given, {}));
        h.wait(601);
        QCOMPARE(h.events(), Rows());
    }

    void schedulesThatShareATableTakeTurnsAndHideNoFailure()
    {
        Scheduling h;
        for (const QString& id : Rows{"10", "20", "30"})
            h.schedule({.name = id, .timing = {.frequency = Every, .everySeconds = 60}, .query = "Id=" + id});
        // Each run takes longer than the interval.
        h.onPage([&](int, const sample::Request&, sample::State&) {
            h.clock->waitedMilliseconds += 61'000;
            return std::nullopt;
        });
        h.clock->waitedMilliseconds += 61'000;
        for (; h.runs().filter("succeeded").size() < 4; QCoreApplication::processEvents())
            h.scheduler->tick();
        QCOMPARE(h.stored().size(), 3);

        Scheduling other;
        other.schedule({.name = "all", .retries = 0});
        other.schedule({.name = "part", .timing = {Daily, {3, 0}}, .query = "Id=10"});
        other.breakSet("Things");
        other.goTo("2027-03-01T02:00");
        other.state()->hook = nullptr;
        other.goTo("2027-03-01T03:00");
        QCOMPARE(must(statusOf(other.workspace)).problems.at(0).subject, "all");
        CONTAINS(errorOf(saveSchedule(other.workspace,
                                      {.name = "x", .tableIds = {1}, .queryScript = "'Id>' + lastSuccess"}, {})),
                 "lastSuccess is null");
    }

    void theAuditLogHasChangesAndApprovalsAndOldRunsGo()
    {
        Scheduling h;
        Schedule nightly = h.schedule({.name = "nightly", .isActive = false});
        nightly.retries = 5;
        h.schedule(nightly);
        const Event changed = must(eventsOf(h.workspace, true, 1)).at(0);
        QCOMPARE(changed.differences(), Rows{"retries: 3 → 5"});
        QVERIFY(!changed.user.isEmpty());

        QCOMPARE(h.run().reached.address, h.system.url);
        h.set().erase(0, 5);
        h.wait(qint64{366} * 86'400);
        h.run("Things", {.allowDeletes = true});
        QCOMPARE(must(eventsOf(h.workspace, true, 1)).at(0).differences(), Rows{"rows: 5 → 0"});
        QCOMPARE(h.runs().size(), 1);

        h.run("Things", {.occasion = {.schedule = "=cmd(), \"x\""}});
        QFile file(h.folder.filePath("runs.csv"));
        QCOMPARE(must(exportRuns(h.workspace, {.status = Run::Status::Succeeded, .from = h.clock->now().addDays(-1)},
                                 file.fileName(), {})),
                 2);
        QVERIFY(file.open(QIODevice::ReadOnly));
        CONTAINS(QString::fromUtf8(file.readAll()), "\r\n3,Things,full,succeeded,manual,\"'=cmd(), \"\"x\"\"\",2028-");
    }
};

QTEST_GUILESS_MAIN(TestScheduler)
#include "tst_scheduler.moc"
