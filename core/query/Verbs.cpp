// SPDX-License-Identifier: MIT
#include "core/query/Verbs.h"

namespace decant {

const std::vector<Verb>& verbs()
{
    using enum Operator;
    using T = Verb::Takes;
    static const std::vector<Verb> all{
        {"=", T::Value, Equal, tr("is")},
        {"!=", T::Value, NotEqual, tr("is not")},
        {"LIKE", T::Text, Contains, tr("contains")},
        {"NOT LIKE", T::Text, Lacks, tr("does not contain")},
        {"STARTSWITH", T::Text, StartsWith, tr("starts with")},
        {"ENDSWITH", T::Text, EndsWith, tr("ends with")},
        {"ON", T::Period, Between, tr("is on")},
        {"NOTON", T::Period, NotIn, tr("is not on")},
        {"<", T::Value, Less, tr("is less than")},
        {"<=", T::Value, LessOrEqual, tr("is at most")},
        {">", T::Value, Greater, tr("is greater than")},
        {">=", T::Value, GreaterOrEqual, tr("is at least")},
        {"BETWEEN", T::Range, Between, tr("is between")},
        {"IN", T::List, In, tr("is one of")},
        {"NOT IN", T::List, NotIn, tr("is none of")},
        {"ISEMPTY", T::Nothing, Empty, tr("is empty")},
        {"ISNOTEMPTY", T::Nothing, NotEmpty, tr("is not empty")},
        {"ANYTHING", T::Nothing, In, tr("is anything")},
        {"RELATIVEGT", T::Relative, Greater, tr("is later than")},
        {"RELATIVELT", T::Relative, Less, tr("is earlier than")},
        {"SAMEAS", T::OtherField, Equal, tr("is the same as")},
        {"NSAMEAS", T::OtherField, NotEqual, tr("differs from")},
        {"GT_FIELD", T::OtherField, Greater, tr("is above the field")},
        {"LT_FIELD", T::OtherField, Less, tr("is below the field")},
        {"GT_OR_EQUALS_FIELD", T::OtherField, GreaterOrEqual},
        {"LT_OR_EQUALS_FIELD", T::OtherField, LessOrEqual},
        {"CONTAINS", T::Text, Contains},
        {"EMPTYSTRING", T::Nothing, Empty},
        {"ISEMPTYSTRING", T::Nothing, Empty},
        {"RELATIVEGE", T::Relative, GreaterOrEqual},
        {"RELATIVELE", T::Relative, LessOrEqual},
        {"RELATIVEEE", T::Relative, Between},
        {"MORETHAN", T::Gap, MoreThan},
        {"LESSTHAN", T::Gap, LessThan},
        {"DATEPART", T::DatePart, DatePart},
        {"DYNAMIC", T::Anything, Instance},
        {"IN_HIERARCHY", T::Anything, Instance},
        {"IN_HIERARCHY_DYNAMIC", T::Anything, Instance},
        {"INSTANCEOF", T::Anything, Instance},
        {"DOESNOTHAVE", T::Anything, Instance},
        {"EXCLUDING", T::Anything, Instance},
        {"MATCH_PAT", T::Anything, Instance},
        {"MATCH_RGX", T::Anything, Instance},
        {"RLQUERY", T::Anything, Instance},
        {"VALCHANGES", T::Change, Instance},
        {"CHANGESFROM", T::Change, Instance},
        {"CHANGESTO", T::Change, Instance},
    };
    return all;
}

bool Verb::suits(FieldType type) const
{
    switch (takes) {
    case Takes::Nothing:
    case Takes::Anything:
        return true;
    case Takes::Text:
        return type == FieldType::Text || type == FieldType::Json;
    case Takes::Period:
    case Takes::Relative:
    case Takes::Gap:
    case Takes::DatePart:
        return type == FieldType::Date || type == FieldType::DateTime;
    default:
        const bool isEquality = op == Operator::Equal || op == Operator::NotEqual || takes == Takes::List;
        return type != FieldType::Binary && type != FieldType::Json && (type != FieldType::Boolean || isEquality);
    }
}

std::vector<Choice> suggestedValues(const Verb& verb, const Field& field, const Entity& entity)
{
    using Takes = Verb::Takes;
    const std::vector<std::pair<QString, QString>> periods{
        {"Today", tr("Today")},           {"Yesterday", tr("Yesterday")},     {"ThisWeek", tr("This week")},
        {"LastWeek", tr("Last week")},    {"ThisMonth", tr("This month")},    {"LastMonth", tr("Last month")},
        {"Last7Days", tr("Last 7 days")}, {"Last30Days", tr("Last 30 days")}, {"ThisQuarter", tr("This quarter")},
        {"ThisYear", tr("This year")},    {"LastYear", tr("Last year")}};
    std::vector<Choice> values;
    if (verb.takes == Takes::Relative)
        return {{"@hour@ago@1", tr("1 hour ago")},
                {"@dayofweek@ago@1", tr("1 day ago")},
                {"@dayofweek@ago@30", tr("30 days ago")},
                {"@year@ago@1", tr("1 year ago")}};
    if (verb.takes == Takes::OtherField)
        for (const Field& other : entity.fields)
            if (other.type == field.type && other.name != field.name)
                values.push_back({other.name, other.name});
    if (verb.takes == Takes::Period)
        for (const auto& [name, label] : periods)
            values.push_back({u"%1@javascript:gs.beginningOf%2()@javascript:gs.endOf%2()"_s.arg(label, name), label});
    if (verb.takes != Takes::Value)
        return values;
    if (field.type == FieldType::Boolean)
        return {{"true", "true"}, {"false", "false"}};
    if (field.type == FieldType::Date || field.type == FieldType::DateTime)
        for (const auto& [name, label] : periods)
            values.push_back({u"javascript:gs.beginningOf%1()"_s.arg(name), tr("The start of: %1").arg(label)});
    return values.empty() ? field.choices : values;
}

const Verb* verbAt(QStringView text)
{
    const Verb* longest = nullptr;
    for (const Verb& verb : verbs())
        if (text.startsWith(verb.token) && (!longest || verb.token.size() > longest->token.size()))
            longest = &verb;
    return longest;
}

} // namespace decant
