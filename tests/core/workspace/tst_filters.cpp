// SPDX-License-Identifier: MIT
#include "core/workspace/Browse.h"
#include "core/workspace/Filters.h"
#include "tests/support/InstanceHarness.h"

#include <QRandomGenerator>

using namespace decant;
using namespace decant::test;

namespace {

struct Kind {
    const char* field;
    sample::Type type;
    const char* internalType;
    QStringList values;
    QStringList verbs;
};

/// With `mixedCase`, for a source that ignores case as the copy does.
std::vector<Kind> kinds(bool mixedCase)
{
    using enum sample::Type;
    const QStringList ordered{"=",      "!=",      "<",       "<=",         ">",      ">=",      "IN",
                              "NOT IN", "BETWEEN", "ISEMPTY", "ISNOTEMPTY", "SAMEAS", "GT_FIELD"};
    QStringList words{"müller", "mü", "a'b", "50%", "a_b", "m^3", "a+b &c", "007", "7", "desk"};
    if (mixedCase)
        words << "MÜLLER" << "Desk" << "A_B";
    const QStringList amounts{"-1.5", "0", "2.25", "10", "100.5"};
    return {{"name", String, "string", words,
             ordered + QStringList{"LIKE", "NOT LIKE", "STARTSWITH", "ENDSWITH", "ANYTHING"}},
            {"count", Int32, "integer", {"-3", "0", "9", "10", "100"}, ordered},
            {"amount", Decimal, "decimal", amounts, ordered},
            {"day", Date, "glide_date", {"2025-12-31", "2026-01-01", "2026-02-28"}, ordered},
            {"moment",
             Timestamp,
             "glide_date_time",
             {"2026-01-01 00:00:00", "2026-01-01 23:59:59", "2026-06-30 12:00:00"},
             ordered},
            {"flag", Boolean, "boolean", {"true", "false"}, {"=", "!=", "ISEMPTY"}}};
}

template <class List>
auto pick(QRandomGenerator& random, const List& list)
{
    return list[random.bounded(static_cast<int>(list.size()))];
}

QString randomQuery(QRandomGenerator& random, const std::vector<Kind>& all)
{
    QString query;
    for (int terms = random.bounded(1, 5); terms > 0; --terms) {
        const Kind kind = pick(random, all);
        const QString field = QLatin1String(kind.field);
        const QString verb = pick(random, kind.verbs);
        QString value = pick(random, kind.values);
        if (verb.endsWith("IN") || verb == "BETWEEN")
            value += (verb == "BETWEEN" ? u'@' : u',') + pick(random, kind.values);
        if (verb == "SAMEAS" || verb == "GT_FIELD")
            value = field + "2";
        query += (query.isEmpty() ? QString() : pick(random, QStringList{"^", "^", "^OR", "^NQ"})) + field + verb +
                 value.replace("^", "^^");
    }
    return query;
}

void fill(sample::Dataset& rows, const std::vector<Kind>& all, bool isInstance)
{
    QRandomGenerator random(7);
    rows.properties.resize(1);
    for (const Kind& kind : all)
        for (const std::string& name : {std::string(kind.field), kind.field + std::string("2")})
            rows.properties.push_back(isInstance ? sample::servicenow::column(name, name, kind.internalType)
                                                 : sample::Property{name, name, kind.type});
    for (int id = 100; id < 160; ++id) {
        sample::Row row{std::to_string(id)};
        for (size_t column = 0; column < all.size() * 2; ++column) {
            const Kind& kind = all[column / 2];
            QString value = pick(random, kind.values);
            if (!isInstance && kind.type == sample::Type::Timestamp)
                value = value.replace(u' ', u'T') + u'Z';
            const int luck = random.bounded(10);
            row.push_back(luck == 0 ? sample::Text() : value.toStdString());
            if (luck == 1 && !isInstance && kind.type == sample::Type::String)
                row.back() = "";
        }
        rows.put(row);
    }
}

QStringList firstColumn(const RowSet& rows)
{
    QStringList values;
    for (const auto& row : rows.rows)
        values << row[0].text.value_or("NULL");
    return values;
}

QStringList onCopy(const Harness& h, const QString& table, const QString& query, const QString& column)
{
    RowSet rows;
    must(
        readRows(h.workspace, must(h.workspace.get<Table>(table)).id, {.columns = {column}, .query = query}, rows, {}));
    return firstColumn(rows);
}

QStringList live(const Harness& h, const QString& entity, const QString& query, const QString& field,
                 qint64 limit = 100)
{
    RowSet rows;
    must(showLive(
        *must(readLive(h.workspace, h.system.id, entity, {.fields = {field}, .query = query, .limit = limit}, {})),
        {field}, rows));
    return firstColumn(rows);
}

void compareLiveWithCopy(Harness& h, const QString& entity, const QString& key, const std::vector<Kind>& all)
{
    QRandomGenerator random(8);
    QCOMPARE(outcome(h.run(entity)), "succeeded +60 ~0 =0 -0");
    int telling = 0;
    for (int round = 0; round < 150; ++round) {
        const QString query = randomQuery(random, all);
        const QStringList stored = onCopy(h, entity, query, key);
        QVERIFY2(live(h, entity, query, key) == stored, qPrintable(query));
        telling += stored.isEmpty() || stored.size() == 60 ? 0 : 1;
        if (round % 5 == 0) {
            const FilterReport report = must(tryFilter(h.workspace, h.system.id, entity, query, {}));
            QVERIFY2(report.isAllSent ? report.matching == stored.size() : report.matching >= stored.size(),
                     qPrintable(query));
        }
    }
    QVERIFY(telling > 100);
}

void setFilter(const Harness& h, const QString& table, const QString& query)
{
    Extraction edited = must(loadExtraction(h.workspace, must(h.workspace.get<Table>(table)).id));
    edited.table.filter = query;
    must(saveTable(h.workspace, edited, {}));
}

} // namespace

class TestFilters : public QObject {
    Q_OBJECT

private slots:
    void odataAndTheCopySelectTheSameRows()
    {
        for (const QString& path : {u"/v2/"_s, u"/v4/"_s}) {
            Harness h(0, path);
            fill(h.set(), kinds(false), false);
            h.set().properties[3].filterable = false;
            compareLiveWithCopy(h, "Things", "Id", kinds(false));
        }
    }

    void serviceNowAndTheCopySelectTheSameRows()
    {
        InstanceHarness h;
        fill(h.addTable("u_things", {}).rows, kinds(true), true);
        h.instance().describeTables();
        compareLiveWithCopy(h, "u_things", "sys_id", kinds(true));
    }

    void theCopyIgnoresCaseInEveryAlphabet()
    {
        Harness h(0);
        int id = 0;
        for (const char* name : {"MÜLLER", "müller", "Muller", "ΣΟΦΟΣ", "\u212Aelvin", "Abc", "aBC", "abd", "b"})
            h.set().put({std::to_string(++id), name, "0.1000000000000000000" + std::to_string(id)});
        h.run();
        QCOMPARE(onCopy(h, "Things", "Name=müller", "Id"), (QStringList{"1", "2"}));
        QCOMPARE(onCopy(h, "Things", "NameENDSWITHφος", "Id"), QStringList{"4"});
        QCOMPARE(onCopy(h, "Things", "Name=kelvin", "Id"), QStringList{"5"});
        QCOMPARE(onCopy(h, "Things", "Name=ABC", "Id"), (QStringList{"6", "7"}));
        QCOMPARE(onCopy(h, "Things", "Name<c^ORDERBYDESCName", "Id"), (QStringList{"9", "8", "6", "7"}));
        QCOMPARE(onCopy(h, "Things", "Amount=0.10000000000000000003", "Id"), QStringList{"3"});
        QCOMPARE(onCopy(h, "Things", "Name=x' OR 1=1 --", "Id"), QStringList());
    }

    void aFilterIsSentInEachVersionsLiterals()
    {
        const QString query = "OrderDate>=2025-01-01^NetAmountBETWEEN100@2500.50^StatusLIKEel'^ORVendorIN1,2";
        const Harness v2(0, "/v2/");
        QCOMPARE(
            must(tryFilter(v2.workspace, v2.system.id, "PurchaseOrders", query, {})).sent,
            "$filter=OrderDate ge datetime'2025-01-01T00:00:00' and (NetAmount ge 100M and NetAmount le 2500.5M) and "
            "(substringof('el''',Status) or (Vendor eq '1' or Vendor eq '2'))");
        const Harness v4;
        QCOMPARE(must(tryFilter(v4.workspace, v4.system.id, "PurchaseOrders", query, {})).sent,
                 "$filter=OrderDate ge 2025-01-01 and (NetAmount ge 100 and NetAmount le 2500.5) and "
                 "(contains(Status,'el''') or (Vendor eq '1' or Vendor eq '2'))");
    }

    void whatTheSourceRefusesOrIgnoresIsAppliedHere()
    {
        Harness h(3000);
        h.quirks().refusesOrAcrossProperties = true;
        const QString query = "Id>29000^NameENDSWITH99^ORAmount=2950.5";
        const FilterReport report = must(tryFilter(h.workspace, h.system.id, "Things", query, {}));
        QCOMPARE(report.sent, "$filter=Id gt 29000");
        QCOMPARE(report.countText(), "At most 100 of 3,000 rows match.");
        h.add("Things", {.fields = {"Id"}, .filter = query});
        QCOMPARE(outcome(h.run()), "succeeded +2 ~0 =0 -0");
        h.quirks().ignoresFilter = true;
        QCOMPARE(outcome(h.run()), "succeeded +0 ~0 =2 -0");
        QCOMPARE(live(h, "Things", query, "Id", 2), (QStringList{"29500", "29990"}));
    }

    void rowsThatStopMatchingLeave()
    {
        for (const bool filterable : {true, false}) {
            Harness h(10);
            h.set().properties[0].filterable = h.set().properties[2].filterable = filterable;
            h.add("Things", {.filter = "Amount<5"});
            QCOMPARE(outcome(h.run()), "succeeded +4 ~0 =0 -0");
            h.set().put({"10", "thing 1", "50"});
            QCOMPARE(outcome(h.run()), "succeeded +0 ~0 =3 -1");
            setFilter(h, "Things", "Amount>4");
            QCOMPARE(outcome(h.run()), "succeeded +7 ~0 =1 -2");
        }
    }

    void aGridsQueryIsTranslatedBackToSourceFields()
    {
        Harness h(10);
        h.run();
        h.change("Things", {.column = "Name", .newName = "Title"});
        h.change("Things", {.column = "Amount", .newName = "Sum"});
        const QString query = "TitleENDSWITH3^ORSumGT_FIELDSum^ORDERBYTitle";
        QCOMPARE(onCopy(h, "Things", query, "Id"), QStringList{"30"});
        setFilter(h, "Things", query);
        QCOMPARE(must(h.workspace.get<Table>(u"Things"_s)).filter, "NameENDSWITH3^ORAmountGT_FIELDAmount");
        QCOMPARE(outcome(h.run()), "succeeded +0 ~0 =1 -9");

        h.change("Things", {.column = "Sum", .newName = "Name"});
        const Extraction stored = must(loadExtraction(h.workspace, 1));
        CONTAINS(errorOf(inSourceFields("Name=1", stored.table, stored.model.entity)),
                 "both a source field and a column");
    }

    void aBadQuerySendsNothing()
    {
        InstanceHarness h;
        must(describeEntity(h.workspace, h.system.id, "incident", {}));
        for (const char* query : {"prioirty=1", "caller_id.nmae=x", "state=New", "number.x=1", "ref_cmdb_ci.name=x"}) {
            QCOMPARE(
                addTables(h.workspace, h.system.id, {"incident"}, {.filter = QLatin1String(query)}, {}).error().kind,
                Error::Kind::Invalid);
            QVERIFY(h.takeRequests().filter("/incident?").isEmpty());
        }
    }

    void aPreviewKeepsTheQuerysOrder()
    {
        const Harness h;
        QCOMPARE(live(h, "Things", "Id<50^ORDERBYDESCId", "Id", 2), (QStringList{"40", "30"}));
        InstanceHarness instance;
        instance.run("incident");
        QCOMPARE(live(instance, "incident", "priority=1^ORDERBYDESCnumber", "number", 5),
                 instance.sql("SELECT number FROM incident WHERE priority = 1 ORDER BY 1 DESC LIMIT 5"));
    }
};

QTEST_GUILESS_MAIN(TestFilters)
#include "tst_filters.moc"
