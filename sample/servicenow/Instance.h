// SPDX-License-Identifier: MIT
#pragma once

#include "sample/Dataset.h"
#include "sample/Http.h"

#include <list>
#include <set>

namespace sample::servicenow {

struct Choice {
    std::string element;
    std::string value;
    std::string label;
    std::string language = "en";
};

/// Its first property is sys_id. Values are as the Table API sends them, with nothing for empty.
struct Table {
    Dataset rows;
    std::string parent; ///< Whose dictionary defines the columns that both have.
    std::string displayField;
    std::vector<Choice> choices;
    std::map<std::string, std::string> viewOf; ///< For a database view: its tables by their prefix.
    bool isRotated = false;

    // Access rules.
    std::function<bool(const std::string& sysId)> hidesRow;
    std::set<std::string> hiddenFields;
    bool isClosed = false;
    bool deniesRangeQueries = false;
};

struct Quirks {
    /// The forms in which an instance reports a cancelled transaction.
    enum class Cancel { StrayString, InvalidJson, CutOff, ServerError };

    size_t pageCap = 0;
    size_t cancelsAbove = 0; ///< A page of more rows is cancelled; 0 for never.
    Cancel cancel = Cancel::StrayString;
    bool omitsCount = false;
    bool invalidTermMatchesNothing = false; ///< Otherwise it is dropped.
    bool readsTimesInUserZone = false;      ///< An hour ahead of UTC.
    bool isHibernating = false;
};

/// A ServiceNow instance's Table API.
struct Instance {
    std::list<Table> tables;
    Quirks quirks;
    std::string userId; ///< The sys_user that logs on.

    Table& table(const std::string& name);
    const Table* find(const std::string& name) const;
    /// Writes sys_db_object, sys_dictionary and the other metadata tables from the tables as they are now.
    void describeTables();
    void prerender(const std::string& name);

    Reply answer(const Request& request) const;
};

/// A column in ServiceNow's terms.
Property column(const std::string& name, const std::string& label, const std::string& internalType,
                const std::string& reference = {});

/// Ids as an instance generates them, spread evenly, and rising with `row`.
std::string sysId(size_t row, size_t rows, std::uint64_t salt);

} // namespace sample::servicenow
