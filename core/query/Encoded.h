// SPDX-License-Identifier: MIT
#pragma once

#include "core/query/Query.h"

namespace decant {

/// One condition of an encoded query, as it is written.
struct Term {
    /// To the term before. OR binds tightest, and NewQuery, which is an OR too, loosest.
    enum class Joiner { And, Or, NewQuery };

    Joiner joiner = Joiner::And;
    QString field;
    QString verb;
    QString value;          ///< With `^^` read as one caret.
    qsizetype position = 0; ///< Of the field, from 1.
    qsizetype valuePosition = 0;

    QString text() const;
};

/// An encoded query taken apart, before its values are checked.
struct Encoded {
    static constexpr qsizetype longest = 20'000;
    static constexpr size_t mostTerms = 400;

    std::vector<Term> terms;
    std::vector<SortKey> order;

    QString text() const;
};

/// Also takes a pasted list URL. The fields are needed because SAP's names, unlike ServiceNow's, have capitals: they
/// are matched longest first, and come back in their own spelling. A dot-walk is taken as written.
Result<Encoded> parseEncoded(const QString& text, const QStringList& fields);

/// Whether what the query selects moves with the clock.
bool hasRelativeDate(const QString& query);

/// An error that says where in a query it is.
Failure invalidAt(qsizetype position, const QString& message, const QString& advice = {});

/// Whether it is a name like `123TEXTQUERY321` or `sys_tags.<id>`, which only an instance knows.
bool isPseudoField(const QString& name);

} // namespace decant
