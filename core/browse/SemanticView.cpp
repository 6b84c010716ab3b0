// SPDX-License-Identifier: MIT
#include "core/browse/SemanticView.h"

#include "core/browse/Sieve.h"

#include <mutex>

namespace decant {
namespace {

constexpr qint64 rowsSiftedAtATime = 2000;

using Plan = std::shared_ptr<const ViewPlan>;

/// The query in the columns of a part, or nothing when it needs others.
std::optional<Query> within(Query query, size_t part, const ViewPlan& plan)
{
    for (Query& term : query.terms) {
        std::optional<Query> translated = within(term, part, plan);
        if (!translated)
            return std::nullopt;
        term = std::move(*translated);
    }
    for (QString* name : {&query.condition.field, &query.condition.otherField}) {
        if (name->isEmpty())
            continue;
        const ViewPlan::Pick& pick = plan.pickOf(*name);
        // What a source is sent as it was written has the view's names in it.
        if (pick.part != part || (!query.condition.written.isEmpty() && plan.parts[part].rows->shape().isLive))
            return std::nullopt;
        *name = pick.column.name;
    }
    return query;
}

/// Nothing when a part of it is NULL, or all are empty.
std::optional<ShownKey> keyIn(const RowSet::Row& row, const QStringList& columns, const std::vector<Column>& parts)
{
    ShownKey key;
    for (const Column& part : parts) {
        const std::optional<QString>& text = row[columns.indexOf(part.name)].text;
        if (!text)
            return std::nullopt;
        key << *text;
    }
    return key.join(QString()).isEmpty() ? std::nullopt : std::optional(key);
}

ShownKey compared(ShownKey key, const std::vector<Column>& parts)
{
    for (qsizetype i = 0; i < key.size(); ++i)
        if (parts[i].ignoresCase)
            key[i] = key[i].toCaseFolded();
    return key;
}

class ViewPager : public Pager {
public:
    /// `related` are conditions that the rows will be sifted by, and only serve to read fewer.
    ViewPager(Plan plan, QStringList columns, Criteria base, std::vector<Query> related, qint64 pageRows)
        : m_plan(std::move(plan)),
          m_columns(std::move(columns)),
          m_related(std::move(related)),
          m_pageRows(pageRows),
          m_criteria(std::move(base)),
          m_needed(m_plan->parts.size())
    {
        for (const QString& name : m_columns) {
            const ViewPlan::Pick& pick = m_plan->pickOf(name);
            m_needed[pick.part] << pick.column.name;
            m_needed.front() << namesIn(m_plan->parts[pick.part].by);
        }
        for (size_t part = 0; part < m_needed.size(); ++part) {
            if (part > 0 && !m_needed[part].isEmpty())
                m_needed[part] << namesIn(m_plan->parts[part].rows->shape().key());
            m_needed[part].removeDuplicates();
        }
        m_criteria.columns = m_needed.front();
        if (m_related.empty())
            m_base = m_plan->parts.front().rows->pager(m_criteria, m_pageRows);
    }

    bool canJump() const override { return m_related.empty() && m_base->canJump(); }

    Result<std::optional<qint64>> count(const Cancel& cancel) override
    {
        return m_related.empty() ? m_base->count(cancel) : std::nullopt;
    }

    Result<RowPage> page(qint64 number, const Cancel& cancel) override
    {
        TRY_SET(const bool mayMatch, m_base ? true : narrowBase(cancel));
        TRY_SET(const RowPage base, mayMatch ? m_base->page(number, cancel) : RowPage{.isLast = true});
        RowPage page{.isLast = base.isLast, .total = base.total};
        for (const QString& name : m_columns)
            page.rows.columns.push_back(*findNamed(m_plan->shape.columns, name));
        page.rows.rows.assign(base.rows.rows.size(), RowSet::Row(m_columns.size()));
        for (size_t part = 0; part < m_needed.size(); ++part)
            if (!m_needed[part].isEmpty())
                TRY(fill(page.rows, part, base.rows, cancel));
        return page;
    }

private:
    /// Where few related rows meet a condition, the base is asked only for the rows that lead to them. False for none.
    Result<bool> narrowBase(const Cancel& cancel)
    {
        const qint64 mostKeys = m_plan->parts.front().rows->shape().isLive ? 40 : 5000;
        for (size_t part = 1; part < m_plan->parts.size(); ++part) {
            std::vector<Query> terms;
            const auto& [target, by] = m_plan->parts[part];
            // A missing row is empty too, and a source may heed the letter case that the sieve ignores.
            const auto findsMore = [isLive = target->shape().isLive](const Condition& each) {
                return each.op == Operator::Empty ||
                       (isLive && each.type == FieldType::Text && std::ranges::any_of(each.values, hasLetters));
            };
            for (const Query& each : m_related)
                if (const auto own = within(each, part, *m_plan); own && !own->has(findsMore))
                    terms.push_back(*own);
            if (terms.empty())
                continue;
            const Criteria matching{.columns = {target->shape().key().back().name}, .query = Query::allOf(terms)};
            TRY_SET(const RowPage keys, target->pager(matching, mostKeys)->page(0, cancel));
            if (keys.rows.rows.empty())
                return false;
            Condition oneOf{.field = by.back().name, .op = Operator::In, .type = by.back().type};
            for (const RowSet::Row& row : keys.rows.rows)
                oneOf.values.push_back(row[0].text ? spelledForQuery(*row[0].text, oneOf.type) : std::string());
            if (keys.isLast && std::ranges::count(oneOf.values, "") == 0)
                m_criteria.query = Query::allOf({m_criteria.query, Query::of(oneOf)});
        }
        m_base = m_plan->parts.front().rows->pager(m_criteria, m_pageRows);
        return true;
    }

    /// For each row of the base, its related row or null. They point into `found`.
    Result<std::vector<const RowSet::Row*>> relatedTo(const RowSet& base, size_t part, RowSet& found,
                                                      const Cancel& cancel) const
    {
        const auto& [target, by] = m_plan->parts[part];
        const std::vector<Column> key = target->shape().key();
        QSet<ShownKey> keys;
        for (const RowSet::Row& row : base.rows)
            if (const std::optional<ShownKey> each = keyIn(row, m_needed.front(), by))
                keys << *each;
        if (!keys.isEmpty()) {
            TRY_SET(found, target->lookUp({keys.begin(), keys.end()},
                                          {.columns = m_needed[part], .labels = m_criteria.labels}, cancel));
        }
        QHash<ShownKey, const RowSet::Row*> byKey;
        for (const RowSet::Row& row : found.rows)
            if (const std::optional<ShownKey> each = keyIn(row, m_needed[part], key))
                byKey.insert(compared(*each, key), &row);
        std::vector<const RowSet::Row*> related;
        related.reserve(base.rows.size());
        for (const RowSet::Row& row : base.rows)
            related.push_back(byKey.value(compared(keyIn(row, m_needed.front(), by).value_or(ShownKey()), key)));
        return related;
    }

    Result<> fill(RowSet& rows, size_t part, const RowSet& base, const Cancel& cancel) const
    {
        RowSet found;
        TRY_SET(const auto related,
                part == 0 ? std::vector<const RowSet::Row*>() : relatedTo(base, part, found, cancel));
        for (qsizetype i = 0; i < m_columns.size(); ++i) {
            const ViewPlan::Pick& pick = m_plan->pickOf(m_columns[i]);
            const qsizetype place = m_needed[part].indexOf(pick.column.name);
            for (size_t line = 0; pick.part == part && line < rows.rows.size(); ++line)
                if (const RowSet::Row* from = part == 0 ? &base.rows[line] : related[line])
                    rows.rows[line][i] = (*from)[place];
        }
        return {};
    }

    const Plan m_plan;
    const QStringList m_columns;
    const std::vector<Query> m_related;
    const qint64 m_pageRows;
    Criteria m_criteria;
    std::vector<QStringList> m_needed; ///< The columns to read of each part.
    std::unique_ptr<Pager> m_base;
};

class SemanticView : public Browsable {
public:
    explicit SemanticView(ViewPlan plan) : Browsable(plan.shape), m_plan(std::make_shared<ViewPlan>(std::move(plan))) {}

    std::unique_ptr<Pager> pager(const Criteria& criteria, qint64 pageRows) const override
    {
        const auto [base, rest] = divided(criteria);
        if (rest.selectsEverything() && rest.order.empty())
            return std::make_unique<ViewPager>(m_plan, criteria.columns, base, std::vector<Query>(), pageRows);
        const QStringList columns = columnsToSift(rest, shape().columns);
        return sifted(std::make_unique<ViewPager>(m_plan, columns, base, rest.query.conjuncts(), rowsSiftedAtATime),
                      rest, pageRows);
    }

    Result<Profile> profile(const Column& column, Criteria criteria, const Cancel& cancel) const override
    {
        const ViewPlan::Pick& pick = m_plan->pickOf(column.name);
        if (const auto [base, rest] = divided(criteria); pick.part == 0 && rest.selectsEverything())
            return m_plan->parts.front().rows->profile(pick.column, base, cancel);
        return Browsable::profile(column, criteria, cancel);
    }

    Result<bool> isCurrent() const override
    {
        for (const ViewPlan::Part& part : m_plan->parts)
            if (const Result<bool> isCurrent = part.rows->isCurrent(); !isCurrent.value_or(false))
                return isCurrent;
        return true;
    }

private:
    /// What the base can do, and the rest.
    std::pair<Criteria, Criteria> divided(const Criteria& criteria) const
    {
        Criteria base{.query = m_plan->scope, .reversesTies = criteria.reversesTies, .labels = criteria.labels};
        Criteria rest{.columns = criteria.columns, .search = criteria.search};
        for (const Query& term : criteria.query.conjuncts()) {
            const std::optional<Query> own = within(term, 0, *m_plan);
            Query& query = own ? base.query : rest.query;
            query = Query::allOf({query, own.value_or(term)});
        }
        const auto isOfBase = [&](const SortKey& key) { return m_plan->pickOf(key.field).part == 0; };
        if (!std::ranges::all_of(criteria.order, isOfBase))
            rest.order = criteria.order;
        for (const SortKey& key : rest.order.empty() ? criteria.order : std::vector<SortKey>())
            base.order.push_back({m_plan->pickOf(key.field).column.name, key.descending});
        const auto isRelatedText = [](const ViewPlan::Pick& pick) {
            return pick.part > 0 && pick.column.type == FieldType::Text;
        };
        if (std::ranges::none_of(m_plan->picks, isRelatedText))
            base.search = criteria.search;
        return {base, rest};
    }

    Plan m_plan;
};

} // namespace

std::shared_ptr<const Browsable> openSemanticView(ViewPlan plan)
{
    return std::make_shared<SemanticView>(std::move(plan));
}

} // namespace decant
