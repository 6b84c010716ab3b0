// SPDX-License-Identifier: MIT
#include "core/sources/saprfc/BapiCursor.h"

#include "core/base/Hash.h"
#include "core/base/KeyText.h"
#include "core/sources/Records.h"

#include <QRegularExpression>

#include <unordered_map>

namespace decant::saprfc {

namespace {

constexpr qsizetype mostCalls = 10'000;

struct RangeRow {
    QString option;
    QString low;
    QString high;
};

/// What one call is given, by slot.
struct Given {
    QMap<QString, QString> values;
    QMap<QString, QList<RangeRow>> ranges;
};

/// Like `100`, `100..199` or `A*`.
Result<RangeRow> rangeRowOf(const QString& typed, const Bapi::Slot& slot)
{
    const QStringList ends = typed.split(u".."_s);
    if (ends.size() > 2 || ends.front().trimmed().isEmpty() || ends.back().trimmed().isEmpty())
        return invalid(tr("The range \"%1\" of %2 needs two ends.").arg(typed, slot.name));
    TRY_SET(const std::string low, slot.read(ends.front().trimmed()));
    TRY_SET(const std::string high, ends.size() > 1 ? slot.read(ends.back().trimmed()) : std::string());
    const QString single = typed.contains(u'*') ? u"CP"_s : u"EQ"_s;
    return RangeRow{ends.size() > 1 ? u"BT"_s : single, toQString(low), toQString(high)};
}

QStringList valuesOf(const Argument& argument, const Query& filter)
{
    QStringList values;
    for (const Query& term : filter.conjuncts())
        if (argument.isAsked && term.condition.field == argument.name && values.isEmpty())
            std::ranges::transform(term.condition.values, std::back_inserter(values), toQString);
    static const QRegularExpression item(uR"re("([^"]*)"|([^,;\s](?:[^,;\n]*[^,;\s])?))re"_s);
    for (const QRegularExpressionMatch& match : item.globalMatch(values.isEmpty() ? argument.value : QString()))
        values << match.captured(1) + match.captured(2);
    return values;
}

Result<> multiply(QList<Given>& calls, const Bapi::Slot& slot, const QStringList& typed)
{
    QStringList values;
    for (const QString& each : typed) {
        TRY_SET(const std::string value, slot.read(each));
        values << toQString(value);
    }
    values.removeDuplicates();
    if (calls.size() * values.size() > mostCalls)
        return invalid(tr("These inputs would take over %1 calls.").arg(formatCount(mostCalls)));
    for (const Given& before : values.isEmpty() ? QList<Given>() : std::exchange(calls, {}))
        for (const QString& value : values)
            calls.emplace_back(before).values.insert(slot.name, value);
    return {};
}

Result<QList<Given>> callsFor(const Bapi& bapi, const Query& filter)
{
    QList<Given> calls{{}};
    for (const Argument& argument : bapi.call.arguments) {
        const Bapi::Slot& slot = *findNamed(bapi.inputs, argument.name);
        const QStringList values = valuesOf(argument, filter);
        if (!slot.isRange() || argument.isAsked) {
            TRY(multiply(calls, slot, values));
            continue;
        }
        for (const QString& value : values) {
            TRY_SET(const RangeRow row, rangeRowOf(value, slot));
            for (Given& each : calls)
                each.ranges[slot.name] << row;
        }
    }
    for (const Input& input : bapi.entity.inputs)
        if (input.isNeeded && !calls.front().values.contains(input.name))
            return invalid(tr("%1 needs a value for %2.").arg(bapi.call.function, input.name),
                           findNamed(bapi.call.arguments, input.name)
                               ? tr("Filter on it, like %1=1000.").arg(input.name)
                               : tr("Give one among the model's inputs."));
    return calls;
}

/// Two calls that together ask for the same, where a range allows that.
QList<Given> halvesOf(const Given& whole)
{
    for (const auto& [name, rows] : whole.ranges.asKeyValueRange()) {
        QList<Given> halves{whole, whole};
        halves[0].ranges[name] = rows.first(rows.size() / 2);
        halves[1].ranges[name] = rows.sliced(rows.size() / 2);
        if (rows.size() > 1)
            return halves;
        static const QRegularExpression digits(uR"(\A\d{1,18}\z)"_s);
        const RangeRow& row = rows.front();
        if (!digits.match(row.low).hasMatch() || !digits.match(row.high).hasMatch() ||
            row.low.size() != row.high.size() || row.low >= row.high)
            continue;
        // Text between two numbers, like 10A, sorts between them, so the halves share their middle unless it is an end.
        const QString middle = QString::number(std::midpoint(row.low.toLongLong(), row.high.toLongLong()))
                                   .rightJustified(row.low.size(), u'0');
        if (middle == row.low)
            continue;
        halves[0].ranges[name] = {{row.option, row.low, middle}};
        halves[1].ranges[name] = {{row.option, middle, row.high}};
        return halves;
    }
    return {};
}

std::vector<pugi::xml_node> rowsIn(pugi::xml_node node, const Parameter& parameter)
{
    if (!parameter.isTable() && !node.child("item"))
        return {node};
    return {node.children("item").begin(), node.children("item").end()};
}

class Calls {
public:
    Calls(HttpClient& http, Bapi bapi, QStringList fields, QList<Given> calls)
        : m_http(http), m_bapi(std::move(bapi)), m_fields(std::move(fields)), m_open(std::move(calls))
    {
        for (const QString& name : m_bapi.entity.key)
            if (m_fields.contains(name))
                m_keyCells.push_back(m_fields.indexOf(name));
    }

    Result<std::optional<RowBatch>> operator()()
    {
        if (m_open.isEmpty())
            return std::nullopt;
        const Given given = m_open.takeFirst();
        TRY_SET(const auto answer, call(m_http, requestFor(given)));
        TRY_SET(const bool foundNothing, heedMessages(*answer));
        if (foundNothing)
            return RowBatch();
        TRY_SET(const pugi::xml_node result, answer->result(m_bapi.result.name));
        const std::vector<pugi::xml_node> rows = rowsIn(result, m_bapi.result);
        if (const qint64 most = limitOf(given); most > 0 && std::ssize(rows) >= most) {
            const QList<Given> halves = halvesOf(given);
            if (halves.isEmpty() || ++m_splits > mostCalls)
                return fail(tr("%1 gave %2 rows, which is its limit, so there may be more.")
                                .arg(m_bapi.call.function, formatCount(most)),
                            tr("Raise its limit among the inputs, or give a range of numbers that Decant can divide."));
            m_open = halves + m_open;
            return RowBatch();
        }
        RowBatch batch = decode(rows, given);
        TRY(dropRepeats(batch));
        return batch;
    }

private:
    Request requestFor(const Given& given) const
    {
        Request request(m_bapi.call.function);
        QMap<QString, Members> structures;
        for (const Bapi::Slot& slot : m_bapi.inputs) {
            QList<RangeRow> rows = given.ranges.value(slot.name);
            if (const auto value = given.values.find(slot.name); value != given.values.end() && slot.isRange())
                rows << RangeRow{"EQ", *value};
            else if (value != given.values.end() && slot.parameter.isStructure())
                structures[slot.parameter.name].emplace_back(slot.field.name, *value);
            else if (value != given.values.end())
                request.value(slot.name, *value);
            QList<Members> items;
            for (const RangeRow& row : rows)
                items << Members{
                    {"SIGN", "I"}, {"OPTION", row.option}, {slot.field.name, row.low}, {slot.high, row.high}};
            if (slot.isRange())
                request.table(slot.name, items);
        }
        for (const auto& [name, members] : structures.asKeyValueRange())
            request.structure(name, members);
        request.table(m_bapi.result.name);
        for (const Parameter& each : m_bapi.messages)
            request.table(each.name);
        return request;
    }

    /// Whether one says that nothing was found.
    Result<bool> heedMessages(const Answer& answer) const
    {
        std::vector<pugi::xml_node> messages;
        for (const Parameter& parameter : m_bapi.messages) {
            TRY_SET(const pugi::xml_node node, answer.result(parameter.name));
            std::ranges::copy(rowsIn(node, parameter), std::back_inserter(messages));
        }
        bool foundNothing = false;
        for (const pugi::xml_node each : messages) {
            const QString type = textOf(each, "TYPE");
            const QString id = textOf(each, "ID").isEmpty() ? textOf(each, "CODE")
                                                            : textOf(each, "ID") + u'/' + textOf(each, "NUMBER");
            const QString said =
                tr("%1 says: %2 (%3 %4).").arg(m_bapi.call.function, textOf(each, "MESSAGE"), type, id);
            const bool isError = type == "E" || type == "A" || type == "X";
            if (isError && !m_bapi.call.emptyMessages.contains(id, Qt::CaseInsensitive))
                return fail(
                    said,
                    tr("If that only means that nothing was found, add %1 to the model's messages for that.").arg(id));
            foundNothing |= isError;
            if (!type.isEmpty())
                m_http.session()->connection().log(said);
        }
        return foundNothing;
    }

    qint64 limitOf(const Given& given) const
    {
        static const QRegularExpression limit(u"MAX_?(ROWS|HITS|CNT|COUNT)$"_s);
        for (const Bapi::Slot& slot : m_bapi.inputs)
            if (limit.match(slot.name).hasMatch())
                return given.values.value(slot.name, slot.parameter.fallback).toLongLong();
        return 0;
    }

    RowBatch decode(const std::vector<pugi::xml_node>& rows, const Given& given) const
    {
        Arena arena;
        std::vector<Cell> cells(rows.size() * m_fields.size());
        for (qsizetype i = 0; i < m_fields.size(); ++i) {
            const std::string name = elementName(m_fields[i]);
            const FieldType type = findNamed(m_bapi.entity.fields, m_fields[i])->type;
            const Cell input =
                given.values.contains(m_fields[i]) ? Cell(arena.keep(given.values[m_fields[i]].toStdString())) : Cell();
            for (size_t line = 0; line < rows.size(); ++line) {
                const pugi::xml_node member = rows[line].child(name.c_str());
                cells[(line * m_fields.size()) + i] =
                    member ? cellOf(unfilled(member.text().get(), arena), type, arena) : input;
            }
        }
        return recordedBatch(m_fields, cells);
    }

    /// The source knows nothing of the key, so a second row with one is no newer version of the first. Without a key,
    /// only the rows that two halves share are repeats.
    Result<> dropRepeats(RowBatch& batch)
    {
        std::optional<std::string> twice;
        ++m_batches;
        batch.keepIf([&](std::span<const Cell> row) {
            Hash hash;
            for (size_t i = 0; i < row.size(); ++i)
                hash.add(i, row[i].text());
            const std::string key = m_keyCells.empty() ? std::to_string(hash.value()) : keyText(keyOf(row, m_keyCells));
            const auto [seen, isNew] = m_seen.emplace(key, std::pair(hash.value(), m_batches));
            if (seen->second.first != hash.value())
                twice = key;
            return isNew || (m_keyCells.empty() && (m_splits == 0 || seen->second.second == m_batches));
        });
        if (twice)
            return fail(
                tr("%1 gave different rows with the key %2.").arg(m_bapi.call.function, describeKeyText(*twice)),
                tr("Add a field to the model's key."));
        return {};
    }

    HttpClient& m_http;
    Bapi m_bapi;
    QStringList m_fields;
    std::vector<size_t> m_keyCells;
    QList<Given> m_open;
    qsizetype m_splits = 0;
    int m_batches = 0;
    std::unordered_map<std::string, std::pair<std::int64_t, int>>
        m_seen; ///< The row's hash, and the batch that it came in.
};

} // namespace

Result<std::unique_ptr<Cursor>> readResult(HttpClient& http, Bapi bapi, const ReadRequest& request)
{
    TRY(checkIsRead(http.session()->connection().system, bapi.call.function));
    if (request.limit && !request.order.empty())
        return cannotSort(request.entity);
    for (const QString& name : request.fields)
        TRY(bapi.entity.field(name));
    TRY_SET(const QList<Given> calls, callsFor(bapi, request.filter));
    const QString method = tr("Calls of %1: %2.").arg(bapi.call.function, formatCount(calls.size()));
    return limited(std::make_unique<StreamCursor>(method, Calls(http, std::move(bapi), request.fields, calls)),
                   request.limit);
}

} // namespace decant::saprfc
