// SPDX-License-Identifier: MIT
#include "core/sources/http/Diagnosis.h"
#include "core/sources/odata/Gateway.h"
#include "core/workspace/Browse.h"
#include "tests/support/Harness.h"
#include "tests/support/Metadata.h"
#include "tests/support/PublicData.h"

using namespace decant;
using namespace decant::test;

namespace {

std::string publicFile(const QString& name)
{
    return readFile(publicPath(name)).toStdString();
}

} // namespace

class TestPublicFiles : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { NEEDS_PUBLIC_DATA(); }

    void everySetOfRealMetadataMakesATable_data()
    {
        QTest::addColumn<int>("sets");
        const QByteArrayList lines = readFile(publicPath("edmx/index.tsv")).trimmed().split('\n');
        const qsizetype countColumn = lines.first().split('\t').indexOf("entity_sets");
        for (const QByteArray& line : lines.mid(1))
            QTest::newRow(line.split('\t').first().constData()) << line.split('\t').at(countColumn).toInt();
    }

    void everySetOfRealMetadataMakesATable()
    {
        QFETCH(int, sets);
        Harness h;
        h.serve(publicFile("edmx/" + QLatin1String(QTest::currentDataTag())), {});
        const QStringList names = namesIn(must(searchEntities(h.workspace, h.system.id, {}, {})));
        QCOMPARE(names.size(), sets);
        for (const auto& [model, table] : must(addTables(h.workspace, h.system.id, names, TableOptions(), {})).tables)
            QVERIFY2(!table.keyFields().isEmpty(), qPrintable(table.name));
        QCOMPARE(h.sql("SELECT count(*) FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB '_decant*'"),
                 Rows{QString::number(sets)});
    }

    void labelsKeysAndInheritanceAreResolved()
    {
        Harness h;
        const auto described = [&](const QString& file, const QString& name) {
            h.serve(publicFile("edmx/" + file), {});
            h.workspace.forgetMetadata(h.system.id);
            return must(describeEntity(h.workspace, h.system.id, name, {}));
        };
        const Entity account = described("dynamics_crm_v4.xml", "accounts");
        QCOMPARE(account.key, QStringList{"accountid"});
        QCOMPARE(account.changeField, "modifiedon");
        QCOMPARE(must(described("trippin_v4.xml", "Airports").field("Location_City_Name")).type, FieldType::Text);
        QCOMPARE(must(described("rap_travel_v4.xml", "Travel").field("AgencyID")).label, "Agency ID");
    }

    void aRecordedRapPageLoads()
    {
        Harness h;
        h.serve(publicFile("edmx/rap_travel_v4.xml"), {{"Travel", publicFile("payloads/rap_travel_rows.json")}});
        RowSet rows;
        const QStringList fields{"TravelID", "TotalPrice", "BeginDate", "__EntityControl_Deletable", "SAP__Messages"};
        must(showLive(*must(readLive(h.workspace, h.system.id, "Travel", {.fields = fields, .limit = 1}, {})), fields,
                      rows));
        QStringList values;
        for (const RowSet::Shown& value : rows.rows.at(0))
            values << *value.text;
        QCOMPARE(values, (QStringList{"150", "11038.5", "2026-11-20", "1", "[]"}));
    }

    void aRecordedSuccessFactorsPageLoads()
    {
        Harness h;
        h.serve(metadataWith(false, R"(<EntityType Name="Thing"><Property Name="backgroundElementId" Type="Edm.Int64"/>
                    <Property Name="lastModifiedDate" Type="Edm.DateTimeOffset"/><Property Name="price" Type="Edm.Decimal"/></EntityType>)"),
                {{"$count", "3"}, {"Things", publicFile("payloads/successfactors_data.json")}});
        QCOMPARE(outcome(h.run()), "succeeded +3 ~0 =0 -0");
        QCOMPARE(h.stored().first(), "130166|2021-04-19 01:35:44|200.2");
    }

    void recordedCatalogsAreRead()
    {
        const odata::CatalogPage v4 =
            must(odata::parseCatalogPage(readFile(publicPath("payloads/gateway_catalog_v4_page1.json"))));
        QCOMPARE(v4.services.at(0).path, "/sap/opu/odata4/aif/msgmonitoring_api/default/aif/messagehandling/0001/");
        QVERIFY(v4.nextLink.startsWith("/sap/"));

        Harness h(0, "");
        h.state()->hook = [](const sample::Request& request, sample::State&) {
            if (request.path.ends_with("ServiceCollection"))
                return sample::Reply{200, publicFile("payloads/gateway_catalog_v2.json")};
            if (request.path == "/sap/opu/odata/sap/EPM_VP_L_BT_30_60_SRV/$metadata")
                return sample::Reply{200, metadataWith(false, thingWith(""))};
            return sample::Reply{404};
        };
        const std::vector<EntitySummary> services = must(searchEntities(h.workspace, h.system.id, {}, {}));
        QVERIFY(std::ranges::all_of(services, &EntitySummary::isService));
        QCOMPARE(services.at(0).label, "OIA Dashboard Open Days");
        QCOMPARE(namesIn(must(searchEntities(h.workspace, h.system.id, services[0].name, {}))),
                 QStringList{"EPM_VP_L_BT_30_60_SRV/Things"});
    }

    void aRecordedErrorShowsWhatAdministratorsLookUp()
    {
        const QString message =
            serverMessage("{\"error\":" + readFile(publicPath("payloads/gateway_error_inner.json")) + '}');
        for (const char* part : {"Test run indicated an error", "/UI5/UI5_REP_LOAD/006",
                                 "0F61D5F13A6D0060E00644D444B789F3", "20230504133900.3265560"})
            CONTAINS(message, QLatin1String(part));
    }
};

QTEST_GUILESS_MAIN(TestPublicFiles)
#include "tst_public_files.moc"
