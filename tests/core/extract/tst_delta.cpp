// SPDX-License-Identifier: MIT
#include "core/workspace/Records.h"
#include "tests/support/Notes.h"

using namespace decant;
using namespace decant::test;
using enum Notes::Way;

namespace {

constexpr const char* mixedChanges =
    "{\"value\":["
    "{\"@odata.context\":\"#Things/$deletedEntity\",\"id\":\"/v4/Things('0000000001')\",\"reason\":\"changed\"},"
    "{\"Id\":\"0000000001\",\"score\":8,\"LastChangeDateTime\":null},"
    "{\"Id\":\"0000000009\",\"score\":9,\"LastChangeDateTime\":null},"
    "{\"@removed\":{},\"Id\":\"0000000009\"},"
    "{\"@odata.context\":\"#Things/$deletedLink\",\"source\":\"Things('0000000002')\",\"target\":\"Others(1)\"},"
    "{\"@odata.context\":\"#Others/$deletedEntity\",\"id\":\"Others('0000000002')\"},"
    "{\"@odata.context\":\"#Things/"
    "$deletedEntity\",\"id\":\"0000000003\"}],\"@odata.deltaLink\":\"Things?$deltatoken=0\"}";

} // namespace

class TestDelta : public QObject {
    Q_OBJECT

private slots:
    void onlyChangesAreRead_data() { addWays(); }
    void onlyChangesAreRead()
    {
        Notes notes(fetchWay(), 50);
        notes.add();
        QCOMPARE(delta(notes.run()), "full succeeded +50 ~0 =0 -0");
        notes.put(3, 9);
        notes.put(70, 1);
        notes.erase(20);
        const Run run = notes.run();
        QCOMPARE(delta(run), "delta succeeded +1 ~1 =0 -1");
        QCOMPARE(run.counts.read, 2);
        QCOMPARE(notes.stored(), notes.expected());
    }

    void theWatermarkIsTheSourcesClockAndMovesOnlyWithTheRows()
    {
        Notes notes(ServiceNow, 5);
        notes.wait(-5 * 3600);
        const Id id = notes.add().id;
        notes.run();
        const QDateTime watermark = must(syncOf(notes.h->workspace, id)).watermark;
        QVERIFY(std::abs(watermark.secsTo(QDateTime::currentDateTime()) - qint64{5} * 3600) < 60);

        notes.put(1, 7, 500);
        notes.wait(3600);
        notes.h->state()->instance.table("u_note").isClosed = true;
        QCOMPARE(notes.run().status, Run::Status::Failed);
        QCOMPARE(must(syncOf(notes.h->workspace, id)).watermark, watermark);
        notes.h->state()->instance.table("u_note").isClosed = false;
        QCOMPARE(delta(notes.run()), "delta succeeded +0 ~1 =0 -0");
        QCOMPARE(delta(notes.run()), "delta succeeded +0 ~0 =0 -0");
    }

    void withoutAClockOrStampsEveryRunIsFull()
    {
        Notes undated(V4, 5);
        undated.h->state()->hook = [](const sample::Request& request, sample::State& state) {
            sample::Reply reply = state.answer(request);
            reply.headers.emplace("Date", "none");
            return reply;
        };
        Notes unstamped(ServiceNow, 5);
        unstamped.h->state()->instance.table("u_note").hiddenFields = {"sys_updated_on"};
        for (Notes* notes : {&undated, &unstamped}) {
            notes->add();
            notes->run();
            QCOMPARE(delta(notes->run()), "full succeeded +0 ~0 =5 -0");
        }
    }

    void deletesAreNarrowedDownAgainstHiddenRows_data() { addWays({V2, ServiceNow}); }
    void deletesAreNarrowedDownAgainstHiddenRows()
    {
        Notes notes(fetchWay(), 16'000);
        for (int number = 100; number < 16'000; number += 700)
            notes.hide(number);
        notes.add();
        notes.run();
        notes.h->takeRequests();
        QCOMPARE(delta(notes.run()), "delta succeeded +0 ~0 =0 -0");
        QCOMPARE_LE(notes.h->takeRequests().size(), 15);

        for (const int number : {5, 9000}) {
            notes.erase(number);
            notes.put(20'000 + number, 1); // The count stays as it was.
            notes.valuesSent();
            QCOMPARE(delta(notes.run()), number == 5 ? "delta succeeded +1 ~0 =0 -1" : "delta succeeded +1 ~0 =1 -1");
            QCOMPARE_LT(notes.valuesSent(), 2300); // A thousand keys with their stamps, and the metadata.
            QCOMPARE(notes.stored(), notes.expected());
        }
    }

    void aKeyGoesOnlyWhenTheSourceIsAskedForIt()
    {
        Notes notes(V4, 20);
        notes.add();
        notes.run();
        notes.erase(4);
        // The sweep misses a row that is there.
        notes.h->state()->hook = [](const sample::Request& request, sample::State& state) {
            sample::State lying{.odata = state.odata};
            lying.odata.set("Things").erase(0);
            return (request.option("$filter").find(" eq ") == std::string::npos ? lying : state).answer(request);
        };
        QCOMPARE(delta(notes.run()), "delta succeeded +0 ~0 =1 -1");
        QCOMPARE(notes.stored(), notes.expected());
    }

    void rowsThatStopMatchingLeave_data() { addWays({V4, DeltaLinks, ServiceNow}); }
    void rowsThatStopMatchingLeave()
    {
        Notes notes(fetchWay(), 9);
        notes.add({.filter = "score>=5"});
        notes.run();
        notes.put(7, 1);
        notes.put(1, 8);
        QCOMPARE(delta(notes.run()), "delta succeeded +1 ~0 =0 -1");
        QCOMPARE(notes.stored(), notes.expected(5));
    }

    void aFilterThatDecantAppliesHidesNoDelete()
    {
        Notes notes(V4, 9);
        notes.rows().properties[1].filterable = false;
        notes.add({.filter = "score>=5"});
        notes.run();
        notes.put(7, 1);
        notes.erase(8);
        QCOMPARE(delta(notes.run()), "delta succeeded +0 ~0 =0 -2");
    }

    void sweepsAndFullLoadsComeByThemselves()
    {
        Notes notes(ServiceNow, 9);
        notes.add();
        notes.run();
        notes.put(1, 5, 90 * Notes::oneDay);
        notes.hide(2);
        sample::Row frozen = notes.rows().row(2);
        frozen[1] = "0";
        notes.rows().put(frozen);
        QCOMPARE(delta(notes.run()), "delta succeeded +0 ~0 =0 -0");
        notes.h->clock->waitedMilliseconds += qint64{1000} * Notes::oneDay;
        QCOMPARE(delta(notes.run()), "delta succeeded +0 ~1 =0 -1");
        notes.h->clock->waitedMilliseconds += qint64{6000} * Notes::oneDay;
        const Run run = notes.run();
        QCOMPARE(delta(run), "full succeeded +0 ~1 =7 -0");
        CONTAINS(notes.h->log(run), "periodic full load");
    }

    void reloadingFromADateFindsBackdatedChanges()
    {
        Notes notes(V2, 9);
        notes.add();
        notes.run();
        notes.put(1, 5, 3 * Notes::oneDay);
        QCOMPARE(delta(notes.run({.since = QDateTime::currentDateTime().addDays(-2)})), "delta succeeded +0 ~0 =0 -0");
        QCOMPARE(delta(notes.run({.since = QDateTime::currentDateTime().addDays(-4)})), "delta succeeded +0 ~1 =0 -0");
    }

    void aRowThatWasNeverChangedIsFoundByItsCreationDate()
    {
        Notes notes(V4, 0);
        notes.rows().properties.push_back({"CreationDate", "Created", sample::Type::Date});
        notes.add();
        notes.run();
        notes.rows().put({"1", "1", std::nullopt, notes.h->state()->time("%Y-%m-%d")});
        const Run run = notes.run();
        QCOMPARE(delta(run), "delta succeeded +1 ~0 =0 -0");
        QVERIFY(!notes.h->log(run).contains("swept"));
    }

    void aChangedDefinitionLoadsInFullAndSaysWhy()
    {
        Notes notes(V4, 9);
        notes.add({.filter = "score>=5"});
        notes.run();
        notes.edit([](Table& table) { table.filter.clear(); });
        CONTAINS(notes.h->log(notes.run()), "The filter or the change field has changed");
        QCOMPARE(notes.stored(), notes.expected());
        notes.h->change("notes", {.column = "twice", .field = "score"});
        CONTAINS(notes.h->log(notes.run()), "fields or map have changed");
        notes.h->change("notes", {.column = "twice", .newName = "again"});
        QCOMPARE(delta(notes.run()), "delta succeeded +0 ~0 =0 -0");
    }

    void aSourceThatReturnsNothingDeletesNothingAndAsks_data() { addWays({V2, Odp, ServiceNow}); }
    void aSourceThatReturnsNothingDeletesNothingAndAsks()
    {
        Notes notes(fetchWay(), 12);
        notes.add();
        notes.run();
        for (int number = 1; number <= 12; ++number)
            notes.erase(number);
        for (const bool full : {false, true}) {
            const Run run = notes.run({.full = full});
            QVERIFY(run.needsApproval());
            QCOMPARE(run.attempts, 1);
            CONTAINS(notes.h->log(run), QString::fromStdString(notes.keyOf(12)));
            QCOMPARE(notes.stored().size(), 12);
        }
        QCOMPARE(outcome(notes.run({.allowDeletes = true})), "succeeded +0 ~0 =0 -12");
    }

    void vanishedRowsAreMarkedOrKeptAndMayComeBack()
    {
        Notes notes(V4, 4);
        notes.add({.loading = {.vanished = Loading::Vanished::Mark}});
        notes.run();
        notes.erase(2);
        notes.erase(3);
        QCOMPARE(delta(notes.run()), "delta succeeded +0 ~0 =0 -2");
        QCOMPARE(notes.stored("_deleted_at IS NOT NULL"), (Rows{"2|2", "3|3"}));
        QCOMPARE(delta(notes.run({.full = true})), "full succeeded +0 ~0 =2 -0");

        notes.put(3, 3, 30 * Notes::oneDay);
        QCOMPARE(delta(notes.run()), "delta succeeded +1 ~0 =0 -0");
        notes.h->change("notes", {.column = "twice", .field = "score"});
        notes.run();
        QCOMPARE(notes.h->sql("SELECT _id, twice, _deleted_at > '2020' FROM notes"),
                 (Rows{"1|1|NULL", "2|NULL|1", "3|3|NULL", "4|4|NULL"}));

        notes.edit([](Table& table) { table.loading.vanished = Loading::Vanished::Keep; });
        notes.erase(1);
        QCOMPARE(delta(notes.run()), "delta succeeded +0 ~0 =0 -0");
        QCOMPARE(notes.stored("_deleted_at IS NULL").size(), 4);
        QCOMPARE(must(listTables(notes.h->workspace)).at(0).freshness.rows, 4);
        notes.edit([](Table& table) { table.loading.vanished = Loading::Vanished::Remove; });
        notes.run();
        QCOMPARE(notes.stored(), notes.expected());
        QCOMPARE(must(listTables(notes.h->workspace)).at(0).freshness.rows, 2);
    }

    void rowsLeaveAFilterWithARelativeDate()
    {
        Notes notes(V4, 3);
        notes.put(1, 1, 20 * Notes::oneDay);
        QVERIFY(losesRowsWithTime(
            notes.add({.filter = "LastChangeDateTime>=javascript:gs.daysAgo(31)", .loading = {.sweepHours = 0}})));
        notes.run();
        notes.h->clock->waitedMilliseconds += qint64{2000} * Notes::oneDay;
        QCOMPARE(delta(notes.run()), "delta succeeded +0 ~0 =0 -2");
    }

    void anExpiredTokenLeadsToAFullLoad_data() { addWays({DeltaLinks, Odp}); }
    void anExpiredTokenLeadsToAFullLoad()
    {
        Notes notes(fetchWay(), 5);
        notes.add();
        notes.run();
        notes.erase(1);
        notes.h->quirks().oldestToken = 1;
        const Run run = notes.run();
        QCOMPARE(delta(run), "full succeeded +0 ~0 =4 -1");
        CONTAINS(notes.h->log(run), "The delta link has expired");
        notes.put(2, 0, 90 * Notes::oneDay);
        QCOMPARE(delta(notes.run()), "delta succeeded +0 ~1 =0 -0");
    }

    void anOdpTokenIsFoundWhereverItIs()
    {
        using enum sample::odata::Quirks::OdpToken;
        for (const auto place : {DeltaLink, NextLink, Listed}) {
            Notes notes(Odp, 5);
            notes.h->quirks().odpToken = place;
            notes.h->quirks().pageCap = 2;
            QCOMPARE(notes.add().columns.size(), 3);
            notes.run();
            for (const int number : {1, 2, 3})
                notes.put(number, 0, 90 * Notes::oneDay);
            notes.erase(2);
            QCOMPARE(delta(notes.run()), "delta succeeded +0 ~2 =0 -1");
            QCOMPARE(notes.run().counts.read, 0);
        }
    }

    void aServiceThatIgnoresChangeTrackingIsReadByItsStamps()
    {
        Notes notes(DeltaLinks, 5);
        notes.h->quirks().ignoresTrackChanges = true;
        notes.add();
        QCOMPARE(delta(notes.run()), "full succeeded +5 ~0 =0 -0");
        notes.put(1, 0);
        QCOMPARE(delta(notes.run()), "delta succeeded +0 ~1 =0 -0");
    }

    void aDeletionInAnotherSpellingIsFoundByTheCount()
    {
        Notes notes(DeltaLinks, 3);
        notes.add();
        notes.run();
        notes.erase(3);
        notes.rows().changes.back()[0] = "3";
        QCOMPARE(delta(notes.run()), "delta succeeded +0 ~0 =0 -1");
    }

    void theLastVersionInAPageDecidesWhetherARowMeetsTheFilter()
    {
        Notes notes(DeltaLinks, 9);
        notes.rows().properties[1].filterable = false;
        notes.add({.filter = "score>=5"});
        notes.run();
        notes.h->onPage([](int, const sample::Request&, sample::State&) {
            std::string rows;
            for (const auto& [id, score] :
                 {std::pair("5", "6"), std::pair("5", "1"), std::pair("1", "1"), std::pair("1", "7")})
                rows.append(rows.empty() ? "" : ",")
                    .append("{\"LastChangeDateTime\":null,\"Id\":\"000000000")
                    .append(id)
                    .append("\",\"score\":")
                    .append(score) += '}';
            return sample::Reply{200, "{\"@odata.deltaLink\":\"Things?$deltatoken=0\",\"value\":[" + rows + "]}"};
        });
        notes.run();
        QCOMPARE(notes.stored(), (Rows{"1|7", "6|6", "7|7", "8|8", "9|9"}));
    }

    void anotherOrderOfKeysRaisesNoFalseAlarm()
    {
        Notes notes(ServiceNow, 0);
        for (int number = 1000; number < 1750; ++number)
            for (const std::string prefix : {"a", "B"})
                notes.rows().put({prefix + std::to_string(number), "1", "2020-01-01 00:00:00"});
        notes.add();
        notes.run();
        notes.rows().erase(5);
        QCOMPARE(notes.run().counts.deleted, 1);
    }

    void changesAreAppliedInOrderAndOtherEntriesSkipped()
    {
        Notes notes(DeltaLinks, 3);
        notes.add();
        notes.run();
        notes.erase(3);
        notes.h->onPage([](int, const sample::Request&, sample::State&) { return sample::Reply{200, mixedChanges}; });
        QCOMPARE(delta(notes.run()), "delta succeeded +0 ~1 =0 -1");
        QCOMPARE(notes.stored(), (Rows{"1|8", "2|2"}));
    }
};

QTEST_GUILESS_MAIN(TestDelta)
#include "tst_delta.moc"
