// SPDX-License-Identifier: MIT
#include "core/workspace/Recipes.h"
#include "tests/support/Driver.h"
#include "tests/support/RfcHarness.h"

#include <QComboBox>
#include <QLineEdit>
#include <QTest>

using namespace decant;
using namespace decant::test;

namespace {

void beginIn(Driver& user, const QString& search)
{
    user.click("newExtraction");
    user.choose("guideSystem", "ECC");
    user.type("guideEntitySearch", search);
}

} // namespace

class Models : public QObject {
    Q_OBJECT

private slots:
    void aHeaderIsJoinedWithItsItems()
    {
        RfcHarness h;
        Driver user(h.workspace);
        beginIn(user, "purchasing");
        user.clickRow("guideEntities", "EKKO", 1);
        Driver::waitFor("the fields", [&] { return user.rowCount("guideFields") == 10; });
        user.openTab("guideEntityTabs", "Joins");
        Driver::waitFor("the proposals",
                        [&] { return user.find<QComboBox>("guideJoinTarget").currentText() == "EKPO"; });
        user.click("guideJoin");
        const auto drawn = [&] { return user.find("guideJoinDiagram").accessibleDescription(); };
        Driver::waitFor("the join", [&] { return drawn() == "EKPO, inner join on EBELN"; });
        user.type("guideJoinAlias", "Item");
        QTest::keyClick(&user.find("guideJoinAlias"), Qt::Key_Return);
        Driver::waitFor("the alias", [&] { return drawn() == "Item (EKPO), inner join on EBELN"; });
        user.click("guideExtract");
        Driver::waitFor("the rows", [&] { return user.rowCount("dataGrid") == 90; });
        QCOMPARE(h.sql("SELECT count(DISTINCT Item_EBELP) FROM EKKO"), Rows{"3"});
    }

    void savingTakesWhatIsStillBeingTyped()
    {
        RfcHarness h;
        h.add(withJoin("EKKO", must(suggestJoin(h.workspace, h.system.id, "EKKO", "LFA1", {})), {}));
        Driver user(h.workspace);
        user.go(ui::Screen::Models);
        user.type("modelJoinFilter", "LAND1=DE");
        user.click("modelSave");
        Driver::waitFor("saving", [&] { return user.text("modelBanner") == "Saved."; });
        QCOMPARE(joinsIn(must(h.workspace.get<Model>(1)).entity.locator).joins.at(0).filter, "LAND1=DE");
    }

    void aBapiIsCalledOnlyAfterItsConfirmation()
    {
        RfcHarness h;
        Driver user(h.workspace);
        beginIn(user, "BAPI_COSTCENTER_GETLIST/");
        user.clickRow("guideEntities", "BAPI_COSTCENTER_GETLIST/COSTCENTER_LIST", 1);
        user.edit("guideInputs", "CONTROLLINGAREA", 2, "1000");
        user.type("guideCallKey", "costcenter");
        QTest::keyClick(&user.find("guideCallKey"), Qt::Key_Return);
        Driver::waitFor("the key", [&] { return user.text("guideCallKey") == "COSTCENTER"; });
        QVERIFY(h.takeCalls("r:BAPI_").isEmpty());
        user.answerNext(true);
        user.click("guideAllowAction");
        CONTAINS(user.question, "cannot tell whether a function changes data");
        Driver::waitFor("the preview", [&] { return user.rowCount("guidePreview") == 30; });
        user.click("guideExtract");
        Driver::waitFor("the rows", [&] { return user.rowCount("dataGrid") == 30; });
    }

    void standardModelsAreCheckedAndRun()
    {
        RfcHarness h;
        Driver user(h.workspace);
        beginIn(user, {});
        user.click("guideLibrary");
        user.tick("libraryList", "Cost centers");
        user.tick("libraryList", "Materials");
        user.click("libraryCheck");
        Driver::waitFor("the check", [&] { return user.column("libraryList", 6).count("Fits") == 2; });
        user.click("libraryAdd");
        Driver::waitFor("the runs", [&] {
            return std::ranges::count(must(history(h.workspace, {})), Run::Status::Succeeded, &Run::status) == 2;
        });
        QCOMPARE(h.sql("SELECT count(Name) FROM CostCenters"), Rows{"30"});
    }

    void addingSuchASystemSaysWhatToKnow()
    {
        const Harness h;
        Driver user(h.workspace);
        user.go(ui::Screen::Systems);
        user.click("systemNew");
        QCOMPARE(user.text("systemCaveat"), "");
        user.choose("systemKind", "SAP tables and BAPIs");
        CONTAINS(user.text("systemCaveat"), "tested against a simulator only");
    }
};

QTEST_MAIN(Models)
#include "tst_models.moc"
