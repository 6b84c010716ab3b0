// SPDX-License-Identifier: MIT
#include "core/browse/Sieve.h"

#include "core/query/Matcher.h"

#include <deque>

namespace decant {
namespace {

constexpr qint64 mostRowsSorted = 50'000;

using Row = RowSet::Row;
using SortValue = std::variant<Null, double, QString>;

SortValue sortValueOf(const RowSet::Shown& cell, FieldType type)
{
    if (!cell.text)
        return {};
    if (!cell.label.isEmpty())
        return cell.label.toCaseFolded();
    return isNumber(type) ? SortValue(cell.text->toDouble()) : cell.text->toCaseFolded();
}

class Sieve : public Pager {
public:
    Sieve(std::unique_ptr<Pager> all, Criteria criteria, qint64 pageRows)
        : m_all(std::move(all)), m_criteria(std::move(criteria)), m_pageRows(pageRows)
    {
    }

    bool canJump() const override { return false; }

    Result<RowPage> page(qint64, const Cancel& cancel) override
    {
        while (!m_isAtEnd && (std::ssize(m_waiting) < m_pageRows || !m_criteria.order.empty()))
            TRY(readMore(cancel));

        RowPage page;
        page.rows.columns.assign(m_columns.begin(), m_columns.begin() + m_criteria.columns.size());
        for (; !m_waiting.empty() && std::ssize(page.rows.rows) < m_pageRows; m_waiting.pop_front())
            page.rows.rows.emplace_back(std::move(m_waiting.front())).resize(page.rows.columns.size());
        page.isLast = m_isAtEnd && m_waiting.empty();
        page.total = m_isAtEnd ? std::optional(m_found) : std::nullopt;
        return page;
    }

    Result<std::optional<qint64>> count(const Cancel& cancel) override
    {
        return m_criteria.selectsEverything() ? m_all->count(cancel) : std::nullopt;
    }

private:
    Result<> readMore(const Cancel& cancel)
    {
        TRY(cancel.check());
        TRY_SET(RowPage page, m_all->page(m_nextPage++, cancel));
        m_columns = page.rows.columns;
        m_isAtEnd = page.isLast;
        RowFilter filter(m_criteria.query, namesIn(m_columns));
        for (Row& row : page.rows.rows) {
            if (m_criteria.selectsEverything() || holds(filter, row)) {
                m_waiting.push_back(std::move(row));
                ++m_found;
            }
        }
        if (m_criteria.order.empty())
            return {};
        if (m_found > mostRowsSorted)
            return invalid(tr("A view sorts by a related column for up to %1 rows.").arg(formatCount(mostRowsSorted)),
                           tr("Filter it first."));
        if (m_isAtEnd)
            sort();
        return {};
    }

    bool holds(RowFilter& filter, const Row& row) const
    {
        Arena arena;
        std::vector<Cell> cells;
        std::string words;
        for (size_t i = 0; i < row.size(); ++i) {
            cells.emplace_back(arena.keep(row[i].text.value_or(QString()).toStdString()));
            if (m_columns[i].type == FieldType::Text && !m_criteria.search.isEmpty())
                appendWords(words, cells.back().text());
        }
        return filter.holds(cells) && m_criteria.search.finds(words);
    }

    void sort()
    {
        for (qsizetype last = std::ssize(m_criteria.order) - 1; last >= 0; --last) {
            const SortKey& key = m_criteria.order[last];
            const qsizetype place = namesIn(m_columns).indexOf(key.field);
            std::ranges::stable_sort(m_waiting, [&](const Row& a, const Row& b) {
                const FieldType type = m_columns[place].type;
                return sortValueOf((key.descending ? b : a)[place], type) <
                       sortValueOf((key.descending ? a : b)[place], type);
            });
        }
    }

    const std::unique_ptr<Pager> m_all;
    const Criteria m_criteria;
    const qint64 m_pageRows;
    std::vector<Column> m_columns;
    std::deque<Row> m_waiting;
    qint64 m_nextPage = 0;
    qint64 m_found = 0;
    bool m_isAtEnd = false;
};

} // namespace

std::unique_ptr<Pager> sifted(std::unique_ptr<Pager> all, const Criteria& criteria, qint64 pageRows)
{
    return std::make_unique<Sieve>(std::move(all), criteria, pageRows);
}

QStringList columnsToSift(const Criteria& criteria, const std::vector<Column>& columns)
{
    QStringList names = criteria.query.fields();
    for (const SortKey& key : criteria.order)
        names << key.field;
    for (const Column& column : columns)
        if (column.type == FieldType::Text && !criteria.search.isEmpty())
            names << column.name;
    names.removeDuplicates();
    names.removeIf([&](const QString& name) { return criteria.columns.contains(name); });
    return criteria.columns + names;
}

} // namespace decant
