// SPDX-License-Identifier: MIT
#include "core/sources/saprfc/Options.h"

namespace decant::saprfc {

namespace {

using enum Operator;

constexpr qsizetype lineLength = 71;
constexpr size_t mostValues = 1000;

QString literal(std::string_view value)
{
    return u'\'' + (value.empty() ? u" "_s : toQString(value).replace(u'\'', u"''"_s)) + u'\'';
}

bool isPattern(Operator op)
{
    return op == Contains || op == StartsWith || op == EndsWith;
}

/// The stored forms that a value may have. Nothing when they cannot all be named.
std::optional<QList<std::string>> formsOf(const std::string& value, const Condition& condition, const AbapField& field)
{
    const std::optional<std::string> stored = field.stored(value);
    if (!stored || !fitsInLine('%' + *stored + '%') ||
        (isPattern(condition.op) && (stored->find_first_of("%_") != std::string::npos || stored->ends_with(' '))))
        return std::nullopt;
    // What Decant has taken from rows is meant exactly, and D is German where d is Serbian.
    if (!condition.isTyped || field.dataType == "LANG" || !hasLetters(*stored) || condition.op == NotEqual ||
        condition.op == NotIn)
        return QList{*stored};
    const std::string upper = toQString(*stored).toUpper().toStdString();
    if (field.keepsCase || (condition.op != Equal && condition.op != In && !isPattern(condition.op)) ||
        !field.stored(upper))
        return std::nullopt;
    return upper == *stored ? QList{upper} : QList{upper, *stored};
}

std::optional<Query> storedCondition(const Condition& condition, const AbapTable& table)
{
    const AbapField* field = findNamed(table.fields, condition.field);
    const Operator op = condition.op;
    // An amount is stored in another scale than it is read in.
    if (!field || field->dataType == "CURR" || op > EndsWith || op == Lacks || condition.values.size() > mostValues ||
        condition.values.empty() || (isPattern(op) && (field->type() != FieldType::Text || !field->isFreeText())))
        return std::nullopt;
    std::vector<Query> terms;
    for (const std::string& value : condition.values) {
        const std::optional<QList<std::string>> forms = formsOf(value, condition, *field);
        if (!forms)
            return std::nullopt;
        static const QHash<Operator, std::array<Operator, 2>> parts{{In, {Equal, Equal}},
                                                                    {NotIn, {NotEqual, NotEqual}},
                                                                    {Between, {GreaterOrEqual, LessOrEqual}},
                                                                    {Within, {GreaterOrEqual, Less}}};
        for (const std::string& form : *forms)
            terms.push_back(Query::where(field->name, parts.value(op, {op, op}).at(terms.empty() ? 0 : 1), form));
    }
    return op == Equal || op == In || isPattern(op) ? Query::anyOf(terms) : Query::allOf(terms);
}

QStringList tokensOf(const Query& query)
{
    if (query.kind == Query::Kind::Condition) {
        const Operator op = query.condition.op;
        const std::string& value = query.condition.values.at(0);
        if (isPattern(op))
            return {query.condition.field, "LIKE",
                    literal((op == StartsWith ? "" : "%") + value + (op == EndsWith ? "" : "%"))};
        return {query.condition.field, QStringList{"=", "<>", "<", "<=", ">", ">="}.at(static_cast<int>(op)),
                literal(value)};
    }
    QStringList tokens;
    for (const Query& term : query.terms) {
        if (!tokens.isEmpty())
            tokens << (query.kind == Query::Kind::All ? u"AND"_s : u"OR"_s);
        tokens << (term.kind == Query::Kind::Condition ? tokensOf(term)
                                                       : QStringList{"("} + tokensOf(term) + QStringList{")"});
    }
    return tokens;
}

} // namespace

Query withZeros(Query query, const AbapTable& table)
{
    for (Query& term : query.terms)
        term = withZeros(term, table);
    Condition& condition = query.condition;
    if (const AbapField* field = findNamed(table.fields, condition.field);
        field && condition.isTyped && condition.op <= NotIn)
        for (std::string& value : condition.values)
            value = field->padded(value);
    return query;
}

Pushdown shareFilter(const Query& filter, const AbapTable& table)
{
    const Query whole = withZeros(filter, table);
    const Query sent = whole.widened([&](const Condition& each) { return storedCondition(each, table).has_value(); });
    return {sent, tokensOf(inStoredForm(sent, table)).join(u' '), whole, sent == whole};
}

Query inStoredForm(const Query& sent, const AbapTable& table)
{
    if (sent.kind == Query::Kind::Condition)
        return storedCondition(sent.condition, table).value_or(Query());
    std::vector<Query> terms;
    terms.reserve(sent.terms.size());
    for (const Query& term : sent.terms)
        terms.push_back(inStoredForm(term, table));
    return sent.kind == Query::Kind::All ? Query::allOf(terms) : Query::anyOf(terms);
}

bool fitsInLine(std::string_view value)
{
    return literal(value).size() <= lineLength && std::ranges::none_of(value, [](unsigned char c) { return c < ' '; });
}

QStringList optionLines(const Query& stored)
{
    QStringList lines;
    for (const QString& token : tokensOf(stored)) {
        if (lines.isEmpty() || lines.back().size() + 1 + token.size() > lineLength)
            lines << token;
        else
            lines.back() += u' ' + token;
    }
    return lines;
}

} // namespace decant::saprfc
