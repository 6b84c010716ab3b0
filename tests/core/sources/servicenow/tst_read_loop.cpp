// SPDX-License-Identifier: MIT
#include "core/workspace/Systems.h"
#include "tests/support/InstanceHarness.h"

#include <QRandomGenerator>

using namespace decant;
using namespace decant::test;
using sample::Reply;
using sample::Request;
using sample::State;
using sample::servicenow::column;
using Form = sample::servicenow::Quirks::Cancel;

namespace {

QString tested(const Harness& h)
{
    const Result<QString> found = testSystem(h.workspace, h.system, {}, {});
    return found ? *found : found.error().text();
}

} // namespace

class TestReadLoop : public QObject {
    Q_OBJECT

private slots:
    void hiddenRowsAreSteppedOverAndCounted()
    {
        for (const size_t cap : {0, 100}) {
            InstanceHarness h(5000);
            h.hide(1000, 1500);
            h.instance().quirks.pageCap = cap;
            const Run run = h.run("incident");
            QCOMPARE(outcome(run), "succeeded +4500 ~0 =0 -0");
            QCOMPARE(h.storedIds(), h.readableIds());
            CONTAINS(run.note(), "500 rows were counted but not readable");
            CONTAINS(h.log(run), "4 key ranges");
            for (const QString& request : h.takeRequests().filter("/incident?"))
                CONTAINS(request, "sysparm_display_value=false&sysparm_exclude_reference_link=true&sysparm_suppress_"
                                  "pagination_header=true");
        }
    }

    void noPatternOfHiddenRowsLosesOne()
    {
        QRandomGenerator random(9);
        InstanceHarness h(2500);
        h.add("incident", {.fields = {"number"}});
        for (int round = 0; round < 25; ++round) {
            std::set<std::string> hidden;
            for (int runs = random.bounded(5); runs > 0; --runs)
                for (int at = random.bounded(-500, 2500), end = at + random.bounded(1500); at < std::min(end, 2500);
                     ++at)
                    if (at >= 0 && random.bounded(400) > 0)
                        hidden.insert(*h.table().rows.value(at, 0));
            h.table().hidesRow = [hidden](const std::string& id) { return hidden.contains(id); };
            h.instance().quirks.pageCap = std::array{0, 100, 250}.at(random.bounded(3));
            const Run run = h.run("incident", {.allowDeletes = true, .full = true});
            QCOMPARE(h.storedIds(), h.readableIds());
            QCOMPARE(run.counts.unreadable, std::ssize(hidden));
        }
    }

    void withoutACountTheEndIsNotProven()
    {
        InstanceHarness h;
        h.add("incident");
        h.instance().quirks.omitsCount = true;
        CONTAINS(outcome(h.run("incident")), "not proven");
    }

    void rowsThatChangeMeanwhileShiftNothing()
    {
        InstanceHarness h;
        h.add("incident");
        h.instance().quirks.pageCap = 50;
        const Rows all = h.readableIds();
        h.onPage([](int page, const Request&, State& state) {
            if (page > 1)
                state.instance.table("incident").rows.erase(0, 10);
            return std::nullopt;
        });
        QCOMPARE(h.run("incident").counts.unreadable, 0);
        QCOMPARE(h.storedIds(), all);
    }

    void rowsOfOneSecondAreOrderedById()
    {
        InstanceHarness h;
        for (size_t position = 0; position < 300; ++position)
            h.setValue(position, "sys_updated_on", "2026-05-01 08:00:00");
        h.instance().quirks.pageCap = 40;
        h.add("incident", {.filter = "sys_updated_on>=2026-05-01 08:00:00"});
        QCOMPARE(outcome(h.run("incident")), "succeeded +300 ~0 =0 -0");
    }

    void aFilterWithAlternativesStillPages()
    {
        InstanceHarness h;
        h.run("incident");
        h.instance().quirks.pageCap = 20;
        h.add("incident", {.name = "some", .filter = "priority=1^NQstate=7^ORcaller_id.active=false^ORDERBYnumber^EQ"});
        h.run("some");
        h.run("sys_user");
        QCOMPARE(h.sql("SELECT sys_id FROM some ORDER BY 1"),
                 h.sql("SELECT i.sys_id FROM incident i JOIN sys_user u ON u.sys_id = caller_id WHERE priority = 1 OR "
                       "state = 7 OR NOT u.active ORDER BY 1"));
    }

    void aDroppedPagingTermStopsTheRun()
    {
        InstanceHarness h;
        h.add("incident");
        h.onPage([](int, Request request, State& state) {
            request.options.erase("sysparm_query");
            state.instance.quirks.pageCap = 50;
            return state.answer(request);
        });
        CONTAINS(outcome(h.run("incident")), "repeats a page");
    }

    void everyFormOfCancellationHalvesThePage()
    {
        for (const Form form : {Form::StrayString, Form::InvalidJson, Form::CutOff, Form::ServerError}) {
            InstanceHarness h(700);
            h.setValue(3, "short_description", "Transaction cancelled: maximum execution time exceeded");
            h.add("incident");
            h.instance().quirks = {.cancelsAbove = 200, .cancel = form};
            const Run run = h.run("incident");
            QCOMPARE(outcome(run), "succeeded +700 ~0 =0 -0");
            CONTAINS(h.log(run), "Asking for 125 rows");

            h.instance().quirks.cancelsAbove = 10;
            CONTAINS(outcome(h.run("incident")),
                     form == Form::CutOff ? u"cut off"_s : u"maximum execution time exceeded"_s);
            QCOMPARE(h.storedIds(), h.readableIds());
        }
    }

    void pagesGrowWithTheTable()
    {
        InstanceHarness h(60'000);
        h.add("incident", {.fields = {"number"}});
        QCOMPARE(h.run("incident").counts.inserted, 60'000);
        const QStringList requests = h.takeRequests();
        QVERIFY(requests.filter("sysparm_limit=1500&").size() > 30);
        QVERIFY(requests.filter("sysparm_limit=2000&").isEmpty());
    }

    void falseSuccessesAreNeverZeroRows()
    {
        for (const Reply& reply :
             std::vector<Reply>{{200, "null"}, {200, "[]"}, {200, ""}, {202, ""}, {200, "{}"}, {500, "{}"}}) {
            InstanceHarness h(50);
            h.run("incident");
            h.onPage([&](int page, const Request&, State&) { return page < 3 ? std::optional(reply) : std::nullopt; });
            QCOMPARE(outcome(h.run("incident", {.full = true})), "succeeded +0 ~0 =50 -0");
            h.onPage([&](int, const Request&, State&) { return reply; });
            QCOMPARE(h.run("incident").status, Run::Status::Failed);
            QCOMPARE(h.storedIds().size(), 50);
        }
    }

    void aHibernatingInstanceIsNamed()
    {
        InstanceHarness h;
        h.run("incident");
        h.instance().quirks.isHibernating = true;
        CONTAINS(outcome(h.run("incident")), "is hibernating");
        CONTAINS(tested(h), "is hibernating");
        QCOMPARE(h.storedIds(), h.readableIds());
    }

    void aUserWhoseZoneShiftsTimesIsFoundOut()
    {
        InstanceHarness h;
        QCOMPARE(tested(h), "Connected to a ServiceNow instance.");
        h.add("incident", {.filter = "opened_at>javascript:gs.yearsAgo(1)"});
        h.instance().quirks.readsTimesInUserZone = true;
        CONTAINS(tested(h), "GMT");
        CONTAINS(outcome(h.run("incident")), "GMT");
        QVERIFY(h.takeRequests().filter("yearsAgo").isEmpty());
    }

    void fieldAclsWarnAndAHiddenIdFails()
    {
        InstanceHarness h;
        h.add("incident");
        h.table().hiddenFields = {"category"};
        const Run run = h.run("incident");
        QCOMPARE(run.counts.warnings, 1);
        CONTAINS(h.log(run), "category is NULL, since the source never sent");
        h.table().hiddenFields = {"sys_id"};
        CONTAINS(outcome(h.run("incident", {.full = true})), "without their sys_id");
    }

    void aMissingQueryRightIsNamedAtSetUpAndNotRetried()
    {
        InstanceHarness h;
        h.table().deniesRangeQueries = true;
        CONTAINS(errorOf(addTables(h.workspace, h.system.id, {"incident"}, TableOptions(), {})),
                 "query_range on incident.sys_id");
        QCOMPARE(h.takeRequests().filter("/incident?").size(), 1);
    }

    void idsAreOpaqueText()
    {
        InstanceHarness h;
        sample::Dataset& rows = h.addTable("u_odd", {column("name", "Name", "string")}).rows;
        for (const char* id :
             {"-1", "a^b", "a^c", "B1", "b2", "c,d", "global", "javascript:1", "javascript:2", "x y&z", "ZZ"})
            rows.put({id, "n"});
        h.instance().quirks.pageCap = 25;
        h.add("u_odd");
        h.onPage(
            [](int, Request request, State& state) {
                request.options["sysparm_limit"] =
                    request.option("sysparm_query").find("IN") == std::string::npos ? "2" : "100";
                return state.answer(request);
            },
            "u_odd");
        QCOMPARE(outcome(h.run("u_odd")), "succeeded +11 ~0 =0 -0");
        rows.erase(1, 5);
        QCOMPARE(outcome(h.run("u_odd")), "succeeded +0 ~0 =6 -5");
        QCOMPARE(h.storedIds("u_odd", "name"), h.readableIds("u_odd", "name"));
    }

    void idsThatShareAPrefixStillSpread()
    {
        InstanceHarness h;
        h.addTable("u_skewed", {column("name", "Name", "string")}).rows.generate(4400, [](size_t row, size_t) {
            return "aaaa" + std::to_string(10'000 + row);
        });
        QCOMPARE(h.run("u_skewed").counts.read, 4400);
        QCOMPARE(h.takeRequests().filter("sys_id<=aaaa12199^sys_id>aaaa11099^").size(), 1);
    }

    void addressesStayShort()
    {
        InstanceHarness h(700);
        std::vector<sample::Property> columns;
        columns.reserve(400);
        for (int i = 0; i < 400; ++i)
            columns.push_back(column("u_a_rather_long_name_" + std::to_string(i), "Long", "string"));
        h.addTable("u_wide", columns).rows.generate(3, [](size_t row, size_t) { return std::to_string(row); });
        QCOMPARE(outcome(h.run("u_wide")), "succeeded +3 ~0 =0 -0");
        QCOMPARE(h.sql("SELECT max(u_a_rather_long_name_399) FROM u_wide"), Rows{"2"});
        h.run("incident");
        h.table().rows.erase(0, 600);
        QCOMPARE(outcome(h.run("incident", {.allowDeletes = true, .full = true})), "succeeded +0 ~0 =100 -600");
        CONTAINS(errorOf(addTables(h.workspace, h.system.id, {"task"},
                                   {.filter = "numberIN" + u"INC0000001,"_s.repeated(900)}, {})),
                 "too long");
    }

    void textIsNeverCutAndBadValuesAreKept()
    {
        InstanceHarness h(3);
        h.setValue(0, "short_description", std::string(5000, 'x') + '\0' + "y");
        h.setValue(0, "opened_at", "yesterday");
        QCOMPARE(h.run("incident").counts.warnings, 1);
        QCOMPARE(
            h.sql(
                "SELECT length(CAST(short_description AS BLOB)), _as_sent ->> 'opened_at' FROM incident WHERE _id = 1"),
            Rows{"5002|yesterday"});
    }

    void aRateLimitIsWaitedOut()
    {
        InstanceHarness h;
        h.add("incident");
        h.onPage([](int page, const Request&, State&) {
            const Reply refusal{429,
                                R"({"error":{"message":"Rate limit exceeded","detail":null}})",
                                "text/json",
                                {{"Retry-After", "3000"}}};
            return page == 1 ? std::optional(refusal) : std::nullopt;
        });
        const Run run = h.run("incident");
        QCOMPARE(outcome(run), "succeeded +300 ~0 =0 -0");
        QCOMPARE(h.clock->waitedMilliseconds.load(), 3'000'000);
        CONTAINS(h.log(run), "Rate limit exceeded. Trying again in 50 min");
    }

    void parallelRequestsShareNoCookie()
    {
        InstanceHarness h(9000);
        h.add("incident", {.fields = {"number"}});
        h.state()->latency = std::chrono::milliseconds(40);
        h.run("incident");
        QCOMPARE(h.state()->mostAtOnce, 4);
        for (const Request& request : h.state()->requests)
            QCOMPARE(request.header("cookie"), "");
    }

    void everyGrantRenewsItsTokenMidRun()
    {
        using enum Logon::Grant;
        for (const Logon::Grant grant : {ClientCredentials, Password, RefreshToken}) {
            InstanceHarness h;
            h.state()->guard = {sample::Guard::Method::OAuth, "client", "hidden", "extract", "p&ss", "r+1",
                                grant == RefreshToken};
            h.system.logon = {.method = Logon::Method::OAuth,
                              .user = "client",
                              .clientInHeader = grant == RefreshToken,
                              .grant = grant,
                              .account = "extract"};
            h.saveSystem({.logon = "hidden", .grant = grant == Password ? u"p&ss"_s : u"r+1"_s});
            h.add("incident");
            h.instance().quirks.pageCap = 50;
            h.onPage([](int page, const Request&, State& state) {
                if (page == 2 || page == 4)
                    state.guard.oldestValidToken = state.guard.tokensIssued + 1;
                return std::nullopt;
            });
            QCOMPARE(outcome(h.run("incident")), "succeeded +300 ~0 =0 -0");
            QCOMPARE(h.state()->guard.refusals, 2);

            h.state()->guard.oldestValidToken = 999;
            CONTAINS(outcome(h.run("incident")), "refused the logon");
            QCOMPARE(h.state()->guard.refusals, 4);
        }
    }

    void basicAndApiKeyLogOnFromAPastedPage()
    {
        InstanceHarness h;
        h.state()->guard = {sample::Guard::Method::ApiKey, "x-sn-apikey", "k"};
        const QString origin = h.system.url;
        h.system.url += "now/nav/ui/classic/params/target/incident_list.do%3Fsysparm_query%3D";
        h.system.logon = {Logon::Method::ApiKey};
        h.saveSystem({u"k"_s});
        QCOMPARE(h.system.url, origin);
        CONTAINS(tested(h), "Connected");
        h.system.logon = {Logon::Method::Basic, "admin"};
        h.saveSystem({u"k"_s});
        CONTAINS(tested(h), "snc_basic_auth_api_access");
    }

    void aViewLoadsInFullWithItsTablesTypes()
    {
        InstanceHarness h(2500);
        h.hide(900, 2100, "incident_caller");
        const Run run = h.run("incident_caller");
        QCOMPARE(h.storedIds("incident_caller", "inc_number"), h.readableIds("incident_caller", "inc_number"));
        QCOMPARE(run.counts.unreadable, 1200);
        QCOMPARE(h.sql("SELECT DISTINCT typeof(inc_priority) FROM incident_caller"), Rows{"integer"});
        QVERIFY(h.takeRequests().filter("sys_id>").isEmpty());
        h.table("incident_caller").rows.erase(0);
        QCOMPARE(outcome(h.run("incident_caller")), "succeeded +0 ~0 =1299 -1");
    }

    void aRotatedTableIsReadInWindowsOfTime()
    {
        InstanceHarness h(6000);
        h.table().isRotated = true;
        h.instance().describeTables();
        h.setValue(5, "sys_created_on", std::nullopt);
        h.add("incident", {.fields = {"number"}});
        h.takeRequests();
        QCOMPARE(outcome(h.run("incident")), "succeeded +6000 ~0 =0 -0");
        for (const QString& request : h.takeRequests().filter("sys_id,number"))
            CONTAINS(request, "sysparm_query=sys_created_on");
    }
};

QTEST_GUILESS_MAIN(TestReadLoop)
#include "tst_read_loop.moc"
