// SPDX-License-Identifier: MIT
#include "core/sources/saprfc/ReadTable.h"

#include "core/sources/saprfc/Options.h"

namespace decant::saprfc {

namespace {

constexpr std::string_view fixedDelimiter = "|";
constexpr std::string_view rareDelimiter = "¦";

/// In UTF-16 units.
struct Place {
    size_t offset = 0;
    size_t length = 0;
    size_t field = 0;
};

QList<Members> rowsOf(const QString& member, const QStringList& texts)
{
    QList<Members> rows;
    for (const QString& text : texts)
        rows << Members{{member, text}};
    return rows;
}

QStringList rowTables(const TableFunction& function)
{
    if (function.hasWideRows())
        return {"TBLOUT128", "TBLOUT512", "TBLOUT2048", "TBLOUT8192", "TBLOUT30000"};
    return function.hasDelimitedRows ? QStringList{"DATA", "ET_DATA"} : QStringList{"DATA"};
}

Request requestFor(const TableFunction& function, const TableCall& asked)
{
    Request request(function.name);
    request.value("QUERY_TABLE", asked.table)
        .value("DELIMITER", toQString(asked.isDelimited ? rareDelimiter : fixedDelimiter))
        .value("ROWSKIPS", QString::number(asked.skip))
        .value("ROWCOUNT", QString::number(asked.most));
    if (asked.isSorted && function.canSort)
        request.value("GET_SORTED", "X");
    if (asked.isDelimited)
        request.value("USE_ET_DATA_4_RETURN", "X");
    request.table("OPTIONS", rowsOf("TEXT", optionLines(asked.filter)))
        .table("FIELDS", rowsOf("FIELDNAME", asked.fields));
    for (const QString& name : rowTables(function))
        request.table(name);
    return request;
}

Result<std::vector<Place>> layoutOf(const Answer& answer, const TableCall& asked)
{
    TRY_SET(const pugi::xml_node fields, answer.result("FIELDS"));
    QStringList missing = asked.fields;
    std::vector<Place> places;
    for (const pugi::xml_node item : fields.children("item"))
        if (const QString name = textOf(item, "FIELDNAME"); missing.removeOne(name))
            places.push_back({textOf(item, "OFFSET").toUInt(), textOf(item, "LENGTH").toUInt(),
                              static_cast<size_t>(asked.fields.indexOf(name))});
    if (!missing.isEmpty())
        return fail(tr("SAP left %1 out of its rows of %2.").arg(abridged(missing), asked.table),
                    tr("Leave that out of the table."));
    std::ranges::stable_sort(places, {}, &Place::offset);
    return places;
}

/// Takes so many UTF-16 units off the front, or all that there are.
std::string_view take(std::string_view& text, size_t units)
{
    size_t bytes = std::min(units, text.size());
    if (std::ranges::any_of(text.substr(0, bytes), [](unsigned char c) { return c >= 0x80; })) {
        bytes = 0;
        for (size_t taken = 0; taken < units && bytes < text.size();) {
            const int length =
                text[bytes] == Answer::nul ? 1 : std::max(std::countl_one(static_cast<unsigned char>(text[bytes])), 1);
            bytes += length;
            taken += length == 4 ? 2 : 1;
        }
    }
    return std::exchange(text, text.substr(bytes)).substr(0, bytes);
}

/// Values may hold the delimiter, so it only shows that the cuts are in the right places.
bool cutByOffsets(std::string_view line, std::span<const Place> places, std::span<std::string_view> values)
{
    size_t at = 0;
    for (const Place& place : places) {
        if (place.offset < at || (place.offset > 0 && !take(line, place.offset - at).ends_with(fixedDelimiter)))
            return false;
        values[place.field] = take(line, place.length);
        at = place.offset + place.length;
    }
    return line.find_first_not_of(" |") == std::string_view::npos;
}

bool cutByDelimiter(std::string_view line, std::span<std::string_view> values)
{
    for (std::string_view& value : values.first(values.size() - 1)) {
        const size_t end = line.find(rareDelimiter);
        if (end == std::string_view::npos)
            return false;
        value = line.substr(0, end);
        line.remove_prefix(end + rareDelimiter.size());
    }
    values.back() = line;
    return true;
}

Result<pugi::xml_node> linesIn(const Answer& answer, const TableFunction& function, const TableCall& asked)
{
    if (asked.isDelimited)
        return answer.result("ET_DATA");
    pugi::xml_node filled;
    for (const QString& name : function.hasWideRows() ? rowTables(function) : QStringList{"DATA"}) {
        TRY_SET(const pugi::xml_node lines, answer.result(name));
        filled = lines.child("item") ? lines : filled;
    }
    return filled;
}

} // namespace

Result<StoredRows> readTable(HttpClient& http, const TableFunction& function, const TableCall& asked)
{
    StoredRows rows{.width = static_cast<size_t>(asked.fields.size())};
    TRY_SET(rows.answer, tryCall(http, requestFor(function, asked)));
    if (std::optional<Error> fault = rows.answer->fault) {
        fault->message = tr("%1 cannot be read. %2").arg(asked.table, fault->message);
        return Failure(*fault);
    }
    TRY_SET(const std::vector<Place> places, layoutOf(*rows.answer, asked));
    TRY_SET(const pugi::xml_node lines, linesIn(*rows.answer, function, asked));
    for (const pugi::xml_node item : lines.children("item")) {
        const pugi::xml_node holder = item.child(asked.isDelimited ? "LINE" : "WA");
        rows.values.resize(rows.values.size() + rows.width);
        const std::span values = std::span(rows.values).last(rows.width);
        if (!holder || !(asked.isDelimited ? cutByDelimiter(holder.text().get(), values)
                                           : cutByOffsets(holder.text().get(), places, values)))
            return fail(tr("A row of %1 does not have the layout that SAP says it has.").arg(asked.table));
        for (std::string_view& value : values)
            value = unfilled(value, rows.arena);
    }
    return rows;
}

} // namespace decant::saprfc
