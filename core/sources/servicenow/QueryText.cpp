// SPDX-License-Identifier: MIT
#include "core/sources/servicenow/QueryText.h"

#include "core/base/Temporal.h"
#include "core/query/Encoded.h"
#include "core/query/Operand.h"

namespace decant::servicenow {
namespace {

using enum Operator;

QString secondsAfter1970(qint64 seconds)
{
    Arena arena;
    return toQString(formatDateTime({std::chrono::seconds(seconds), {}}, arena));
}

QString spelled(const std::string& value, FieldType type)
{
    const QString text = QString::fromStdString(value);
    if (type == FieldType::Duration)
        return secondsAfter1970(text.toLongLong());
    return type == FieldType::Time ? "1970-01-01 " + text : text;
}

QString print(const Condition& condition)
{
    if (!condition.written.isEmpty())
        return condition.written;
    static const QStringList tokens{
        "=",  "!=",     "<",    "<=",       ">",          ">=",       "BETWEEN", "BETWEEN",
        "IN", "NOT IN", "LIKE", "NOT LIKE", "STARTSWITH", "ENDSWITH", "ISEMPTY", "ISNOTEMPTY"};
    QStringList values;
    for (const std::string& value : condition.values)
        values << spelled(value, condition.type);
    if (condition.op == Within) // The instance keeps whole seconds.
        values[1] = secondsAfter1970(parseDateTime(condition.values[1])->seconds.count() - 1);
    const bool isList = condition.op == In || condition.op == NotIn;
    return Term{{}, condition.field, tokens[static_cast<int>(condition.op)], values.join(isList ? u',' : u'@')}.text();
}

/// The groups that `^NQ` will join; an empty one selects every row.
QStringList groupsOf(const Query& query)
{
    if (query.kind == Query::Kind::Condition)
        return {print(query.condition)};
    QStringList groups;
    if (query.kind == Query::Kind::Any) {
        for (const Query& term : query.terms)
            groups << groupsOf(term);
        // A related-list query and a keyword search cannot follow ^OR.
        const bool isClause = std::ranges::all_of(query.terms, [](const Query& term) {
            return term.kind == Query::Kind::Condition && !isPseudoField(term.condition.field);
        });
        return isClause ? QStringList{groups.join("^OR")} : groups;
    }
    groups << QString();
    for (const Query& term : query.terms) {
        QStringList longer;
        for (const QString& group : groups)
            for (const QString& more : groupsOf(term))
                longer << (group.isEmpty() ? more : group + u'^' + more);
        groups = longer;
    }
    return groups;
}

bool meansTheSameThere(const Condition& condition)
{
    const bool hasFraction = condition.type != FieldType::Text && !isNumber(condition.type) &&
                             std::ranges::any_of(condition.values, [](const std::string& value) {
                                 return value.find('.') != std::string::npos;
                             });
    const bool isMisread = !condition.isTyped && std::ranges::any_of(condition.values, [&](const std::string& value) {
        return scriptIn(toQString(value)) || value == "NULL" ||
               ((condition.op == In || condition.op == NotIn) && value.find(',') != std::string::npos);
    });
    return !condition.unit && !hasFraction && !isMisread;
}

} // namespace

QString printQuery(const Query& query)
{
    return groupsOf(query).join("^NQ");
}

Pushdown shareFilter(const Entity& entity, const Query& filter)
{
    const auto needsInstance = [&](const Condition& condition) {
        return entity.isUntyped || condition.op == Instance || !findNamed(entity.fields, condition.field) ||
               (!condition.otherField.isEmpty() && !findNamed(entity.fields, condition.otherField));
    };
    std::vector<Query> sent;
    std::vector<Query> local;
    for (const Query& part : filter.conjuncts()) {
        const bool staysWhole = part.has(needsInstance) || !part.has(std::not_fn(meansTheSameThere));
        sent.push_back(staysWhole ? part : part.widened(meansTheSameThere));
        if (!staysWhole)
            local.push_back(part);
    }
    const Query all = Query::allOf(sent);
    return {all, printQuery(all), Query::allOf(local), local.empty()};
}

bool fitsInQuery(std::string_view id)
{
    return !id.empty() && id.find('^') == std::string_view::npos && !scriptIn(toQString(id));
}

} // namespace decant::servicenow
