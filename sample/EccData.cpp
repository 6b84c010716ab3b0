// SPDX-License-Identifier: MIT
#include "sample/Sketch.h"
#include "sample/StandardData.h"

#include <algorithm>

namespace sample {

namespace {

using rfc::Arguments;
using rfc::Members;

struct Outline {
    const char* name;
    const char* label;
    const char* fields;
    const char* textsOrItemsOf = "";
};

constexpr std::array outlines{
    Outline{"CSKS", "Cost centers",
            "*KOKRS:code4=1000 *KOSTL:id10 *DATBI:date=9999-12-31 DATAB:date BUKRS:ref4>T001 KOSAR:code1 VERAK:text20 "
            "PRCTR:ref10 WAERS:code5=EUR ERSDA:date"},
    Outline{"CSKT", "Cost center texts",
            "*SPRAS:language1 *KOKRS:code4=1000 *KOSTL:id10>CSKS *DATBI:date=9999-12-31 KTEXT:text20 LTEXT:text40",
            "CSKS"},
    Outline{"T001", "Company codes",
            "*BUKRS:id4 BUTXT:text25 ORT01:text25=Linz/Lyon/Köln LAND1:code3=AT/FR/DE WAERS:code5=EUR/EUR/JPY "
            "KTOPL:code4=INT"},
    Outline{"LFA1", "Vendors",
            "*LIFNR:id10 NAME1:text35 LAND1:code3=AT/FR/DE ORT01:text35=Linz/Lyon/Köln KTOKK:code4 STCEG:code20 "
            "SPERR:flag LOEVM:flag ERDAT:date"},
    Outline{
        "KNA1", "Customers",
        "*KUNNR:id10 NAME1:text35 LAND1:code3=AT/FR/DE ORT01:text35=Linz/Lyon/Köln KTOKD:code4 LOEVM:flag ERDAT:date"},
    Outline{"MARA", "Materials",
            "*MATNR:id18 MTART:code4=FERT/ROH MATKL:code9 MEINS:code3=ST/KG LVORM:flag LAEDA:change ERSDA:date"},
    Outline{"MAKT", "Material descriptions", "*MATNR:id18>MARA *SPRAS:language1 MAKTX:text40", "MARA"},
    Outline{"PA0001", "Organizational assignments of employees",
            "*PERNR:id8 *SUBTY:code4= *OBJPS:code2= *SPRPS:code1= *ENDDA:date=9999-12-31 *BEGDA:date=2020-01-01 "
            "*SEQNR:number3=000 "
            "ENAME:text40=Buyer/Planner/Clerk BUKRS:ref4>T001 WERKS:code4 KOSTL:ref10 ORGEH:number8 PLANS:number8 "
            "AEDTM:date"},
    Outline{"SKA1", "General ledger accounts",
            "*KTOPL:code4=INT *SAKNR:id10 KTOKS:code4 XBILK:flag XLOEV:flag ERDAT:date"},
    Outline{"SKAT", "Names of general ledger accounts",
            "*SPRAS:language1 *KTOPL:code4=INT *SAKNR:id10>SKA1 TXT20:text20 TXT50:text50", "SKA1"},
    Outline{"EKKO", "Purchasing documents",
            "*EBELN:id10 BUKRS:ref4>T001 BSTYP:code1=F/F/F/K BSART:code4=NB LIFNR:ref10>LFA1 EKORG:code4 "
            "WAERS:code5=EUR/JPY/KWD BEDAT:date LOEKZ:code1= AEDAT:date"},
    Outline{"EKPO", "Items of purchasing documents",
            "*EBELN:id10>EKKO *EBELP:item5 MATNR:ref18>MARA TXZ01:text40 WERKS:code4 MENGE:quantity MEINS:code3=ST "
            "NETPR:amount>EKKO-WAERS PEINH:quantity "
            "NETWR:amount>EKKO-WAERS LOEKZ:code1= AEDAT:date",
            "EKKO"},
    Outline{"VBAK", "Sales documents",
            "*VBELN:id10 AUART:code4=TA VBTYP:code1=C/C/B VKORG:code4 KUNNR:ref10>KNA1 NETWR:amount>VBAK-WAERK "
            "WAERK:code5=EUR/JPY ERDAT:date AEDAT:change"},
    Outline{"VBAP", "Items of sales documents",
            "*VBELN:id10>VBAK *POSNR:item6 MATNR:ref18>MARA KWMENG:quantity NETWR:amount>VBAP-WAERK WAERK:code5=EUR "
            "ERDAT:date AEDAT:change",
            "VBAK"},
    Outline{"RBKP", "Incoming invoices",
            "*BELNR:id10 *GJAHR:number4=2024 BUKRS:ref4>T001 LIFNR:ref10>LFA1 RMWWR:amount>RBKP-WAERS WAERS:code5=EUR "
            "BUDAT:date STBLG:code10= CPUDT:date"},
    Outline{"VBRK", "Billing documents",
            "*VBELN:id10 FKART:code4=F2 FKDAT:date KUNAG:ref10>KNA1 NETWR:amount>VBRK-WAERK WAERK:code5=EUR FKSTO:flag "
            "ERDAT:date AEDAT:change"},
    Outline{"MKPF", "Material documents",
            "*MBLNR:id10 *MJAHR:number4=2024 BLDAT:date BUDAT:date CPUDT:date CPUTM:time"},
    Outline{"MSEG", "Items of material documents",
            "*MBLNR:id10 *MJAHR:number4=2024>MKPF *ZEILE:item4 BWART:code3=101/261 MATNR:ref18>MARA WERKS:code4 "
            "BUKRS:ref4>T001 MENGE:quantity MEINS:code3=ST "
            "DMBTR:amount>T001-WAERS SHKZG:code1=S/H",
            "MKPF"},
    Outline{"AUFK", "Orders",
            "*AUFNR:id12 AUART:code4=PP01 AUTYP:number2=10/10/01 WERKS:code4 BUKRS:ref4>T001 ERDAT:date AEDAT:change"},
    Outline{"AFKO", "Quantities and dates of production orders",
            "*AUFNR:id12>AUFK PLNBEZ:ref18>MARA GAMNG:quantity GSTRP:date GLTRP:date", "AUFK"},
};

constexpr std::array structures{
    Outline{"BAPI0002_1", "List of company codes", "COMP_CODE:id4 COMP_NAME:text25"},
    Outline{"BAPI0012_2", "List of cost centers", "CO_AREA:code4 COSTCENTER:id10 COCNTR_TXT:text20"},
    Outline{"BAPIMATLST", "List of materials", "MATERIAL:id18 MATL_DESC:text40"},
    Outline{"BAPIMATRAM", "Range of materials", "SIGN:code1 OPTION:code2 MATNR_LOW:id18 MATNR_HIGH:id18"},
};

Members parameter(const std::string& kind, const std::string& name, const std::string& label, const std::string& table,
                  const std::string& field = {})
{
    const std::string shape = field.empty() ? "u" : "C";
    return {{"PARAMCLASS", kind}, {"PARAMETER", name},  {"PARAMTEXT", label},
            {"TABNAME", table},   {"FIELDNAME", field}, {"EXID", shape}};
}

rfc::Function companyCodes(const Dataset& rows)
{
    return {{parameter("E", "RETURN", "Message", "BAPIRETURN"),
             parameter("T", "COMPANYCODE_LIST", "Company codes", "BAPI0002_1")},
            [rows](const Arguments&) {
                std::vector<Members> list;
                list.reserve(rows.size());
                for (size_t i = 0; i < rows.size(); ++i)
                    list.push_back({{"COMP_CODE", *rows.value(i, 0)}, {"COMP_NAME", *rows.value(i, 1)}});
                return rfc::Results{{"COMPANYCODE_LIST", rfc::tableXml(list)},
                                    {"RETURN", rfc::structureXml({{"TYPE", ""}, {"CODE", ""}})}};
            }};
}

rfc::Function costCenters(const Dataset& texts)
{
    return {{parameter("I", "CONTROLLINGAREA", "Controlling area", "BAPI0012_2", "CO_AREA"),
             parameter("T", "COSTCENTER_LIST", "Cost centers", "BAPI0012_2"),
             parameter("T", "RETURN", "Messages", "BAPIRET2")},
            [texts](const Arguments& arguments) {
                std::vector<Members> list;
                for (size_t i = 0; i < texts.size(); ++i)
                    if (texts.value(i, 0) == "E" && texts.value(i, 1) == arguments.value("CONTROLLINGAREA"))
                        list.push_back({{"CO_AREA", *texts.value(i, 1)},
                                        {"COSTCENTER", *texts.value(i, 2)},
                                        {"COCNTR_TXT", *texts.value(i, 4)}});
                const Members none{
                    {"TYPE", "E"}, {"ID", "KS"}, {"NUMBER", "123"}, {"MESSAGE", "No cost centers were found"}};
                return rfc::Results{{"COSTCENTER_LIST", rfc::tableXml(list)},
                                    {"RETURN", list.empty() ? rfc::tableXml({none}) : ""}};
            }};
}

bool isSelected(const std::string& value, const std::vector<Members>& range)
{
    return range.empty() || std::ranges::any_of(range, [&](const Members& row) {
               const std::string& low = row.at("MATNR_LOW");
               if (row.at("OPTION") == "BT")
                   return value >= low && value <= row.at("MATNR_HIGH");
               return row.at("OPTION") == "CP" ? value.starts_with(low.substr(0, low.find('*'))) : value == low;
           });
}

rfc::Function materials(const Dataset& texts)
{
    Members most = parameter("I", "MAXROWS", "The most rows", "BAPIF4A", "MAX_ROWS");
    most.insert({{"OPTIONAL", "X"}, {"DEFAULT", "0"}});
    return {{most, parameter("T", "MATNRSELECTION", "Materials to list", "BAPIMATRAM"),
             parameter("T", "MATNRLIST", "Materials", "BAPIMATLST"), parameter("T", "RETURN", "Messages", "BAPIRET2")},
            [texts](const Arguments& arguments) {
                const size_t limit = std::stoul('0' + arguments.value("MAXROWS"));
                std::vector<Members> list;
                for (size_t i = 0; i < texts.size() && (limit == 0 || list.size() < limit); ++i)
                    if (texts.value(i, 1) == "E" && isSelected(*texts.value(i, 0), arguments.rows("MATNRSELECTION")))
                        list.push_back({{"MATERIAL", *texts.value(i, 0)}, {"MATL_DESC", *texts.value(i, 2)}});
                return rfc::Results{{"MATNRLIST", rfc::tableXml(list)}, {"RETURN", ""}};
            }};
}

} // namespace

rfc::Backend eccData()
{
    rfc::Backend backend;
    for (const Outline& each : outlines)
        backend.tables.emplace_back(sketchedTable(each.name, each.label, each.fields)).textsOrItemsOf =
            each.textsOrItemsOf;
    for (const Outline& each : structures)
        backend.tables.emplace_back(sketchedTable(each.name, each.label, each.fields)).isStructure = true;
    Dataset& currencies = backend.tables.emplace_back().rows;
    currencies.name = "TCURX";
    currencies.label = "Decimals of currencies";
    currencies.properties = {rfc::field("CURRKEY", "CUKY", 5), rfc::field("CURRDEC", "INT1", 3)};
    currencies.put({"JPY", "0"});
    currencies.put({"KWD", "3"});
    backend.functions = {{"BAPI_COMPANYCODE_GETLIST", companyCodes(backend.table("T001").rows)},
                         {"BAPI_COSTCENTER_GETLIST", costCenters(backend.table("CSKT").rows)},
                         {"BAPI_MATERIAL_GETLIST", materials(backend.table("MAKT").rows)}};
    backend.describeTables();
    return backend;
}

} // namespace sample
