// SPDX-License-Identifier: MIT
#include "core/workspace/Browse.h"
#include "core/workspace/Recipes.h"
#include "core/workspace/Sql.h"
#include "tests/support/Browsing.h"
#include "tests/support/RfcHarness.h"

#include <QTest>

using namespace decant;
using namespace decant::test;

namespace {

const BapiCall costCenters{"BAPI_COSTCENTER_GETLIST", "COSTCENTER_LIST", {"COSTCENTER"}, {{"CONTROLLINGAREA", "1000"}}};

void addCall(RfcHarness& h, const BapiCall& call)
{
    must(allowFunction(h.workspace, h.system.id, call.function, true, Approval::Given));
    h.add(locatorOf(call), {.name = "T"});
}

} // namespace

class Bapis : public QObject {
    Q_OBJECT

private slots:
    void theInterfaceIsDiscovered()
    {
        RfcHarness h;
        const Entity entity = must(describeEntity(h.workspace, h.system.id, "bapi_material_getlist", {}));
        QCOMPARE(namesIn(entity.fields), (Rows{"MATERIAL", "MATL_DESC"}));
        QCOMPARE(entity.inputs, (std::vector<Input>{{"MAXROWS", "The most rows", false, false, "0"},
                                                    {"MATNRSELECTION", "Materials to list", true}}));
        BapiCall wrong = costCenters;
        wrong.arguments = {{"CONTROLINGAREA", "1"}};
        CONTAINS(errorOf(describeEntity(h.workspace, h.system.id, locatorOf(wrong), {})),
                 "Did you mean CONTROLLINGAREA?");
        wrong.arguments.clear();
        addCall(h, wrong);
        CONTAINS(h.run("T").error, "needs a value for CONTROLLINGAREA");
    }

    void anErrorWithStatus200KeepsNoRow_data()
    {
        QTest::addColumn<QByteArray>("message");
        QTest::addColumn<QString>("said");
        QTest::newRow("E")
            << QByteArray("<item><TYPE>E</TYPE><ID>KS</ID><NUMBER>007</NUMBER><MESSAGE>No right</MESSAGE></item>")
            << "No right (E KS/007)";
        QTest::newRow("A, behind a success")
            << QByteArray("<item><TYPE>S</TYPE></item><item><TYPE>A</TYPE><MESSAGE>Ended</MESSAGE></item>") << "Ended";
        QTest::newRow("X") << QByteArray("<item><TYPE>X</TYPE><MESSAGE>Dump</MESSAGE></item>") << "Dump";
    }

    void anErrorWithStatus200KeepsNoRow()
    {
        QFETCH(const QByteArray, message);
        QFETCH(const QString, said);
        RfcHarness h;
        addCall(h, costCenters);
        h.rewrite("r:BAPI_", "<RETURN>", "<RETURN>" + message);
        CONTAINS(h.run("T").error, said);
        QCOMPARE(h.sql("SELECT count(*) FROM T"), Rows{"0"});
    }

    void aStructureOfMessagesIsHeededAndWarningsAreLogged()
    {
        RfcHarness h;
        addCall(h, {"BAPI_COMPANYCODE_GETLIST", "COMPANYCODE_LIST"});
        h.rewrite("r:BAPI_", "<TYPE></TYPE>", "<TYPE>W</TYPE><MESSAGE>Old data</MESSAGE>");
        const Run run = h.run("T");
        QCOMPARE(run.counts.inserted, 30);
        CONTAINS(h.log(run), "Old data");
        h.rewrite("r:BAPI_", "<CODE></CODE><TYPE></TYPE>", "<CODE>FN020</CODE><TYPE>E</TYPE>");
        CONTAINS(h.run("T").error, "E FN020");
        h.rewrite("r:BAPI_", "RETURN>", "OTHER>");
        CONTAINS(h.run("T").error, "lacks RETURN");
    }

    void everyTableOfMessagesIsHeededAndAQuotedValueIsOne()
    {
        RfcHarness h;
        h.ecc().functions[costCenters.function.toStdString()].parameters.push_back(
            {{"PARAMCLASS", "T"}, {"PARAMETER", "MORE"}, {"TABNAME", "BAPIRET2"}});
        addCall(h, {costCenters.function, costCenters.result, {}, {{"CONTROLLINGAREA", "\"A, B\""}}, {"KS/123"}});
        h.rewrite("r:BAPI_", "<RETURN>", "<MORE><item><TYPE>E</TYPE><MESSAGE>Locked</MESSAGE></item></MORE><RETURN>");
        CONTAINS(h.run("T").error, "Locked");
        CONTAINS(h.takeCalls("r:BAPI_").join(u' '), "<CONTROLLINGAREA>A, B<");
    }

    void onlyListedMessagesMeanThatNothingWasFound()
    {
        RfcHarness h;
        BapiCall call = costCenters;
        call.arguments = {{"controllingarea", "1000, 2000"}};
        addCall(h, call);
        CONTAINS(h.run("T").error, "No cost centers were found (E KS/123)");
        call.emptyMessages = {"ks/123"};
        must(redefineModel(h.workspace, 1, locatorOf(call), {}));
        QCOMPARE(outcome(h.run("T")), "succeeded +30 ~0 =0 -0");
    }

    void aResultAtTheLimitIsSplitOrFails()
    {
        RfcHarness h;
        BapiCall call{"BAPI_MATERIAL_GETLIST", "MATNRLIST", {}, {{"MAXROWS", "10"}}};
        addCall(h, call);
        CONTAINS(h.run("T").error, "gave 10 rows, which is its limit");
        call.arguments.push_back({"MATNRSELECTION", "101..125, 128"});
        must(redefineModel(h.workspace, 1, locatorOf(call), {}));
        QCOMPARE(h.run("T").error, "");
        call.arguments.back().value = u"101.."_s;
        CONTAINS(errorOf(readLive(h.workspace, h.system.id, locatorOf(call), {}, {})), "needs two ends");
        QCOMPARE(h.sql("SELECT count(*), count(DISTINCT MATERIAL), min(MATERIAL) FROM T"),
                 Rows{"26|26|000000000000000101"});
    }

    void differentRowsWithOneKeyAreReported()
    {
        RfcHarness h;
        BapiCall call = costCenters;
        call.key = {"co_area"};
        addCall(h, call);
        CONTAINS(h.run("T").error, "different rows with the key 1000");
    }

    void anAskedInputComesFromTheQuery()
    {
        RfcHarness h;
        addCall(
            h,
            {costCenters.function, costCenters.result, costCenters.key, {{"CONTROLLINGAREA", {}, true}}, {"KS/123"}});
        const auto found = [&](const QString& query) { return lookUp(h.workspace, 1, {.query = query}, {}); };
        CONTAINS(errorOf(found({})), "Filter on it");
        QCOMPARE(must(found("CONTROLLINGAREA=1000^COSTCENTER=105"))->size(), 1);
        QCOMPARE(must(found("CONTROLLINGAREA=2000"))->size(), 0);
        RowSet rows;
        must(runSql(h.workspace,
                    {"SELECT CONTROLLINGAREA, count(*) FROM live_T WHERE CONTROLLINGAREA IN ('1000', '3000')"}, rows,
                    {}));
        QCOMPARE(linesOf(rows), Rows{"1000|30"});
    }
};

QTEST_GUILESS_MAIN(Bapis)
#include "tst_bapis.moc"
