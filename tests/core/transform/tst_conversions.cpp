// SPDX-License-Identifier: MIT
#include "core/catalog/MapEdits.h"
#include "core/catalog/ValuePairs.h"
#include "core/store/RowSink.h"
#include "core/transform/Mapper.h"
#include "tests/support/Check.h"

#include <QRandomGenerator>

using namespace decant;
using namespace decant::test;
using enum Conversions::Notation;
using Case = Conversions::Case;
using Unknown = Conversions::Unknown;
using Zeros = Conversions::Zeros;

namespace {

using Cases = std::vector<std::pair<const char*, const char*>>;

Entity entity()
{
    return {.name = "Things", .fields = {{.name = "Value", .choices = {{"1", "New"}, {"2", "Done"}}}, {"Time"}}};
}

/// What a column stores for "value" or "value|time", where null is no value. Then "(sent)" for `_as_sent`.
QString converted(const Conversions& how, const char* sent, std::optional<FieldType> type = {})
{
    Table table = must(defaultTable(entity(), {"Value"}));
    table.name = "things";
    must(changeColumn(table, entity(), {.column = "Value", .type = type, .conversions = how}));
    const Result<Table> valid = checked(table, entity());
    Result<Mapper> mapper = valid ? Mapper::create(*valid, entity(), {"Value", "Time"}) : Failure(valid.error());
    if (!mapper)
        return mapper.error().text();
    const QByteArrayList parts = QByteArray(sent).split('|') << "";
    const RowBatch batch{.width = 2, .cells = {sent ? Cell(viewOf(parts[0])) : Cell::null(), Cell(viewOf(parts[1]))}};
    const MappedRow row = must(mapper->map(batch)).front();
    if (row.verdict == Verdict::Reject)
        return "rejected: " + toQString(row.reason);
    const ShownRow shown(table.columns, row.values, row.asSent);
    return toQString(shown.text(0).value_or("NULL")) +
           (shown.asSent(0).isEmpty() ? QString() : " (" + shown.asSent(0) + u')');
}

void compare(const Conversions& how, const Cases& cases, std::optional<FieldType> type = {})
{
    for (const auto& [sent, expected] : cases)
        QCOMPARE(converted(how, sent, type), QString::fromUtf8(expected));
}

Conversions date(const QString& format, const QString& zone = {})
{
    return {.notation = Date, .dateFormat = format, .zone = zone};
}

QString pairs(const QString& text)
{
    const Result<std::vector<ValuePair>> read = readValuePairs(text);
    QStringList shown;
    for (const ValuePair& pair : read.value_or(std::vector<ValuePair>()))
        shown << pair.from + u'>' + pair.to;
    return read ? shown.join(u'|') : read.error().message;
}

class TestConversions : public QObject {
    Q_OBJECT

private slots:
    void textIsTrimmedAndCased()
    {
        compare({}, {{" a ", " a "}, {"NULL", "NULL"}, {"", ""}});
        compare({.trims = true}, {{" \t a b\u00a0\r\n", "a b"}, {"  ", ""}, {"voil\u00e0", "voil\u00e0"}});
        compare({.letterCase = Case::Upper}, {{"az@[`{1", "AZ@[`{1"}, {"stra\u00dfe \u00e4", "STRASSE \u00c4"}});
        compare({.letterCase = Case::Lower}, {{"AZ@[", "az@["}, {"\u00c4B", "\u00e4b"}});
    }

    void zerosFollowSapsAlphaConversion()
    {
        compare({.zeros = Zeros::Strip}, {{"0000100200", "100200"}, {"000", "0"}, {"00A1", "00A1"}, {"", ""}});
        compare({.zeros = Zeros::Pad, .width = 6}, {{"42", "000042"}, {"1234567", "1234567"}, {"A1", "A1"}, {"", ""}});
        CONTAINS(converted({.zeros = Zeros::Pad, .width = 256}, "1"), "from 1 to 255");
    }

    void numbersTakeACommaGroupsAndATrailingMinus()
    {
        compare({.notation = Comma}, {{"1.234,56", "1234.56"},
                                      {" 1.234.567,5- ", "-1234567.5"},
                                      {"12-", "-12"},
                                      {",5", "0.5"},
                                      {"1 234,5", "1234.5"},
                                      {"-0,25", "-0.25"},
                                      {"", "NULL"},
                                      {"1.5", "NULL (1.5)"},
                                      {"0.123", "NULL (0.123)"},
                                      {"1,2,3", "NULL (1,2,3)"},
                                      {"-1-", "NULL (-1-)"},
                                      {"-", "NULL (-)"},
                                      {"1.234.", "NULL (1.234.)"},
                                      {"12.345.678.901.234.567,89-", "-12345678901234567.89 (-12345678901234567.89)"}});
        compare({.notation = Point}, {{"1,234.50-", "-1234.5"}, {"1'234.5", "1234.5"}, {"1,5", "NULL (1,5)"}});
        compare({.notation = Comma}, {{"1.200-", "-1200"}}, FieldType::Integer);
    }

    void anXIsTrue()
    {
        compare({.notation = Flag}, {{"X", "1"}, {"x", "1"}, {" ", "0"}, {"", "0"}, {nullptr, "0"}, {"Y", "NULL (Y)"}});
    }

    void datesFollowTheirFormat()
    {
        compare(date("dd-MM-yyyy"), {{"03-04-2024", "2024-04-03"},
                                     {"3-4-2024", "2024-04-03"},
                                     {"30-02-2024", "NULL (30-02-2024)"},
                                     {"00-00-0000", "NULL"},
                                     {"03-04-2024 x", "NULL (03-04-2024 x)"}});
        compare(date("MM-dd-yyyy"), {{"03-04-2024", "2024-03-04"}});
        compare(date("yyyy-dd-MM"), {{"2024-29-02", "2024-02-29"}});
        compare(date("DD.MM.YY"), {{"01.02.68", "2068-02-01"}, {"01.02.69", "1969-02-01"}});
        compare(date("yyyyMMdd"), {{"20240229", "2024-02-29"}, {"2024229", "NULL (2024229)"}});
        compare(date("d MMM yyyy"), {{"5 SEP 2024", "2024-09-05"}, {"5 March 2024", "2024-03-05"}});
        compare(date("yyyy-MM-dd HH:mm:ss"),
                {{"2024-02-29 23:05:01", "2024-02-29 23:05:01"}, {"2024-02-29", "2024-02-29 00:00:00"}});
        compare(date("MM/dd/yyyy hh:mm:ss a"), {{"02/29/2024 12:05:01 AM", "2024-02-29 00:05:01"},
                                                {"02/29/2024 12:05:01 pm", "2024-02-29 12:05:01"},
                                                {"02/29/2024 1:05:01 PM", "2024-02-29 13:05:01"}});
        compare(date("yyyy-MM-dd'T'HH:mm:ss.SSS z"), {{"2024-02-29T10:00:00.250 +05:30", "2024-02-29 04:30:00.25"},
                                                      {"2024-02-29T10:00:00.000 PST", "2024-02-29 18:00:00"}});
        compare(date("HHmmss"), {{"000000", "00:00:00"}, {"130501", "13:05:01"}});
        compare(date({}), {{"20240229130501", "2024-02-29 13:05:01"}}, FieldType::DateTime);
        CONTAINS(converted(date("yyyy-mm-dd"), ""), "MM is the month");
        CONTAINS(converted(date("yyyy-MM-dd hh:mm"), ""), "morning from afternoon");
        CONTAINS(converted(date("dd.MM.jjjj"), ""), "unknown letter j");
    }

    void localTimesBecomeUtc()
    {
        compare(date("dd.MM.yyyy HH:mm", "europe/berlin"), {{"15.01.2024 12:00", "2024-01-15 11:00:00"},
                                                            {"15.07.2024 12:00", "2024-07-15 10:00:00"},
                                                            {"31.03.2024 01:30", "2024-03-31 00:30:00"},
                                                            {"31.03.2024 03:30", "2024-03-31 01:30:00"},
                                                            {"27.10.2024 02:30", "2024-10-27 00:30:00"}});
        compare(date({}, "Asia/Tokyo"), {{"2024-01-15 08:00:00", "2024-01-14 23:00:00"},
                                         {"99991231235959", "9999-12-31 23:59:59"},
                                         {"2024-01-15T08:00:00+01:00", "2024-01-15 07:00:00"}});
        CONTAINS(converted(date({}, "Mars/Base"), ""), "not a time zone");
        CONTAINS(converted(date({}, "Asia/Tokyo"), "", FieldType::Date), "needs the type datetime");
    }

    void zonesAgreeWithQtAtAnyInstant()
    {
        QRandomGenerator random(6);
        for (const char* name : {"Europe/Berlin", "America/Sao_Paulo", "Australia/Lord_Howe"}) {
            const QTimeZone zone(name);
            ZoneOffsets offsets(zone);
            for (int i = 0; i < 3000; ++i) {
                const qint64 utc = 1'500'000'000 + random.bounded(60'000'000);
                const auto offsetAt = [&](qint64 seconds) {
                    return zone.offsetFromUtc(QDateTime::fromSecsSinceEpoch(seconds, Qt::UTC));
                };
                if (offsetAt(utc - 3600) <= offsetAt(utc)) // Not the second of two such times.
                    QCOMPARE(offsets.toUtc({std::chrono::seconds(utc + offsetAt(utc))}).seconds.count(), utc);
            }
        }
    }

    void aDateIsJoinedWithItsTime()
    {
        compare({.notation = Date, .timeField = "time"}, {{"20240229|130501", "2024-02-29 13:05:01"},
                                                          {"2024-02-29|13:05:01", "2024-02-29 13:05:01"},
                                                          {"20240229|", "2024-02-29 00:00:00"},
                                                          {"20240229|240000", "2024-03-01 00:00:00"},
                                                          {"00000000|000000", "NULL"},
                                                          {"20240229|990000", "NULL (20240229 990000)"}});
        compare({.notation = Date, .dateFormat = "dd.MM.yyyy", .timeField = "Time", .zone = "Europe/Berlin"},
                {{"01.07.2024|003000", "2024-06-30 22:30:00"}});
    }

    void aDefaultStandsForEmptyValuesOnly()
    {
        compare({.trims = true, .fallback = "none"}, {{nullptr, "none"}, {" ", "none"}, {"NULL", "NULL"}, {"a", "a"}});
        compare({.notation = Date, .fallback = "9999-12-31"}, {{"00000000", "9999-12-31"}, {"soon", "NULL (soon)"}});
        CONTAINS(converted({.fallback = "abc"}, "", FieldType::Integer), "is not of type integer");
    }

    void anUnknownValueIsKeptEmptiedOrRejected()
    {
        const std::vector<ValuePair> values{{"DE", "Germany"}, {"XX", ""}};
        compare({.trims = true, .letterCase = Case::Upper, .values = values},
                {{" de", "Germany"}, {"fr", "FR"}, {"XX", "NULL"}});
        compare({.values = values, .unknown = Unknown::Empty}, {{"FR", "NULL"}});
        compare({.values = values, .unknown = Unknown::Empty, .fallback = "Other"}, {{"FR", "Other"}});
        compare({.values = values, .unknown = Unknown::Reject},
                {{"FR", "rejected: Value does not know the value \"FR\"."}, {nullptr, "NULL"}});
        compare({.unknown = Unknown::Empty}, {{"2", "2"}, {"7", "NULL"}}); // By the field's choices.
        compare({.zeros = Zeros::Pad, .width = 2, .unknown = Unknown::Empty}, {{"2", "02"}, {"7", "NULL"}});
    }

    void valueMapsAreReadAsSpreadsheetsGiveThem()
    {
        for (const char* text : {"DE\tGermany, Fed.\nFR\tFrance", "\ufeffDE;Germany, Fed.\r\n\r\nFR;France;;\r\n;;\r\n",
                                 "DE,\"Germany, Fed.\"\rFR,France\r", " DE = Germany, Fed.\nFR=France\nFR=France"})
            QCOMPARE(pairs(QString::fromUtf8(text)), "DE>Germany, Fed.|FR>France");
        QCOMPARE(pairs("1,5;a\n\"x\"\"y\";\"two\nlines\""), "1,5>a|x\"y>two\nlines");
        CONTAINS(pairs("a\tb\nc\n"), "Line 2");
        CONTAINS(pairs("a\tb\na\tc"), "both as \"b\" and as \"c\"");
        const std::vector<ValuePair> odd{{" a", "\"b"}, {"", "c\td"}, {"e;f", ""}};
        QCOMPARE(must(readValuePairs(printValuePairs(odd))), odd);
    }

    void columnsAreNamedInBulkAndAutoMapped()
    {
        const Entity source{.name = "Orders",
                            .fields = {{"PurchaseOrderID", "Order no."},
                                       {"VATRegNumber2", "Tax"},
                                       {"u_cost_center", "Tax"},
                                       {"Unused", "Spare part"}}};
        Table table = must(defaultTable(source, {"PurchaseOrderID", "VATRegNumber2", "u_cost_center"}));
        table.rules.on(MapRules::Event::After).code =
            "log(target.PurchaseOrderID, target['u_cost_center'], source.PurchaseOrderID)";
        must(nameColumns(table, source, Naming::Snake));
        QCOMPARE(namesIn(table.columns), (QStringList{"purchase_order_id", "vat_reg_number2", "u_cost_center"}));
        must(nameColumns(table, source, Naming::Label));
        QCOMPARE(namesIn(table.columns), (QStringList{"Order no.", "Tax", "Tax_2"}));
        QCOMPARE(table.rules.on(MapRules::Event::After).code,
                 "log(target[\"Order no.\"], target.Tax_2, source.PurchaseOrderID)");
        must(nameColumns(table, source, Naming::Source));
        QCOMPARE(namesIn(table.columns), table.fields());

        table = {.columns = {{.name = "CostCenter"}, {.name = "spare_part"}, {.name = "Other"}}};
        must(autoMap(table, source));
        QCOMPARE(namesIn(table.columns),
                 (QStringList{"CostCenter", "spare_part", "Other", "PurchaseOrderID", "VATRegNumber2"}));
        QCOMPARE(table.fields(), (QStringList{"u_cost_center", "Unused", "PurchaseOrderID", "VATRegNumber2"}));
    }
};

} // namespace

QTEST_GUILESS_MAIN(TestConversions)
#include "tst_conversions.moc"
