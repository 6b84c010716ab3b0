// SPDX-License-Identifier: MIT
#include "core/workspace/Browse.h"
#include "tests/support/Harness.h"
#include "tests/support/Metadata.h"

#include <QRandomGenerator>

using namespace decant;
using namespace decant::test;
using sample::Reply;
using sample::Request;
using sample::State;
using Links = sample::odata::Quirks::Links;

namespace {

void forbidKeyPaging(Harness& h)
{
    h.set().properties[0].filterable = false;
}

/// Before the third page, deletes a row that has been read and, if asked to, adds one at the end.
void shiftRows(Harness& h, bool keepCount)
{
    h.onPage([keepCount](int page, const Request&, State& state) {
        if (page == 3)
            state.odata.set("Things").erase(0);
        if (page == 3 && keepCount)
            state.odata.set("Things").put({"99999", "late", "1"});
        return std::nullopt;
    });
}

} // namespace

class TestPaging : public QObject {
    Q_OBJECT

private slots:
    void everySampleSetArrivesInBothVersions()
    {
        for (const QString& path : {u"/v2/"_s, u"/v4/"_s}) {
            Harness h(0, path);
            h.quirks().pageCap = 70;
            for (const char* name : {"Vendors", "CostCenters", "PurchaseOrders", "PurchaseOrderItems", "Things"}) {
                const Run run = h.run(QLatin1String(name));
                QCOMPARE(outcome(run), u"succeeded +%1 ~0 =0 -0"_s.arg(h.set(name).size()));
                QCOMPARE(run.attempts, 1);
                QCOMPARE(h.stored(QLatin1String(name)), h.source(name));
            }
        }
    }

    void topIsATotalSoKeysGoOnUntilAPageIsEmpty()
    {
        Harness h(10'001);
        h.add("Things", {.fields = {"Name"}});
        h.takeRequests();
        QCOMPARE(outcome(h.run()), "succeeded +10001 ~0 =0 -0");
        const QString page = "/v4/Things?$select=Id,Name&%1$orderby=Id&$top=10000&sap-language=EN";
        QCOMPARE(h.takeRequests(),
                 (QStringList{"/v4/$metadata?sap-language=EN", "/v4/Things/$count?sap-language=EN", page.arg(""),
                              page.arg("$filter=Id gt 100000&"), page.arg("$filter=Id gt 100010&")}));
    }

    void keysOfEveryTypePage_data()
    {
        QTest::addColumn<int>("type");
        QTest::addColumn<QStringList>("keys");
        using enum sample::Type;
        const auto add = [](const char* name, sample::Type type, const QStringList& keys) {
            QTest::newRow(name) << static_cast<int>(type) << keys;
        };
        add("text", String, {"", " ", "%27", "'", "a&b=c", "a+b", "a|b\\", "x' or Id ne '", "ü#?/"});
        add("int64", Int64, {"-5", "9007199254740992", "9007199254740993"});
        add("decimal", Decimal, {"-1.5", "0.25", "100"});
        add("guid", Guid, {"00000000-0000-0000-0000-00000000000a", "42010aef-83ee-1fd0-adb6-987a1b9fed3b"});
        add("date", Date, {"1899-12-30", "2024-02-29", "9999-12-31"});
        add("timestamp", Timestamp, {"2024-02-29T13:05:01Z", "2024-02-29T13:05:01.125Z"});
        add("time", Time, {"00:00:00", "13:05:01"});
    }

    void keysOfEveryTypePage()
    {
        QFETCH(int, type);
        QFETCH(QStringList, keys);
        for (const QString& path : {u"/v2/"_s, u"/v4/"_s}) {
            Harness h(0, path);
            h.quirks().pageCap = 1;
            h.set().properties[0].type = static_cast<sample::Type>(type);
            for (const QString& key : keys)
                h.set().put({key.toStdString(), "x", "1"});
            QCOMPARE(h.run().attempts, 1);
            QCOMPARE(h.stored(), h.source());
            h.set().erase(0, keys.size());
            const Run emptied = h.run("Things", {.allowDeletes = true});
            QCOMPARE(outcome(emptied), u"succeeded +0 ~0 =0 -%1"_s.arg(keys.size()));
            QVERIFY(!h.log(emptied).contains("cannot be asked"));
        }
    }

    void largeSetsAreReadInParallelRangesWithinTheCeiling()
    {
        Harness h;
        h.system.parallel = 3;
        h.saveSystem();
        h.set("Postings").generate(9000, [](size_t row, size_t column) {
            return column == 0 ? sample::Text(std::to_string(500'000 + row)) : std::nullopt;
        });
        h.state()->latency = std::chrono::milliseconds(60);
        const Run run = h.run("Postings");
        QCOMPARE(run.counts.read, 9000);
        QCOMPARE(h.stored("Postings"), h.source("Postings"));
        CONTAINS(h.log(run), "3 key ranges");
        QVERIFY(h.state()->mostAtOnce > 1 && h.state()->mostAtOnce <= 3);
    }

    void shortAndEmptyPagesAreNotTheEnd()
    {
        for (const bool byKey : {true, false}) {
            for (const Links links : {Links::PathRelative, Links::None}) {
                Harness h;
                h.quirks() = {.pageCap = 7, .links = links, .emptyFirstPage = links != Links::None};
                h.set().properties[0].filterable = byKey;
                QCOMPARE(outcome(h.run()), "succeeded +100 ~0 =0 -0");
                QCOMPARE(h.stored(), h.source());
            }
        }
    }

    void everyFormOfLinkIsFollowedOnTheSystem()
    {
        for (const Links links :
             {Links::PathRelative, Links::RootRelative, Links::WrongOrigin, Links::WrongPrefix, Links::TokenOnly}) {
            for (const QString& path : {u"/v2/"_s, u"/v4/"_s}) {
                Harness h(100, path);
                h.system.client = "001";
                h.saveSystem();
                h.quirks() = {.pageCap = 30, .links = links};
                forbidKeyPaging(h);
                QCOMPARE(outcome(h.run()), "succeeded +100 ~0 =0 -0");
                const QStringList requests = h.takeRequests();
                QCOMPARE(requests.filter("$skiptoken").size(), 3);
                QCOMPARE(requests.filter("sap-client=001"), requests);
            }
        }
    }

    void changesDuringAReadByKeyLoseNoRow()
    {
        Harness h;
        h.quirks().pageCap = 10;
        shiftRows(h, false);
        const Run run = h.run();
        QCOMPARE(outcome(run), "succeeded +100 ~0 =0 -0");
        QCOMPARE(run.attempts, 1);
    }

    void aDeleteUnderOffsetLinksMakesItReadAgain()
    {
        Harness h;
        h.quirks().pageCap = 10;
        forbidKeyPaging(h);
        shiftRows(h, false);
        QCOMPARE(h.run().attempts, 2);
        QCOMPARE(h.stored(), h.source());
    }

    void overlappingOffsetsSurviveAShiftThatTheCountHides()
    {
        Harness h;
        h.quirks() = {.pageCap = 20, .links = Links::None};
        forbidKeyPaging(h);
        shiftRows(h, true);
        QCOMPARE(h.run().status, Run::Status::Succeeded);
        const Rows stored = h.stored();
        for (const QString& row : h.source())
            QVERIFY2(stored.contains(row), qPrintable(row));
    }

    void aMissingRowIsAskedForBeforeItGoes()
    {
        for (const bool filterable : {true, false}) {
            Harness h;
            h.set().properties[0].filterable = filterable;
            h.run();
            const sample::Row hidden = h.set().row(50);
            h.set().erase(49, 2);
            h.onPage([&](int, const Request& request, State& state) {
                if (request.path.ends_with(')') || request.option("$filter").find(" eq ") != std::string::npos)
                    state.odata.set("Things").put(hidden);
                return std::nullopt;
            });
            QCOMPARE(outcome(h.run()), "succeeded +0 ~0 =99 -1");
            QCOMPARE(h.stored(), h.source());
        }
    }

    void aCountThatStaysHigherFailsTheRun()
    {
        Harness h;
        h.run();
        const Rows before = h.stored();
        h.set().erase(5);
        h.quirks().countError = 1;
        CONTAINS(outcome(h.run()), "counted 100 rows before the read and 100 after it, and sent 99");
        QCOMPARE(h.stored(), before);
    }

    void aCountCappedLikeThePageProvesNothing()
    {
        for (const bool byKey : {true, false}) {
            Harness h;
            h.quirks() = {.pageCap = 30, .links = Links::None, .ignoresOrderBy = true, .countError = -70};
            h.set().properties[0].filterable = byKey;
            QCOMPARE(outcome(h.run()), "succeeded +100 ~0 =0 -0");
        }
    }

    void withoutCountLinksOrSkipTheEndIsNotProven()
    {
        Harness h;
        h.quirks() = {.pageCap = 30, .links = Links::None};
        h.set().countable = false;
        forbidKeyPaging(h);
        h.onPage([](int, const Request& request, State&) {
            return request.has("$skip") ? std::optional(Reply{501}) : std::nullopt;
        });
        CONTAINS(outcome(h.run()), "cannot be proven");
    }

    void aServiceThatAnswersNoRowsWithAnErrorIsRead()
    {
        Harness h;
        h.onPage([](int, const Request& request, State& state) {
            return state.answer(request).values == 0 ? std::optional(Reply{404}) : std::nullopt;
        });
        QCOMPARE(outcome(h.run()), "succeeded +100 ~0 =0 -0");
    }

    void aServiceThatRefusesOrIsReadByLinks()
    {
        Harness h;
        h.quirks() = {.pageCap = 500, .refusesOrAcrossProperties = true};
        CONTAINS(h.log(h.run("PurchaseOrderItems")), "cannot be read in key order");
        QCOMPARE(h.stored("PurchaseOrderItems"), h.source("PurchaseOrderItems"));
        h.set("PurchaseOrderItems").erase(10, 3);
        QCOMPARE(outcome(h.run("PurchaseOrderItems")), "succeeded +0 ~0 =2397 -3");
    }

    void aSetWithoutSkipIsNeverSentOne()
    {
        Harness h;
        h.set("Postings").skippable = false;
        QCOMPARE(outcome(h.run("Postings")), "succeeded +3000 ~0 =0 -0");
        QVERIFY(h.takeRequests().filter("$skip=").isEmpty());
    }

    void anUnpageableSetTakesOneRequest()
    {
        Harness h(100, "/v2/");
        h.set().pageable = false;
        QCOMPARE(outcome(h.run()), "succeeded +100 ~0 =0 -0");
        QCOMPARE(h.takeRequests().filter("/Things?").size(), 1);
    }

    void ignoredPagingFailsInsteadOfLooping()
    {
        Harness h;
        h.quirks() = {.pageCap = 10, .links = Links::None, .ignoresFilter = true, .ignoresSkip = true};
        CONTAINS(outcome(h.run()), "repeats a page");
        h.onPage([](int, const Request&, State&) {
            return Reply{200, R"({"value":[],"@odata.nextLink":"Things?again=1"})"};
        });
        CONTAINS(outcome(h.run()), "same next link twice");
        QCOMPARE(h.stored(), Rows());
    }

    void moreRowsThanAskedForAreTaken()
    {
        Harness h(100, "/v2/");
        h.quirks() = {.ignoresFilter = true,
                      .ignoresOrderBy = true,
                      .ignoresTop = true,
                      .ignoresSkip = true,
                      .refusesRowAddress = true};
        QCOMPARE(outcome(h.run("Postings")), "succeeded +3000 ~0 =0 -0");
        h.set("Postings").erase(7);
        QCOMPARE(outcome(h.run("Postings")), "succeeded +0 ~0 =2999 -1");
        QCOMPARE(must(readLive(h.workspace, h.system.id, "Postings", {.limit = 5}, {}))->size(), 5);
    }

    void noMixOfQuirksGivesAWrongCopy()
    {
        QRandomGenerator random(5);
        const auto sometimes = [&] { return random.bounded(4) == 0; };
        int succeeded = 0;
        for (int round = 0; round < 80; ++round) {
            Harness h(random.bounded(60), random.bounded(2) ? u"/v2/"_s : u"/v4/"_s);
            h.quirks() = {.pageCap = static_cast<size_t>(random.bounded(15)),
                          .links = static_cast<Links>(random.bounded(6)),
                          .ignoresFilter = sometimes(),
                          .ignoresOrderBy = sometimes(),
                          .ignoresTop = sometimes(),
                          .ignoresSkip = sometimes(),
                          .refusesOrderBy = sometimes(),
                          .refusesCountPath = sometimes(),
                          .refusesRowAddress = sometimes(),
                          .countError = sometimes() ? -random.bounded(20) : 0};
            h.set().countable = !sometimes();
            h.set().properties[0].filterable = !sometimes();
            for (int pass = 0; pass < 2; ++pass) {
                const Rows before = pass == 0 ? Rows() : h.stored();
                const Run run = h.run();
                const bool worked = run.status == Run::Status::Succeeded;
                // Nothing can show a service that ignores $skip and also counts only the rows that it sends.
                if (h.quirks().ignoresSkip && h.quirks().countError < 0)
                    break;
                QVERIFY2(h.stored() == (worked ? h.source() : before), qPrintable(QString::number(round) + h.log(run)));
                QVERIFY2(worked || h.quirks().ignoresSkip, qPrintable(QString::number(round) + h.log(run)));
                succeeded += worked ? 1 : 0;
                h.set().put({"15", "new", "1"});
                h.set().erase(0, h.set().size() / 8);
            }
        }
        QVERIFY(succeeded > 110);
    }

    void draftsAreLeftOut()
    {
        Harness h(0);
        h.set().properties[1] = {"IsActiveEntity", "Active", sample::Type::Boolean};
        h.set().keyLength = 2;
        for (const sample::Row& row : {sample::Row{"1", "false", "5"}, {"1", "true", "6"}, {"2", "false", "7"}})
            h.set().put(row);
        QCOMPARE(outcome(h.run()), "succeeded +1 ~0 =0 -0");
        QCOMPARE(h.stored(), Rows{"1|1|6"});
        h.quirks().ignoresFilter = true;
        CONTAINS(outcome(h.run()), "sends drafts");
    }

    void successFactorsGetsASnapshotOfAllDates()
    {
        Harness h;
        std::vector<Request> pages;
        h.state()->hook = [&](const Request& request, State&) {
            if (request.path.ends_with("$metadata"))
                return Reply{200, metadataWith(false, thingWith(R"(<Property Name="startDate" Type="Edm.DateTime"/>)"),
                                               "", "SFOData")};
            if (request.path.ends_with("$count"))
                return Reply{200, "2"};
            pages.push_back(request);
            if (request.has("$skiptoken"))
                return Reply{200, R"({"d":{"results":[{"Id":2}]}})"};
            return Reply{.body = R"({"d":{"results":[{"Id":1}],"__next":"Things?$skiptoken=s"}})",
                         .headers = {{"Set-Cookie", "route=7; Path=/"},
                                     {"Set-Cookie", "session=8; Path=/"},
                                     {"X-CSRF-Token", "t"}}};
        };
        QCOMPARE(outcome(h.run()), "succeeded +2 ~0 =0 -0");
        QCOMPARE(pages.at(0).option("paging"), "snapshot");
        QCOMPARE(pages[0].option("fromDate") + pages[0].option("toDate"), "1900-01-019999-12-31");
        QCOMPARE(pages.at(1).header("cookie") + pages[1].header("x-csrf-token"), "route=7; session=8t");
    }

    void aTimeoutHalvesThePage()
    {
        for (const bool byKey : {true, false}) {
            Harness h(100, "/v2/");
            h.set("Postings").properties[0].filterable = byKey;
            h.onPage([](int, const Request& request, State&) {
                return request.has("$top") && std::stoi(request.option("$top")) <= 400 ? std::nullopt
                                                                                       : std::optional(Reply{504});
            });
            QCOMPARE(outcome(h.run("Postings")), "succeeded +3000 ~0 =0 -0");
            QCOMPARE(h.takeRequests().filter("$top=625").size(), 1);
        }
    }

    void aGatewayHostIsSearchedThroughItsCatalogs()
    {
        Harness h(0, "");
        const auto found = [&](const QString& words) {
            return namesIn(must(searchEntities(h.workspace, h.system.id, words, {})));
        };
        QCOMPARE(found("cost centers"), QStringList{"MASTER_DATA_SRV/CostCenters"});
        QCOMPARE(found("purchasing/"), (QStringList{"PURCHASING/PurchaseOrders", "PURCHASING/PurchaseOrderItems"}));
        h.add("purchaseorders");
        h.quirks().hidesCatalogs = true;
        h.workspace.forgetMetadata(h.system.id);
        QCOMPARE(outcome(h.run("PurchaseOrders")), "succeeded +600 ~0 =0 -0");
        CONTAINS(errorOf(searchEntities(h.workspace, h.system.id, "", {})), "No authorization");
        h.add("MASTER_DATA_SRV/Vendors");
        h.add("/sap/opu/odata/sap/MASTER_DATA_SRV/CostCenters");
        QCOMPARE(outcome(h.run("Vendors")), "succeeded +61 ~0 =0 -0");
        QCOMPARE(outcome(h.run("CostCenters")), "succeeded +120 ~0 =0 -0");
    }
};

QTEST_GUILESS_MAIN(TestPaging)
#include "tst_paging.moc"
