// SPDX-License-Identifier: MIT
#include "core/extract/LiveTable.h"

#include "core/base/Decimal.h"
#include "core/base/KeyText.h"
#include "core/catalog/Table.h"
#include "core/transform/Convert.h"

#include <QCache>
#include <unordered_set>

namespace decant {
namespace {

using Constraint = VirtualTable::Constraint;

/// A read for so many rows needs neither a count nor key ranges, and mostly shows that there are no more.
constexpr qint64 rowsOfAProbe = 50;
constexpr size_t mostValuesSent = 100;
constexpr qsizetype mostCellsRemembered = 500'000;

struct FirstRows {
    RowBatch rows;
    bool areAll = false;
};

/// Nothing where the source might compare it otherwise than SQLite does.
std::optional<std::string> spelled(const Value& value, const Column& column, Operator op)
{
    using enum FieldType;
    const bool isOrder = op != Operator::Equal && op != Operator::In;
    if (const auto* integer = std::get_if<std::int64_t>(&value)) {
        if (column.type == Boolean && !isOrder && (*integer == 0 || *integer == 1))
            return *integer == 1 ? "true" : "false";
        return column.type == Integer || column.type == Decimal ? std::optional(std::to_string(*integer))
                                                                : std::nullopt;
    }
    if (const auto* real = std::get_if<double>(&value)) {
        const std::string digits = std::isfinite(*real) ? plainText(*real) : std::string();
        const auto number = decant::Decimal::parse(digits);
        return column.type == Decimal && number && number->fitsDouble() ? std::optional(digits) : std::nullopt;
    }
    const auto* text = std::get_if<std::string_view>(&value);
    if (!text || text->empty() || (column.type == Text && isOrder))
        return std::nullopt;
    Arena arena;
    // A day sorts before each of its moments, as its midnight does.
    if (column.type == DateTime && (op == Operator::GreaterOrEqual || op == Operator::Less) &&
        convert(*text, Date, arena).value == value)
        return std::string(*text) + " 00:00:00";
    const bool isSpelledAsStored = convert(*text, column.type, arena).value == value;
    return isSpelledAsStored && column.type != Json ? std::optional(std::string(*text)) : std::nullopt;
}

std::optional<Condition> conditionOf(const Constraint& constraint, const Column& column)
{
    Condition condition{.field = column.field, .op = constraint.op, .type = column.type};
    for (const Value& value : constraint.values) {
        const std::optional<std::string> text = spelled(value, column, constraint.op);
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

/// Serves the first rows, and reads all only when the statement wants more.
class LiveScan : public VirtualTable::Scan {
public:
    LiveScan(Source& source, ReadRequest request, const std::vector<Column>& columns,
             std::shared_ptr<const FirstRows> first)
        : m_source(source), m_request(std::move(request)), m_columns(columns), m_first(std::move(first))
    {
        for (const QString& field : m_request.entity.key)
            m_keyCells.push_back(m_request.fields.indexOf(field));
        // Without a key, nothing would tell them from the same rows of the whole read.
        if (m_first->areAll || !m_keyCells.empty())
            m_batch = &m_first->rows;
    }

    Result<bool> next() override
    {
        m_arena.clear();
        while (true) {
            while (m_next < m_batch->size()) {
                m_row = m_batch->row(m_next++);
                if (isNew())
                    return true;
            }
            TRY_SET(const bool hasMore, m_first->areAll ? false : readMore());
            if (!hasMore)
                return false;
        }
    }

    Value value(size_t column) override
    {
        const qsizetype place = m_request.fields.indexOf(m_columns[column].field);
        const Cell cell = place < 0 ? Cell() : m_row[place];
        return cell.hasValue()
                   ? (cell.isEscaped() ? convertEscaped : convert)(cell.text(), m_columns[column].type, m_arena).value
                   : Value();
    }

private:
    bool isNew()
    {
        const bool isFirst = m_keyCells.empty() || m_seen.insert(keyText(keyOf(m_row, m_keyCells))).second;
        m_count += isFirst ? 1 : 0;
        return isFirst;
    }

    Result<bool> readPage()
    {
        if (!m_cursor) {
            TRY_SET(m_cursor, m_source.read(m_request));
        }
        TRY_SET(std::optional<RowBatch> page, m_cursor->next());
        if (!page)
            TRY(m_cursor->confirmComplete(m_count));
        m_page = page ? std::move(*page) : RowBatch();
        m_batch = &m_page;
        m_next = 0;
        return page.has_value();
    }

    Result<bool> readMore()
    {
        constexpr int mostReads = 4;
        Result<bool> hasPage = readPage();
        const bool mayRepeat = !m_keyCells.empty() || m_count == 0;
        for (; !hasPage && hasPage.error().kind == Error::Kind::ReadAgain && mayRepeat && m_reads < mostReads;
             ++m_reads) {
            m_cursor.reset();
            hasPage = readPage();
        }
        return hasPage;
    }

    Source& m_source;
    const ReadRequest m_request;
    const std::vector<Column>& m_columns;
    std::shared_ptr<const FirstRows> m_first;
    std::vector<size_t> m_keyCells;
    std::unique_ptr<Cursor> m_cursor;
    RowBatch m_page;
    const RowBatch* m_batch = &m_page;
    size_t m_next = 0;
    std::span<const Cell> m_row;
    std::unordered_set<std::string> m_seen;
    qint64 m_count = 0;
    int m_reads = 1;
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
        if (const auto* known = m_answers.object(asked))
            return std::make_unique<LiveScan>(*m_source, request, m_columns, *known);
        auto first = std::make_shared<FirstRows>(FirstRows{{.width = static_cast<size_t>(request.fields.size())}});
        TRY_SET(first->areAll, readByKeys(request, conditions, first->rows));
        if (!first->areAll)
            TRY(probe(request, conditions, *first));
        if (first->areAll)
            m_answers.insert(asked, new std::shared_ptr<const FirstRows>(first), std::ssize(first->rows.cells) + 100);
        return std::make_unique<LiveScan>(*m_source, request, m_columns, first);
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

    Result<> probe(ReadRequest& request, const std::vector<Condition>& conditions, FirstRows& first) const
    {
        std::vector<Query> terms;
        for (const Condition& condition : conditions)
            if (condition.values.size() <= mostValuesSent)
                terms.push_back(Query::of(condition));
        TRY_SET(const Pushdown pushdown, m_source->pushDown(m_entity, Query::allOf(terms)));
        request.filter = pushdown.sent;
        ReadRequest few = request;
        few.limit = rowsOfAProbe;
        TRY_SET(const std::unique_ptr<Cursor> cursor, m_source->read(few));
        first.rows.cells.clear();
        while (true) {
            TRY_SET(const std::optional<RowBatch> batch, cursor->next());
            if (!batch)
                break;
            keep(first.rows, *batch);
        }
        first.areAll = std::ssize(first.rows) < rowsOfAProbe;
        return {};
    }

    const Entity m_entity;
    const std::vector<Column> m_columns;
    std::function<Result<std::unique_ptr<Source>>()> m_openSource;
    std::unique_ptr<Source> m_source;
    QCache<QString, std::shared_ptr<const FirstRows>> m_answers{mostCellsRemembered};
};

} // namespace

Result<std::unique_ptr<VirtualTable>> liveTableOf(const Entity& entity,
                                                  std::function<Result<std::unique_ptr<Source>>()> openSource)
{
    TRY_SET(Table table, defaultTable(entity));
    return std::make_unique<LiveTable>(entity, std::move(table.columns), std::move(openSource));
}

} // namespace decant
