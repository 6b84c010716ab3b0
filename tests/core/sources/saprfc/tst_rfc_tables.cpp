// SPDX-License-Identifier: MIT
#include "core/workspace/Browse.h"
#include "core/workspace/Filters.h"
#include "core/workspace/Records.h"
#include "sample/Dice.h"
#include "tests/support/Browsing.h"
#include "tests/support/RfcHarness.h"

#include <QTest>

using namespace decant;
using namespace decant::test;
using sample::rfc::field;

namespace {

const std::string ofTable = "<QUERY_TABLE>ZT";

Rows loaded(RfcHarness& h, const QString& columns, const TableOptions& options = {})
{
    h.add("ZT", options);
    const Run run = h.run("ZT");
    return run.error.isEmpty() ? h.sql(u"SELECT %1 FROM ZT ORDER BY ID"_s.arg(columns)) : Rows{run.error};
}

Rows wideRowsThatAreRight(const RfcHarness& h)
{
    return h.sql("SELECT count(*) FROM ZT WHERE A + 0 = ID + 0 AND F + 0 = 6 * ID");
}

} // namespace

class RfcTables : public QObject {
    Q_OBJECT

private slots:
    void aWideShuffledTableWithACompositeKeyCopiesExactly()
    {
        constexpr size_t rows = 100'000;
        const auto valueAt = [](size_t row, size_t column) -> std::string {
            if (column < 3)
                return std::array{"A|" + std::to_string(row / 25'000), sample::padded(row / 4 % 6250, 10),
                                  sample::padded(row % 4, 3)}
                    .at(column);
            return std::array<std::string, 4>{"a|b", " |ü", "", "<&>|"}.at((row + column) % 4) +
                   (column % 7 == 0 ? std::to_string(row) : "");
        };
        RfcHarness h;
        std::vector<sample::Property> fields{field("AREA", "CHAR", 4), field("DOC", "CHAR", 10),
                                             field("ITEM", "NUMC", 3)};
        while (fields.size() < 150)
            fields.push_back(field("F" + std::to_string(fields.size()), "CHAR", 10));
        sample::Dataset& set = h.addTable(fields).rows;
        set.keyLength = 3;
        set.generate(rows, valueAt);
        h.ecc().quirks = {.isOld = true, .shuffles = true};
        h.add("ZT");
        QCOMPARE(outcome(h.run("ZT")), "succeeded +100000 ~0 =0 -0");

        sqlite::Database copy = must(sqlite::Database::open(h.workspace.paths().copy(), {}));
        QStringList names;
        for (const sample::Property& each : fields)
            names << toQString(each.name);
        size_t row = 0;
        size_t wrong = 0;
        must(must(copy.prepare(u"SELECT %1 FROM ZT ORDER BY 1, 2, 3"_s.arg(names.join(u','))))
                 .forEach([&](const sqlite::Statement& stored) {
                     for (int column = 0; column < 150; ++column)
                         wrong += stored.text(column) == valueAt(row, column) ? 0 : 1;
                     ++row;
                 }));
        QCOMPARE(row, rows);
        QCOMPARE(wrong, 0U);
    }

    void pagingIsCompleteWithAndWithoutSorting_data()
    {
        QTest::addColumn<bool>("isOld");
        QTest::addColumn<int>("rows");
        QTest::addColumn<bool>("ignoresSorted");
        QTest::newRow("sorted") << false << 25'000 << false;
        QTest::newRow("sorted, whole ranges") << false << 20'000 << false;
        QTest::newRow("sorting is ignored") << false << 120'000 << true;
        QTest::newRow("unsorted, more keys than one call takes") << true << 210'000 << false;
    }

    void pagingIsCompleteWithAndWithoutSorting()
    {
        QFETCH(const bool, isOld);
        QFETCH(const int, rows);
        QFETCH(const bool, ignoresSorted);
        RfcHarness h;
        h.addTable({field("ID", "INT4", 10)}).rows.generate(rows, [](size_t row, size_t) {
            return std::to_string(static_cast<int>(row) - 50);
        });
        h.ecc().quirks = {.isOld = isOld, .shuffles = true, .ignoresSorted = ignoresSorted};
        h.add("ZT");
        QCOMPARE(h.run("ZT").counts.read, rows);
        QCOMPARE(h.sql("SELECT count(*), min(ID) FROM ZT"), Rows{QString::number(rows) + "|-50"});
        QCOMPARE(h.takeCalls("GET_SORTED>X").isEmpty(), isOld);
    }

    void groupsWithOtherKeysAreReadAgain()
    {
        RfcHarness h;
        h.addWideTable(50);
        h.add("ZT");
        h.onCall("<FIELDNAME>F<", [](int call, const auto&, sample::State& state) {
            if (call == 1) {
                state.ecc.table("ZT").rows.erase(3);
                state.ecc.table("ZT").rows.put({"00000099", "99", "", "", "", "", "594"});
            }
            return std::nullopt;
        });
        QCOMPARE(outcome(h.run("ZT")), "succeeded +50 ~0 =0 -0");
        QCOMPARE(wideRowsThatAreRight(h), Rows{"50"});
        QCOMPARE(h.sql("SELECT ID FROM ZT WHERE ID IN ('00000004', '00000099')"), Rows{"00000099"});
        QCOMPARE(rowsOf(h.workspace, "live_ZT", {.columns = {"A", "F"}, .limit = 2}), (Rows{"1|6", "2|12"}));
    }

    void rowsThatChangeBetweenCallsAreNeitherLostNorRepeated()
    {
        RfcHarness h;
        h.addWideTable(25'000);
        h.add("ZT");
        h.onCall(ofTable, [](int call, const auto&, sample::State& state) {
            if (call == 3)
                state.ecc.table("ZT").rows.erase(0, 7);
            return std::nullopt;
        });
        QCOMPARE(h.run("ZT").status, Run::Status::Succeeded);
        QCOMPARE(h.sql("SELECT count(*) FROM ZT WHERE ID > '00000007'"), Rows{"24993"});
    }

    void anInterruptedReadResumesBehindItsRanges()
    {
        RfcHarness h;
        h.system.parallel = 1;
        h.saveSystem();
        h.addWideTable(60'000);
        h.add("ZT");
        h.onCall("&gt; '00050000'", [](int, const auto&, auto&) { return sample::Reply{503}; });
        QCOMPARE(h.run("ZT").status, Run::Status::Failed);
        h.state()->hook = {};
        CONTAINS(h.log(h.run("ZT")), "Resuming run 1");
        QCOMPARE(wideRowsThatAreRight(h), Rows{"60000"});
    }

    void valuesAreCutByTheirOffsets()
    {
        RfcHarness h;
        h.addTable({field("ID", "CHAR", 1), field("A", "CHAR", 6), field("B", "CHAR", 6)},
                   {{"1", "a|b|", "|"}, {"2", "  x", ""}, {"3", "😀ü", "end"}, {"4", "n~l", "&"}});
        h.rewrite(ofTable, "n~l", QByteArray("n\0l", 3));
        QCOMPARE(loaded(h, "A || '/' || B"), (Rows{"a|b|/|", "  x/", "😀ü/end", "nl/&"}));
        h.rewrite(ofTable, "n~l", "n&#0;l");
        QCOMPARE(outcome(h.run("ZT")), "succeeded +0 ~0 =4 -0");
        h.rewrite(ofTable, "n~l", "nl");
        CONTAINS(h.run("ZT").error, "does not have the layout");
    }

    void filtersAreSentInStoredFormsAndShortLines()
    {
        RfcHarness h;
        const std::string sixty(60, 'X');
        sample::rfc::Table& table = h.addTable(
            {field("ID", "CHAR", 10), field("NAME", "CHAR", 80), field("DAY", "DATS", 8), field("CODE", "CHAR", 2)},
            {{"0000001000", "O'Neil AND x", "20240131", "AB"},
             {"0000002000", sixty, "00000000", "AC"},
             {"A1", "o'neil and X", "20230101", ""}});
        table.attributes = {{"ID", {{"CONVEXIT", "ALPHA"}}}, {"NAME", {{"LOWERCASE", "X"}}}};
        h.add("ZT");
        const auto ids = [&](const QString& query) {
            return rowsOf(h.workspace, "live_ZT", {.columns = {"ID"}, .query = query}).join(u' ');
        };
        const auto sent = [&](const QString& query) {
            return must(tryFilter(h.workspace, h.system.id, "ZT", query, {})).sent;
        };
        QCOMPARE(sent("ID=1000^DAY>=31.1.2024"), "ID = '0000001000' AND DAY >= '20240131'");
        QCOMPARE(ids("ID=1000^DAY>=31.1.2024"), "0000001000");
        QCOMPARE(sent("CODE='"), "CODE = ''''");
        QCOMPARE(ids("IDINa1,1000,2000,3,4,5,6,7,8,9"), "0000001000 0000002000 A1");
        QCOMPARE(ids("NAME=o'neil and x"), "0000001000 A1");
        QCOMPARE(ids("CODESTARTSWITHa^DAY<2025-01-01"), "0000001000");
        QCOMPARE(ids("DAYISEMPTY^ORCODE=TOO LONG"), "0000002000");
        QCOMPARE(ids("NAME!=" + QString(75, u'1')), "0000001000 0000002000 A1");
    }

    void storedFormsBecomeValues()
    {
        RfcHarness h;
        h.addTable({field("ID", "NUMC", 3), field("DAY", "DATS", 8), field("AT", "TIMS", 6),
                    field("QTY", "QUAN", 13, 3), field("STAMP", "DEC", 15)},
                   {{"001", "00000000", "000000", "-12.500", "20240229130501"},
                    {"002", "99991231", "130501", "7.000", "0"},
                    {"003", "20240231", "", "0.000", "0"},
                    {"004", "", "", "1", "0"}})
            .attributes["STAMP"]["DOMNAME"] = "TZNTSTMPS";
        QCOMPARE(loaded(h, "ID, DAY, AT, QTY, STAMP, _as_sent"),
                 (Rows{"001|NULL|00:00:00|-12.5|2024-02-29 13:05:01|NULL", "002|9999-12-31|13:05:01|7|NULL|NULL",
                       "003|NULL|NULL|0|NULL|{\"DAY\":\"20240231\"}", "004|NULL|NULL|1|NULL|NULL"}));
        QCOMPARE(must(history(h.workspace, {})).front().counts.warnings, 1);
        QCOMPARE(outcome(h.run("ZT", {.replay = true})), "succeeded +0 ~0 =4 -0");
    }

    void anOverflowedAmountFailsTheRun()
    {
        RfcHarness h;
        h.addTable({field("ID", "CHAR", 4), field("DMBTR", "DEC", 13, 2)}, {{"A", "1.00"}, {"B7", "12291847608.00"}});
        CONTAINS(loaded(h, "ID").front(), "cut DMBTR of ZT short in the row B7: it sent *291847608.00.");
        QCOMPARE(h.sql("SELECT count(*) FROM ZT"), Rows{"0"});
    }

    void rawFieldsComeWholeOrNotAtAll()
    {
        const std::string guid = "005056A5126E1EDE";
        for (const bool isOld : {false, true}) {
            RfcHarness h;
            h.ecc().quirks.isOld = isOld;
            h.addTable({field("ID", "CHAR", 1), field("GUID", "RAW", 16), field("QTY", "DEC", 9, 3),
                        field("NOTE", "STRG", 0), field("SHORT", "SSTR", 20), field("BYTES", "RSTR", 0)},
                       {{"1", guid + guid, "21.203", "a¦b|c", "¦", ""}});
            const Entity entity = must(describeEntity(h.workspace, h.system.id, "ZT", {}));
            CONTAINS(entity.notes.join(u' '),
                     isOld ? u"GUID (RAW), NOTE (STRG), SHORT (SSTR), BYTES (RSTR)"_s : u"exactly: BYTES (RSTR)."_s);
            if (!isOld)
                QCOMPARE(loaded(h, "GUID, QTY, NOTE, SHORT"), Rows{toQString(guid + guid) + u"|21.203|a¦b|c|¦"_s});
        }
    }

    void aRawKeyNeedsDelimitedRows()
    {
        RfcHarness h;
        h.addTable({field("ID", "RAW", 2), field("A", "CHAR", 4), field("B", "CHAR", 4), field("DAY", "DATS", 8)},
                   {{"AA01", "¦", "x", "20240101"}, {"AA02", "y", "¦¦", "20240101"}});
        QCOMPARE(loaded(h, "ID, A, B"), (Rows{"AA01|¦|x", "AA02|y|¦¦"}));
        h.ecc().quirks.isOld = true;
        CONTAINS(h.run("ZT").error, "would cut its key field ID, of type RAW, short");
    }

    void aFieldThatSapLeavesOutOrRejectsIsNoEmptyValue()
    {
        RfcHarness h;
        h.addTable({field("ID", "CHAR", 1), field("A", "CHAR", 4)}, {{"1", "x"}});
        QCOMPARE(loaded(h, "A"), Rows{"x"});
        h.rewrite(ofTable, "<FIELDNAME>A<", "<FIELDNAME>Z<");
        CONTAINS(h.run("ZT").error, "SAP left A out");
        h.onCall(ofTable, [](int, sample::Request request, sample::State& state) {
            request.body = QByteArray::fromStdString(request.body).replace(">ID<", ">IX<").toStdString();
            return state.answer(request);
        });
        CONTAINS(h.run("ZT").error, "TABLE_WITHOUT_DATA");
        QCOMPARE(h.sql("SELECT A FROM ZT"), Rows{"x"});
    }

    void anEmptyAnswerIsConfirmedBeforeRowsGo()
    {
        RfcHarness h;
        h.addTable({field("ID", "CHAR", 1)}, {{"1"}, {"2"}, {"3"}});
        QCOMPARE(loaded(h, "ID").size(), 3);
        h.ecc().quirks.fillsOnlyEtData = true;
        CONTAINS(h.run("ZT").error, "has some in ET_DATA");
        h.rows().erase(0, 3);
        QCOMPARE(outcome(h.run("ZT", {.allowDeletes = true})), "succeeded +0 ~0 =0 -3");
    }

    void otherReadersServeFloatsAndWideRows()
    {
        RfcHarness floats;
        floats.addTable({field("ID", "CHAR", 1), field("RATE", "FLTP", 16)}, {{"1", "1.5E+00"}});
        QCOMPARE(loaded(floats, "RATE"), Rows{"1.5"});
        QVERIFY(!floats.takeCalls("r:BBP_RFC_READ_TABLE").isEmpty());
        floats.rows().put({"1", "1.2345678901234567E+05"});
        CONTAINS(floats.run("ZT").error, "cut RATE");

        RfcHarness wide;
        wide.system.tableReader = u"/bods/rfc_read_table2"_s;
        wide.saveSystem();
        wide.addWideTable(5);
        QCOMPARE(loaded(wide, "F").last(), "30");
        QCOMPARE(wide.takeCalls("<FIELDNAME>A</FIELDNAME>")
                     .filter("<r:_-BODS_-RFC_READ_TABLE2")
                     .filter("<FIELDNAME>F<")
                     .size(),
                 1);
    }

    void amountsFollowTheDecimalsOfTheirCurrency()
    {
        RfcHarness h;
        h.rows("T001").put({"0001", "", "", "", "JPY", ""});
        h.rows("T001").put({"0002", "", "", "", "EUR", ""});
        h.addTable({field("ID", "CHAR", 1), field("BUKRS", "CHAR", 4), field("WAERS", "CUKY", 5),
                    field("OWN", "CURR", 13, 2), field("LOCAL", "CURR", 13, 2), field("LOST", "CURR", 13, 2)},
                   {{"1", "0002", "JPY", "10.00", "10.00", "10.00"},
                    {"2", "0001", "KWD", "-12.34", "0.05", "1.00"},
                    {"3", "0002", "EUR", "10.01", "1.00", "1.00"}})
            .attributes = {{"OWN", {{"REFTABLE", "ZT"}, {"REFFIELD", "WAERS"}}},
                           {"LOCAL", {{"REFTABLE", "T001"}, {"REFFIELD", "WAERS"}}},
                           {"LOST", {{"REFTABLE", "EKKO"}, {"REFFIELD", "WAERS"}}}};
        QCOMPARE(loaded(h, "OWN, LOCAL, LOST", {.fields = {"OWN", "LOCAL", "LOST"}}),
                 (Rows{"1000|10|10", "-1.234|5|1", "10.01|1|1"}));
        QCOMPARE(must(describeEntity(h.workspace, h.system.id, "ZT", {})).fields.back().label, "LOST (unshifted)");
        QCOMPARE(rowsOf(h.workspace, "live_ZT", {.columns = {"ID"}, .query = "OWN>500"}), Rows{"1"});
        h.ecc().table("TCURX").isClosed = true;
        CONTAINS(h.run("ZT").error, "TCURX cannot be read");
    }

    void deltasGoByTheServersDateAndFindDeletes()
    {
        RfcHarness h;
        h.ecc().quirks.aheadOfUtc = std::chrono::hours(-11);
        h.addTable(
             {field("ID", "NUMC", 4), field("TEXT", "CHAR", 9), field("ERDAT", "DATS", 8), field("AEDAT", "DATS", 8)})
            .rows.generate(200, [](size_t row, size_t column) {
                return std::array<std::string, 4>{sample::padded(row, 4), "old", "20200101", "00000000"}.at(column);
            });
        QCOMPARE(loaded(h, "ID").size(), 200);
        const std::string today = h.state()->time("%Y%m%d", std::chrono::hours(-11));
        h.rows().put({"0007", "changed", "20200101", today});
        h.rows().put({"0900", "new", today, "00000000"});
        h.rows().erase(0);
        const Run run = h.run("ZT");
        QCOMPARE(run.mode, Run::Mode::Delta);
        QCOMPARE(outcome(run), "succeeded +1 ~1 =0 -1");
        QVERIFY(must(verify(h.workspace, 1, false, {}, {})).isEmpty());
    }
};

QTEST_GUILESS_MAIN(RfcTables)
#include "tst_rfc_tables.moc"
