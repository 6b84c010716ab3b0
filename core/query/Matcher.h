// SPDX-License-Identifier: MIT
#pragma once

#include "core/base/Decimal.h"
#include "core/query/Query.h"

namespace decant {

/// Unicode case folding, so that `müller` and `MÜLLER` give the same text.
void foldCase(std::string_view text, std::string& folded);

/// Evaluates one condition on values in a cell's spelling. A value that is not of the type counts as empty, as the
/// copy stores it.
class Matcher {
public:
    explicit Matcher(const Condition& condition);

    /// Null is given as empty text. `other` is the value of the condition's other field.
    bool holds(std::string_view value, std::string_view other = {});

private:
    /// Writes the value so that equal ones are equal, and compare() orders them. False when it is empty.
    bool normalize(std::string_view value, std::string& normal);
    std::strong_ordering compare(std::string_view a, std::string_view b) const;
    bool holdsForDates(std::string_view other) const;
    QDateTime instantOf(std::string_view value) const;

    Condition m_condition;
    std::vector<std::string> m_operands; ///< Sorted for In and NotIn.
    std::string m_value;
    std::string m_other;
    Arena m_arena;
};

/// Evaluates a query on the rows of batches.
class RowFilter {
public:
    /// `fields` names the cells of a row, and must have all that the query uses.
    RowFilter(const Query& query, const QStringList& fields);

    bool holds(std::span<const Cell> row);

private:
    Query::Kind m_kind;
    std::vector<RowFilter> m_terms;
    std::optional<Matcher> m_matcher;
    qsizetype m_cell = -1;
    qsizetype m_otherCell = -1;
};

} // namespace decant
