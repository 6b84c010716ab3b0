// SPDX-License-Identifier: MIT
#include "core/base/Decimal.h"
#include "core/base/FileLock.h"
#include "core/base/KeyText.h"
#include "core/base/Temporal.h"
#include "core/query/Query.h"
#include "tests/support/Check.h"

#include <QRandomGenerator>

using namespace decant;

namespace {

bool holds(const Query& query, const QHash<QString, std::string>& row)
{
    const auto termHolds = [&](const Query& term) { return holds(term, row); };
    if (query.kind != Query::Kind::Condition)
        return query.kind == Query::Kind::All ? std::ranges::all_of(query.terms, termHolds)
                                              : std::ranges::any_of(query.terms, termHolds);
    const auto order = row[query.condition.field] <=> query.condition.values[0];
    return std::array{order == 0, order != 0, order < 0, order <= 0, order > 0, order >= 0}.at(
        static_cast<size_t>(query.condition.op));
}

} // namespace

class TestBase : public QObject {
    Q_OBJECT

private slots:
    void aLockIsFreeUnlessItsOwnerLives()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath("lock");
        QVERIFY(QFile(path).open(QIODevice::WriteOnly)); // As a killed process leaves it.
        FileLock held = test::must(tryLock(path));
        QVERIFY(held && !test::must(tryLock(path)));
        held.reset();
        QVERIFY(test::must(tryLock(path)));
    }

    void durationsAreReadAsPeopleTypeThem()
    {
        for (const QString& text : QStringList{"1d2h", "26H", " 1d 120min ", "93600s"})
            QCOMPARE(parseDuration(text), std::chrono::hours(26));
        for (const QString& text : QStringList{"", "90", "2h1d", "-5s", "1.5h"})
            QVERIFY(!parseDuration(text));
        QCOMPARE(printDuration(std::chrono::seconds(93'601)), "1d2h1s");
    }

    void spellingsOfOneNumberAgree()
    {
        for (const char* text : {"1250.5", "1250.500", "01250.50", "+1250.5", "1.2505E3", "125050e-2", ".12505e+4"}) {
            QCOMPARE(Decimal::parse(text)->canonical(), "12505e-1");
            QCOMPARE(Decimal::parse(text)->toDouble(), 1250.5);
        }
        QCOMPARE(Decimal::parse("-0.00")->canonical(), Decimal::parse("0")->canonical());
        for (const char* text : {"", ".", "-", "1,5", "1.2.3", "1e", "e5", "12a", "--1", "1e99999", "0x10"})
            QVERIFY2(!Decimal::parse(text), text);
    }

    void integersAreExactToTheLastBit()
    {
        QCOMPARE(Decimal::parse("9007199254740993")->toInteger(), 9'007'199'254'740'993);
        QCOMPARE(Decimal::parse("9223372036854775807")->toInteger(), INT64_MAX);
        QCOMPARE(Decimal::parse("-9223372036854775808")->toInteger(), INT64_MIN);
        QCOMPARE(Decimal::parse("1.20e2")->toInteger(), 120);
        for (const char* text : {"9223372036854775808", "-9223372036854775809", "1.5", "1e19", "99999999999999999999"})
            QVERIFY2(!Decimal::parse(text)->toInteger(), text);
    }

    void fifteenDigitsComeBackFromADouble()
    {
        QRandomGenerator random(1);
        for (int i = 0; i < 20'000; ++i) {
            std::string text = std::to_string(random.bounded(qint64{100'000'000'000'000}) * 10 + random.bounded(1, 10));
            if (const int point = random.bounded(1, 30); point < std::ssize(text))
                text.insert(point, ".");
            else
                text.append(random.bounded(12), '0');
            QVERIFY(Decimal::parse(text)->fitsDouble());
            QCOMPARE(plainText(*Decimal::parse(text)->toDouble()), text);
        }
        QCOMPARE(plainText(-0.00012), "-0.00012");
        QVERIFY(!Decimal::parse("1234567890.123456")->fitsDouble());
    }

    void instantsAgreeWithQt()
    {
        QRandomGenerator random(2);
        Arena arena;
        for (int i = 0; i < 5000; ++i) {
            const qint64 seconds = random.bounded(qint64{-62'000'000'000}, qint64{253'000'000'000});
            const QDateTime local =
                QDateTime::fromSecsSinceEpoch(seconds, Qt::OffsetFromUTC, random.bounded(-48, 49) * 900);
            const std::string text = local.toString(Qt::ISODate).toStdString();
            QCOMPARE(toQString(formatDateTime(*parseDateTime(text), arena)),
                     local.toUTC().toString(u"yyyy-MM-dd HH:mm:ss"));
        }
    }

    void keyTextTellsAllKeysApart()
    {
        QRandomGenerator random(3);
        for (int i = 0; i < 20'000; ++i) {
            Key key(random.bounded(1, 4));
            for (auto& part : key)
                for (int length = random.bounded(5); length > 0; --length)
                    part = part ? *part + "|\\NEa "[random.bounded(6)] : "";
            QVERIFY(!keyText(key).empty());
            QCOMPARE(parseKeyText(keyText(key)), key);
        }
    }

    void keyRangesFollowTupleOrder()
    {
        const QStringList fields{"a", "b", "c"};
        const auto keyNumbered = [](int n) {
            return Key{std::to_string(n / 9), std::to_string(n / 3 % 3), std::to_string(n % 3)};
        };
        for (int bound = 0; bound < 27; ++bound) {
            for (int n = 0; n < 27; ++n) {
                const Key key = keyNumbered(n);
                const QHash<QString, std::string> row{{"a", *key[0]}, {"b", *key[1]}, {"c", *key[2]}};
                QCOMPARE(holds(keyAfter(fields, keyNumbered(bound)), row), n > bound);
                QCOMPARE(holds(keyUpTo(fields, keyNumbered(bound)), row), n <= bound);
                QCOMPARE(holds(keyEquals(fields, keyNumbered(bound)), row), n == bound);
            }
        }
    }

    void queryTreesStayFlat()
    {
        const Query a = Query::where("a", Operator::Equal, "1");
        QVERIFY(Query::allOf({Query(), a}) == a);
        QVERIFY(Query::anyOf({Query(), a}).selectsEverything());
        QCOMPARE(Query::allOf({Query::allOf({a, a}), a}).terms.size(), 3U);
    }

    void listsAreReadAsPeopleWriteThem()
    {
        QCOMPARE(splitNames(u"\ufeff a, b ;c\r\n\r\nOrder Details\td,"_s),
                 (QStringList{"a", "b", "c", "Order Details", "d"}));
        QCOMPARE(suggestName("vendr", {"Order", "Vendor"}), "Did you mean Vendor?");
        QCOMPARE(suggestName("xyz", {"Order", "Vendor"}), "");
        QVERIFY(matchesSearch("*order* ITEM", "A_PurchaseOrder", "Items"));
        QVERIFY(!matchesSearch("order text", "A_PurchaseOrder", "Items"));
    }
};

QTEST_GUILESS_MAIN(TestBase)
#include "tst_base.moc"
