// SPDX-License-Identifier: MIT
#include "core/query/Query.h"

namespace decant {
namespace {

Query group(Query::Kind kind, std::vector<Query> terms)
{
    Query group{.kind = kind};
    for (Query& term : terms) {
        if (term.kind == kind)
            std::ranges::move(term.terms, std::back_inserter(group.terms));
        else
            group.terms.push_back(std::move(term));
    }
    return group.terms.size() == 1 ? group.terms.front() : group;
}

/// `A op a or (A = a and B op b) or ...`, where the last field takes `lastOp`.
Query compareKey(const QStringList& fields, const Key& key, Operator op, Operator lastOp)
{
    std::vector<Query> alternatives;
    for (qsizetype i = 0; i < fields.size(); ++i) {
        const Query decides = Query::where(fields[i], i + 1 == fields.size() ? lastOp : op, key[i]);
        alternatives.push_back(Query::allOf({keyEquals(fields.first(i), key), decides}));
    }
    return Query::anyOf(std::move(alternatives));
}

} // namespace

Query Query::of(Condition condition)
{
    return {.kind = Kind::Condition, .condition = std::move(condition)};
}

Query Query::where(const QString& field, Operator op, const std::optional<std::string>& value)
{
    if (!value)
        return of({field, op == Operator::NotEmpty ? op : Operator::Empty});
    return of({field, op, {*value}});
}

bool Query::has(const std::function<bool(const Condition&)>& test) const
{
    return kind == Kind::Condition ? test(condition)
                                   : std::ranges::any_of(terms, [&](const Query& term) { return term.has(test); });
}

Query Query::widened(const std::function<bool(const Condition&)>& keep) const
{
    if (kind == Kind::Condition)
        return keep(condition) ? *this : Query();
    std::vector<Query> wider;
    wider.reserve(terms.size());
    for (const Query& term : terms)
        wider.push_back(term.widened(keep));
    return kind == Kind::All ? allOf(wider) : anyOf(wider);
}

QStringList Query::fields() const
{
    QStringList names{condition.field, condition.otherField};
    for (const Query& term : terms)
        names << term.fields();
    names.removeAll(QString());
    return names;
}

Query Query::allOf(std::vector<Query> terms)
{
    return group(Kind::All, std::move(terms));
}

Query Query::anyOf(std::vector<Query> terms)
{
    if (std::ranges::any_of(terms, &Query::selectsEverything))
        return {};
    return group(Kind::Any, std::move(terms));
}

Query keyEquals(const QStringList& fields, const Key& key)
{
    std::vector<Query> terms;
    terms.reserve(fields.size());
    for (qsizetype i = 0; i < fields.size(); ++i)
        terms.push_back(Query::where(fields[i], Operator::Equal, key[i]));
    return Query::allOf(std::move(terms));
}

Query keyAfter(const QStringList& fields, const Key& key)
{
    return compareKey(fields, key, Operator::Greater, Operator::Greater);
}

Query keyBefore(const QStringList& fields, const Key& key)
{
    return compareKey(fields, key, Operator::Less, Operator::Less);
}

Query keyUpTo(const QStringList& fields, const Key& key)
{
    return compareKey(fields, key, Operator::Less, Operator::LessOrEqual);
}

} // namespace decant
