// SPDX-License-Identifier: MIT
#pragma once

#include "core/base/Entity.h"
#include "core/base/RowBatch.h"

#include <simdjson.h>

#include <map>

namespace decant {

namespace json = simdjson::ondemand;

/// Turns the JSON objects of a page into rows, for each source's decoder, which knows the envelope around them.
/// simdjson reports bad JSON by exceptions here, which keeps the walks readable; none leaves parse().
class RowReader {
public:
    struct Place {
        QStringList path; ///< Through nested objects.
        FieldType type;
    };

    struct Dialect {
        /// For dates, times and durations: gives a cell's spelling of the source's.
        std::function<std::string_view(std::string_view text, FieldType type, Arena& arena)> respell;
        const char* continuation =
            ""; ///< Behind a collection's name, this makes a member that links to the rest of it.
        bool emptyIsNull = false;
        bool wrapsValues = false; ///< A value may come as an object with the member "value".
    };

    /// A row gets one cell for each place. There must be one at least.
    RowReader(const std::vector<Place>& places, Dialect dialect);

    /// Gives the rows that `walk` has added. The body must be one whole JSON object.
    Result<RowBatch> parse(QByteArray body, const std::function<void(json::document&)>& walk);

    // For `walk`.
    void addRow(json::value row);
    /// A number keeps its digits, and a string without escapes stays where it lies in the page.
    std::string_view scalarText(json::value& value);

private:
    /// A member of a row: a cell, an object with members of its own, or something to pass over.
    struct Member {
        std::string_view name;
        std::optional<size_t> cell;
        FieldType type = FieldType::Text;
        bool isContinuation = false;
        std::map<std::string, Member, std::less<>> members;
        /// The members in the order of the last object. Rows repeat it, which spares a search for each value.
        std::vector<Member*> lastOrder;

        Member& child(std::string_view childName);
    };

    void readMembers(json::object object, Member& parent, std::span<Cell> cells);
    Member& memberAt(Member& parent, size_t position, json::field& field) const;
    static void setNull(const Member& member, std::span<Cell> cells);
    Cell readCell(json::value& value, FieldType type, bool mayBeWrapped);
    Cell scalar(json::value& value, std::string_view token);
    std::string_view minified(std::string_view text);

    size_t m_width;
    Dialect m_dialect;
    Member m_row;
    json::parser m_parser;
    RowBatch m_batch;
    const char* m_end = nullptr;
    std::string_view m_continued;
    size_t m_lastCellCount = 0;
};

} // namespace decant
