// SPDX-License-Identifier: MIT
#include "core/sources/odata/Address.h"
#include "core/sources/odata/Filter.h"
#include "core/sources/odata/PageDecoder.h"
#include "tests/support/Check.h"
#include "tests/support/Metadata.h"

using namespace decant;
using namespace decant::odata;
using namespace decant::test;

namespace {

EntitySet setOf(const std::string& metadata)
{
    const csdl::Document document = must(csdl::parse(QByteArray::fromStdString(metadata)));
    return must(resolve(document, document.sets.at(0)));
}

EntitySet setWithValue(bool v4, const QString& type)
{
    return setOf(metadataWith(v4, thingWith("<Property Name=\"V\" Type=\"Edm." + type.toStdString() + "\"/>")));
}

QStringList cellsOf(const Page& page)
{
    QStringList texts;
    for (const Cell& cell : page.rows.cells)
        texts << (cell.hasValue() ? toQString(cell.text()) : QStringList{"null", "absent"}[cell.isAbsent()]);
    return texts;
}

QStringList fieldsOf(const EntitySet& set)
{
    QStringList fields;
    for (const Field& field : set.entity().fields)
        fields << field.name + u':' + nameOf(field.type);
    return fields;
}

const char* const nestedTypes =
    R"(<EntityType Name="Root" Abstract="true"/>)"
    R"(<EntityType Name="Base" BaseType="Demo.Root"><Key><PropertyRef Name="Id"/></Key><Property Name="Id" Type="self.Code"/></EntityType>)"
    R"(<EntityType Name="Thing" BaseType="self.Base">)"
    R"(<Property Name="Home" Type="self.Address"><Annotation Term="Common.Label" String="Home address"/></Property>)"
    R"(<Property Name="Home_City" Type="Edm.Int32"/>)"
    R"(<Property Name="Tags" Type='Collection(Edm.String)'/>)"
    R"(<Property Name="Colour" Type="self.Colour"/>)"
    R"(<Property Name="Photo" Type="Edm.Stream"/>)"
    R"(<NavigationProperty Name="Parts" Type='Collection(self.Thing)'/>)"
    R"(</EntityType>)"
    R"(<ComplexType Name="Address"><Property Name="City" Type="Edm.String"/><Property Name="Next" Type="self.Address"/></ComplexType>)"
    R"(<EnumType Name="Colour"><Member Name="Red"/></EnumType>)"
    R"(<TypeDefinition Name="Code" UnderlyingType="Edm.Int64"/>)"
    R"(<Annotations Target="self.Address/City"><Annotation Term="SAP__common.Label"><String>Town</String></Annotation></Annotations>)";

} // namespace

// The bodies stand apart, since moc misreads some of their raw strings.
class TestWire : public QObject {
    Q_OBJECT

private slots:
    void metadataIsResolvedAndFlattened();
    void capabilitiesAreReadInBothStyles();
    void aggregatesAndParametersAreAnnounced();
    void badMetadataIsRefused();
    void literals_data();
    void literals();
    void filtersAreEncodedOnce();
    void linksStayOpaqueAndOnTheSystem();
    void values_data();
    void values();
    void everyEnvelopeIsRead();
    void expansionsAndAnnotationsAreNoColumnsAndNoLinks();
    void nothingButRowsCountsAsRows();
    void noPartOfAPageIsAPage();
};

void TestWire::metadataIsResolvedAndFlattened()
{
    const EntitySet set = setOf(metadataWith(true, nestedTypes));
    QCOMPARE(fieldsOf(set), (QStringList{"Id:integer", "Home_City_2:text", "Home_Next:json", "Home_City:integer",
                                         "Tags:json", "Colour:text"}));
    QCOMPARE(set.key, QStringList{"Id"});
    QCOMPARE(set.property("Home_City_2")->field.label, "Home address: Town");
}

void TestWire::capabilitiesAreReadInBothStyles()
{
    QVERIFY(setOf(metadataWith(false, thingWith(""))).canPageByKey());
    QVERIFY(!setOf(metadataWith(false, thingWith(""), R"(sap:topable="false")")).canPageByKey());
    QVERIFY(!setOf(metadataWith(false, thingWith(""), R"(sap:countable="false")")).canCount);
    for (const char* attribute :
         {"sap:sortable=\"false", "sap:filterable=\"false", "sap:filter-restriction=\"single-value"})
        QVERIFY2(!setOf(metadataWith(false, thingWith("", std::string("Edm.Int32\" ") + attribute))).canPageByKey(),
                 attribute);
    const std::string unsortable =
        R"(<Annotations Target="Demo.Box/Things"><Annotation Term="Org.OData.Capabilities.V1.SortRestrictions">)"
        R"(<Record><PropertyValue Property="NonSortableProperties"><Collection><PropertyPath>Id</PropertyPath></Collection>)"
        R"(</PropertyValue></Record></Annotation></Annotations>)";
    for (const bool v4 : {false, true})
        QVERIFY(!setOf(metadataWith(v4, thingWith("") + unsortable)).canSortByKey());
}

void TestWire::aggregatesAndParametersAreAnnounced()
{
    const auto notesFor = [](const std::string& semantics) {
        return setOf(metadataWith(false, "<EntityType Name='Thing' sap:semantics='" + semantics + "'/>"))
            .notes.join(u' ');
    };
    CONTAINS(notesFor("aggregate"), "merges rows");
    CONTAINS(notesFor("parameters"), "not a data set");
}

void TestWire::badMetadataIsRefused()
{
    const QByteArray good = QByteArray::fromStdString(metadataWith(true, thingWith("")));
    CONTAINS(errorOf(csdl::parse("<!DOCTYPE a [<!ENTITY b 'c'>]>" + good)), "document type");
    CONTAINS(errorOf(csdl::parse(good.chopped(30))), "cut off");
    CONTAINS(errorOf(csdl::parse("{}")), "not an OData $metadata");
    QVERIFY(setOf(metadataWith(true, R"(<EntityType Name="Thing" BaseType="self.Thing"/>)")).properties.empty());
}

void TestWire::literals_data()
{
    QTest::addColumn<QStringList>("forms");
    for (const QStringList& forms : QList<QStringList>{
             {"String", "O'Neil", "'O''Neil'", "'O''Neil'"},
             {"Boolean", "true", "true", "true"},
             {"Int32", "5", "5", "5"},
             {"Int64", "5", "5L", "5"},
             {"Decimal", "10.25", "10.25M", "10.25"},
             {"Double", "1.5", "1.5D", "1.5"},
             {"Guid", "42010aef-83ee-1fd0-adb6-987a1b9fed3b", "guid'42010aef-83ee-1fd0-adb6-987a1b9fed3b'",
              "42010aef-83ee-1fd0-adb6-987a1b9fed3b"},
             {"Date", "2024-01-02", "datetime'2024-01-02T00:00:00'", "2024-01-02"},
             {"DateTimeOffset", "2024-02-01 10:00:01", "datetimeoffset'2024-02-01T10:00:01Z'", "2024-02-01T10:00:01Z"},
             {"Time", "13:05:01", "time'PT13H05M01S'", "13:05:01"},
             {"Binary", "Cv8/", "X'0AFF3F'", "binary'Cv8_'"}})
        QTest::newRow(qPrintable(forms[0])) << forms;
}

void TestWire::literals()
{
    QFETCH(QStringList, forms);
    for (const bool v4 : {false, true}) {
        const EntitySet set = setWithValue(v4, forms[0]);
        QCOMPARE(must(printFilter(Query::where("V", Operator::Equal, forms[1].toStdString()), set)),
                 "V eq " + forms[v4 ? 3 : 2]);
        if (forms[0] != "String" && forms[0] != "Binary")
            QVERIFY(!printFilter(Query::where("V", Operator::Equal, "1 or 1 eq 1"), set));
    }
}

void TestWire::filtersAreEncodedOnce()
{
    const EntitySet set = setWithValue(true, "String");
    const QString filter = must(printFilter(keyAfter({"Id", "V"}, {"1", "a+b&c%20ü"}), set));
    QCOMPARE(filter, "Id gt 1 or (Id eq 1 and V gt 'a+b&c%20ü')");
    QCOMPARE(addressOf({.url = "https://h/s;v=2/", .client = "001"}, "/s;v=2/T", {{"$filter", filter}}).toEncoded(),
             "https://h/s;v=2/"
             "T?$filter=Id%20gt%201%20or%20(Id%20eq%201%20and%20V%20gt%20'a%2Bb%26c%2520%C3%BC')&sap-client=001&"
             "sap-language=EN");
}

void TestWire::linksStayOpaqueAndOnTheSystem()
{
    const System system{.url = "https://h:44300/a/s/", .client = "100", .language = ""};
    const QUrl first("https://h:44300/a/s/T?$top=5");
    for (const char* link : {"T", "/a/s/T", "", "http://h/a/s/T", "https://other/a/s/T", "/inner/s/T", "../s/T", "s/T"})
        QCOMPARE(followLink(system, link + QByteArray("?$skiptoken=a%2Bb+c%3D%2527"), first, first).toEncoded(),
                 "https://h:44300/a/s/T?$skiptoken=a%2Bb+c%3D%2527&sap-client=100");
    QCOMPARE(followLink(system, "T?sap-client=200", first, first).toEncoded(), "https://h:44300/a/s/T?sap-client=200");
}

void TestWire::values_data()
{
    QTest::addColumn<QStringList>("forms");
    for (const QStringList& forms :
         QList<QStringList>{{"Int64", "9007199254740993", "9007199254740993"},
                            {"Decimal", "12345678901234567890.10 ", "12345678901234567890.10"},
                            {"Decimal", "1.5e-3", "1.5e-3"},
                            {"String", R"("0000100")", "0000100"},
                            {"String", R"("a\"b\\\u00fc\ud83d\ude00")", "a\"b\\ü😀"},

                            {"String", R"("\/Date(0)\/")", "/Date(0)/"},
                            {"DateTime", R"("\/Date(1704153600000)\/")", "2024-01-02 00:00:00"},
                            {"DateTime", R"("/Date(-1)/")", "1969-12-31 23:59:59.999"},
                            {"DateTime", R"("/Date(253402300799000)/")", "9999-12-31 23:59:59"},
                            {"DateTime", R"("/Date(999999999999999999)/")", "/Date(999999999999999999)/"},
                            {"DateTime", R"("2024-01-02T03:04:05")", "2024-01-02T03:04:05"},
                            {"DateTime\" sap:display-format=\"Date", R"("/Date(1704239999000)/")", "2024-01-02"},
                            {"DateTimeOffset", R"("/Date(1706781601120+0060)/")", "2024-02-01 10:00:01.12"},
                            {"Time", R"("PT13H05M01S")", "13:05:01"},
                            {"Time", R"("PT7H5S")", "07:00:05"},
                            {"Time", R"("PT24H")", "PT24H"},
                            {"Duration", R"("-P2DT4H5.50S")", "-187205.5"},
                            {"GeographyPoint", R"({ "type": "Point", "coordinates": [1.10, 2] })",
                             R"({"type":"Point","coordinates":[1.10,2]})"}})
        QTest::newRow(qPrintable(forms[1])) << forms;
}

void TestWire::values()
{
    QFETCH(QStringList, forms);
    PageDecoder decoder(setWithValue(false, forms[0]).properties);
    QCOMPARE(cellsOf(must(decoder.decode(R"({"d":{"results":[{"V":)" + forms[1].toUtf8() + R"(,"Id":1}]}})"))),
             (QStringList{"1", forms[2]}));
}

void TestWire::everyEnvelopeIsRead()
{
    PageDecoder decoder(setWithValue(true, "String").properties);
    for (const char* body :
         {R"({"d":{"__count":"45","results":[{"Id":1}],"__next":"T?x=\u0026"}})",
          R"({"@odata.nextLink":"T?x=&","@odata.count":45,"value":[{"Id":1}]})",
          "\xEF\xBB\xBF {\"value\" : [ {\"Id\" : 1 } ], \"@count\": \"45\", \"@nextLink\": \"T?x=&\"}\r\n",
          R"({"odata.count":"45","value":[{"Id":1}],"odata.nextLink":"T?x=&"})"}) {
        const Page page = must(decoder.decode(body));
        QCOMPARE(cellsOf(page), (QStringList{"1", "absent"}));
        QCOMPARE(page.nextLink, "T?x=&");
        QCOMPARE(page.count, 45);
    }
    QCOMPARE(must(decoder.decode(R"({"d":[{"Id":1},{"Id":2}]})")).rows.size(), 2U);
}

void TestWire::expansionsAndAnnotationsAreNoColumnsAndNoLinks()
{
    PageDecoder decoder(setOf(metadataWith(true, nestedTypes)).properties);
    const Page page = must(decoder.decode(
        R"({"value":[)"
        R"({"@odata.etag":"x","#Demo.Act":{},"Id":1,"Parts":[{"Id":9}],"Parts@odata.nextLink":"Things(1)/Parts?s=1",)"
        R"("Home":{"City":"Bonn"},"Tags":["a", "b"],"Colour":"Red"},)"
        R"({"Colour":null,"Home":null,"\u0049d":2}]})"));
    QCOMPARE(cellsOf(page), (QStringList{"1", "Bonn", "absent", "absent", R"(["a","b"])", "Red", "2", "null", "null",
                                         "absent", "absent", "null"}));
    QVERIFY(page.nextLink.isEmpty());
    CONTAINS(errorOf(decoder.decode(R"({"value":[{"Id":1,"Tags":["a"],"Tags@odata.nextLink":"x"}]})")),
             "only part of a collection");
}

void TestWire::nothingButRowsCountsAsRows()
{
    PageDecoder decoder(setWithValue(true, "String").properties);
    for (const char* body : {"", "null", "[]", "{}", R"({"d":{}})", R"({"value":null})", R"({"value":["x"]})",
                             "<feed/>", R"({"value":[]}{"value":[]})", R"({"value":[{"Id":tru}]})",
                             R"({"value":[],"error":{"message":"x"}})", "{\"value\":[{\"V\":\"\xFC\"}]}"})
        QVERIFY2(!decoder.decode(body), body);
}

void TestWire::noPartOfAPageIsAPage()
{
    PageDecoder decoder(setWithValue(true, "String").properties);
    for (const QByteArray whole :
         {R"({"d":{"results":[{"__metadata":{"a":{}},"Id":1,"V":"}"},{"Id":2,"V":"ü"}],"__next":"x"}})",
          R"({"value":[{"Id":1,"V":"}]}"},{"Id":2,"X":[{}]}],"@odata.nextLink":"x"})"}) {
        QCOMPARE(must(decoder.decode(whole)).rows.size(), 2U);
        for (qsizetype size = 0; size < whole.size(); ++size)
            CONTAINS(errorOf(decoder.decode(whole.first(size))), "cut off");
    }
}

QTEST_GUILESS_MAIN(TestWire)
#include "tst_wire.moc"
