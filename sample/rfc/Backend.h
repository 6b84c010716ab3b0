// SPDX-License-Identifier: MIT
#pragma once

#include "sample/Dataset.h"
#include "sample/Http.h"

#include <chrono>
#include <list>

namespace sample::rfc {

using Members = std::map<std::string, std::string>;

/// Its rows hold stored forms, and its properties' internal types are SAP's. The client is left out of both.
struct Table {
    Dataset rows;
    std::map<std::string, Members> attributes; ///< What else the dictionary says of a field, like REFTABLE.
    std::string textsOrItemsOf;
    bool isStructure = false;
    bool isClosed = false;
    std::vector<std::string> prerendered; ///< Each value of each row, filled.

    void prerender();
};

/// A field of a type like CHAR or CURR.
Property field(const std::string& name, const std::string& type, int length, int decimals = 0);

/// What a function is given.
struct Arguments {
    Members values; ///< A structure's as `NAME-MEMBER`.
    std::map<std::string, std::vector<Members>> tables;

    std::string value(const std::string& name) const { return values.contains(name) ? values.at(name) : ""; }
    std::vector<Members> rows(const std::string& name) const
    {
        return tables.contains(name) ? tables.at(name) : std::vector<Members>();
    }
};

/// The inside of each result's element.
using Results = Members;
std::string structureXml(const Members& members);
std::string tableXml(const std::vector<Members>& rows);

/// Thrown for an exception that the function declares or, with no name, for a short dump.
struct Fault {
    std::string name;
    std::string text;
};

struct Function {
    std::vector<Members> parameters;
    std::function<Results(const Arguments&)> run;
};

struct Quirks {
    bool isOld = false;    ///< It knows neither GET_SORTED nor ET_DATA.
    bool shuffles = false; ///< Unsorted rows come in a new order each time.
    bool ignoresSorted = false;
    bool fillsOnlyEtData = false;
    bool hidesFieldInfo = false; ///< DDIF_FIELDINFO_GET may not be called.
    bool isInactive = false;
    std::chrono::hours aheadOfUtc{};
};

/// An SAP system's SOAP-RFC endpoint.
struct Backend {
    static constexpr const char* path = "/sap/bc/soap/rfc";

    std::list<Table> tables;
    std::map<std::string, Function> functions; ///< Beside the standard ones.
    Quirks quirks;
    mutable size_t calls = 0;
    mutable size_t sessions = 0; ///< Calls that came without a cookie.

    const Table* find(const std::string& name) const;
    Table& table(const std::string& name);
    /// Writes the dictionary's own tables anew.
    void describeTables();

    /// `time` is the server's own, as `Date: 20240131 Time: 130501`.
    Reply answer(const Request& request, const std::string& time) const;
};

} // namespace sample::rfc
