// SPDX-License-Identifier: MIT
#include "core/workspace/Schedules.h"
#include "core/workspace/Status.h"
#include "tests/support/Cli.h"
#include "tests/support/Driver.h"

#include <QDir>
#include <QSet>

using namespace decant;
using namespace decant::test;

namespace {

/// Three tables, and jobs a, b and c that follow each other.
void addChain(Harness& h, const Cli& cli, const QString& first)
{
    for (const QString& name : Rows{"Things", "Vendors", "CostCenters"})
        h.add(name);
    QCOMPARE(cli("schedule add a --table Things " + first).status, 0);
    QCOMPARE(cli("schedule add b --table Vendors --after a --retries 2 --retry-after 0s").status, 0);
    QCOMPARE(cli("schedule add c --table CostCenters --after B").status, 0);
}

void breakVendors(Harness& h)
{
    h.state()->hook = [](const sample::Request& request, sample::State&) {
        return request.path.ends_with("Vendors") ? std::optional(sample::Reply{403}) : std::nullopt;
    };
}

std::vector<Run> runsOf(const Harness& h, Id tableId, std::optional<Run::Status> status = {})
{
    return must(history(h.workspace, {.tableId = tableId, .status = status}));
}

/// Puts a program of this name first on the path of child processes. It writes its arguments to the returned file.
QString fakeProgram(const QTemporaryDir& folder, const QString& name)
{
    QFile script(folder.filePath(name));
    if (script.open(QIODevice::WriteOnly, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner))
        script.write("#!/bin/sh\necho \"$@\" >> \"$0.log\"\n");
    qputenv("PATH", folder.path().toUtf8() + ':' + qgetenv("PATH"));
    return script.fileName() + ".log";
}

QString textOf(const QString& path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

} // namespace

/// Real agent processes, beside each other and a window.
class TestAgent : public QObject {
    Q_OBJECT

private slots:
    void anAgentRunsAChainRetriesAndStopsAfterAFailure()
    {
        Harness h;
        const Cli cli(h.workspace.paths().root);
        const QString notifications = fakeProgram(h.folder, "notify-send");
        addChain(h, cli, "--every 3s");
        QCOMPARE(cli("status").status, 1);
        const std::unique_ptr<QProcess> agent = cli.start("agent");
        Driver::waitFor("the chain", [&] { return !runsOf(h, 3, Run::Status::Succeeded).empty(); });
        breakVendors(h);
        QCOMPARE(cli("status --json").object()["scheduler"], "agent");
        Driver::waitFor("the alert", [&] { return textOf(notifications).contains("b has failed"); });
        QCOMPARE(cli("schedule edit a --inactive").status, 0);
        QTest::qWait(3500);

        QCOMPARE(runsOf(h, 1).size(), runsOf(h, 2).size());
        QCOMPARE(runsOf(h, 2).front().attempts, 3);
        QCOMPARE(runsOf(h, 3).size(), runsOf(h, 2, Run::Status::Succeeded).size());
        CONTAINS(cli("status").out, "The last run of Vendors did not succeed");
        agent->terminate();
        QCOMPARE(Cli::finish(*agent).status, 0);
    }

    void twoAgentsAndAWindowNeverRunAStartTwice()
    {
        Harness h;
        const Cli cli(h.workspace.paths().root);
        addChain(h, cli, "--every 1s");
        const std::unique_ptr<QProcess> first = cli.start("agent");
        const auto waitForMore = [&] {
            const size_t before = runsOf(h, 3, Run::Status::Succeeded).size();
            Driver::waitFor("three chains", [&] { return runsOf(h, 3, Run::Status::Succeeded).size() >= before + 3; });
        };
        Driver::waitFor("the first agent", [&] { return !runsOf(h, 1).empty(); });
        const std::unique_ptr<QProcess> second = cli.start("agent");
        Driver user(h.workspace);
        user.window.session().startScheduler();
        for (QProcess* agent : {first.get(), second.get()}) {
            waitForMore();
            agent->kill();
            agent->waitForFinished();
        }
        waitForMore();

        QSet<qint64> seconds;
        const std::vector<Run> runs = runsOf(h, 1);
        for (const Run& run : runs)
            seconds << run.occasion.time.toSecsSinceEpoch();
        QCOMPARE(seconds.size(), std::ssize(runs));
        QCOMPARE_LE(runsOf(h, 3).size(), runsOf(h, 2).size());
        QCOMPARE_LE(runsOf(h, 2).size(), runsOf(h, 1).size());
    }

    void aKilledAgentsJobGoesOnAndTheWindowCanCancelIt()
    {
        Harness h(400);
        const Cli cli(h.workspace.paths().root);
        h.quirks().pageCap = 1;
        h.state()->latency = std::chrono::milliseconds(50);
        h.add();
        QCOMPARE(cli("schedule add slow --table Things --every 1s").status, 0);
        for (const int attempt : {1, 2}) {
            const std::unique_ptr<QProcess> agent = cli.start("agent");
            Driver::waitFor("the attempt", [&] {
                const std::vector<Run> runs = runsOf(h, 1, Run::Status::Running);
                return !runs.empty() && runs.front().attempts == attempt && runs.front().counts.read > 0;
            });
            if (attempt == 2) {
                QCOMPARE(cli("schedule deactivate --all").status, 0);
                Driver user(h.workspace);
                user.go(ui::Screen::Runs);
                CONTAINS(user.text("runBanner"), " of 400 rows");
                user.click("runBannerAction");
                Driver::waitFor("the cancel", [&] { return user.cell("runList", 0, 1) == "Cancelled"; });
            }
            agent->kill();
            agent->waitForFinished();
        }
        QCOMPARE(runsOf(h, 1).size(), 1);
    }

    void runNowWaitsForRetriesAndFollowers()
    {
        Harness h;
        const Cli cli(h.workspace.paths().root);
        addChain(h, cli, "--weekly Sunday 2:30 --zone europe/berlin");
        QCOMPARE(cli("schedule next a --from 2027-03-22T00:00:00Z --count 2 --json").array(),
                 (QJsonArray{"2027-03-28T01:30:00Z", "2027-04-04T00:30:00Z"}));
        QCOMPARE(cli("schedule run a --json").array().size(), 3);
        breakVendors(h);
        QCOMPARE(cli("schedule edit b --retry-after 1s --table Vendors --table Things").status, 0);
        const Answer failed = cli("schedule run b --json");
        QCOMPARE(failed.status, 1);
        QCOMPARE(failed.array().size(), 2);
        QCOMPARE(cli("history Vendors --status failed --json").first()["attempts"], 3);
        for (const QString& wrong :
             Rows{"--after c", "--daily 25:00", "--retries 11", "--every 5", "--zone Mars/Base", "--query Nope=1",
                  "--query-script (", "--once 2020-01-01 10:00", "--daily 1:00 --hourly 1:00"})
            QVERIFY2(cli("schedule edit a " + wrong).status == 2, qPrintable(wrong));
    }

    void theAgentIsInstalledAsAUserService()
    {
        const QTemporaryDir folder;
        const QString calls = fakeProgram(folder, "systemctl");
        qputenv("XDG_CONFIG_HOME", folder.path().toUtf8());
        const Cli cli(folder.filePath("100% $data"));
        cli("system add S4 --url https://host.invalid --user me --secret-env S4_SECRET");
        CONTAINS(cli("agent --install").err, "S4_SECRET, which a service does not have");
        const QDir units(folder.filePath("systemd/user"));
        const QString unit = units.entryList(QDir::Files).value(0);
        CONTAINS(textOf(units.filePath(unit)), "/100%% $$data\" agent\n");
        CONTAINS(textOf(calls), "--user enable --now " + unit);
        QCOMPARE(cli("agent --uninstall").status, 0);
        QVERIFY(units.isEmpty());
    }
};

QTEST_MAIN(TestAgent)
#include "tst_agent.moc"
