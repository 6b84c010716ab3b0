// SPDX-License-Identifier: MIT
#include "core/sources/saprfc/TableReader.h"

#include "core/base/Decimal.h"
#include "core/base/KeyText.h"
#include "core/sources/Records.h"
#include "core/sources/saprfc/Options.h"

#include <unordered_map>

namespace decant::saprfc {

namespace {

constexpr size_t keysPerCall = 400;

std::string textOfKey(std::span<const std::string_view> parts)
{
    std::string text;
    for (const std::string_view part : parts)
        appendKeyPart(text, part);
    return text;
}

Result<> forChunks(const QStringList& fields, std::span<const Key> keys,
                   const std::function<Result<>(const Query&)>& read)
{
    for (size_t first = 0; first < keys.size(); first += keysPerCall) {
        std::vector<Query> alternatives;
        for (const Key& key : keys.subspan(first, std::min(keysPerCall, keys.size() - first)))
            if (canBeNamed(key))
                alternatives.push_back(keyEquals(fields, key));
        if (!alternatives.empty())
            TRY(read(Query::anyOf(std::move(alternatives))));
    }
    return {};
}

/// By the text of the key.
Result<std::unordered_map<std::string, std::string>> currenciesIn(HttpClient& http, const TableFunction& function,
                                                                  const TableShape::Currency& place,
                                                                  std::vector<std::string> keyTexts)
{
    std::ranges::sort(keyTexts);
    std::vector<Key> keys;
    std::transform(keyTexts.begin(), std::ranges::unique(keyTexts).begin(), std::back_inserter(keys), parseKeyText);
    std::unordered_map<std::string, std::string> found;
    TRY(forChunks(place.key, keys, [&](const Query& some) -> Result<> {
        TRY_SET(const StoredRows rows,
                readTable(http, function, {place.table, place.key + QStringList{place.field}, some}));
        for (size_t i = 0; i < rows.size(); ++i)
            found.emplace(textOfKey(rows.row(i).first(place.key.size())), rows.row(i).back());
        return {};
    }));
    if (found.size() < keys.size())
        http.session()->connection().log(
            tr("Some rows have none in %1, so their amounts are taken to have two decimals.").arg(place.table));
    return found;
}

bool namesEachOnce(const std::vector<size_t>& lines, size_t count)
{
    std::vector<bool> isNamed(count + 1);
    for (const size_t line : lines)
        isNamed[line] = true;
    return lines.size() == count && !isNamed.back() && std::cmp_equal(std::ranges::count(isNamed, true), count);
}

void shift(Cell& amount, int places, Arena& arena)
{
    const std::string scaled = places == 0 ? std::string() : std::string(amount.text()) + 'e' + std::to_string(places);
    if (const std::optional<Decimal> number = Decimal::parse(scaled))
        amount = Cell(arena.keep(number->plain()));
}

/// SAP marks a number that has lost its first digits with a star, and a float shows that it is whole by its exponent.
bool isCutShort(std::string_view text, FieldType type)
{
    if (type == FieldType::Real && !text.empty() && text.find_first_of("Ee") == std::string_view::npos)
        return true;
    return (isNumber(type) || type == FieldType::DateTime) && text.find('*') != std::string_view::npos;
}

} // namespace

/// A value for each needed field of each row.
struct TableReader::Joined {
    std::vector<StoredRows> groups;
    std::vector<std::string_view> values;
};

bool canBeNamed(const Key& stored)
{
    return std::ranges::all_of(stored,
                               [](const std::optional<std::string>& part) { return part && fitsInLine(*part); });
}

Result<TableReader> TableReader::of(HttpClient& http, const ReadRequest& request)
{
    TableReader reader;
    TRY_SET(reader.m_shape, TableShape::of(http, request.entity.locator));
    const TableShape& shape = *reader.m_shape;
    reader.m_key = shape.table.key();
    reader.m_filter = inStoredForm(request.filter, shape.table);
    reader.m_fields = request.fields;
    reader.m_needed = reader.m_key + request.fields;
    for (const QString& name : request.fields) {
        TRY(shape.entity.field(name));
        if (!shape.currencies.contains(name))
            continue;
        const TableShape::Currency& currency = shape.currencies[name];
        reader.m_needed << (currency.key.isEmpty() ? QStringList{currency.field} : currency.key);
        TRY_SET(reader.m_decimals, Dictionary(http).currencies());
    }
    reader.m_needed.removeDuplicates();
    TRY(reader.divide());
    return reader;
}

Result<> TableReader::divide()
{
    std::vector<Group> delimited;
    int room = 0;
    for (const QString& name : m_needed.sliced(m_key.size())) {
        const AbapField& field = *findNamed(m_shape->table.fields, name);
        if (m_shape->isDelimited || field.needsDelimitedRows() || field.width() > m_shape->room()) {
            // Only the last field of such a row may hold the delimiter.
            if (delimited.empty() || findNamed(m_shape->table.fields, delimited.back().fields.back())->isFreeText())
                delimited.push_back({m_key, true});
            delimited.back().fields << name;
            continue;
        }
        if (field.width() > room) {
            m_groups.push_back({m_key});
            room = m_shape->room();
        }
        m_groups.back().fields << name;
        room -= field.width() + 1;
    }
    std::ranges::move(delimited, std::back_inserter(m_groups));
    if (m_groups.empty())
        m_groups.push_back({m_key, m_shape->isDelimited});
    if (m_groups.size() > 1 && m_key.isEmpty())
        return invalid(tr("%1 has no key, so its fields must fit in one row of %2 characters.")
                           .arg(m_shape->table.name)
                           .arg(m_shape->function.rowWidth()),
                       tr("Select fewer fields."));
    return {};
}

Result<StoredRows> TableReader::read(HttpClient& http, const Group& group, TableCall call) const
{
    call.table = m_shape->table.name;
    call.fields = group.fields;
    call.filter = Query::allOf({m_filter, call.filter});
    call.isDelimited = group.isDelimited;
    TRY_SET(StoredRows rows, readTable(http, m_shape->function, call));
    if (group.isDelimited || !m_shape->function.hasDelimitedRows || *m_fillsFixedRows)
        return rows;
    *m_fillsFixedRows = rows.size() > 0;
    // Some systems fill only the delimited rows, and an empty answer must not pass for an empty table there.
    call.most = 1;
    call.isDelimited = true;
    TRY_SET(const StoredRows second, rows.size() > 0 ? StoredRows() : readTable(http, m_shape->function, call));
    if (second.size() > 0)
        return fail(Error::Kind::ReadAgain,
                    tr("SAP sends no rows of %1 in DATA, but has some in ET_DATA.").arg(call.table),
                    tr("Give the system another table reader."));
    return rows;
}

Result<std::vector<Key>> TableReader::keys(HttpClient& http, TableCall call) const
{
    TRY_SET(const StoredRows rows, read(http, {m_key, m_shape->isDelimited}, std::move(call)));
    std::vector<Key> all(rows.size());
    Arena arena;
    for (size_t i = 0; i < rows.size(); ++i) {
        for (qsizetype part = 0; part < m_key.size(); ++part) {
            const std::string_view value = rows.row(i)[part];
            const FieldType type = findNamed(m_shape->table.fields, m_key[part])->type();
            all[i].emplace_back(isNumber(type) || type == FieldType::DateTime
                                    ? cellOf(value, FieldType::Decimal, arena).text()
                                    : value);
        }
    }
    return all;
}

/// Adds the other groups to the first. False when one has other keys, as a change between two calls causes.
Result<bool> TableReader::join(HttpClient& http, const Query& part, Joined& joined) const
{
    const size_t count = joined.groups.front().size();
    const auto keyAt = [&](size_t i) {
        return m_key.isEmpty() ? std::to_string(i) : textOfKey(joined.groups.back().row(i).first(m_key.size()));
    };
    std::unordered_map<std::string, size_t> lines(count);
    for (size_t i = 0; i < count; ++i)
        if (!lines.emplace(keyAt(i), i).second)
            return fail(tr("%1 has several rows with the key %2, so they cannot be told apart.")
                            .arg(m_shape->table.name, describeKeyText(keyAt(i))));
    joined.values.resize(count * m_needed.size());
    for (size_t index = 0; index < m_groups.size() && count > 0; ++index) {
        if (index > 0) {
            TRY_SET(joined.groups.emplace_back(), read(http, m_groups[index], {.filter = part}));
        }
        std::vector<size_t> order(joined.groups.back().size());
        for (size_t i = 0; i < order.size(); ++i) {
            const auto found = lines.find(keyAt(i));
            order[i] = found == lines.end() ? count : found->second;
        }
        if (!namesEachOnce(order, count))
            return false;
        for (size_t field = 0; const QString& name : m_groups[index].fields) {
            for (size_t i = 0, place = m_needed.indexOf(name); i < count; ++i)
                joined.values[(order[i] * m_needed.size()) + place] = joined.groups.back().row(i)[field];
            ++field;
        }
    }
    return true;
}

Result<std::optional<RowBatch>> TableReader::rows(HttpClient& http, const Query& part, qint64 most) const
{
    constexpr int mostTries = 4;
    for (int tries = 0; tries < mostTries; ++tries) {
        Joined joined;
        TRY_SET(joined.groups.emplace_back(), read(http, m_groups.front(), {.filter = part, .most = most}));
        if (most > 0 && std::cmp_greater_equal(joined.groups.front().size(), most))
            return std::nullopt;
        TRY_SET(const bool isWhole, join(http, part, joined));
        if (isWhole)
            return decode(http, joined);
    }
    return fail(Error::Kind::ReadAgain,
                tr("The groups of columns of %1 keep coming with different keys.").arg(m_shape->table.name),
                tr("Run it when the source is quieter, or select fewer fields."));
}

Result<RowBatch> TableReader::firstRows(HttpClient& http, qint64 count) const
{
    Joined joined;
    TRY_SET(joined.groups.emplace_back(), read(http, m_groups.front(), {.most = count, .isSorted = true}));
    TRY(join(http, {}, joined));
    return decode(http, joined);
}

Result<std::vector<RowBatch>> TableReader::rowsWith(HttpClient& http, std::span<const Key> keys) const
{
    std::vector<RowBatch> batches;
    TRY(forChunks(m_key, keys, [&](const Query& some) -> Result<> {
        TRY_SET(std::optional<RowBatch> batch, rows(http, some, keysPerCall + 1));
        if (!batch)
            return fail(tr("SAP ignores the conditions on the key of %1.").arg(m_shape->table.name));
        batches.push_back(std::move(*batch));
        return {};
    }));
    return batches;
}

Result<RowBatch> TableReader::decode(HttpClient& http, const Joined& joined) const
{
    std::vector<std::pair<size_t, FieldType>> sources;
    for (const QString& name : m_fields)
        sources.emplace_back(m_needed.indexOf(name), findNamed(m_shape->table.fields, name)->type());
    Arena arena;
    std::vector<Cell> cells;
    cells.reserve(joined.values.size());
    for (std::span rest(joined.values); !rest.empty(); rest = rest.subspan(m_needed.size())) {
        for (const auto& [place, type] : sources) {
            if (type != FieldType::Text && isCutShort(rest[place], type))
                return fail(tr("SAP has cut %1 of %2 short in the row %3: it sent %4.")
                                .arg(m_needed[static_cast<qsizetype>(place)], m_shape->table.name,
                                     describeKeyText(textOfKey(rest.first(m_key.size()))),
                                     toQString(rest[place]).trimmed()),
                            tr("Leave the field out, or read it through another table reader, OData or a BAPI."));
            cells.push_back(cellOf(rest[place], type, arena));
        }
    }
    TRY(shiftAmounts(http, joined, cells, arena));
    return recordedBatch(m_fields, cells);
}

/// SAP stores each amount as if its currency had two decimals.
Result<> TableReader::shiftAmounts(HttpClient& http, const Joined& joined, std::span<Cell> cells, Arena& arena) const
{
    const size_t count = cells.size() / width();
    QStringList left = m_decimals && count > 0 ? m_fields : QStringList();
    left.removeIf([&](const QString& name) { return !m_shape->currencies.contains(name); });
    while (!left.isEmpty()) {
        const TableShape::Currency place = m_shape->currencies[left.front()];
        std::vector<std::string> currencies(count);
        for (const QString& name : place.key.isEmpty() ? QStringList{place.field} : place.key)
            for (size_t line = 0, at = m_needed.indexOf(name); line < count; ++line)
                appendKeyPart(currencies[line], joined.values[(line * m_needed.size()) + at]);
        if (!place.key.isEmpty()) {
            TRY_SET(auto found, currenciesIn(http, m_shape->function, place, currencies));
            std::ranges::transform(currencies, currencies.begin(), [&](const std::string& key) { return found[key]; });
        }
        left.removeIf([&](const QString& name) {
            for (size_t line = 0, at = m_fields.indexOf(name); line < count && m_shape->currencies[name] == place;
                 ++line)
                shift(cells[(line * width()) + at],
                      2 - m_decimals->value(QByteArray::fromStdString(currencies[line]), 2), arena);
            return m_shape->currencies[name] == place;
        });
    }
    return {};
}

} // namespace decant::saprfc
