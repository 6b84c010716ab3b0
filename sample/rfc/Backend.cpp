// SPDX-License-Identifier: MIT
#include "sample/rfc/Backend.h"

#include "sample/Dice.h"
#include "sample/rfc/ReadTable.h"

#include <algorithm>
#include <pugixml.hpp>

namespace sample::rfc {

namespace {

std::string replaced(std::string text, const std::string& from, const std::string& to)
{
    for (size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
        text.replace(at, from.size(), to);
    return text;
}

Arguments argumentsOf(pugi::xml_node call)
{
    Arguments arguments;
    for (const pugi::xml_node parameter : call.children()) {
        const std::string name = parameter.name();
        arguments.values[name] = parameter.text().get();
        for (const pugi::xml_node child : parameter.children()) {
            if (std::string_view(child.name()) != "item") {
                arguments.values[name + '-' + child.name()] = child.text().get();
                continue;
            }
            Members& row = arguments.tables[name].emplace_back();
            for (const pugi::xml_node member : child.children())
                row[member.name()] = member.text().get();
        }
    }
    return arguments;
}

Reply enveloped(int status, const std::string& content)
{
    return {
        status,
        R"(<?xml version="1.0" encoding="UTF-8"?><SOAP-ENV:Envelope xmlns:SOAP-ENV="http://schemas.xmlsoap.org/soap/envelope/"><SOAP-ENV:Body>)" +
            content + "</SOAP-ENV:Body></SOAP-ENV:Envelope>",
        "text/xml; charset=utf-8"};
}

Reply faultReply(const std::string& element, const Fault& fault)
{
    const std::string detail =
        fault.name.empty()
            ? R"(<rfc:Error xmlns:rfc="urn:sap-com:document:sap:soap:functions">)" +
                  structureXml({{"type", "RABAX_STATE"}, {"message", fault.text}}) + "</rfc:Error>"
            : "<rfc:" + element + R"(.Exception xmlns:rfc="urn:sap-com:document:sap:rfc:functions">)" +
                  structureXml({{"Name", fault.name}, {"Text", fault.text}}) + "</rfc:" + element + ".Exception>";
    return enveloped(500, "<SOAP-ENV:Fault><faultcode>SOAP-ENV:Client</faultcode><faultstring>" +
                              (fault.name.empty() ? "Internal Server Error" : fault.name) + "</faultstring><detail>" +
                              detail + "</detail></SOAP-ENV:Fault>");
}

std::vector<Members> fieldInfo(const Table& table)
{
    std::vector<Members> fields;
    if (!table.isStructure)
        fields.push_back(
            {{"FIELDNAME", "MANDT"}, {"POSITION", "0001"}, {"KEYFLAG", "X"}, {"DATATYPE", "CLNT"}, {"LENG", "000003"}});
    for (size_t column = 0; const Property& each : table.rows.properties) {
        Members info = table.attributes.contains(each.name) ? table.attributes.at(each.name) : Members();
        info.insert({{"FIELDNAME", each.name},
                     {"POSITION", padded(column + 2, 4)},
                     {"KEYFLAG", column < table.rows.keyLength ? "X" : ""},
                     {"DATATYPE", each.internalType},
                     {"LENG", padded(each.length, 6)},
                     {"DECIMALS", padded(each.scale, 6)},
                     {"FIELDTEXT", each.label},
                     {"CHECKTABLE", each.reference}});
        fields.push_back(info);
        ++column;
    }
    return fields;
}

Results describeTable(const Backend& backend, const Arguments& arguments)
{
    if (backend.quirks.hidesFieldInfo)
        throw Fault{"", "No RFC authorization for function module DDIF_FIELDINFO_GET"};
    const Table* table = backend.find(arguments.value("TABNAME"));
    if (!table)
        throw Fault{"NOT_FOUND", "Nothing found"};
    return {{"DFIES_TAB", tableXml(fieldInfo(*table))}};
}

Results describeFunction(const Backend& backend, const std::string& name)
{
    if (backend.functions.contains(name))
        return {{"PARAMS", tableXml(backend.functions.at(name).parameters)}};
    if (!isTableReader(name))
        throw Fault{"FU_NOT_FOUND", "Function module does not exist"};
    std::vector<Members> parameters;
    for (const char* each : {"QUERY_TABLE", "DELIMITER", "ROWSKIPS", "ROWCOUNT", "GET_SORTED", "USE_ET_DATA_4_RETURN"})
        parameters.push_back({{"PARAMCLASS", "I"}, {"PARAMETER", each}});
    parameters.resize(backend.quirks.isOld || name != "RFC_READ_TABLE" ? 4 : 6);
    return {{"PARAMS", tableXml(parameters)}};
}

Results run(const Backend& backend, const std::string& name, const Arguments& arguments, const std::string& time,
            size_t& values)
{
    if (name == "STFC_CONNECTION")
        return {{"ECHOTEXT", xmlText(arguments.value("REQUTEXT"))},
                {"RESPTEXT", "SAP R/3 Rel. 750   Sysid: SMP      " + time + "   Logon_Data: 100/EXTRACT/E"}};
    if (name == "DDIF_FIELDINFO_GET")
        return describeTable(backend, arguments);
    if (name == "RFC_GET_FUNCTION_INTERFACE")
        return describeFunction(backend, arguments.value("FUNCNAME"));
    if (isTableReader(name))
        return readTable(backend, name, arguments, values);
    if (!backend.functions.contains(name))
        throw Fault{"", "Function module \"" + name + "\" not found."};
    return backend.functions.at(name).run(arguments);
}

Table dictionaryTable(const std::string& name, size_t keyLength, const std::vector<std::string>& names,
                      const std::vector<Members>& rows)
{
    Table table;
    table.rows.name = table.rows.label = name;
    table.rows.keyLength = keyLength;
    for (const std::string& each : names)
        table.rows.properties.push_back(field(each, "CHAR", each == "DDTEXT" ? 60 : 30));
    for (Members members : rows) {
        Row row;
        for (const std::string& each : names)
            row.emplace_back(members[each]);
        table.rows.put(row);
    }
    return table;
}

} // namespace

Property field(const std::string& name, const std::string& type, int length, int decimals)
{
    const bool isNumber = type == "DEC" || type == "CURR" || type == "QUAN" || type.starts_with("INT");
    return {.name = name,
            .label = name,
            .type = isNumber ? Type::Decimal : Type::String,
            .length = length,
            .scale = decimals,
            .internalType = type};
}

std::string structureXml(const Members& members)
{
    std::string xml;
    for (const auto& [name, text] : members)
        xml.append("<").append(name).append(">").append(xmlText(text)).append("</").append(name).append(">");
    return xml;
}

std::string tableXml(const std::vector<Members>& rows)
{
    std::string xml;
    for (const Members& row : rows)
        xml += "<item>" + structureXml(row) + "</item>";
    return xml;
}

const Table* Backend::find(const std::string& name) const
{
    const auto found = std::ranges::find(tables, name, [](const Table& each) { return each.rows.name; });
    return found == tables.end() ? nullptr : &*found;
}

Table& Backend::table(const std::string& name)
{
    const auto found = std::ranges::find(tables, name, [](const Table& each) { return each.rows.name; });
    if (found == tables.end())
        throw std::out_of_range("There is no table " + name);
    return *found;
}

void Backend::describeTables()
{
    tables.remove_if([](const Table& each) { return each.rows.name.starts_with("DD0") || each.rows.name == "TFDIR"; });
    std::vector<Members> all;
    std::vector<Members> fields;
    for (const Table& each : tables) {
        all.push_back({{"TABNAME", each.rows.name},
                       {"DDLANGUAGE", "E"},
                       {"DDTEXT", each.rows.label},
                       {"TABCLASS", each.isStructure ? "INTTAB" : "TRANSP"},
                       {"CHECKTABLE", each.textsOrItemsOf},
                       {"FRKART", "KEY"}});
        for (const Members& info : fieldInfo(each))
            fields.emplace_back(info).insert({{"TABNAME", each.rows.name}, {"AS4LOCAL", "A"}});
        fields.push_back(
            {{"TABNAME", each.rows.name}, {"AS4LOCAL", "A"}, {"FIELDNAME", ".INCLUDE"}, {"POSITION", "0900"}});
    }
    std::vector<Members> callable;
    callable.reserve(functions.size());
    for (const auto& [name, function] : functions)
        callable.push_back({{"FUNCNAME", name}, {"FMODE", "R"}});
    tables.push_back(dictionaryTable("DD02T", 2, {"TABNAME", "DDLANGUAGE", "DDTEXT"}, all));
    tables.push_back(dictionaryTable("DD02L", 1, {"TABNAME", "TABCLASS"}, all));
    tables.push_back(dictionaryTable("DD08L", 1, {"TABNAME", "CHECKTABLE", "FRKART"}, all));
    tables.push_back(dictionaryTable("DD03L", 3,
                                     {"TABNAME", "FIELDNAME", "AS4LOCAL", "POSITION", "KEYFLAG", "DATATYPE", "LENG",
                                      "DECIMALS", "DOMNAME", "CHECKTABLE", "REFTABLE", "REFFIELD"},
                                     fields));
    tables.push_back(dictionaryTable("TFDIR", 1, {"FUNCNAME", "FMODE"}, callable));
}

Reply Backend::answer(const Request& request, const std::string& time) const
{
    if (quirks.isInactive)
        return {403, "<html><head><title>Service cannot be reached</title></head></html>", "text/html"};
    pugi::xml_document document;
    if (request.method != "POST" || !request.header("content-type").starts_with("text/xml") ||
        !document.load_string(request.body.c_str()))
        return faultReply("", {"", "This is not a SOAP call"});
    const pugi::xml_node call = document.first_child().last_child().first_child();
    const std::string qualified = call.name();
    const std::string element = qualified.substr(qualified.find(':') + 1);
    const Arguments arguments = argumentsOf(call);
    ++calls;
    Reply reply;
    try {
        size_t values = 0;
        std::string xml = "<urn:" + element + R"(.Response xmlns:urn="urn:sap-com:document:sap:rfc:functions">)";
        for (const auto& [name, content] : run(*this, replaced(element, "_-", "/"), arguments, time, values))
            if (arguments.values.contains(name) ||
                (!content.empty() && !content.starts_with("<item>"))) // A table comes back only when it was sent.
                xml.append("<").append(name).append(">").append(content).append("</").append(name).append(">");
        reply = enveloped(200, xml.append("</urn:" + element + ".Response>"));
        reply.values = values;
    } catch (const Fault& fault) {
        reply = faultReply(element, fault);
    }
    if (request.header("cookie").find("SAP_SESSIONID_SMP_100=") == std::string::npos)
        reply.headers.emplace("Set-Cookie", "SAP_SESSIONID_SMP_100=s" + std::to_string(++sessions) + "; path=/");
    return reply;
}

} // namespace sample::rfc
