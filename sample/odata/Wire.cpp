// SPDX-License-Identifier: MIT
#include "sample/odata/Wire.h"

#include <array>
#include <chrono>

namespace sample::odata {
namespace {

std::string attribute(const std::string& name, const std::string& value)
{
    return ' ' + name + "=\"" + xmlText(value) + '"';
}

std::string edmName(Type type, bool v4)
{
    constexpr std::array names{"String", "Guid", "Boolean",        "Int32",     "Int64", "Decimal",
                               "Double", "Date", "DateTimeOffset", "TimeOfDay", "Binary"};
    if (!v4 && (type == Type::Date || type == Type::Time))
        return type == Type::Date ? "Edm.DateTime" : "Edm.Time";
    return std::string("Edm.") + names.at(static_cast<size_t>(type));
}

std::string labelAnnotation(const std::string& label)
{
    return "<Annotation Term=\"Common.Label\"" + attribute("String", label) + "/>";
}

std::string propertyXml(const Property& property, bool v4)
{
    std::string xml = "<Property" + attribute("Name", property.name) + attribute("Type", edmName(property.type, v4));
    if (property.type == Type::Decimal)
        xml += attribute("Precision", std::to_string(property.length)) +
               attribute("Scale", std::to_string(property.scale));
    else if (property.length > 0)
        xml += attribute("MaxLength", std::to_string(property.length));
    if (v4)
        return xml + '>' + labelAnnotation(property.label) + "</Property>";
    return xml + attribute("sap:label", property.label) +
           (property.type == Type::Date ? " sap:display-format=\"Date\"" : "") +
           (property.filterable ? "" : " sap:filterable=\"false\"") +
           (property.sortable ? "" : " sap:sortable=\"false\"") + "/>";
}

std::string navigationXml(const Property& property)
{
    return "<NavigationProperty" + attribute("Name", "_" + property.name) +
           attribute("Type", "Sample." + property.reference + "Type") + "><ReferentialConstraint" +
           attribute("Property", property.name) + attribute("ReferencedProperty", property.name) +
           "/></NavigationProperty>";
}

std::string associationXml(const Dataset& set, const Property& property)
{
    const std::string ref = "<PropertyRef" + attribute("Name", property.name) + "/>";
    return "<Association" + attribute("Name", set.name + property.name) + R"(><End Role="From" Multiplicity="*")" +
           attribute("Type", "Sample." + set.name + "Type") + R"(/><End Role="To" Multiplicity="1")" +
           attribute("Type", "Sample." + property.reference + "Type") +
           R"(/><ReferentialConstraint><Principal Role="To">)" + ref + R"(</Principal><Dependent Role="From">)" + ref +
           "</Dependent></ReferentialConstraint></Association>\n";
}

std::string typeXml(const Dataset& set, bool v4)
{
    std::string xml = "<EntityType" + attribute("Name", set.name + "Type") + '>';
    std::string key;
    for (size_t column = 0; column < set.keyLength; ++column)
        key += "<PropertyRef" + attribute("Name", set.properties[column].name) + "/>";
    if (!key.empty())
        xml += "<Key>" + key + "</Key>";
    for (const Property& property : set.properties)
        xml += propertyXml(property, v4);
    if (set.tracksChanges && !v4)
        xml += propertyXml({"ODQ_CHANGEMODE", "Change mode", Type::String, 1}, v4) +
               propertyXml({"ODQ_ENTITYCNTR", "Number of units", Type::Decimal, 19}, v4);
    std::string references;
    for (const Property& property : set.properties)
        if (!property.reference.empty())
            references += v4 ? navigationXml(property) : associationXml(set, property);
    return v4 ? xml + references + "</EntityType>\n" : xml + "</EntityType>\n" + references;
}

std::string restrictionXml(const Dataset& set, const std::string& term, const std::string& list,
                           bool Property::* allowed)
{
    std::string paths;
    for (const Property& property : set.properties)
        if (!(property.*allowed))
            paths += "<PropertyPath>" + property.name + "</PropertyPath>";
    return "<Annotation Term=\"Capabilities." + term + "\"><Record><PropertyValue Property=\"" + list +
           "\"><Collection>" + paths + "</Collection></PropertyValue></Record></Annotation>";
}

std::string setXml(const Dataset& set, bool v4)
{
    const auto flag = [](const std::string& name, bool value) { return attribute(name, value ? "true" : "false"); };
    const std::string start =
        "<EntitySet" + attribute("Name", set.name) + attribute("EntityType", "Sample." + set.name + "Type");
    if (!v4)
        return start + attribute("sap:label", set.label) + flag("sap:pageable", set.pageable) +
               flag("sap:countable", set.countable) + flag("sap:change-tracking", set.tracksChanges) + "/>\n";
    return start + '>' + labelAnnotation(set.label) +
           restrictionXml(set, "FilterRestrictions", "NonFilterableProperties", &Property::filterable) +
           restrictionXml(set, "SortRestrictions", "NonSortableProperties", &Property::sortable) +
           R"(<Annotation Term="Capabilities.ChangeTracking"><Record><PropertyValue Property="Supported")" +
           flag("Bool", set.tracksChanges) + "/></Record></Annotation>" +
           "<Annotation Term=\"Capabilities.TopSupported\"" + flag("Bool", set.pageable) + "/>" +
           "<Annotation Term=\"Capabilities.SkipSupported\"" + flag("Bool", set.pageable && set.skippable) + "/>" +
           R"(<Annotation Term="Capabilities.CountRestrictions"><Record><PropertyValue Property="Countable")" +
           flag("Bool", set.countable) + "/></Record></Annotation></EntitySet>\n";
}

std::string millisecondsSince1970(const std::string& text)
{
    using namespace std::chrono;
    const auto part = [&](size_t at, size_t digits) {
        return at < text.size() ? std::stoi(text.substr(at, digits)) : 0;
    };
    const sys_days date = year(part(0, 4)) / part(5, 2) / part(8, 2);
    const auto instant =
        date + hours(part(11, 2)) + minutes(part(14, 2)) + seconds(part(17, 2)) + milliseconds(part(20, 3));
    return std::to_string(instant.time_since_epoch().count());
}

std::string valueJson(Type type, const Text& value, bool v4)
{
    if (!value)
        return "null";
    const bool isBare = type == Type::Boolean || type == Type::Int32 ||
                        (v4 && (type == Type::Int64 || type == Type::Decimal || type == Type::Double));
    if (isBare)
        return *value;
    if (!v4 && (type == Type::Date || type == Type::Timestamp))
        return R"("\/Date()" + millisecondsSince1970(*value) + (type == Type::Date ? "" : "+0000") + R"()\/")";
    if (!v4 && type == Type::Time)
        return "\"PT" + value->substr(0, 2) + 'H' + value->substr(3, 2) + 'M' + value->substr(6) + "S\"";
    return jsonString(*value);
}

} // namespace

std::string metadataXml(const std::vector<const Dataset*>& sets, bool v4)
{
    std::string xml = "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n";
    xml += v4 ? R"(<edmx:Edmx Version="4.0" xmlns:edmx="http://docs.oasis-open.org/odata/ns/edmx">
<edmx:Reference Uri="Common.xml"><edmx:Include Namespace="com.sap.vocabularies.Common.v1" Alias="Common"/></edmx:Reference>
<edmx:Reference Uri="Capabilities.xml"><edmx:Include Namespace="Org.OData.Capabilities.V1" Alias="Capabilities"/></edmx:Reference>
<edmx:DataServices><Schema Namespace="Sample" xmlns="http://docs.oasis-open.org/odata/ns/edm">)"
              : R"(<edmx:Edmx Version="1.0" xmlns:edmx="http://schemas.microsoft.com/ado/2007/06/edmx"
xmlns:m="http://schemas.microsoft.com/ado/2007/08/dataservices/metadata" xmlns:sap="http://www.sap.com/Protocols/SAPData">
<edmx:DataServices m:DataServiceVersion="2.0"><Schema Namespace="Sample" xmlns="http://schemas.microsoft.com/ado/2008/09/edm">)";
    for (const Dataset* set : sets)
        xml += typeXml(*set, v4);
    xml += "<EntityContainer Name=\"Container\">\n";
    for (const Dataset* set : sets)
        xml += setXml(*set, v4);
    return xml + "</EntityContainer></Schema></edmx:DataServices></edmx:Edmx>\n";
}

std::string rowJson(const Dataset& set, size_t position, const std::vector<size_t>& columns, bool v4)
{
    std::string json = v4 ? "{" : R"({"__metadata":{"type":"Sample.)" + set.name + "Type\"},";
    for (const size_t column : columns) {
        const Property& property = set.properties[column];
        json += '"' + property.name + "\":" + valueJson(property.type, set.value(position, column), v4) + ',';
    }
    json.back() = '}';
    return json;
}

Reply errorReply(const Refusal& refusal, bool v4)
{
    const std::string message =
        v4 ? jsonString(refusal.message) : R"({"lang":"en","value":)" + jsonString(refusal.message) + '}';
    return {refusal.status,
            R"({"error":{"code":"SAMPLE/)" + std::to_string(refusal.status) + R"(","message":)" + message + "}}"};
}

} // namespace sample::odata
