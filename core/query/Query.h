// SPDX-License-Identifier: MIT
#pragma once

#include "core/base/RowBatch.h"

#include <QStringList>

namespace decant {

enum class Operator { Equal, NotEqual, Less, LessOrEqual, Greater, GreaterOrEqual };

struct Condition {
    QString field;
    Operator op = Operator::Equal;
    std::optional<std::string> value; ///< In a cell's spelling; nothing means null.

    bool operator==(const Condition&) const = default;
};

/// A filter as a tree that each source prints in its own language. The default query selects every row.
struct Query {
    enum class Kind { All, Any, Condition };

    Kind kind = Kind::All;
    Condition condition;      ///< For Kind::Condition.
    std::vector<Query> terms; ///< For the others.

    static Query where(const QString& field, Operator op, std::optional<std::string> value);
    /// These two keep the tree flat: no group holds a single term, or a group of its own kind.
    static Query allOf(std::vector<Query> terms);
    static Query anyOf(std::vector<Query> terms);

    bool selectsEverything() const { return kind == Kind::All && terms.empty(); }
    bool operator==(const Query&) const = default;
};

Query keyEquals(const QStringList& fields, const Key& key);
/// The rows that follow `key` when sorted by `fields`.
Query keyAfter(const QStringList& fields, const Key& key);
Query keyBefore(const QStringList& fields, const Key& key);
/// The rows that keyAfter leaves out.
Query keyUpTo(const QStringList& fields, const Key& key);

} // namespace decant
