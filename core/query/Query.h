// SPDX-License-Identifier: MIT
#pragma once

#include "core/base/Entity.h"
#include "core/base/RowBatch.h"
#include "core/query/Calendar.h"

namespace decant {

/// An empty value (null, or empty text) fails every test but Empty, the negative ones too. Text ignores case.
enum class Operator {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Between, ///< Both ends included.
    Within,  ///< Without its upper end.
    In,
    NotIn,
    Contains,
    Lacks,
    StartsWith,
    EndsWith,
    Empty,
    NotEmpty,
    CompareFields, ///< By `relation` with `otherField`; dates cut to `unit`, where there is one.
    MoreThan,      ///< Over `amount` units from `otherField`: before it when `relation` is Less, else after it.
    LessThan,      ///< Under that, on the same side.
    DatePart,      ///< The date's `unit` (Day: of the week, from Sunday as 0) by `relation` with `amount`.
    Instance,      ///< Only a ServiceNow instance can evaluate it.
};

struct Condition {
    QString field;
    Operator op = Operator::Equal;
    std::vector<std::string> values; ///< In a cell's spelling.
    FieldType type = FieldType::Text;

    QString otherField;
    Operator relation = Operator::Equal;
    std::optional<Unit> unit;
    int amount = 0;
    Calendar calendar;
    QString written;      ///< As an encoded query spells it, for a term that is more than an operator and its values.
    bool isTyped = false; ///< By a user. Otherwise Decant took its values from rows, and they are meant exactly.

    bool operator==(const Condition&) const = default;
};

/// A checked filter as a tree, which each source prints in its own language. The default one selects every row.
struct Query {
    enum class Kind { All, Any, Condition };

    Kind kind = Kind::All;
    Condition condition;      ///< For Kind::Condition.
    std::vector<Query> terms; ///< For the others.

    static Query of(Condition condition);
    /// Without a value, the test is for an empty one.
    static Query where(const QString& field, Operator op, const std::optional<std::string>& value);
    /// These two keep the tree flat: no group holds a single term, or a group of its own kind.
    static Query allOf(std::vector<Query> terms);
    static Query anyOf(std::vector<Query> terms);

    bool selectsEverything() const { return kind == Kind::All && terms.empty(); }
    /// The parts that must all hold.
    std::vector<Query> conjuncts() const { return kind == Kind::All ? terms : std::vector{*this}; }
    bool has(const std::function<bool(const Condition&)>& test) const;
    /// The query with each condition that fails `keep` taken as true, so that it selects the same rows or more.
    Query widened(const std::function<bool(const Condition&)>& keep) const;
    QStringList fields() const;

    bool operator==(const Query&) const = default;
};

struct SortKey {
    QString field;
    bool descending = false;

    bool operator==(const SortKey&) const = default;
};

Query keyEquals(const QStringList& fields, const Key& key);
/// The rows that follow `key` when sorted by `fields`.
Query keyAfter(const QStringList& fields, const Key& key);
Query keyBefore(const QStringList& fields, const Key& key);
/// The rows that keyAfter leaves out.
Query keyUpTo(const QStringList& fields, const Key& key);

} // namespace decant
