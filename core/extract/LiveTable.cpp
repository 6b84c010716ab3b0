// SPDX-License-Identifier: MIT
#include "core/extract/LiveTable.h"

#include "core/base/Decimal.h"
#include "core/base/KeyText.h"
#include "core/catalog/Table.h"
#include "core/sources/CompleteRead.h"
#include "core/transform/Convert.h"

#include <QCache>
#include <cmath>

namespace decant {
namespace {

using Constraint = VirtualTable::Constraint;

/// So many rows are read before a whole table is, as many statements want no more.
constexpr qint64 rowsOfAGlance = 50;
constexpr size_t mostValuesSent = 100;
constexpr qsizetype mostCellsRemembered = 500'000;

using Rows = std::shared_ptr<const RowBatch>;

std::optional<std::string> spelledText(std::string_view text, FieldType type, Operator op)
{
    const bool isOrder = op != Operator::Equal && op != Operator::In;
    if (text.empty() || type == FieldType::Json || (type == FieldType::Text && isOrder))
        return std::nullopt;
    Arena arena;
    const auto isSpelledAs = [&](FieldType stored) { return convert(text, stored, arena).value == Value(text); };
    // A day sorts before each of its moments, as its midnight does.
    if (type == FieldType::DateTime && (op == Operator::GreaterOrEqual || op == Operator::Less) &&
        isSpelledAs(FieldType::Date))
        return std::string(text) + " 00:00:00";
    return isSpelledAs(type) ? std::optional(std::string(text)) : std::nullopt;
}

/// Nothing where the source might compare it otherwise than SQLite does.
std::optional<std::string> spelled(const Value& value, FieldType type, Operator op)
{
    if (const auto* text = std::get_if<std::string_view>(&value))
        return spelledText(*text, type, op);
    const auto* integer = std::get_if<std::int64_t>(&value);
    if (integer && (type == FieldType::Integer || type == FieldType::Decimal))
        return std::to_string(*integer);
    if (integer && type == FieldType::Boolean && (op == Operator::Equal || op == Operator::In))
        return *integer == 0 ? "false" : "true";
    const auto* real = std::get_if<double>(&value);
    if (!real || type != FieldType::Decimal || !std::isfinite(*real))
        return std::nullopt;
    const std::string digits = plainText(*real);
    return Decimal::parse(digits)->fitsDouble() ? std::optional(digits) : std::nullopt;
}

std::optional<Condition> conditionOf(const Constraint& constraint, const Column& column)
{
    Condition condition{.field = column.field, .op = constraint.op, .type = column.type};
    for (const Value& value : constraint.values) {
        const std::optional<std::string> text = spelled(value, column.type, constraint.op);
        if (!text)
            return std::nullopt;
        condition.values.push_back(*text);
    }
    return condition;
}

void keep(RowBatch& kept, const RowBatch& batch)
{
    for (const Cell& cell : batch.cells)
        kept.cells.push_back(cell.keptIn(kept.arena));
}

/// Serves the rows that are at hand, and then those of a read.
class LiveScan : public VirtualTable::Scan {
public:
    LiveScan(const QStringList& fields, const std::vector<Column>& columns, Rows first,
             std::unique_ptr<CompleteRead> rest = {})
        : m_columns(columns), m_batch(std::move(first)), m_rest(std::move(rest))
    {
        for (const Column& column : columns)
            m_places.push_back(fields.indexOf(column.field));
    }

    Result<bool> next() override
    {
        m_arena.clear();
        while (m_next == m_batch->size()) {
            TRY_SET(std::optional<RowBatch> page, m_rest ? m_rest->next() : std::nullopt);
            if (!page)
                return false;
            m_batch = std::make_shared<RowBatch>(std::move(*page));
            m_next = 0;
        }
        m_row = m_batch->row(m_next++);
        return true;
    }

    Value value(size_t column) override
    {
        const Cell cell = m_places[column] < 0 ? Cell() : m_row[m_places[column]];
        return cell.hasValue()
                   ? (cell.isEscaped() ? convertEscaped : convert)(cell.text(), m_columns[column].type, m_arena).value
                   : Value();
    }

private:
    const std::vector<Column>& m_columns;
    std::vector<qsizetype> m_places;
    Rows m_batch;
    std::unique_ptr<CompleteRead> m_rest;
    size_t m_next = 0;
    std::span<const Cell> m_row;
    Arena m_arena;
};

class LiveTable : public VirtualTable {
public:
    LiveTable(Entity entity, std::vector<Column> columns, std::function<Result<std::unique_ptr<Source>>()> openSource)
        : m_entity(std::move(entity)), m_columns(std::move(columns)), m_openSource(std::move(openSource))
    {
    }

    const std::vector<Column>& columns() const override { return m_columns; }

    Result<std::unique_ptr<Scan>> scan(std::span<const Constraint> constraints,
                                       std::span<const size_t> usedColumns) override
    {
        if (!m_source) {
            TRY_SET(m_source, m_openSource());
        }
        ReadRequest request{.entity = m_entity, .fields = m_entity.key};
        for (const size_t column : usedColumns)
            request.fields << m_columns[column].field;
        if (request.fields.isEmpty())
            request.fields << m_columns.front().field;
        request.fields.removeDuplicates();
        std::vector<Condition> conditions;
        QString asked = request.fields.join(u',');
        for (const Constraint& constraint : constraints) {
            if (const std::optional<Condition> condition = conditionOf(constraint, m_columns[constraint.column])) {
                conditions.push_back(*condition);
                asked += u" %1 %2 "_s.arg(constraint.column).arg(static_cast<int>(constraint.op)) +
                         toQString(keyText({condition->values.begin(), condition->values.end()}));
            }
        }
        // A join asks again for each of its other side's rows.
        if (const Rows* known = m_answers.object(asked))
            return std::make_unique<LiveScan>(request.fields, m_columns, *known);
        const auto first = std::make_shared<RowBatch>(RowBatch{.width = static_cast<size_t>(request.fields.size())});
        TRY_SET(const bool areAll, readByKeys(request, conditions, *first));
        TRY_SET(std::unique_ptr<CompleteRead> rest, areAll ? nullptr : begin(request, conditions, *first));
        if (!rest)
            m_answers.insert(asked, new Rows(first), std::ssize(first->cells) + 100);
        return std::make_unique<LiveScan>(request.fields, m_columns, first, std::move(rest));
    }

private:
    /// False unless the conditions name whole keys, and the source can be asked for those.
    Result<bool> readByKeys(const ReadRequest& request, const std::vector<Condition>& conditions, RowBatch& rows) const
    {
        constexpr size_t mostKeys = 10'000;
        std::vector<Key> keys(m_entity.key.isEmpty() ? 0 : 1);
        for (const QString& field : m_entity.key) {
            const auto part = std::ranges::find_if(conditions, [&](const Condition& each) {
                return each.field == field && (each.op == Operator::Equal || each.op == Operator::In) &&
                       (each.type == FieldType::Text || each.type == FieldType::Integer);
            });
            if (part == conditions.end() || keys.size() * part->values.size() > mostKeys)
                return false;
            for (const Key& start : std::exchange(keys, {}))
                for (const std::string& value : part->values)
                    keys.emplace_back(start).emplace_back(value);
        }
        TRY_SET(const std::vector<RowBatch> batches,
                keys.empty() ? std::vector<RowBatch>() : m_source->readKeys(request, keys));
        size_t answered = 0;
        for (const RowBatch& batch : batches) {
            answered += batch.size() + batch.deleted.size();
            keep(rows, batch);
        }
        return !keys.empty() && answered == keys.size();
    }

    /// Reads the first rows, and gives the read of the others unless there are none.
    Result<std::unique_ptr<CompleteRead>> begin(ReadRequest request, const std::vector<Condition>& conditions,
                                                RowBatch& first) const
    {
        std::vector<Query> terms;
        for (const Condition& condition : conditions)
            if (condition.values.size() <= mostValuesSent)
                terms.push_back(Query::of(condition));
        TRY_SET(const Pushdown pushdown, m_source->pushDown(m_entity, Query::allOf(terms)));
        request.filter = pushdown.sent;
        auto all = std::make_unique<CompleteRead>(*m_source, request);
        const bool glances = request.filter.selectsEverything() && !m_entity.key.isEmpty();
        request.limit = rowsOfAGlance;
        TRY_SET(const std::unique_ptr<Cursor> glance, glances ? m_source->read(request) : nullptr);
        first.cells.clear();
        while (std::ssize(first) < rowsOfAGlance) {
            TRY_SET(const std::optional<RowBatch> batch, glance ? glance->next() : all->next());
            if (!batch && !glance)
                return nullptr;
            if (!batch)
                break;
            keep(first, *batch);
        }
        if (glance)
            all->skip(first);
        return all;
    }

    const Entity m_entity;
    const std::vector<Column> m_columns;
    std::function<Result<std::unique_ptr<Source>>()> m_openSource;
    std::unique_ptr<Source> m_source;
    QCache<QString, Rows> m_answers{mostCellsRemembered};
};

} // namespace

Result<std::unique_ptr<VirtualTable>> liveTableOf(const Entity& entity,
                                                  std::function<Result<std::unique_ptr<Source>>()> openSource)
{
    TRY_SET(Table table, defaultTable(entity));
    return std::make_unique<LiveTable>(entity, std::move(table.columns), std::move(openSource));
}

} // namespace decant
