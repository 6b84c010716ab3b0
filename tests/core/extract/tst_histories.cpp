// SPDX-License-Identifier: MIT
#include "core/workspace/Records.h"
#include "core/workspace/Removal.h"
#include "tests/support/Notes.h"

#include <QRandomGenerator>

using namespace decant;
using namespace decant::test;

namespace {

constexpr int historiesPerWay = 30;
constexpr int highestNumber = 60;

/// Random changes at a source, between runs and during them.
class History {
public:
    History(Notes& notes, quint32 seed) : m_notes(notes), m_random(seed), m_isSly(seed % 3 == 0) {}

    /// Whether it backdates or hides rows, which only a sweep can find.
    bool isSly() const { return m_isSly; }

    void changeSome()
    {
        for (int count = m_random.bounded(7); count > 0; --count)
            change();
    }

    /// A run that meets changes and faults, and may be cancelled.
    void roughRun()
    {
        const Cancel cancel;
        m_notes.h->state()->hook = [&](const sample::Request& request,
                                       sample::State& state) -> std::optional<sample::Reply> {
            const int dice = m_random.bounded(60);
            if (dice < 12)
                change();
            if (dice == 12)
                cancel.request();
            if (dice == 13 || dice == 14)
                return sample::Reply{dice == 13 ? 503 : 403};
            sample::Reply reply = state.answer(request);
            reply.cutOff = dice == 15;
            return reply;
        };
        const Rows before = m_notes.stored();
        const Run run = m_notes.run({.full = m_random.bounded(8) == 0}, cancel);
        m_notes.h->state()->hook = nullptr;
        if (run.status != Run::Status::Succeeded)
            QCOMPARE(m_notes.stored(), before);
    }

private:
    void change()
    {
        const int number = m_random.bounded(highestNumber);
        const int score = m_random.bounded(10);
        const int dice = m_random.bounded(m_isSly ? 10 : 8);
        m_notes.wait(std::array{0, 0, 0, 1, 700, Notes::oneDay}.at(m_random.bounded(6)));
        if (dice < 3)
            m_notes.put(number, score);
        else if (dice < 5)
            m_notes.put(number, score, m_random.bounded(590)); // Committed late.
        else if (dice < 8)
            m_notes.erase(number);
        else if (dice == 8)
            m_notes.put(number, score, Notes::oneDay * m_random.bounded(400, 9000));
        else
            m_notes.hide(number, score < 5);
    }

    Notes& m_notes;
    QRandomGenerator m_random;
    bool m_isSly;
};

} // namespace

class TestHistories : public QObject {
    Q_OBJECT

private slots:
    void afterAQuietRunTheCopyEqualsTheSource_data() { addWays(); }
    void afterAQuietRunTheCopyEqualsTheSource()
    {
        const Notes::Way way = fetchWay();
        Notes notes(way, highestNumber * 2 / 3);
        notes.h->quirks().pageCap = 16;
        int deltas = 0;
        for (quint32 i = 0; i < historiesPerWay; ++i) {
            const quint32 seed = 1 + i + static_cast<quint32>(way) * historiesPerWay;
            const int lowestScore = i % 2 == 0 ? 0 : 3;
            const Table table = notes.add(
                {.filter = lowestScore == 0 ? QString() : u"score>=3"_s, .loading = {.keepsHistory = i % 4 < 2}});
            History history(notes, seed);
            for (int round = 0; round < 3; ++round) {
                history.changeSome();
                history.roughRun();
            }
            history.changeSome();

            const Run quiet = notes.run({.sweep = history.isSly()});
            QVERIFY2(notes.stored() == notes.expected(lowestScore),
                     qPrintable(u"Seed %1: %2"_s.arg(seed).arg(notes.h->log(quiet))));
            QCOMPARE(must(listTables(notes.h->workspace)).at(0).freshness.rows, notes.expected(lowestScore).size());
            deltas += quiet.mode == Run::Mode::Delta ? 1 : 0;
            if (table.loading.keepsHistory)
                QCOMPARE(notes.h->sql("SELECT _id, score FROM notes_history WHERE _valid_to IS NULL ORDER BY 1"),
                         notes.h->sql("SELECT _id, score FROM notes ORDER BY 1"));
            else
                QCOMPARE(outcome(notes.run({.replay = true})), u"succeeded +0 ~0 =%1 -0"_s.arg(notes.stored().size()));
            must(removeTable(notes.h->workspace, table.id, Approval::Given, {}));
        }
        QCOMPARE_GT(deltas, historiesPerWay * 3 / 4);
    }

    void rowsThatTheMapSkipsStayKnown_data()
    {
        addWays({Notes::Way::V4, Notes::Way::DeltaLinks, Notes::Way::ServiceNow});
    }

    /// A skipped row may have an earlier version in the table, so the two are compared without those.
    void rowsThatTheMapSkipsStayKnown()
    {
        Notes notes(fetchWay(), highestNumber * 2 / 3);
        notes.h->quirks().pageCap = 16;
        for (quint32 seed = 1001; seed <= 1015; ++seed) {
            const Table table = notes.add();
            notes.edit([](Table& each) {
                each.limits.rejectPercent = 100;
                each.rules.on(MapRules::Event::Before) = {
                    "if (source.score == 0) reject(); ignore = source.score == 1;"};
            });
            History history(notes, seed);
            for (int round = 0; round < 4; ++round) {
                history.changeSome();
                history.roughRun();
            }
            history.changeSome();
            const Run quiet = notes.run({.sweep = true});
            QVERIFY2(notes.stored("_source_key NOT IN (SELECT source_key FROM _decant_skipped)") == notes.expected(2),
                     qPrintable(u"Seed %1: %2"_s.arg(seed).arg(notes.h->log(quiet))));
            QCOMPARE(quiet.counts.rejected, notes.expected().size() - notes.expected(1).size());
            QCOMPARE(notes.h->sql("SELECT count(*) FROM _decant_skipped"),
                     Rows{QString::number(notes.expected().size() - notes.expected(2).size())});
            QVERIFY(!notes.h->log(notes.run()).contains("swept"));
            must(removeTable(notes.h->workspace, table.id, Approval::Given, {}));
        }
    }
};

QTEST_GUILESS_MAIN(TestHistories)
#include "tst_histories.moc"
