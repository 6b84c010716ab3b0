// SPDX-License-Identifier: MIT
#include "core/browse/RemoteTable.h"

#include "core/base/KeyText.h"
#include "core/browse/Sieve.h"
#include "core/query/Matcher.h"
#include "core/sources/Records.h"
#include "core/transform/Mapper.h"

#include <mutex>
#include <unordered_set>

#include <QUuid>

namespace decant {
namespace {

constexpr qint64 mostRowsRead = 1'000'000;
constexpr qint64 largestRequest = 5000;

Shape shapeOf(const Model& model)
{
    Shape shape{.subject = {Subject::Kind::Model, model.id},
                .name = model.name,
                .entity = model.entity,
                .model = model,
                .isLive = true};
    std::erase_if(shape.entity.fields, [](const Field& field) { return !field.isOwn(); });
    shape.entity.name = model.name;
    for (const Field& field : shape.entity.fields) {
        shape.columns.push_back({.name = field.name,
                                 .field = field.name,
                                 .type = field.type,
                                 .isKey = model.entity.key.contains(field.name)});
        shape.hasLabels |= !field.choices.empty();
    }
    return shape;
}

/// Only where every collation agrees: sources differ on case, accents, signs and where empty values go.
bool isSurelyBefore(std::string_view a, std::string_view b, FieldType type)
{
    if (isNumber(type))
        return !a.empty() && !b.empty() && toQString(a).toDouble() < toQString(b).toDouble();
    const auto [left, right] = std::ranges::mismatch(a, b);
    const auto areWithin = [&, x = left, y = right](char low, char high) { return *x >= low && *y <= high && *x < *y; };
    return left != a.end() && right != b.end() &&
           (areWithin('0', '9') || (left == a.begin() && (areWithin('A', 'Z') || areWithin('a', 'z'))));
}

/// Some sources ignore an order without a word.
bool isInOrder(const RowBatch& rows, const ReadRequest& request)
{
    const SortKey& key = request.order.front();
    const Field& field = *findNamed(request.entity.fields, key.field);
    const size_t cell = request.fields.indexOf(key.field);
    // An instance sorts these by their labels, and SQL Server a GUID from its end.
    if (!field.reference.isEmpty() || !field.choices.empty() ||
        (rows.size() > 0 && !QUuid::fromString(toQString(rows.row(0)[cell].text())).isNull()))
        return true;
    for (size_t i = 1; i < rows.size(); ++i)
        if (isSurelyBefore(rows.row(key.descending ? i - 1 : i)[cell].text(),
                           rows.row(key.descending ? i : i - 1)[cell].text(), field.type))
            return false;
    return true;
}

class RemoteTable : public Browsable {
public:
    RemoteTable(const Model& model, SourceOpener openSource)
        : Browsable(shapeOf(model)), m_openSource(std::move(openSource))
    {
    }

    std::unique_ptr<Pager> pager(const Criteria& criteria, qint64 pageRows) const override;

    Result<RowSet> lookUp(const std::vector<ShownKey>& keys, Criteria criteria, const Cancel& cancel) const override
    {
        const std::vector<Column> parts = shape().key();
        std::vector<Key> asked;
        for (const ShownKey& key : keys) {
            Key& spelled = asked.emplace_back();
            for (const QString& field : entity().key) {
                const qsizetype place = namesIn(parts).indexOf(field);
                spelled.emplace_back(spelledForQuery(key[place], parts[place].type));
            }
        }
        const ReadRequest request = requestFor(criteria.columns);
        TRY_SET(const std::unique_ptr<Source> source, openSource(cancel));
        TRY_SET(const std::vector<RowBatch> batches, source->readKeys(request, asked));
        RowSet found;
        size_t answered = 0;
        for (const RowBatch& batch : batches) {
            answered += batch.size() + batch.deleted.size();
            TRY(show(batch, request.fields, criteria, found));
        }
        return answered >= keys.size() ? found : Browsable::lookUp(keys, criteria, cancel);
    }

    const Entity& entity() const { return shape().model.entity; }
    Result<std::unique_ptr<Source>> openSource(const Cancel& cancel) const { return m_openSource(cancel); }

    /// The key comes first.
    ReadRequest requestFor(const QStringList& fields) const
    {
        ReadRequest request{.entity = entity(), .fields = entity().key + fields};
        request.fields.removeDuplicates();
        return request;
    }

    /// Adds the rows, as a one-to-one map would store them.
    Result<> show(const RowBatch& batch, const QStringList& fields, const Criteria& criteria, RowSet& shown) const
    {
        Table table;
        for (const QString& name : criteria.columns)
            table.columns.emplace_back(*findNamed(shape().columns, name)).isKey = false;
        TRY_SET(Mapper mapper, Mapper::create(table, entity(), fields));
        TRY_SET(const std::span<const MappedRow> mapped, mapper.map(batch));
        shown.begin(table.columns);
        for (const MappedRow& row : mapped) {
            shown.add({table.columns, row.values, row.asSent});
            for (size_t i = 0; criteria.labels && i < table.columns.size(); ++i)
                label(shown.rows.back()[i], *findNamed(entity().fields, table.columns[i].field));
        }
        return {};
    }

private:
    static void label(RowSet::Shown& cell, const Field& field)
    {
        if (const auto choice = std::ranges::find(field.choices, cell.text, &Choice::value);
            choice != field.choices.end())
            cell.label = choice->label;
    }

    SourceOpener m_openSource;
};

/// Each request starts one row before its offset, which must be a row that has come before. Where it is not, or where
/// nothing new comes, the source ignores offsets or its rows have moved, and it is read from its start instead.
class RemotePager : public Pager {
public:
    RemotePager(std::shared_ptr<const RemoteTable> table, Criteria criteria, qint64 rowsAtATime)
        : m_table(std::move(table)), m_criteria(std::move(criteria)), m_rowsAtATime(rowsAtATime)
    {
    }

    bool canJump() const override { return false; }

    Result<RowPage> page(qint64, const Cancel& cancel) override
    {
        if (m_received >= mostRowsRead)
            return invalid(tr("Decant has stopped after reading a million rows of %1.").arg(m_table->shape().name),
                           tr("Add a condition that the source can take, or extract it."));
        TRY_SET(const std::unique_ptr<Source> source, m_table->openSource(cancel));
        TRY_SET(const Pushdown pushdown, pushedDown(*source));
        ReadRequest request = m_table->requestFor(m_criteria.columns + pushdown.local.fields());
        request.filter = pushdown.sent;
        request.order = m_criteria.order;
        for (const QString& field :
             request.order.empty() && m_criteria.reversesTies ? m_table->entity().key : QStringList())
            request.order.push_back({field, true});
        std::ranges::transform(request.order, std::back_inserter(request.fields), &SortKey::field);
        request.fields.removeDuplicates();

        RowPage page;
        TRY_SET(RowBatch rows, readNew(*source, request, page.isLast));
        if (!request.order.empty() && !isInOrder(rows, request))
            return cannotSort(request.entity);
        const size_t received = rows.size();
        RowFilter filter(pushdown.local, request.fields);
        rows.records.resize(received);
        rows.keepIf([&](std::span<const Cell> row) { return filter.holds(row); });
        if (rows.size() < received || !m_criteria.search.isEmpty())
            m_rowsAtATime = std::max(m_rowsAtATime, std::min(m_rowsAtATime * 4, largestRequest));
        TRY(m_table->show(rows, request.fields, m_criteria, page.rows));
        return page;
    }

    Result<std::optional<qint64>> count(const Cancel& cancel) override
    {
        TRY_SET(const std::unique_ptr<Source> source, m_table->openSource(cancel));
        TRY_SET(const Pushdown pushdown, pushedDown(*source));
        ReadRequest request = m_table->requestFor(m_criteria.columns);
        request.filter = pushdown.sent;
        return pushdown.sentIsAll ? source->count(request) : std::nullopt;
    }

private:
    Result<Pushdown> pushedDown(Source& source)
    {
        const std::scoped_lock lock(m_mutex);
        if (!m_pushdown) {
            TRY_SET(m_pushdown, source.pushDown(m_table->entity(), m_criteria.query));
        }
        return *m_pushdown;
    }

    static Result<RowBatch> readAll(Source& source, const ReadRequest& request)
    {
        RowBatch rows{.width = static_cast<size_t>(request.fields.size())};
        TRY_SET(const std::unique_ptr<Cursor> cursor, source.read(request));
        while (true) {
            TRY_SET(const std::optional<RowBatch> batch, cursor->next());
            if (!batch)
                return rows;
            for (const Cell& cell : batch->cells)
                rows.cells.push_back(cell.keptIn(rows.arena));
        }
    }

    /// Rows without a key are told apart by their place.
    std::string identityOf(std::span<const Cell> row, size_t place) const
    {
        std::vector<size_t> cells(m_table->entity().key.size());
        std::iota(cells.begin(), cells.end(), 0);
        return cells.empty() ? std::to_string(place) : keyText(keyOf(row, cells));
    }

    Result<RowBatch> readNew(Source& source, ReadRequest request, bool& isLast)
    {
        const qint64 overlap = m_received > 0 ? 1 : 0;
        request.offset = m_usesOffsets ? std::optional(m_received - overlap) : std::nullopt;
        request.limit = m_rowsAtATime + (m_usesOffsets ? overlap : 2 * m_received);
        Result<RowBatch> rows = readAll(source, request);
        const bool isRefused = !rows && rows.error().httpStatus >= 400 && rows.error().kind == Error::Kind::Failed;
        if (m_usesOffsets && (isRefused || (rows && overlap > 0 && !goesOn(*rows)))) {
            m_usesOffsets = false;
            return readNew(source, request, isLast);
        }
        TRY(rows);
        isLast = std::ssize(*rows) < request.limit;
        m_received = request.offset.value_or(0) + std::ssize(*rows);
        rows->records.resize(rows->size());
        size_t place = 0;
        rows->keepIf([&](std::span<const Cell> row) { return m_seen.insert(identityOf(row, place++)).second; });
        if (m_received > 0 && m_first.empty())
            m_first = identityOf(rows->row(0), 0);
        return rows;
    }

    bool goesOn(const RowBatch& rows) const
    {
        if (rows.size() == 0)
            return false;
        const std::string first = identityOf(rows.row(0), 0);
        return m_seen.contains(first) && (first != m_first || m_received == 1);
    }

    const std::shared_ptr<const RemoteTable> m_table;
    const Criteria m_criteria;
    qint64 m_rowsAtATime;
    std::mutex m_mutex;
    std::optional<Pushdown> m_pushdown;
    bool m_usesOffsets = !m_table->entity().key.isEmpty();
    qint64 m_received = 0;
    std::string m_first;
    std::unordered_set<std::string> m_seen;
};

std::unique_ptr<Pager> RemoteTable::pager(const Criteria& criteria, qint64 pageRows) const
{
    const Criteria here{.columns = criteria.columns, .search = criteria.search};
    Criteria there = criteria;
    there.columns = columnsToSift(here, shape().columns);
    const auto table = std::static_pointer_cast<const RemoteTable>(shared_from_this());
    return sifted(std::make_unique<RemotePager>(table, there, pageRows), here, pageRows);
}

} // namespace

std::shared_ptr<const Browsable> openRemoteTable(const Model& model, SourceOpener openSource)
{
    return std::make_shared<RemoteTable>(model, std::move(openSource));
}

} // namespace decant
