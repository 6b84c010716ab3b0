// SPDX-License-Identifier: MIT
#include "tests/support/Cli.h"
#include "tests/support/Notes.h"
#include "tests/support/PublicData.h"

#include <QRegularExpression>

using namespace decant;
using namespace decant::test;

class TestCli : public QObject {
    Q_OBJECT

private slots:
    void theDemoWorksAgainWithAnotherServer()
    {
        const QTemporaryDir folder;
        const Cli cli(folder.filePath("new/workspace"));
        const Answer demo = cli("demo --json");
        QCOMPARE(demo.status, 0);
        QCOMPARE(demo.array().size(), 8);
        QCOMPARE(cli("--json run PurchaseOrderItems").first()["unchanged"], 20'000);
        QCOMPARE(cli("demo --json").array().size(), 8);
        QCOMPARE(must(querySql(
                     folder.filePath("new/workspace"),
                     "SELECT count(*) FROM PurchaseOrders o JOIN Vendors USING (Vendor) WHERE abs(NetAmount - "
                     "(SELECT sum(NetAmount) FROM PurchaseOrderItems WHERE PurchaseOrder = o.PurchaseOrder)) < 0.001")),
                 Rows{"5000"});
    }

    void jsonHasTheDocumentedShapes()
    {
        Harness h(2);
        const Cli cli(h.workspace.paths().root);
        QCOMPARE(cli("entities erp odds --json").array(),
                 (QJsonArray{QJsonObject{{"name", "Things"}, {"label", "Odds and ends"}}}));
        const QJsonObject entity = cli("describe ERP things --json").object();
        QCOMPARE(entity["key"], QJsonArray{"Id"});
        QCOMPARE(entity["fields"][2]["type"], "decimal");
        QCOMPARE(cli("preview ERP Things --fields Amount --limit 1 --json").array(),
                 (QJsonArray{QJsonObject{{"Amount", "1.5"}}}));

        QCOMPARE(cli("table add ERP Things Vendors").status, 0);
        QCOMPARE(cli("rows Things --json").out.simplified(), "[ ]");
        QCOMPARE(cli("table map Things Name --rename Title").status, 0);
        QCOMPARE(cli("table map Things Code --from Id --type text").status, 0);
        const QJsonObject run = cli("run Things --full --json").first();
        for (const QString& key :
             QStringList{"attempts", "deleted", "error", "id", "inserted", "mode", "note", "read", "rejected",
                         "seconds", "started", "status", "table", "unchanged", "unreadable", "updated", "warnings"})
            QVERIFY2(run.contains(key), qPrintable(key));
        QVERIFY(QRegularExpression(R"(^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$)").match(run["started"].toString()).hasMatch());
        QCOMPARE(cli("history things --json").first(), run);
        QCOMPARE(cli("rows Things --limit 1 --json").array(),
                 (QJsonArray{QJsonObject{{"Id", 10}, {"Title", "thing 1"}, {"Amount", "1.5"}, {"Code", "10"}}}));
        QCOMPARE(cli("rows Things --fields \"_id; amount\" --sort Amount --descending").out,
                 "_id  Amount\n  2     2.5\n  1     1.5\n");
        CONTAINS(cli("log 1").out, "complete and committed");
    }

    void aListOfServiceNowTablesIsAddedAndRead()
    {
        InstanceHarness h;
        h.hide(10, 30);
        const Cli cli(h.workspace.paths().root);
        QCOMPARE(cli("system add SN --kind ServiceNow --url " + h.system.url).status, 0);
        const Answer added =
            cli("table add SN Incident,nope --list - --json", "\xEF\xBB\xBFsys_user_group\r\n\r\nTASK;\r\n");
        QCOMPARE(added.status, 1);
        QCOMPARE(added.array().size(), 3);
        CONTAINS(added.err, "no table nope");
        QCOMPARE(cli("table journal incident work_notes").status, 0);
        QCOMPARE(cli("table references incident --json").array().size(), 2);
        QCOMPARE(cli("table map incident caller --from caller_id.user_name").status, 0);
        CONTAINS(cli("run --all").err, "incident: 20 rows were counted but not readable");
        QCOMPARE(cli("run --all --json").array().size(), 4);
        QCOMPARE(cli("rows incident_display --query state=7^callerSTARTSWITHuser --json").first()["state"], "Closed");
        QCOMPARE(cli("count SN incident --query numberLIKEinc --json").object()["matching"], 300);
        QCOMPARE(cli("rows incident --query stat=7").status, 2);
        QCOMPARE(cli("settings --week-start Sunday --json").object()["week_start"], "sunday");
    }

    void badCallsExitWith2()
    {
        Harness h;
        const Cli cli(h.workspace.paths().root);
        h.add();
        for (const char* command :
             {"", "nonsense", "system", "run", "run Nothing", "rows Things --limit many", "rows Things --fields x",
              "system add ERP --url https://h", "system add X --kind other --url https://h",
              "system add X --url https://h --user u", "table map Things Name --type colour",
              "table map Things Name --rename _id", "table map Things Id --remove", "table remove Things"}) {
            const Answer answer = cli(QLatin1String(command) + " --json");
            QVERIFY2(answer.status == 2 && !answer.err.isEmpty() && answer.object().contains("error"), command);
        }
    }

    void aFailedRunExitsWith1AndStillPrintsItsRuns()
    {
        Harness h;
        const Cli cli(h.workspace.paths().root);
        h.state()->guard = {sample::Guard::Method::Basic, "u", "right"};
        qputenv("TEST_SECRET", "right");
        QCOMPARE(cli("system edit ERP --user u --secret-env TEST_SECRET").status, 0);
        QCOMPARE(cli("table add ERP Things Vendors").status, 0);
        qputenv("TEST_SECRET", "wrong");
        const Answer refused = cli("run --all --json");
        QCOMPARE(refused.status, 1);
        QCOMPARE(refused.array().size(), 2);
        CONTAINS(refused.first()["error"].toString(), "password");
        QCOMPARE(h.state()->guard.refusals, 1);
        qputenv("TEST_SECRET", "right");
        QCOMPARE(cli("run --all").status, 0);
        QCOMPARE(cli("system edit ERP --client 200").status, 2);
        QCOMPARE(cli("system edit ERP --client 200 --yes").status, 0);
    }

    void withoutAKeychainItNamesTheOtherPlaces()
    {
        if (qEnvironmentVariable("DBUS_SESSION_BUS_ADDRESS") != "disabled:")
            QSKIP("Run through CTest, which hides the keychain");
        const QTemporaryDir folder;
        const Answer answer = Cli(folder.path())("system add X --url https://h --user u", "secret\n");
        QCOMPARE(answer.status, 1);
        CONTAINS(answer.err, "--secret-env");
    }

    void aStoppedOrKilledRunChangesNothing()
    {
        Harness h;
        const Cli cli(h.workspace.paths().root);
        h.run();
        const Rows before = h.stored();
        h.set().put({"10", "changed", "1"});
        h.quirks().pageCap = 2;
        h.state()->latency = std::chrono::milliseconds(100);
        for (const auto& [stop, status] :
             {std::pair(&QProcess::terminate, "cancelled"), std::pair(&QProcess::kill, "interrupted")}) {
            h.takeRequests();
            const auto process = cli.start("run Things");
            QTRY_VERIFY_WITH_TIMEOUT(h.state()->requests.size() > 5, 30'000);
            QCOMPARE(cli("history --json").first()["status"], "running");
            ((*process).*stop)();
            Cli::finish(*process);
            QCOMPARE(cli("history --json").first()["status"], QLatin1String(status));
            QCOMPARE(h.stored(), before);
        }
        h.state()->latency = {};
        QCOMPARE(cli("run Things --json").first()["updated"], 1);
    }

    void aTableIsKeptInStepVerifiedAndReplayed()
    {
        Notes notes(Notes::Way::DateAndTime, 5);
        const Cli cli(notes.h->workspace.paths().root);
        QCOMPARE(cli("table add ERP Things --delta-field score").status, 2);
        QCOMPARE(cli("table add ERP Things --delta-field LastChangeDate --no-delta").status, 2);
        QCOMPARE(
            cli("table add ERP Things --as notes --delta-field lastchangedate+LastChangeTime --history --overlap 1h")
                .status,
            0);
        QCOMPARE(cli("table show notes --json").object()["loading"].toObject()["overlap_seconds"], 3600);
        QCOMPARE(cli("run notes --json").first()["mode"], "full");
        notes.put(1, 7, 9 * Notes::oneDay);
        QCOMPARE(cli("run notes --json").first()["mode"], "delta");

        const Answer differs = cli("verify notes --json");
        QCOMPARE(differs.status, 1);
        QCOMPARE(differs.object()["stale"], 1);
        QCOMPARE(cli("verify notes --repair").status, 0);
        QCOMPARE(cli("verify notes").status, 0);
        QCOMPARE(cli("changes 3 --json").first()["after"], "7");
        QCOMPARE(cli("record notes --query score=7 --json").object()["run"], 3);

        notes.put(2, 8, 9 * Notes::oneDay);
        CONTAINS(cli("run notes --since 1/2/2020").err, "either the day or the month");
        QCOMPARE(cli("run notes --since 31.12.2020 --json").first()["updated"], 1);
        QCOMPARE(cli("replay notes --json").first()["unchanged"], 5);
    }

    void everyCommandAndOptionIsDocumented()
    {
        const QTemporaryDir folder;
        const Cli cli(folder.path());
        const QString manual = QString::fromUtf8(readFile(DECANT_SOURCE_DIR "/docs/command-line.md"));
        const QRegularExpression option("--[a-z-]+");
        const QRegularExpression subcommand("^  ([a-z][a-z-]*)  ", QRegularExpression::MultilineOption);
        QStringList commands{""};
        for (qsizetype i = 0; i < commands.size(); ++i) {
            const QString help = cli(commands[i] + " --help").out;
            CONTAINS(manual, u'`' + commands[i].trimmed());
            for (const QRegularExpressionMatch& match : option.globalMatch(help))
                QVERIFY2(manual.contains(match.captured()), qPrintable(match.captured()));
            for (const QRegularExpressionMatch& match : subcommand.globalMatch(help))
                commands << commands[i] + u' ' + match.captured(1);
        }
        QVERIFY(commands.size() > 25);
    }
};

QTEST_GUILESS_MAIN(TestCli)
#include "tst_cli.moc"
