// SPDX-License-Identifier: MIT
#include "core/workspace/Browse.h"
#include "core/workspace/Recipes.h"
#include "core/workspace/Systems.h"
#include "tests/support/RfcHarness.h"

#include <QTest>

using namespace decant;
using namespace decant::test;

class RfcTransport : public QObject {
    Q_OBJECT

private slots:
    void theTestNamesTheSystemAndItsClient()
    {
        RfcHarness h;
        CONTAINS(must(testSystem(h.workspace, h.system, {}, {})), "Sysid: SMP");
        const sample::Request request = h.state()->requests.at(0);
        QCOMPARE(request.target, "/sap/bc/soap/rfc?sap-client=100&sap-language=EN");
        QCOMPARE(request.header("content-type"), "text/xml; charset=utf-8");
        h.system.url += "other/rfc";
        CONTAINS(errorOf(testSystem(h.workspace, h.system, {}, {})), "HTTP 404 Not Found for /other/rfc");
    }

    void aFaultIsReportedAndNotRetried()
    {
        RfcHarness h;
        h.add("LFA1");
        h.ecc().table("LFA1").isClosed = true;
        h.takeCalls({});
        CONTAINS(h.run("LFA1").error,
                 "NOT_AUTHORIZED: No authorization to display this table. The user needs the right");
        QVERIFY(h.takeCalls("<QUERY_TABLE>LFA1").size() <= h.system.parallel);
        h.onCall("<QUERY_TABLE>LFA1", [](int, const auto&, auto&) {
            return sample::Reply{500,
                                 "<e:Envelope xmlns:e='x'><e:Body><e:Fault><faultstring>Out of "
                                 "memory</faultstring></e:Fault></e:Body></e:Envelope>",
                                 "text/xml"};
        });
        CONTAINS(h.run("LFA1").error, "with Out of memory.");
    }

    void aMissingResultIsNoEmptyTable()
    {
        RfcHarness h;
        h.add("LFA1");
        h.run("LFA1");
        h.rewrite("<QUERY_TABLE>LFA1", "DATA>", "OTHER>");
        CONTAINS(h.run("LFA1").error, "lacks DATA");
        QCOMPARE(h.sql("SELECT count(*) FROM LFA1"), Rows{"30"});
    }

    void oneSessionServesAllCalls()
    {
        RfcHarness h;
        h.addWideTable(30'000);
        h.add("ZT");
        h.run("ZT");
        must(searchEntities(h.workspace, h.system.id, "vendor", {}));
        QVERIFY(h.ecc().calls > 10);
        QCOMPARE(h.ecc().sessions, 1U);
    }

    void aRefusedLogonIsTriedOnce_data()
    {
        QTest::addColumn<bool>("isPage");
        QTest::newRow("401") << false;
        QTest::newRow("a page with status 200") << true;
    }

    void aRefusedLogonIsTriedOnce()
    {
        QFETCH(const bool, isPage);
        RfcHarness h;
        h.system.logon = {.method = Logon::Method::Basic, .user = "EXTRACT"};
        h.saveSystem({.logon = "secret"});
        h.add("LFA1");
        h.onCall(
            {}, [isPage](int, const auto&, auto&) { return isPage ? sample::Reply::logonPage() : sample::Reply{401}; });
        h.takeCalls({});
        CONTAINS(h.run("LFA1").error, "logon");
        QCOMPARE(h.run("LFA1").status, Run::Status::Failed);
        QCOMPARE(h.takeCalls({}).size(), 1);
    }

    void anInactiveNodeIsNamedAndAnOutageIsRetried()
    {
        RfcHarness h;
        h.add("LFA1");
        h.onCall("<QUERY_TABLE>LFA1", [](int call, const sample::Request& request, sample::State& state) {
            sample::Reply reply = call == 1 ? sample::Reply{503} : state.answer(request);
            reply.cutOff = call == 2;
            reply.body.resize(call == 3 ? reply.body.size() - 30 : reply.body.size());
            return reply;
        });
        QCOMPARE(outcome(h.run("LFA1")), "succeeded +30 ~0 =0 -0");
        h.ecc().quirks.isInactive = true;
        CONTAINS(h.run("LFA1").error, "active in transaction SICF");
    }

    void onlyConfirmedFunctionsAreCalled()
    {
        RfcHarness h;
        const QString result = u"BAPI_COMPANYCODE_GETLIST/COMPANYCODE_LIST"_s;
        const QString function = result.section(u'/', 0, 0);
        CONTAINS(errorOf(readLive(h.workspace, h.system.id, result, {}, {})), "confirmed that it only reads");
        QCOMPARE(allowFunction(h.workspace, h.system.id, function, true, Approval::Ask).error().kind,
                 Error::Kind::NeedsApproval);
        QVERIFY(h.takeCalls("r:BAPI_").isEmpty());
        must(allowFunction(h.workspace, h.system.id, function.toLower(), true, Approval::Given));
        QCOMPARE(must(readLive(h.workspace, h.system.id, result, {}, {}))->size(), 30);
        must(allowFunction(h.workspace, h.system.id, function, false, Approval::Ask));
        QVERIFY(!readLive(h.workspace, h.system.id, result, {}, {}));
        CONTAINS(errorOf(allowFunction(h.workspace, h.system.id, "BAPI_TRANSACTION_COMMIT", true, Approval::Given)),
                 "never calls");
        CONTAINS(errorOf(allowFunction(h.workspace, h.system.id, "RODPS_REPL_ODP_FETCH", true, Approval::Given)),
                 "SAP forbids");
    }

    void tablesAndFunctionsAreFoundByNameAndDescription()
    {
        RfcHarness h;
        const auto found = [&](const QString& words) {
            return namesIn(must(searchEntities(h.workspace, h.system.id, words, {})));
        };
        QCOMPARE(found("PURCHASING doc"), (Rows{"EKKO", "EKPO"}));
        QCOMPARE(found("lfa1"), Rows{"LFA1"});
        QCOMPARE(found("company"), (Rows{"T001", "BAPI_COMPANYCODE_GETLIST/"}));
        QCOMPARE(found("BAPI_MATERIAL_GETLIST/"), Rows{"BAPI_MATERIAL_GETLIST/MATNRLIST"});
        QCOMPARE(found("o'x"), Rows{});
        h.ecc().table("DD02T").isClosed = true;
        QCOMPARE(found("lfa1"), Rows{"LFA1"});
        CONTAINS(errorOf(searchEntities(h.workspace, h.system.id, "vendors", {})), "DD02T cannot be read");
        CONTAINS(errorOf(describeEntity(h.workspace, h.system.id, "NOPE", {})), "has no table NOPE");
    }

    void theDictionaryGivesFieldsAndKeysInEitherWay()
    {
        for (const bool isHidden : {false, true}) {
            RfcHarness h;
            h.ecc().quirks.hidesFieldInfo = isHidden;
            const Entity entity = must(describeEntity(h.workspace, h.system.id, "vbap", {}));
            QCOMPARE(entity.label, "Items of sales documents");
            QCOMPARE(entity.key, (Rows{"VBELN", "POSNR"}));
            QCOMPARE(namesIn(entity.fields),
                     (Rows{"VBELN", "POSNR", "MATNR", "KWMENG", "NETWR", "WAERK", "ERDAT", "AEDAT"}));
            QCOMPARE(entity.changeField, "AEDAT");
            QCOMPARE(must(describeEntity(h.workspace, h.system.id, "EKKO", {})).changeField, "");
        }
    }
};

QTEST_GUILESS_MAIN(RfcTransport)
#include "tst_rfc_transport.moc"
