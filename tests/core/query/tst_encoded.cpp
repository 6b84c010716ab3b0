// SPDX-License-Identifier: MIT
#include "core/query/Matcher.h"
#include "core/query/Resolve.h"
#include "core/sources/servicenow/QueryText.h"
#include "tests/support/Check.h"

using namespace decant;
using namespace decant::test;

namespace {

/// Wednesday 15 April 2026, 12:30 in Berlin, two hours ahead of UTC.
Calendar berlin()
{
    return {QDateTime({2026, 4, 15}, {10, 30}, Qt::UTC), QTimeZone("Europe/Berlin")};
}

Entity entity(bool isOnInstance = false)
{
    using enum FieldType;
    const QList<std::pair<FieldType, QString>> fields{
        {Boolean, "active blocked"},
        {Integer, "impact urgency state priority escalation quantity delivered_qty ordered_qty"},
        {Decimal, "net_value"},
        {Date, "posting_date due_date valid_to delivery_date paid_on invoiced_on"},
        {DateTime, "sys_updated_on sys_created_on opened_at closed_at created_on changed_on posted_on"},
        {Duration, "time_worked"},
        {Text,
         "company_code currency plant doc_type number country payment_block tax_number assigned_to assignment_group "
         "category name description cost_center email unit_text short_description sys_id ship_to sold_to "
         "sys_class_name opened_by CompanyCode Company ORT01 T01"}};
    Entity made{.name = "things", .isOnInstance = isOnInstance};
    for (const auto& [type, names] : fields)
        for (const QString& name : names.split(u' '))
            made.fields.push_back({name, name, type});
    findNamed(made.fields, u"assignment_group")->reference = "sys_user_group";
    findNamed(made.fields, u"state")->choices = {{"2", "In Progress"}};
    return made;
}

/// The row is written like "a=1;b=2".
bool selects(const QString& query, const QString& row)
{
    const QStringList fields = namesIn(entity().fields);
    std::vector<Cell> cells(fields.size(), Cell::null());
    Arena arena;
    for (const QString& pair : row.split(u';', Qt::SkipEmptyParts))
        cells.at(fields.indexOf(pair.section(u'=', 0, 0))) = Cell(arena.keep(pair.section(u'=', 1).toStdString()));
    return RowFilter(must(resolveFilter(query, entity(), berlin())).query, fields).holds(cells);
}

QString sentToInstance(const QString& query)
{
    return servicenow::printQuery(must(resolveFilter(query, entity(true), berlin())).query);
}

QString refusal(const QString& query)
{
    return errorOf(resolveFilter(query, entity(), berlin()));
}

} // namespace

class TestEncoded : public QObject {
    Q_OBJECT

private slots:
    // The rows are worked out from each example's meaning: first those that it selects, then those that it does not.
    void examples_data()
    {
        QTest::addColumn<QStringList>("selected");
        QTest::addColumn<QStringList>("others");
        const auto add = [](const char* query, const QStringList& selected, const QStringList& others) {
            QTest::newRow(query) << selected << others;
        };
        add("active=true^EQ", {"active=true"}, {"active=false", ""});
        add("company_code=1000^currency=EUR", {"company_code=1000;currency=EUR"},
            {"company_code=1000;currency=USD", "currency=EUR"});
        add("plant=1010^ORplant=1020^blocked=false", {"plant=1010;blocked=false", "plant=1020;blocked=false"},
            {"plant=1010;blocked=true", "plant=1030;blocked=false"});
        add("active=true^impact=1^ORurgency=1", {"active=true;impact=1", "active=true;impact=3;urgency=1"},
            {"active=false;urgency=1", "active=true;impact=2"});
        add("doc_type=NB^net_value>50000^NQdoc_type=FO^net_value>5000",
            {"doc_type=NB;net_value=50000.01", "doc_type=FO;net_value=6000"},
            {"doc_type=NB;net_value=6000", "doc_type=FO;net_value=5000", "doc_type=UB;net_value=99999"});
        add("state=1^ORstate=2^priority=1^NQescalation>0^ORDERBYnumber", {"state=2;priority=1", "state=7;escalation=1"},
            {"state=1;priority=2;escalation=0", "state=3;priority=1"});
        add("countryINDE,AT,CH", {"country=DE", "country=ch"}, {"country=D", "country=FR", ""});
        add("stateNOT IN6,7,8", {"state=1"}, {"state=7", ""});
        add("payment_block!=A", {"payment_block=B"}, {"payment_block=A", "payment_block=", ""});
        add("payment_block!=A^ORpayment_blockISEMPTY", {"payment_block=B", "payment_block=", ""}, {"payment_block=A"});
        add("active!=true", {"active=false", ""}, {"active=true"});
        add("tax_number=", {"", "tax_number="}, {"tax_number=1"});
        add("assigned_toISEMPTY^assignment_groupISNOTEMPTY", {"assignment_group=g"},
            {"assignment_group=g;assigned_to=u", ""});
        add("categoryANYTHING", {"category=a", ""}, {});
        add("nameLIKEgmbh", {"name=Nord GmbH & Co"}, {"name=Nord AG", ""});
        add("descriptionNOT LIKEdo not use", {"description=fine"}, {"description=Old - DO NOT USE", ""});
        add("cost_centerSTARTSWITH41^nameENDSWITHLogistics", {"cost_center=4100;name=North logistics"},
            {"cost_center=1410;name=Logistics", "cost_center=41;name=Logistics 2"});
        add("emailENDSWITH@example.org", {"email=a@example.org"}, {"email=a@my.example.org"});
        add("unit_textLIKEm^^3^active=true", {"unit_text=per m^3;active=true"},
            {"unit_text=m3;active=true", "unit_text=m^3;active=false"});
        add("nameLIKEMeyer, Sons^ORnameLIKEx=y", {"name=Meyer, Sons Ltd", "name=ax=yb"}, {"name=Meyer", "name=Sons"});
        add("short_descriptionLIKEORDERBY", {"short_description=fix orderby"}, {"short_description=order by"});
        add("net_valueBETWEEN1000@2500.50", {"net_value=1000", "net_value=2500.5"},
            {"net_value=999.99", "net_value=2500.51", "net_value=20000"});
        add("quantity>=10^quantity<100", {"quantity=10", "quantity=99"}, {"quantity=9", "quantity=100"});
        add("sys_updated_on>=2026-05-01 00:00:00^ORDERBYsys_updated_on^ORDERBYsys_id",
            {"sys_updated_on=2026-05-01 00:00:00"}, {"sys_updated_on=2026-04-30 23:59:59", ""});
        add("sys_updated_on>2026-05-01 08:00:00^NQsys_updated_on=2026-05-01 08:00:00^sys_id>7f3a",
            {"sys_updated_on=2026-05-01 08:00:01;sys_id=1", "sys_updated_on=2026-05-01 08:00:00;sys_id=7f3b"},
            {"sys_updated_on=2026-05-01 08:00:00;sys_id=7f3a", "sys_updated_on=2026-05-01 07:00:00;sys_id=f"});
        add("posting_dateONToday@javascript:gs.beginningOfToday()@javascript:gs.endOfToday()",
            {"posting_date=2026-04-15"}, {"posting_date=2026-04-14", "posting_date=2026-04-16"});
        add("posting_dateONLast month@javascript:gs.beginningOfLastMonth()@javascript:gs.endOfLastMonth()",
            {"posting_date=2026-03-01", "posting_date=2026-03-31"},
            {"posting_date=2026-02-28", "posting_date=2026-04-01"});
        add("opened_atONLast 30 days@javascript:gs.beginningOfLast30Days()@javascript:gs.endOfLast30Days()",
            {"opened_at=2026-03-15 23:00:00", "opened_at=2026-04-15 21:59:59.5"},
            {"opened_at=2026-03-15 22:59:59", "opened_at=2026-04-15 22:00:00"});
        add("due_dateNOTONThis year@javascript:gs.beginningOfThisYear()@javascript:gs.endOfThisYear()",
            {"due_date=2025-12-31", "due_date=2027-01-01"}, {"due_date=2026-01-01", "due_date=2026-12-31", ""});
        add("closed_atON2026-02-14@javascript:gs.dateGenerate('2026-02-14','start')@javascript:gs.dateGenerate('2026-"
            "02-14','end')",
            {"closed_at=2026-02-13 23:00:00", "closed_at=2026-02-14 22:59:59"},
            {"closed_at=2026-02-13 22:59:59", "closed_at=2026-02-14 23:00:00"});
        add("created_onBETWEENjavascript:gs.monthsAgoStart(6)@javascript:gs.monthsAgoEnd(1)",
            {"created_on=2025-09-30 22:00:00", "created_on=2026-03-31 21:59:59"},
            {"created_on=2025-09-30 21:59:59", "created_on=2026-03-31 22:00:00"});
        add("changed_on>=javascript:gs.daysAgoStart(3)", {"changed_on=2026-04-11 22:00:00"},
            {"changed_on=2026-04-11 21:59:59"});
        add("valid_to<javascript:gs.beginningOfToday()^ORvalid_toISEMPTY", {"valid_to=2026-04-14", ""},
            {"valid_to=2026-04-15"});
        add("sys_updated_onRELATIVEGT@minute@ago@90", {"sys_updated_on=2026-04-15 09:00:01"},
            {"sys_updated_on=2026-04-15 09:00:00"});
        add("sys_created_onRELATIVELT@dayofweek@ago@45", {"sys_created_on=2026-03-01 10:00:00"},
            {"sys_created_on=2026-03-01 12:00:00"});
        add("delivery_dateRELATIVELT@month@ahead@2", {"delivery_date=2026-06-14", "delivery_date=2020-01-01"},
            {"delivery_date=2026-06-16"});
        add("opened_atDATEPARTFriday@javascript:gs.datePart('dayofweek','friday','EE')",
            {"opened_at=2026-04-09 22:00:00"}, {"opened_at=2026-04-10 22:00:00", "opened_at=2026-04-09 21:00:00"});
        add("ship_toNSAMEASsold_to", {"ship_to=1;sold_to=2"}, {"ship_to=a;sold_to=A", "ship_to=1", ""});
        add("created_onSAMEASposted_on@month", {"created_on=2026-02-28 23:30:00;posted_on=2026-03-31 12:00:00"},
            {"created_on=2026-03-31 22:30:00;posted_on=2026-03-31 12:00:00",
             "created_on=2025-03-05 12:00:00;posted_on=2026-03-05 12:00:00"});
        add("delivered_qtyLT_FIELDordered_qty", {"delivered_qty=9;ordered_qty=10"},
            {"delivered_qty=10;ordered_qty=10", "ordered_qty=10"});
        add("paid_onMORETHANinvoiced_on@day@after@30", {"paid_on=2026-04-01;invoiced_on=2026-03-01"},
            {"paid_on=2026-03-31;invoiced_on=2026-03-01", "paid_on=2026-01-01;invoiced_on=2026-03-01"});
        add("GOTOnumberLIKE0042", {"number=INC00421"}, {"number=INC0043"});

        add("paid_onLESSTHANinvoiced_on@week@before@1", {"paid_on=2026-03-04;invoiced_on=2026-03-10"},
            {"paid_on=2026-03-03;invoiced_on=2026-03-10", "paid_on=2026-03-11;invoiced_on=2026-03-10"});
        add("opened_atRELATIVEEE@hour@ago@2", {"opened_at=2026-04-15 08:00:00", "opened_at=2026-04-15 08:59:59"},
            {"opened_at=2026-04-15 09:00:00"});
        add("name=müller", {"name=MÜLLER"}, {"name=MULLER"});
        add("nameLIKE%_", {"name=5%_"}, {"name=abc"});
        add("net_value>12345678901234567890.1", {"net_value=12345678901234567890.2"},
            {"net_value=12345678901234567890.10", "net_value=-3"});
        add("^ORactive=TRUE^NQ^EQ^NQORDERBYname^quantity= 5 ^", {"active=true", "quantity=5"}, {"active=false"});
        add("nameLIKEa^^^quantity=1", {"name=a^;quantity=1"}, {"name=a;quantity=1"});
        add("nameISEMPTYSTRING^numberEMPTYSTRING^emailISNOTEMPTYwhatever", {"email=a"}, {"email=a;name=b"});
        add("CompanyCodeIN1000^ORT01=Bonn^ORCompany=x", {"CompanyCode=1000;ORT01=Bonn", "CompanyCode=1000;Company=x"},
            {"CompanyCode=1000;T01=Bonn", "Company=x"});
        add("companycode=1000^posting_date=31.1.2026^due_date=2026/1/31",
            {"CompanyCode=1000;posting_date=2026-01-31;due_date=2026-01-31"}, {"CompanyCode=1000"});
    }

    void examples()
    {
        QFETCH(QStringList, selected);
        QFETCH(QStringList, others);
        const QString query = QString::fromUtf8(QTest::currentDataTag());
        const QString reprinted = must(parseEncoded(query, namesIn(entity().fields))).text();
        for (const QString& row : selected + others) {
            QVERIFY2(selects(query, row) == selected.contains(row), qPrintable(row));
            QVERIFY2(selects(reprinted, row) == selected.contains(row), qPrintable(reprinted));
        }
    }

    void instanceOnlyTermsArePassedOnAndRefusedElsewhere()
    {
        for (const auto& [query, name] : QList<std::pair<QString, QString>>{
                 {"assignment_group.manager.active=false", "dot-walk"},
                 {"sys_class_nameINSTANCEOFcmdb_ci_computer", "INSTANCEOF"},
                 {"opened_by=javascript:gs.getUserID()", "javascript:gs.getUserID()"},
                 {"opened_byDYNAMIC90d1921e", "DYNAMIC"},
                 {"assignment_groupLIKEdesk", "display value"},
                 {"123TEXTQUERY321=slow vpn", "123TEXTQUERY321"},
                 {"sys_tags.a1DOESNOTHAVEa1", "sys_tags.a1"},
                 {"active=true^RLQUERYtask_sla.task,>=1^has_breached=true^ENDRLQUERY^impact=1", "RLQUERY"}}) {
            QCOMPARE(sentToInstance(query), query);
            CONTAINS(refusal(query), name);
            CONTAINS(refusal(query), "ServiceNow");
        }
        QVERIFY(
            (must(resolveFilter("assignment_group.manager.active=false^ORDERBYDESCopened_at^GROUPBYstate^ORDERBYname",
                                entity(true), berlin()))
                 .order == std::vector<SortKey>{{"opened_at", true}, {"name", false}}));
    }

    void mistakesAreRefusedWithTheirPosition()
    {
        for (const auto& [query, message] : QList<std::pair<QString, QString>>{
                 {"compnay_code=1000",
                  "position 1 of the query: There is no field compnay_code. Did you mean company_code?"},
                 {"active=true^ORnaemLIKEx", "position 15 of the query: There is no field naem. Did you mean name?"},
                 {"CompanyCodIN1,2", "Did you mean CompanyCode?"},
                 {"ORDERBYnumbr", "Did you mean number?"},
                 {"state = 1", "position 6 of the query: state is not followed by an operator"},
                 {"nameNOTLIKEx", "name is not followed by an operator"},
                 {"quantity=ten", "position 10 of the query: \"ten\" is not a number"},
                 {"quantity=1.5", "not a whole number"},
                 {"net_value>2500,50", "with a point"},
                 {"posting_date=01/02/2026", "either the day or the month"},
                 {"posting_date=2026-02-30", "not a date"},
                 {"net_valueBETWEEN1", "low@high"},
                 {"posting_dateONToday", "beginningOfToday"},
                 {"nameLIKE", "value is missing"},
                 {"countryIN", "a,b,c"},
                 {"state<>1", "!= instead"},
                 {"state=In Progress", "Its value is 2"},
                 {"active=yes", "neither true nor false"},
                 {"opened_atRELATIVEGT@day@ago@1", "dayofweek"},
                 {"nameSAMEASquantity", "different types"},
                 {"stateVALCHANGES", "update triggers"},
                 {"quantityLIKE1", "does not apply"},
                 {QString(30'000, u'x'), "at most"}})
            CONTAINS(refusal(query), message);
    }

    void aPastedAddressIsDecodedOnce()
    {
        for (const char* pasted :
             {"https://x.invalid/incident_list.do?sysparm_query=active%3Dtrue%5EnameLIKE50%2525%20a&sysparm_view=",
              "https://x.invalid/now/nav/ui/classic/params/target/"
              "incident_list.do%3Fsysparm_query%3Dactive%253Dtrue%255EnameLIKE50%252525%2520a%26sysparm_view%3D",
              "incident_list.do?sysparm_fixed_query=active=true&sysparm_query=nameLIKE50%2525+a\r\n",
              "\xEF\xBB\xBF active=true^nameLIKE50%25 a\n"})
            QCOMPARE(sentToInstance(QString::fromUtf8(pasted)), "active=true^nameLIKE50%25 a");
    }

    void pastedTextMeansWhatCleanTextDoes()
    {
        for (const QString& pasted :
             QStringList{"name%3Da%20b%5Estate%3D1", "name=a%20b%5estate=1", "name=a b\r\n^state=1 ",
                         "name=a b^\n  state=1", "name=a b^ state=1\t\n"})
            QCOMPARE(sentToInstance(pasted), "name=a b^state=1");
        QCOMPARE(sentToInstance("category%3Dnetwork"), "category=network");
        QCOMPARE(sentToInstance("name=a^OR name=b^NQ name=c"), "name=a^ORname=b^ORname=c");
        QCOMPARE(sentToInstance("opened_at=NULL^assignment_group!=NULL"),
                 "opened_atISEMPTY^assignment_groupISNOTEMPTY");
        for (const QString& exact : QStringList{"nameLIKEa%20b^EQ", "name=a ^EQ", "name=a%20b"})
            QCOMPARE(must(parseEncoded(exact, {"name"})).text(), exact);
    }

    void whatAnInstanceWouldDropIsNotSent()
    {
        for (const auto& [query, message] : QList<std::pair<QString, QString>>{
                 {"assignment_group.nameLIKE", "value is missing"},
                 {"assignment_group.nameBETWEEN1", "low@high"},
                 {"opened_atBETWEENjavascript:gs.foo()", "low@high"},
                 {"sys_class_nameINSTANCEOF", "value is missing"},
                 {"priority=javascript:", "not a whole script"},
                 {"opened_at>javascript:gs.daysAgo(30", "not a whole script"},
                 {"opened_at>javascript:gs.beginningOfTody()", "Did you mean beginningOfToday?"},
                 {"assignment_group=Network", "assignment_group.name=Network"}})
            CONTAINS(errorOf(resolveFilter(query, entity(true), berlin())), message);
        for (const QString& sound : QStringList{"name=javascript:f(':-(')", "assignment_group=global"})
            QCOMPARE(sentToInstance(sound), sound);
    }

    void anAddedConditionGoesIntoEveryGroup()
    {
        const Query own =
            must(resolveFilter("state=1^ORstate=2^priority=1^NQnameLIKEm^^3^EQ^ORDERBYname", entity(true), berlin()))
                .query;
        QCOMPARE(servicenow::printQuery(Query::allOf({own, Query::where("sys_id", Operator::Greater, "7f")})),
                 "state=1^ORstate=2^priority=1^sys_id>7f^NQnameLIKEm^^3^sys_id>7f");
        QCOMPARE(sentToInstance("opened_atONToday@javascript:gs.beginningOfToday()@javascript:gs.endOfToday()^time_"
                                "worked>3600^nameEMPTYSTRING"),
                 "opened_atBETWEEN2026-04-14 22:00:00@2026-04-15 21:59:59^time_worked>1970-01-01 01:00:00^nameISEMPTY");
    }

    void dateFunctionsWorkInTheUsersZone()
    {
        for (const auto& [call, local] :
             QList<std::pair<QString, QString>>{{"beginningOfYesterday()", "2026-04-14 00:00:00"},
                                                {"endOfTomorrow()", "2026-04-16 23:59:59"},
                                                {"beginningOfThisWeek()", "2026-04-13 00:00:00"},
                                                {"endOfLastWeek()", "2026-04-12 23:59:59"},
                                                {"endOfNextMonth()", "2026-05-31 23:59:59"},
                                                {"beginningOfNextYear()", "2027-01-01 00:00:00"},
                                                {"endOfThisQuarter()", "2026-06-30 23:59:59"},
                                                {"beginningOfLastQuarter()", "2026-01-01 00:00:00"},
                                                {"endOfNext2Quarters()", "2026-12-31 23:59:59"},
                                                {"beginningOfLast3Months()", "2026-01-01 00:00:00"},
                                                {"endOfLast3Months()", "2026-04-15 12:30:00"},
                                                {"beginningOfLast2Years()", "2025-01-01 00:00:00"},
                                                {"beginningOfOneYearAgo()", "2025-04-15 00:00:00"},
                                                {"endOfCurrentHour()", "2026-04-15 12:59:59"},
                                                {"beginningOfLast15Minutes()", "2026-04-15 12:15:00"},
                                                {"hoursAgo(13)", "2026-04-14 23:30:00"},
                                                {"daysAgo(-1)", "2026-04-16 12:30:00"},
                                                {"quartersAgoEnd(2)", "2025-12-31 23:59:59"},
                                                {"yearsAgo( 2 );", "2024-04-15 12:30:00"},
                                                {"lastWeek()", "2026-04-08 12:30:00"},
                                                {"yesterday()", "2026-04-14 12:30:00"},
                                                {"now()", "2026-04-15 00:00:00"},
                                                {"nowNoTZ()", "2026-04-15 12:30:00"},
                                                {"dateGenerate('2026-03-29','02:30:00')", "2026-03-29 03:30:00"}})
            QCOMPARE(
                call + berlin().evaluate("gs." + call)->time.toTimeZone(berlin().zone).toString(u"yyyy-MM-dd HH:mm:ss"),
                call + local);
        Calendar american = berlin();
        american.firstDay = Qt::Sunday;
        QCOMPARE(american.evaluate("gs.beginningOfThisWeek()")->time.date(), QDate(2026, 4, 12));
    }
};

QTEST_GUILESS_MAIN(TestEncoded)
#include "tst_encoded.moc"
