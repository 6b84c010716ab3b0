// SPDX-License-Identifier: MIT
#include "core/catalog/Hours.h"
#include "core/schedule/QueryScript.h"
#include "core/schedule/Starts.h"
#include "tests/support/Check.h"

using namespace decant;
using namespace decant::test;
using enum Timing::Frequency;

namespace {

QDateTime at(const QString& utc)
{
    return QDateTime::fromString(utc + u'Z', Qt::ISODate);
}

QString starts(const Timing& timing, const QString& from, int count = 3)
{
    QStringList texts;
    for (const QDateTime& start : nextStarts(must(checked(timing)), at(from), at(from), count))
        texts << start.toString(u"MM-dd HH:mm");
    return texts.join(", ");
}

Result<QString> scripted(const QString& script, const QString& query = u"a=1"_s)
{
    return resolveQuery({.query = query, .queryScript = script}, at("2027-01-01T10:00:00"), at("2027-01-02T10:00:00"),
                        {}, std::chrono::milliseconds(200));
}

} // namespace

class TestStarts : public QObject {
    Q_OBJECT

private slots:
    void aSkippedTimeRunsLaterByTheGap()
    {
        QCOMPARE(starts({Daily, {2, 30}, "Europe/Berlin"}, "2027-03-26T12:00"),
                 "03-27 01:30, 03-28 01:30, 03-29 00:30");
        QCOMPARE(starts({Daily, {2, 30}, "america/new york"}, "2027-03-12T12:00"),
                 "03-13 07:30, 03-14 07:30, 03-15 06:30");
        QCOMPARE(starts({Daily, {2, 15}, "Australia/Lord_Howe"}, "2027-10-01T00:00"),
                 "10-01 15:45, 10-02 15:45, 10-03 15:15");
        QCOMPARE(starts({Weekly, {2, 30}, "Europe/Berlin", 7}, "2027-03-20T12:00"),
                 "03-21 01:30, 03-28 01:30, 04-04 00:30");
    }

    void aRepeatedTimeRunsOnceTheFirstTime()
    {
        QCOMPARE(starts({Daily, {2, 30}, "Europe/Berlin"}, "2027-10-29T12:00"),
                 "10-30 00:30, 10-31 00:30, 11-01 01:30");
        QCOMPARE(starts({Daily, {1, 30}, "America/New_York"}, "2027-11-05T12:00"),
                 "11-06 05:30, 11-07 05:30, 11-08 06:30");
        QCOMPARE(starts({Daily, {1, 45}, "Australia/Lord_Howe"}, "2027-04-02T00:00"),
                 "04-02 14:45, 04-03 14:45, 04-04 15:15");
        QCOMPARE(starts({Daily, {2, 30}, "Europe/Berlin"}, "2027-10-31T00:45", 1), "11-01 01:30");
    }

    void hourlyWaitsForItsTimeAndThenCountsHours()
    {
        QCOMPARE(starts({Hourly, {9, 15}, "UTC"}, "2027-05-01T10:00"), "05-02 09:15, 05-02 10:15, 05-02 11:15");
        QCOMPARE(starts({Hourly, {1, 30}, "Europe/Berlin"}, "2027-10-30T22:00", 4),
                 "10-30 23:30, 10-31 00:30, 10-31 01:30, 10-31 02:30");
        QCOMPARE(starts({.frequency = Every, .everySeconds = 40 * 86'400}, "2027-01-01T08:00", 2),
                 "02-10 08:00, 03-22 08:00");
    }

    void aShortMonthTakesItsLastDay()
    {
        QCOMPARE(starts({Monthly, {6, 0}, "UTC", 1, 31}, "2027-01-31T06:00", 4),
                 "02-28 06:00, 03-31 06:00, 04-30 06:00, 05-31 06:00");
        QCOMPARE(starts({Monthly, {6, 0}, "UTC", 1, 30}, "2027-12-30T06:00"), "01-30 06:00, 02-29 06:00, 03-30 06:00");
        QCOMPARE(starts({Once, {6, 0}, "Asia/Kolkata", 1, 1, {2027, 6, 1}}, "2027-01-01T00:00"), "06-01 00:30");
        QCOMPARE(starts({OnDemand}, "2027-01-01T00:00"), "");
        CONTAINS(errorOf(checked(Timing{.zone = "Europe/Berln"})), "Did you mean Europe/Berlin?");
    }

    void allowedHoursMaySpanMidnight()
    {
        const System system{.allowedHours = must(checkedHours("22:00 – 6:00 europe/berlin"))};
        QCOMPARE(system.allowedHours, "22:00-06:00 Europe/Berlin");
        for (const auto& [time, isOpen] :
             {std::pair("20:59", false), std::pair("21:00", true), std::pair("04:59", true), std::pair("05:00", false)})
            QCOMPARE(whyClosed(system, at("2027-01-05T" + QLatin1String(time))).isEmpty(), isOpen);
        CONTAINS(errorOf(checkedHours("nights")), "like 22:00-06:00");
    }

    void aScriptIsAnExpressionOrSetsAnswer()
    {
        QCOMPARE(must(scripted("encodedQuery + '^t>=' + lastSuccess")), "a=1^t>=2027-01-01 10:00:00");
        QCOMPARE(must(scripted("encodedQuery + '^y=' + now.getUTCFullYear()", {})), "y=2027");
        for (const QString& start : QStringList{"", "var ", "let "})
            QCOMPARE(must(scripted(start + "answer = `h=${(now - lastSuccess) / 36e5}`; 5;")), "h=24");
        CONTAINS(errorOf(scripted("1;\nnope()")), "line 2");
        CONTAINS(errorOf(scripted("throw 'a=2'")), "threw: a=2");
        CONTAINS(errorOf(scripted("var x = 'a=2';")), "gives no text");
        CONTAINS(errorOf(scripted("for (;;) try { for (;;); } catch (e) {}")), "was stopped after");
        QCOMPARE(must(scripted("typeof XMLHttpRequest + typeof require")), "undefinedundefined");
    }
};

QTEST_GUILESS_MAIN(TestStarts)
#include "tst_starts.moc"
