// SPDX-License-Identifier: MIT
#include "tests/support/Driver.h"
#include "tests/support/Notes.h"

#include <QPlainTextEdit>

using namespace decant;
using namespace decant::test;
using ui::Screen;

namespace {

void runBy(Driver& user, const QString& button)
{
    user.click(button);
    Driver::waitFor("the run", [&] { return user.window.session().runs().isIdle(); });
}

} // namespace

class TestLoading : public QObject {
    Q_OBJECT

private slots:
    void historyShowsWhatARunChangedAndARowsTimeline()
    {
        Notes notes(Notes::Way::V4, 3);
        notes.add();
        notes.run();
        Driver user(notes.h->workspace);
        user.go(Screen::Tables);
        user.openTab("tableTabs", "Loading");
        user.click("loadingHistory");
        user.choose("loadingVanished", "Mark them with _deleted_at");
        user.click("tableSave");
        Driver::waitFor("the save", [&] { return user.text("tableBanner") == "Saved."; });
        runBy(user, "tableRun");
        notes.put(2, 9);
        notes.erase(3);
        runBy(user, "tableRun");

        user.go(Screen::Data);
        user.clickRow("dataGrid", "0000000002");
        QCOMPARE(user.cell("dataGrid", 1, 0), "NULL");
        CONTAINS(user.cell("dataGrid", 2, 0), "20");
        user.click("dataRecord");
        Driver::waitFor("the record",
                        [&] { return user.text("recordTitle") == "0000000002 was last changed by run 3."; });
        user.openTab("recordTabs", "Raw record");
        CONTAINS(user.find<QPlainTextEdit>("recordRaw").toPlainText(), "\"score\": 9");
        user.openTab("recordTabs", "Timeline");
        QCOMPARE(user.column("recordTimeline", 1), (Rows{"score", "LastChangeDateTime", "Inserted"}));

        user.click("recordRun");
        user.openTab("runTabs", "Changes");
        user.clickRow("runChanges", "Deleted");
        QCOMPARE(user.column("runChanges", 2).value(0) + user.column("runChanges", 3).value(0), "29");
    }

    void verifyListsAndRepairs()
    {
        Notes notes(Notes::Way::ServiceNow, 5);
        notes.add();
        notes.run();
        notes.erase(1);
        Driver user(notes.h->workspace);
        user.go(Screen::Tables);
        user.openTab("tableTabs", "Verify and reload");
        CONTAINS(user.text("verifyState"), "The watermark is 20");
        user.click("verifyStart");
        user.clickRow("verifyList", QString::fromStdString(notes.keyOf(1)));
        user.click("verifyBannerAction");
        Driver::waitFor("the repair",
                        [&] { return user.text("verifyBanner") == "Repaired: 0 missing, 1 extra, 0 stale."; });
        QCOMPARE(notes.stored(), notes.expected());

        notes.put(2, 0, 3 * Notes::oneDay);
        runBy(user, "reloadSince");
        QCOMPARE(notes.stored(), notes.expected());
        runBy(user, "reloadReplay");
        CONTAINS(notes.h->log(must(history(notes.h->workspace)).front()), "Replaying");
    }

    void aRelativeDateAsksWhatBecomesOfRows()
    {
        Notes notes(Notes::Way::V4, 3);
        const Id id = notes.add().id;
        Driver user(notes.h->workspace);
        user.go(Screen::Tables);
        user.openTab("tableTabs", "Filter");
        QVERIFY(!user.window.findChild<QWidget*>("tableVanished")->isVisible());
        user.type("tableQuery", "LastChangeDateTime>javascript:gs.daysAgo(90)");
        user.choose("tableVanished", "Keep them, as the source archives");
        user.click("tableSave");
        Driver::waitFor("the save", [&] { return user.text("tableBanner") == "Saved."; });
        QCOMPARE(must(notes.h->workspace.get<Table>(id)).loading.vanished, Loading::Vanished::Keep);
    }

    void changedFieldsAreAcceptedInTheEditor()
    {
        Notes notes(Notes::Way::V4, 0);
        notes.add({.loading = {.drift = Loading::Drift::Stop}});
        notes.rows().properties.push_back({"Colour", "Colour"});
        QCOMPARE(notes.run().status, Run::Status::Failed);
        Driver user(notes.h->workspace);
        user.go(Screen::Tables);
        CONTAINS(user.text("tableBanner"), "New fields: Colour.");
        user.click("tableBannerAction");
        user.click("tableSave");
        Driver::waitFor("the save", [&] { return user.text("tableBanner") == "Saved."; });
        QCOMPARE(notes.run().status, Run::Status::Succeeded);
    }
};

QTEST_MAIN(TestLoading)
#include "tst_loading.moc"
