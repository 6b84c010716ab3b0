// SPDX-License-Identifier: MIT
#include "core/store/RowOrder.h"

#include "core/catalog/Indexes.h"
#include "core/store/DisplayViews.h"
#include "core/store/Schema.h"
#include "core/store/Where.h"

namespace decant {

using sqlite::quoted;

RowOrder::RowOrder(const Applied& applied, const Criteria& criteria) : m_isIndexed(criteria.order.empty())
{
    const Table& table = applied.table;
    for (const SortKey& key : criteria.order) {
        const Column* column = findNamed(table.columns, key.field);
        const QString name = quoted(key.field);
        if (column && criteria.labels && hasLabels(applied, *column)) {
            m_terms.push_back({Where::folded(labelOf(table, *column)), key.descending});
        } else if (column && criteria.order.size() == 1 && (indexLedBy(*column, table) || leadsKey(*column, table))) {
            followIndex(table, *column, key.descending);
            return;
        } else {
            m_terms.push_back({column && column->type == FieldType::Text ? Where::folded(name) : name, key.descending});
        }
    }
    for (const QString& term : schema::keyTerms(table) + QStringList{u"_id"_s})
        m_terms.push_back({term, criteria.reversesTies});
}

void RowOrder::followIndex(const Table& table, const Column& column, bool descending)
{
    QStringList terms;
    if (const Index* index = indexLedBy(column, table); !index)
        terms = schema::keyTerms(table);
    else if (column.type == FieldType::Text)
        terms << quoted(column.name) + " COLLATE NOCASE";
    else
        std::ranges::transform(namesIn(columnsOf(*index, table)), std::back_inserter(terms), quoted);
    for (const QString& term : terms << u"_id"_s)
        m_terms.push_back({term, descending});
    m_isIndexed = true;
}

QString RowOrder::sql(bool backwards) const
{
    QStringList terms;
    for (const Term& term : m_terms)
        terms << term.sql + (term.descending == backwards ? QString() : u" DESC"_s);
    return terms.join(", ");
}

QString RowOrder::terms() const
{
    QStringList terms;
    std::ranges::transform(m_terms, std::back_inserter(terms), &Term::sql);
    return terms.join(", ");
}

QStringList RowOrder::behind(std::span<const Value> values, bool backwards) const
{
    QStringList conditions;
    QString tied;
    for (size_t i = 0; i < m_terms.size(); ++i) {
        const QString& term = m_terms[i].sql;
        const QString parameter = u'?' + QString::number(i + 1);
        const bool isNull = values[i] == Value(); // Which sorts first.
        if (m_terms[i].descending == backwards)
            conditions.prepend(tied + term + (isNull ? u" NOT NULL"_s : " > " + parameter));
        else if (!isNull)
            conditions = QStringList{tied + term + " < " + parameter, tied + term + " IS NULL"} + conditions;
        tied += u"%1 IS %2 AND "_s.arg(term, parameter);
    }
    return conditions;
}

} // namespace decant
