// SPDX-License-Identifier: MIT
#include "tests/support/Cli.h"
#include "tests/support/Notes.h"

#include <QRandomGenerator>

using namespace decant;
using namespace decant::test;
using enum Notes::Way;

namespace {

void changeSome(Notes& notes, QRandomGenerator& random, int count)
{
    notes.wait(3600);
    for (int i = 0; i < count; ++i)
        notes.put(random.bounded(5000), random.bounded(1000));
    notes.erase(random.bounded(5000));
    notes.erase(random.bounded(5000));
}

void addPagings()
{
    QTest::addColumn<QString>("way");
    QTest::addColumn<QString>("paging");
    const std::vector<std::pair<Notes::Way, const char*>> rows{{V2, "keys"},
                                                               {V4, "keys"},
                                                               {V2, "links"},
                                                               {V4, "links alone"},
                                                               {V4, "offsets"},
                                                               {DeltaLinks, "links"},
                                                               {PartialDeltaLinks, "links"},
                                                               {Odp, "links"},
                                                               {ServiceNow, "keys"},
                                                               {ServiceNow, "windows"},
                                                               {ServiceNow, "offsets"}};
    for (const auto& [way, paging] : rows)
        QTest::addRow("%s by %s", qPrintable(nameOf(way)), paging) << nameOf(way) << QString::fromLatin1(paging);
}

void pageBy(Notes& notes, size_t rowsPerPage)
{
    QFETCH(const QString, paging);
    notes.h->quirks().pageCap = rowsPerPage;
    if (fetchWay() == ServiceNow) {
        sample::servicenow::Instance& instance = notes.h->state()->instance;
        sample::servicenow::Table& table = instance.table("u_note");
        table.isRotated = paging == "windows";
        if (paging == "offsets")
            table.viewOf = {{"note", "incident"}};
        instance.describeTables();
        return;
    }
    notes.rows().properties.front().filterable = paging == "keys" || notes.rows().tracksChanges;
    notes.rows().skippable = paging != "links alone";
    if (paging == "offsets")
        notes.h->quirks().links = sample::odata::Quirks::Links::None;
}

} // namespace

class TestCrashes : public QObject {
    Q_OBJECT

private slots:
    void aKilledRunLeavesTheTableWhollyOldOrNew_data() { addWays({V4, ServiceNow}); }
    void aKilledRunLeavesTheTableWhollyOldOrNew()
    {
        Notes notes(fetchWay(), 4000);
        notes.h->quirks().pageCap = notes.h->state()->instance.quirks.pageCap = 200;
        notes.add({.loading = {.keepsHistory = true}});
        const Cli cli(notes.h->workspace.paths().root);
        QRandomGenerator random(4);
        std::array<qint64, 2> microseconds{100'000, 100'000};
        for (int kills = 0, round = 0; kills < 50; ++round) {
            const bool isFull = round % 2 == 0;
            const QString command = isFull ? u"run notes --full"_s : u"run notes"_s;
            if (round % 10 == 4) // Then the stage becomes the table.
                notes.h->change("notes", {.column = u"c%1"_s.arg(round), .field = "score"});
            const Rows old = notes.stored();
            changeSome(notes, random, 600);

            const std::unique_ptr<QProcess> process = cli.start(command);
            QThread::usleep(random.bounded(microseconds.at(round % 2)));
            process->kill();
            process->waitForFinished();
            const bool wasKilled = process->exitStatus() == QProcess::CrashExit;
            kills += wasKilled ? 1 : 0;
            // The moments spread over the whole run on any machine.
            microseconds.at(round % 2) = microseconds.at(round % 2) * (wasKilled ? 11 : 7) / 10;

            const Rows found = notes.stored();
            QVERIFY(found == old || found == notes.expected());
            QCOMPARE(notes.h->sql("PRAGMA integrity_check"), Rows{"ok"});
            QCOMPARE(notes.run().status, Run::Status::Succeeded);
            QCOMPARE(notes.stored(), notes.expected());
        }
        QCOMPARE(notes.h->sql("SELECT _id, score FROM notes_history WHERE _valid_to IS NULL ORDER BY 1"),
                 notes.h->sql("SELECT _id, score FROM notes ORDER BY 1"));
        QCOMPARE(outcome(notes.run({.replay = true})), u"succeeded +0 ~0 =%1 -0"_s.arg(notes.expected().size()));
    }

    void killedLateTheNextRunFetchesOnlyTheRest_data() { addPagings(); }
    void killedLateTheNextRunFetchesOnlyTheRest()
    {
        constexpr size_t values = size_t{60'000} * 3;
        Notes notes(fetchWay(), values / 3);
        pageBy(notes, 1000);
        notes.add();
        notes.valuesSent();
        std::atomic_bool isLate = false;
        notes.h->state()->latency = std::chrono::milliseconds(30);
        notes.h->state()->hook = [&](const sample::Request&, sample::State& state) {
            isLate = state.valuesSent >= values * 8 / 10;
            return isLate ? std::optional(sample::Reply{.status = 429, .headers = {{"Retry-After", "60"}}})
                          : std::nullopt;
        };
        const std::unique_ptr<QProcess> process = Cli(notes.h->workspace.paths().root).start("run notes");
        while (!isLate && !process->waitForFinished(1)) {
        }
        process->kill();
        process->waitForFinished();
        notes.h->state()->hook = nullptr;
        QCOMPARE(notes.stored(), Rows());

        notes.put(1, 5); // In a part that has been read.
        notes.wait(3600);
        notes.valuesSent();
        const Run run = notes.run();
        CONTAINS(notes.h->log(run), "Resuming run 1");
        QCOMPARE(outcome(run), "succeeded +60000 ~0 =0 -0");
        const size_t fetched = notes.valuesSent();
        qInfo("Fetched %zu%%.", fetched * 100 / values);
        QCOMPARE_LT(fetched, values * 35 / 100);
        QCOMPARE(notes.stored(), notes.expected());
    }

    void aLinkThatIsTurnedDownStartsAfresh_data() { addWays({V4, DeltaLinks}); }

    void aLinkThatIsTurnedDownStartsAfresh()
    {
        Notes notes(fetchWay(), 5000);
        notes.h->quirks().pageCap = 500;
        notes.rows().properties.front().filterable = false;
        notes.add();
        notes.h->onPage([](int page, const sample::Request&, sample::State&) {
            return page == 9 || page == 10 ? std::optional(sample::Reply{409}) : std::nullopt;
        });
        QCOMPARE(notes.run().status, Run::Status::Failed);
        CONTAINS(notes.h->log(notes.run()), "does not go on where the earlier read ended");
        QCOMPARE(notes.stored(), notes.expected());
    }

    void withoutStampsALateResumeComparesKeys()
    {
        Harness h(5000);
        h.quirks().pageCap = 250;
        h.system.parallel = 1;
        h.saveSystem();
        h.onPage([](int page, const sample::Request&, sample::State&) {
            return page == 18 ? std::optional(sample::Reply{403}) : std::nullopt;
        });
        QCOMPARE(h.run().status, Run::Status::Failed);
        h.set().erase(4);
        h.set().put({"101", "new", "1"});
        h.clock->waitedMilliseconds += 3'600'000;
        CONTAINS(h.log(h.run()), "Resuming");
        QCOMPARE(h.stored(), h.source());
    }

    void aResumedRunKnowsWhatChangedMeanwhile_data() { addPagings(); }
    void aResumedRunKnowsWhatChangedMeanwhile()
    {
        Notes notes(fetchWay(), 5000);
        pageBy(notes, 250);
        notes.h->state()->instance.quirks.pageCap = 250;
        notes.h->system.parallel = 1;
        notes.h->saveSystem();
        notes.add();
        // A first load, a full load and a delta.
        for (int round = 0; round < 3; ++round) {
            for (int number = 100; round == 2 && number < 5000; ++number)
                notes.put(number, 1);
            notes.put(0, round);
            notes.valuesSent();
            notes.h->state()->hook = [](const sample::Request&, sample::State& state) {
                return state.valuesSent > size_t{4000} * 3 ? std::optional(sample::Reply{403}) : std::nullopt;
            };
            QCOMPARE(notes.run({.full = round == 1}).status, Run::Status::Failed);
            notes.h->state()->hook = nullptr;
            notes.erase(0);
            notes.erase(10 + round);
            notes.put(200, 2 + round);
            notes.put(6000 + round, 1);
            notes.wait(3600);
            CONTAINS(notes.h->log(notes.run()), "Resuming");
            QCOMPARE(notes.stored(), notes.expected());
            QCOMPARE(outcome(notes.run({.replay = true})), u"succeeded +0 ~0 =%1 -0"_s.arg(notes.expected().size()));
        }
    }
};

QTEST_GUILESS_MAIN(TestCrashes)
#include "tst_crashes.moc"
