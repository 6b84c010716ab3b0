// SPDX-License-Identifier: MIT
#include "core/workspace/Records.h"
#include "tests/support/Notes.h"

#include <QRandomGenerator>

using namespace decant;
using namespace decant::test;
using enum Notes::Way;

namespace {

Run runPart(Notes& notes, Id scheduleId, const QString& query)
{
    return notes.run({.occasion = {.scheduleId = scheduleId, .time = notes.h->clock->now(), .query = query}});
}

} // namespace

class TestParts : public QObject {
    Q_OBJECT

private slots:
    void twoQueriesFeedOneTable_data() { addWays({V2, DeltaLinks, ServiceNow}); }
    void twoQueriesFeedOneTable()
    {
        Notes notes(fetchWay(), 30);
        const Id id = notes.add({.filter = "score>=1"}).id;
        QCOMPARE(delta(runPart(notes, 1, "score<=1")), "full succeeded +3 ~0 =0 -0");
        QCOMPARE(delta(runPart(notes, 2, "score=2^NQscore=3")), "full succeeded +6 ~0 =0 -0");
        QCOMPARE(delta(runPart(notes, 1, "score<=1")), "delta succeeded +0 ~0 =0 -0");
        QVERIFY(!must(syncOf(notes.h->workspace, id)).watermark.isValid());

        notes.erase(1);
        notes.erase(2);
        notes.put(11, 9); // It leaves the query, but not the table's filter.
        notes.put(21, 0);
        QCOMPARE(delta(runPart(notes, 1, "score<=1")), "delta succeeded +0 ~1 =0 -2");
        QCOMPARE(notes.stored(), (Rows{"2|2", "3|3", "11|9", "12|2", "13|3", "22|2", "23|3"}));
        QCOMPARE(delta(runPart(notes, 2, "score=2")), "full succeeded +0 ~0 =2 -1");

        notes.h->change("notes", {.column = "twice", .field = "score"});
        runPart(notes, 2, "score=2");
        QCOMPARE(notes.stored("twice = score"), (Rows{"3|3", "11|9", "12|2", "13|3", "22|2", "23|3"}));
        QCOMPARE(outcome(notes.run({.replay = true})), "succeeded +0 ~0 =6 -0");
    }

    void aPartNeverMovesTheTablesWatermark()
    {
        Notes notes(V4, 9);
        notes.add();
        notes.run();
        notes.put(5, 6);
        notes.wait(3600);
        runPart(notes, 1, "score=1");
        QCOMPARE(delta(notes.run()), "delta succeeded +0 ~1 =0 -0");
    }

    void aQueryOnAFieldWithoutAColumnDeletesOnlyOnProof()
    {
        Notes notes(V4, 9);
        notes.add({.fields = {"Id"}});
        runPart(notes, 1, "score<5");
        runPart(notes, 2, "score>=5");
        notes.erase(1);
        QCOMPARE(delta(runPart(notes, 1, "score<5")), "delta succeeded +0 ~0 =5 -1");
    }

    void partsThatCoverTheTableKeepItEqualToTheSource()
    {
        Notes notes(ServiceNow, 40);
        notes.add();
        QRandomGenerator random(5);
        for (int round = 0; round < 40; ++round) {
            for (int edits = random.bounded(6); edits > 0; --edits) {
                if (const int number = random.bounded(60); random.bounded(3) == 0)
                    notes.erase(number);
                else
                    notes.put(number, random.bounded(10));
            }
            notes.wait(random.bounded(2000));
            runPart(notes, 1, "score<5");
            runPart(notes, 2, "score>=5");
            QVERIFY2(notes.stored() == notes.expected(), qPrintable(QString::number(round)));
        }
    }
};

QTEST_GUILESS_MAIN(TestParts)
#include "tst_parts.moc"
