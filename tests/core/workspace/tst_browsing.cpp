// SPDX-License-Identifier: MIT
#include "core/catalog/Indexes.h"
#include "core/query/ColumnFilter.h"
#include "core/workspace/Indexing.h"
#include "core/workspace/SavedFilters.h"
#include "tests/support/Browsing.h"
#include "tests/support/Items.h"

#include <QRandomGenerator>
#include <QTest>

using namespace decant;
using namespace decant::test;

namespace {

const Subject copied{Subject::Kind::Table, 1};

Rows idsOf(const Harness& h, const QString& query, const QString& search = {})
{
    return rowsOf(h.workspace, "Things", {.columns = {"Id"}, .query = query, .search = search});
}

void addIndexes(Items& h, const QStringList& columns, bool forSearch = false)
{
    must(h.edit([&](Table& table) {
        table.hasSearchIndex = forSearch;
        for (const QString& column : columns)
            must(addIndex(table, {column}));
    }));
}

std::vector<sample::Row> randomRows(int count)
{
    QRandomGenerator dice(7);
    const std::vector<sample::Text> texts{std::nullopt, "", "a", "A", "ab", "aB c", "b", "Zed", "é", "É"};
    std::vector<sample::Row> rows(count);
    for (int id = 0; sample::Row & row : rows)
        row = {std::to_string(++id), texts[dice.bounded(8)], texts[dice.bounded(10)],
               dice.bounded(9) == 0 ? sample::Text() : std::to_string(dice.bounded(40) - 20) + ".5"};
    return rows;
}

} // namespace

class Browsing : public QObject {
    Q_OBJECT

private slots:
    void pagesInAnyOrderMakeUpTheSortedRows_data()
    {
        QTest::addColumn<bool>("isIndexed");
        QTest::newRow("indexed") << true;
        QTest::newRow("not indexed") << false;
    }

    void pagesInAnyOrderMakeUpTheSortedRows()
    {
        QFETCH(const bool, isIndexed);
        constexpr int pageRows = 700;
        Items h(randomRows(6500));
        addIndexes(h, isIndexed ? QStringList{"A", "Amount"} : QStringList());
        h.run();
        const auto table = must(openSubject(h.workspace, copied, {}));
        QRandomGenerator dice(3);
        const QList<std::pair<QString, QString>> filters{
            {"", "1"}, {"Id>200", "Id > 200"}, {"Amount>10", "Amount > 10"}};
        for (const auto& [query, where] : filters) {
            for (const QString& order : Rows{"Id", "Id DESC", "A", "A DESC", "Amount", "Amount DESC"}) {
                const QString column = order.section(u' ', 0, 0);
                const QString direction = order.mid(column.size());
                const Rows expected = h.sql(u"SELECT Id FROM Things WHERE %1 ORDER BY %2 COLLATE NOCASE%3, %4%3"_s.arg(
                    where, column, direction, isIndexed ? u"_id"_s : u"Id"_s));
                const RowRequest request{
                    .columns = {"Id"}, .query = query, .sortBy = column, .descending = !direction.isEmpty()};
                const auto pager = table->pager(must(criteriaFor(h.workspace, table->shape(), request)), pageRows);
                std::vector<int> numbers((expected.size() / pageRows) + 1);
                std::iota(numbers.begin(), numbers.end(), 0);
                std::ranges::shuffle(numbers, dice);
                for (const int number : numbers) {
                    QCOMPARE(linesOf(must(pager->page(number, {})).rows),
                             expected.mid(qsizetype{number} * pageRows, pageRows));
                    if (number % 3 == 0)
                        QCOMPARE(must(pager->count({})), expected.size());
                }
            }
        }
    }

    void indexesChangeNoFilter()
    {
        Items h(randomRows(400));
        h.run();
        const Rows queries{"B=A",
                           "B=é",
                           "B!=a",
                           "BINa,zed,É",
                           "BSTARTSWITHab",
                           "BSTARTSWITHÉ",
                           "B=nothing",
                           "BISEMPTY",
                           "Amount=3.5",
                           "Amount>=-2.5^Amount<4.5",
                           "AmountBETWEEN-3@3^B=b",
                           "B=a^ORAmount<-15"};
        QList<Rows> before;
        for (const QString& query : queries)
            before << idsOf(h, query);
        QCOMPARE(before[1], h.sql("SELECT Id FROM Things WHERE B IN ('é', 'É') ORDER BY Id"));
        addIndexes(h, {"B", "Amount"});
        for (qsizetype i = 0; i < queries.size(); ++i)
            QVERIFY2(idsOf(h, queries[i]) == before[i], qPrintable(queries[i]));
    }

    void searchGivesTheSameRowsWithItsIndexThroughEveryChange_data() { pagesInAnyOrderMakeUpTheSortedRows_data(); }

    void searchGivesTheSameRowsWithItsIndexThroughEveryChange()
    {
        QFETCH(const bool, isIndexed);
        Items h({{"1", "Müller & Söhne", "Köln"}, {"2", "MULLER-Thurgau", "Łódź"}, {"3", "Schmuller", "a\"b OR c*"}});
        addIndexes(h, {}, isIndexed);
        h.run();
        QCOMPARE(h.sql("SELECT count(*) FROM sqlite_schema WHERE name = '_decant_search_1'"),
                 Rows{isIndexed ? u"1"_s : u"0"_s});
        QCOMPARE(idsOf(h, {}, "mull"), (Rows{"1", "2"}));
        QCOMPARE(idsOf(h, {}, " KOLN  mü "), Rows{"1"});
        QCOMPARE(idsOf(h, {}, "lodz"), Rows{"2"});
        QCOMPARE(idsOf(h, {}, "uller"), Rows{});
        QCOMPARE(idsOf(h, {}, "\"b OR c*"), Rows{"3"});
        QCOMPARE(idsOf(h, "Id>1", "mull"), Rows{"2"});

        h.put({"1", "Meier", "Köln"});
        h.put({"4", "Mullet", "Lyon"});
        h.erase(2);
        QCOMPARE(outcome(h.run("Things", {.full = true})), "succeeded +1 ~1 =1 -1");
        QCOMPARE(idsOf(h, {}, "mull"), Rows{"4"});
        QCOMPARE(idsOf(h, {}, "mei"), Rows{"1"});

        must(h.map({.column = "B", .script = u"'city ' + source.B"_s}));
        h.run();
        QCOMPARE(idsOf(h, {}, "city ly"), Rows{"4"});
        must(h.edit([](Table& table) { table.name = u"Renamed"_s; }));
        QCOMPARE(rowsOf(h.workspace, "Renamed", {.columns = {"Id"}, .search = "mei"}), Rows{"1"});
        QCOMPARE(h.sql("PRAGMA integrity_check"), Rows{"ok"});
    }

    void indexesSurviveReloadsAndMapChanges()
    {
        Items h({{"1", "x", "y", "1.5"}});
        const auto plan = [&](const QString& column) {
            return h.sql(u"EXPLAIN QUERY PLAN SELECT * FROM Things WHERE %1 = 1"_s.arg(column)).join(u' ');
        };
        addIndexes(h, {"Amount"});
        h.run();
        CONTAINS(plan("Amount"), "USING INDEX");
        h.run("Things", {.full = true});
        must(h.edit([](Table& table) { findNamed(table.columns, u"Amount")->name = u"Total"_s; }));
        must(h.map({.column = "Total", .type = FieldType::Real}));
        h.run();
        CONTAINS(plan("Total"), "USING INDEX");
        CONTAINS(plan("Id"), "USING INDEX");
        must(h.edit([](Table& table) { must(removeIndex(table, {"total"})); }));
        CONTAINS(plan("Total"), "SCAN");
    }

    void theAdviceNamesTheIndexThatIsMissing()
    {
        Items h({{"1", "x", "y", "1.5"}});
        h.run();
        const auto advised = [&](const RowRequest& request) {
            const std::optional<IndexAdvice> advice = must(adviseIndex(h.workspace, 1, request));
            return advice ? advice->column : u"none"_s;
        };
        QCOMPARE(advised({.query = "Amount>1^A=x"}), "A");
        QCOMPARE(advised({.query = "ALIKEx"}), "none");
        QCOMPARE(advised({.query = "Id=1"}), "none");
        QCOMPARE(advised({.sortBy = "B"}), "B");
        QCOMPARE(advised({.search = "x"}), "");
        must(takeAdvice(h.workspace, 1, {"A"}, {}));
        must(takeAdvice(h.workspace, 1, {}, {}));
        QCOMPARE(advised({.query = "A=x", .search = "x"}), "none");
        QVERIFY(!must(awaitsRun(h.workspace, h.extraction().table)));
    }

    void aPagerNeverMixesTwoRuns()
    {
        Items h({{"1", "x"}, {"2", "y"}, {"3", "z"}});
        h.run();
        const auto table = must(openSubject(h.workspace, copied, {}));
        const auto pager = table->pager({.columns = {"Id"}}, 1);
        QCOMPARE(linesOf(must(pager->page(0, {})).rows), Rows{"1"});
        h.put({"0"});
        h.run();
        QVERIFY(!must(table->isCurrent()));
        QCOMPARE(pager->page(1, {}).error().kind, Error::Kind::ReadAgain);
    }

    void whatIsTypedAboveAColumnBecomesPartOfTheQuery_data()
    {
        QTest::addColumn<QString>("field");
        QTest::addColumn<QString>("typed");
        QTest::addColumn<QString>("terms");
        const QList<Rows> cases{{"A", " ab ", "ALIKEab"},
                                {"A", "=ab", "A=ab"},
                                {"A", "<> ab", "A!=ab"},
                                {"A", "ab%", "ASTARTSWITHab"},
                                {"A", "a%b", "ASTARTSWITHa^AENDSWITHb"},
                                {"A", "=null", "AISEMPTY"},
                                {"A", "a^ORId=1", "ALIKEa^^ORId=1"},
                                {"Amount", "5", "Amount=5"},
                                {"Amount", "1~2.5", "Amount>=1^Amount<=2.5"},
                                {"At", "2024-2", "At>=2024-02-01^At<2024-03-01"},
                                {"At", "<=2024", "At<2025-01-01"},
                                {"State", "closed", "State=7"}};
        for (const Rows& each : cases)
            QTest::newRow(qPrintable(each[0] + each[1])) << each[0] << each[1] << each[2];
    }

    void whatIsTypedAboveAColumnBecomesPartOfTheQuery()
    {
        QFETCH(const QString, field);
        QFETCH(const QString, typed);
        QFETCH(const QString, terms);
        const Entity entity{.fields = {{.name = "Id", .type = FieldType::Integer},
                                       {.name = "A"},
                                       {.name = "Amount", .type = FieldType::Decimal},
                                       {.name = "At", .type = FieldType::DateTime},
                                       {.name = "State", .type = FieldType::Integer, .choices = {{"7", "Closed"}}}}};
        const QString query = must(withColumnFilter("Id>3^" + field + "=1", entity, field, typed));
        QCOMPARE(query, "Id>3^" + terms);
        QCOMPARE(columnFiltersIn(query, entity).value("Id"), ">3");
        QCOMPARE(must(withColumnFilter(query, entity, field, {})), "Id>3");
    }

    void aCellAndItsOppositeDivideTheRows()
    {
        Items h({{"1", "NULL"}, {"2", "a^b"}, {"3"}, {"4", "a,b"}, {"5", "x^EQ"}, {"6", " a"}, {"7", "a"}});
        h.run();
        const Entity entity = must(openSubject(h.workspace, copied, {}))->shape().entity;
        for (size_t i = 0; i < h.set().size(); ++i) {
            const sample::Text value = h.set().value(i, 1);
            const std::optional<QString> cell = value ? std::optional(toQString(*value)) : std::nullopt;
            QCOMPARE(idsOf(h, must(withCellFilter({}, entity, "A", cell))), Rows{QString::number(i + 1)});
            QCOMPARE(idsOf(h, must(withCellFilter({}, entity, "A", cell, true))).size(), 6);
        }
        CONTAINS(errorOf(withCellFilter({}, entity, "A", "javascript:gs.x()")), "for a script");
    }

    void savedFiltersFollowRenamedColumns()
    {
        Items h({{"1", "x", "y"}});
        must(saveFilter(h.workspace, copied, "Mine", "A=old", {}));
        must(saveFilter(h.workspace, copied, "mine", "A=x^ORDERBYA", "word"));
        CONTAINS(errorOf(saveFilter(h.workspace, copied, "Bad", "Nope=1", {})), "Nope");
        h.run();
        must(h.edit([](Table& table) { findNamed(table.columns, u"A")->name = u"First"_s; }));
        QCOMPARE(must(savedFilters(h.workspace, copied)).size(), 1U);
        QCOMPARE(must(savedFilter(h.workspace, copied, "MINE")).query, "First=x^ORDERBYFirst");
        must(removeFilter(h.workspace, copied, "Mine"));
        QVERIFY(must(savedFilters(h.workspace, copied)).empty());
    }

    void aProfileCountsWhatTheColumnHolds()
    {
        std::vector<sample::Row> rows(100);
        for (int i = 0; i < 100; ++i)
            rows[i] = {std::to_string(i), i < 10 ? sample::Text() : std::string(i < 70 ? "often" : "rare")};
        Items h(rows);
        h.run();
        const Profile text = must(profileColumn(h.workspace, copied, "a", {}, {}));
        QCOMPARE(text.text(), "Of 100 rows, 10 are empty (10.0%). Distinct values: 2. They range from often to rare.");
        QCOMPARE(text.bars.at(0).label + QString::number(text.bars.at(0).count), "often60");
        const Profile numbers = must(profileColumn(h.workspace, copied, "Id", {.query = "Id>=50"}, {}));
        QVERIFY(numbers.isHistogram);
        QCOMPARE(numbers.bars.size(), 10U);
        QCOMPARE(numbers.bars.at(0).label, "50 to under 55");
        QVERIFY(std::ranges::all_of(numbers.bars, [](const Profile::Bar& bar) { return bar.count == 5; }));
    }

    void aCatalogOfTheFirstFormatIsUpgraded()
    {
        Harness h(3);
        h.run();
        must(must(sqlite::Database::open(h.workspace.paths().catalog(), {}))
                 .execute(QStringList{"DROP TABLE views", "DROP TABLE filters", "DROP TABLE marts", "DROP TABLE roles",
                                      "DROP TABLE warehouses", "DROP TABLE deliveries", "PRAGMA user_version = 1"}));
        const Workspace reopened = must(Workspace::open(h.workspace.paths().root, {}));
        must(saveFilter(reopened, copied, "Mine", "Id=10", {}));
        QCOMPARE(must(history(reopened, {})).size(), 1U);
        QCOMPARE(rowsOf(reopened, "Things", {.columns = {"Id"}}), (Rows{"10", "20", "30"}));
    }
};

QTEST_GUILESS_MAIN(Browsing)
#include "tst_browsing.moc"
