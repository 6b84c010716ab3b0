// SPDX-License-Identifier: MIT
#include "core/query/ColumnFilter.h"

#include "core/query/Operand.h"
#include "core/query/Resolve.h"
#include "core/query/Slips.h"

#include <QRegularExpression>

namespace decant {
namespace {

using Terms = std::vector<Term>;
using Joiner = Term::Joiner;

Term termOn(const Field& field, QAnyStringView verb, const QString& value = {}, Joiner joiner = Joiner::And)
{
    return {joiner, field.name, verb.toString(), value};
}

bool isPlainText(const Field& field)
{
    return (field.type == FieldType::Text || field.type == FieldType::Json) && field.reference.isEmpty();
}

/// After `=`, a query reads NULL as "empty".
Terms exactly(const Field& field, const QString& value, bool differs)
{
    if (value == "NULL" && isPlainText(field))
        return {termOn(field, differs ? "NOT IN" : "IN", value)};
    return {termOn(field, differs ? "!=" : "=", value)};
}

/// The values of the choices whose label is the text or, unless `isWhole`, contains it.
QStringList choicesCalled(const Field& field, const QString& text, bool isWhole)
{
    QStringList values;
    for (const Choice& choice : field.choices) {
        if (sameName(choice.value, text))
            return {};
        if (isWhole ? sameName(choice.label, text) : choice.label.contains(text, Qt::CaseInsensitive))
            values << choice.value;
    }
    return values;
}

/// The first day of a year, month or day that is typed for a date, and that of the next.
std::optional<std::pair<QDate, QDate>> periodOf(const Field& field, const QString& text)
{
    if (field.type != FieldType::Date && field.type != FieldType::DateTime)
        return std::nullopt;
    if (const QDate year = QDate::fromString(text, u"yyyy"); year.isValid())
        return std::pair(year, year.addYears(1));
    if (const QDate month = QDate::fromString(text, u"yyyy-M"); month.isValid())
        return std::pair(month, month.addMonths(1));
    if (field.type == FieldType::Date || text.contains(u':'))
        return std::nullopt;
    const QDate day =
        QDate::fromString(toQString(readOperand(text, FieldType::Date, {}).value_or(Operand()).text), Qt::ISODate);
    return day.isValid() ? std::optional(std::pair(day, day.addDays(1))) : std::nullopt;
}

Terms comparison(const Field& field, const QString& sign, const QString& value)
{
    const bool differs = sign == "<>" || sign == "!=";
    if (value.isEmpty())
        return {};
    if ((sign == "=" || differs) && sameName(value, u"NULL"))
        return {termOn(field, differs ? "ISNOTEMPTY" : "ISEMPTY")};
    if (const auto period = periodOf(field, value); period && period->second.year() <= 9999) {
        const QString first = period->first.toString(Qt::ISODate);
        const QString next = period->second.toString(Qt::ISODate);
        if (differs)
            return {termOn(field, "<", first), termOn(field, ">=", next, Joiner::Or)};
        if (sign == "=")
            return {termOn(field, ">=", first), termOn(field, "<", next)};
        return {termOn(field, sign.startsWith(u'<') ? "<" : ">=", sign == "<" || sign == ">=" ? first : next)};
    }
    return {termOn(field, differs ? u"!="_s : sign, choicesCalled(field, value, true).value(0, value))};
}

Terms pattern(const Field& field, const QString& text)
{
    const QStringList parts = text.split(u'%');
    Terms terms;
    for (qsizetype i = 0; i < parts.size(); ++i) {
        const char* atEdge = i == 0 ? "STARTSWITH" : "ENDSWITH";
        if (!parts[i].isEmpty())
            terms.push_back(termOn(field, i == 0 || i == parts.size() - 1 ? atEdge : "LIKE", parts[i]));
    }
    return terms;
}

Terms termsFor(const Field& field, const QString& text)
{
    static const QRegularExpression comparing(uR"(^(<>|!=|<=|>=|=|<|>)\s*(.*)$)"_s);
    if (text.isEmpty())
        return {};
    if (const QRegularExpressionMatch match = comparing.match(text); match.hasMatch())
        return comparison(field, match.captured(1), match.captured(2));
    if (const QStringList ends = text.split(u'~'); ends.size() == 2) {
        Terms terms = comparison(field, ">=", ends[0].trimmed());
        std::ranges::copy(comparison(field, "<=", ends[1].trimmed()), std::back_inserter(terms));
        return terms;
    }
    if (const QStringList values = choicesCalled(field, text, false); !values.isEmpty())
        return {termOn(field, values.size() == 1 ? "=" : "IN", values.join(u','))};
    if (!isPlainText(field))
        return comparison(field, "=", text);
    return text.contains(u'%') ? pattern(field, text) : Terms{termOn(field, "LIKE", text)};
}

/// Runs of terms that OR joins, in the groups that NQ joins.
using Groups = std::vector<std::vector<Terms>>;

Groups groupsOf(const Terms& terms)
{
    Groups groups(1);
    for (const Term& term : terms) {
        if (term.joiner == Joiner::NewQuery && !groups.back().empty())
            groups.emplace_back();
        if (term.joiner != Joiner::Or || groups.back().empty())
            groups.back().emplace_back();
        groups.back().back().push_back(term);
    }
    return groups;
}

Result<QString> narrowed(const QString& query, const Entity& entity, const QString& replacedField, const Terms& added)
{
    TRY_SET(Encoded encoded, parseEncoded(query, namesIn(entity.fields)));
    const auto isReplaced = [&](const Terms& clause) {
        return std::ranges::all_of(clause, [&](const Term& term) { return term.field == replacedField; });
    };
    for (std::vector<Terms>& group : groupsOf(std::exchange(encoded.terms, {}))) {
        std::erase_if(group, isReplaced);
        const size_t start = encoded.terms.size();
        for (Terms& clause : group) {
            clause.front().joiner = Joiner::And;
            std::ranges::copy(clause, std::back_inserter(encoded.terms));
        }
        std::ranges::copy(added, std::back_inserter(encoded.terms));
        if (encoded.terms.size() == start) { // A group without conditions selects every row.
            encoded.terms.clear();
            break;
        }
        encoded.terms[start].joiner = start == 0 ? Joiner::And : Joiner::NewQuery;
    }
    return encoded.text();
}

QString typedFor(const Terms& terms)
{
    static const QHash<QString, QString> forms{{"=", "=…"},
                                               {"!=", "<>…"},
                                               {"<", "<…"},
                                               {"<=", "<=…"},
                                               {">", ">…"},
                                               {">=", ">=…"},
                                               {"LIKE", "…"},
                                               {"STARTSWITH", "…%"},
                                               {"ENDSWITH", "%…"},
                                               {"ISEMPTY", "=NULL"},
                                               {"ISNOTEMPTY", "<>NULL"}};
    if (terms.size() == 2 && terms[0].verb == ">=" && terms[1].verb == "<=")
        return terms[0].value + u'~' + terms[1].value;
    return terms.size() == 1 ? forms.value(terms[0].verb).replace(u'…', terms[0].value) : QString();
}

} // namespace

std::vector<FilterForm> filterForms(const Field& field)
{
    std::vector<FilterForm> forms{{tr("Is"), "=…"}, {tr("Is not"), "<>…"}};
    if (isPlainText(field))
        forms.insert(forms.end(), {{tr("Contains"), "%…%"}, {tr("Starts with"), "…%"}, {tr("Ends with"), "%…"}});
    if (field.type != FieldType::Boolean)
        forms.insert(forms.end(), {{tr("Is greater than"), ">…"},
                                   {tr("Is at least"), ">=…"},
                                   {tr("Is less than"), "<…"},
                                   {tr("Is at most"), "<=…"},
                                   {tr("Is between"), "…~…"}});
    forms.insert(forms.end(), {{tr("Is empty"), "=NULL"}, {tr("Is not empty"), "<>NULL"}});
    return forms;
}

Result<QString> withColumnFilter(const QString& query, const Entity& entity, const QString& field, const QString& text)
{
    TRY_SET(const Field filtered, entity.field(field));
    return narrowed(query, entity, filtered.name, termsFor(filtered, text.trimmed()));
}

Result<QString> withOneOf(const QString& query, const Entity& entity, const QString& field, const QStringList& values)
{
    TRY_SET(const Field filtered, entity.field(field));
    return narrowed(query, entity, filtered.name, {termOn(filtered, "IN", values.join(u','))});
}

QHash<QString, QString> columnFiltersIn(const QString& query, const Entity& entity)
{
    const Groups groups = groupsOf(parseEncoded(query, namesIn(entity.fields)).value_or(Encoded()).terms);
    QHash<QString, Terms> byField;
    for (const Terms& clause : groups.size() == 1 ? groups.front() : std::vector<Terms>())
        if (clause.size() == 1)
            byField[clause.front().field].push_back(clause.front());

    QHash<QString, QString> texts;
    for (const auto& [name, terms] : byField.asKeyValueRange()) {
        const Field* field = findNamed(entity.fields, name);
        const QString text = typedFor(terms);
        if (field && std::ranges::equal(termsFor(*field, text), terms, {}, &Term::text, &Term::text))
            texts.insert(name, text);
    }
    return texts;
}

Result<QString> withCellFilter(const QString& query, const Entity& entity, const QString& field,
                               const std::optional<QString>& value, bool differs)
{
    TRY_SET(const Field filtered, entity.field(field));
    if (value.value_or(QString()).isEmpty())
        return narrowed(query, entity, {}, {termOn(filtered, differs ? "ISNOTEMPTY" : "ISEMPTY")});
    if (scriptIn(*value))
        return invalid(tr("A query would take this value for a script."), tr("Filter by a later part of it."));
    Terms terms = exactly(filtered, *value, differs);
    if (differs)
        terms.push_back(termOn(filtered, "ISEMPTY", {}, Joiner::Or));
    return narrowed(query, entity, {}, terms);
}

Result<QString> withRenamedFields(const QString& query, const QStringList& names,
                                  const QHash<QString, QString>& newNames)
{
    TRY_SET(Encoded encoded, parseEncoded(query, names));
    for (Term& term : encoded.terms) {
        const QString other = otherFieldOf(term);
        term.value.replace(0, other.size(), newNames.value(other, other));
        term.field = newNames.value(term.field, term.field);
    }
    for (SortKey& key : encoded.order)
        key.field = newNames.value(key.field, key.field);
    return encoded.text();
}

} // namespace decant
