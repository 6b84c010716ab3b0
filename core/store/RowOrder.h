// SPDX-License-Identifier: MIT
#pragma once

#include "core/query/Criteria.h"
#include "core/store/Copy.h"

namespace decant {

/// An order of a table's rows without ties, as SQL over the table under the name `t`.
class RowOrder {
public:
    /// Text ignores case. Ties follow the index that serves the order, or else the key.
    RowOrder(const Applied& applied, const Criteria& criteria);

    /// Whether an index gives the rows in this order, so that a page can go on from a row of another.
    bool isIndexed() const { return m_isIndexed; }
    /// What follows ORDER BY.
    QString sql(bool backwards = false) const;
    /// What the rows are sorted by, separated by commas.
    QString terms() const;
    /// The rows behind the one with these values of the terms, as conditions in the order of their rows. An index can
    /// seek each, which it cannot for their union. The values are the parameters ?1, ?2 and so on.
    QStringList behind(std::span<const Value> values, bool backwards) const;

private:
    struct Term {
        QString sql;
        bool descending = false;
    };

    void followIndex(const Table& table, const Column& column, bool descending);

    std::vector<Term> m_terms;
    bool m_isIndexed = false;
};

} // namespace decant
