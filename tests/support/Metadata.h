// SPDX-License-Identifier: MIT
#pragma once

#include <string>

namespace decant::test {

/// A $metadata document around these types, with one set `Things` of the type `Thing`.
inline std::string metadataWith(bool v4, const std::string& types, const std::string& setAttributes = {},
                                const std::string& space = "Demo")
{
    return std::string(
               R"(<edmx:Edmx xmlns:edmx="urn:edmx" xmlns:sap="http://www.sap.com/Protocols/SAPData" Version=")") +
           (v4 ? "4.0" : "1.0") + R"("><edmx:DataServices><Schema Alias="self" Namespace=")" + space + "\">" + types +
           R"(<EntityContainer Name="Box"><EntitySet Name="Things" EntityType="self.Thing" )" + setAttributes +
           "/></EntityContainer></Schema></edmx:DataServices></edmx:Edmx>";
}

/// The type `Thing`, with the key `Id` of this type and then these properties.
inline std::string thingWith(const std::string& properties, const std::string& keyType = "Edm.Int32")
{
    return R"(<EntityType Name="Thing"><Key><PropertyRef Name="Id"/></Key><Property Name="Id" Type=")" + keyType +
           "\"/>" + properties + "</EntityType>";
}

} // namespace decant::test
