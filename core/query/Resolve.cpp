// SPDX-License-Identifier: MIT
#include "core/query/Resolve.h"

#include "core/query/Operand.h"
#include "core/query/Slips.h"
#include "core/query/Verbs.h"

#include <QRegularExpression>

namespace decant {
namespace {

using Takes = Verb::Takes;
using enum Operator;

bool isDate(FieldType type)
{
    return type == FieldType::Date || type == FieldType::DateTime;
}

/// Checks one term whose field is known. Its errors are about the value.
class TermResolver {
public:
    TermResolver(const Term& term, const Verb& verb, const Field& field, const Calendar& calendar, const Walk& fieldAt)
        : m_term(term),
          m_verb(verb),
          m_field(field),
          m_calendar(calendar),
          m_fieldAt(fieldAt),
          m_parts(term.value.split(u'@'))
    {
    }

    Result<Query> resolve() const
    {
        switch (m_verb.takes) {
        case Takes::Nothing:
            return m_verb.token == "ANYTHING" ? Query() : test(m_verb.op, {});
        case Takes::List:
            return list();
        case Takes::Range:
        case Takes::Period:
            return range();
        case Takes::Relative:
            return relative();
        case Takes::OtherField:
        case Takes::Gap:
            return againstField();
        case Takes::DatePart:
            return datePart();
        default:
            return single();
        }
    }

private:
    Condition condition(Operator op) const
    {
        return {.field = m_field.name, .op = op, .type = m_field.type, .isTyped = true};
    }

    Query test(Operator op, std::vector<std::string> values) const
    {
        Condition made = condition(op);
        made.values = std::move(values);
        // On a boolean, "is not" takes in the rows without a value.
        if (op == NotEqual && m_field.type == FieldType::Boolean)
            return Query::anyOf({Query::of(made), Query::of(condition(Empty))});
        return Query::of(made);
    }

    Query compare(Operator op, const Operand& operand) const
    {
        if (operand.next && (op == LessOrEqual || op == Greater))
            return test(op == Greater ? GreaterOrEqual : Less, {*operand.next});
        return test(op, {operand.text});
    }

    Query between(const Operand& low, const Operand& high) const
    {
        return test(high.next ? Within : Between, {low.text, high.next.value_or(high.text)});
    }

    Result<Operand> operand(const QString& text) const { return readOperand(text, m_field.type, m_calendar); }

    Failure malformed(const QString& example) const
    {
        return invalid(tr("\"%1\" is not what %2 takes.").arg(m_term.value, m_verb.token),
                       tr("Write it like %1.").arg(m_verb.token + example));
    }

    Result<Query> single() const
    {
        if (meansEmpty(m_term.value) && (m_verb.op == Equal || m_verb.op == NotEqual))
            return test(m_verb.op == Equal ? Empty : NotEmpty, {});
        if (m_verb.token == "<" && m_term.value.startsWith(u'>'))
            return invalid(tr("<> is not an operator."), tr("Write != instead."));
        TRY_SET(const Operand value, operand(m_term.value));
        return compare(m_verb.op, value);
    }

    Result<Query> list() const
    {
        std::vector<std::string> values;
        for (const QString& item : m_term.value.split(u',', Qt::SkipEmptyParts)) {
            TRY_SET(const Operand value, operand(item));
            values.push_back(value.text);
        }
        if (values.empty())
            return malformed("a,b,c");
        return test(m_verb.op, values);
    }

    Result<Query> range() const
    {
        const bool isPeriod = m_verb.takes == Takes::Period;
        if (m_parts.size() != (isPeriod ? 3 : 2))
            return malformed(isPeriod ? u"Today@javascript:gs.beginningOfToday()@javascript:gs.endOfToday()"_s
                                      : u"low@high"_s);
        TRY_SET(const Operand low, operand(m_parts[m_parts.size() - 2]));
        TRY_SET(const Operand high, operand(m_parts.last()));
        return m_verb.op == Between ? between(low, high) : Query::anyOf({compare(Less, low), compare(Greater, high)});
    }

    Result<Query> relative() const
    {
        static const QRegularExpression form(
            uR"(^@(minute|hour|dayofweek|month|quarter|year)@(ago|ahead)@(\d{1,6})$)"_s);
        const QRegularExpressionMatch match = form.match(m_term.value.trimmed());
        if (!match.hasMatch())
            return invalid(
                malformed({}).value().message,
                tr("Write it like %1@hour@ago@3, with minute, hour, dayofweek (for days), month, quarter or year.")
                    .arg(m_verb.token));
        const Unit unit = fromName<Unit>(match.captured(1)).value_or(Unit::Day);
        const QDateTime then =
            m_calendar.shifted(m_calendar.now, unit, match.captured(3).toInt() * (match.captured(2) == "ago" ? -1 : 1));
        if (then.date().year() < 2 || then.date().year() > 9998)
            return invalid(tr("%1 lies outside the years 1 to 9999.").arg(m_term.value));
        const auto at = [&](const Instant& instant) { return operandAt(instant, m_field.type, m_calendar); };
        if (m_verb.op == Between)
            return between(at({m_calendar.startOf(then, unit)}), at(m_calendar.endOf(then, unit)));
        return compare(m_verb.op, at({then}));
    }

    Result<Query> againstField() const
    {
        TRY_SET(const Field other, m_fieldAt(m_parts.first().trimmed()));
        if (other.type != m_field.type && !(isNumber(other.type) && isNumber(m_field.type)) &&
            !(isDate(other.type) && isDate(m_field.type)))
            return invalid(tr("%1 and %2 are of different types.").arg(m_field.name, other.name));
        const bool isGap = m_verb.takes == Takes::Gap;
        Condition made = condition(isGap ? m_verb.op : CompareFields);
        made.otherField = other.name;
        made.relation = m_verb.op;
        made.unit = fromName<Unit>(m_parts.value(1));
        made.calendar = m_calendar;
        made.written =
            Term{{}, m_field.name, m_verb.token, (QStringList{other.name} + m_parts.mid(1)).join(u'@')}.text();
        if (isGap) {
            bool isCount = false;
            made.amount = m_parts.value(3).toInt(&isCount);
            made.relation = m_parts.value(2) == "before" ? Less : Greater;
            if (m_parts.size() != 4 || !made.unit || !isCount || made.amount < 0 || made.amount > 99 ||
                (m_parts[2] != "before" && m_parts[2] != "after"))
                return malformed("field@day@after@30");
        } else if (m_parts.size() > 1 && (m_parts.size() > 2 || !made.unit || !isDate(m_field.type))) {
            return malformed(isDate(m_field.type) ? u"field@month"_s : u"field"_s);
        }
        return Query::of(made);
    }

    Result<Query> datePart() const
    {
        static const QRegularExpression form(
            uR"(@javascript:gs\.datePart\('(\w+)', ?'(\w+)', ?'(EE|LT|LE|GT|GE)'\)$)"_s);
        static const QStringList days{"sun", "mon", "tue", "wed", "thu", "fri", "sat"};
        static const QStringList months{"",    "jan", "feb", "mar", "apr", "may", "jun",
                                        "jul", "aug", "sep", "oct", "nov", "dec"};
        const QRegularExpressionMatch match = form.match(m_term.value.trimmed());
        Condition made = condition(DatePart);
        made.unit = match.captured(1) == "dayofweek" ? Unit::Day : fromName<Unit>(match.captured(1));
        bool isNumeric = false;
        made.amount = match.captured(2).toInt(&isNumeric);
        if (!isNumeric || made.unit == Unit::Day)
            made.amount =
                static_cast<int>((made.unit == Unit::Day ? days : months).indexOf(match.captured(2).left(3).toLower()));
        if (!made.unit || made.amount < 0 || match.captured(1) == "day")
            return malformed("Friday@javascript:gs.datePart('dayofweek','friday','EE')");
        made.relation = std::array{Equal, Less, LessOrEqual, Greater, GreaterOrEqual}.at(
            QStringList{"EE", "LT", "LE", "GT", "GE"}.indexOf(match.captured(3)));
        made.calendar = m_calendar;
        made.written = m_term.text();
        return Query::of(made);
    }

    const Term& m_term;
    const Verb& m_verb;
    const Field& m_field;
    const Calendar& m_calendar;
    const Walk& m_fieldAt;
    QStringList m_parts;
};

class Resolver {
public:
    Resolver(const Entity& entity, const Calendar& calendar, const Walk& walk)
        : m_entity(entity), m_calendar(calendar), m_walk(walk)
    {
    }

    Result<Field> fieldAt(const QString& path) const
    {
        if (const Field* known = findNamed(m_entity.fields, path); known && known->isLost)
            return invalid(tr("The source no longer offers the field %1.").arg(path));
        if (findNamed(m_entity.fields, path) || !path.contains(u'.'))
            return m_entity.field(path);
        if (!m_entity.isOnInstance)
            return invalid(tr("%1 is a dot-walk, which only ServiceNow can follow.").arg(path));
        if (m_walk)
            return m_walk(path);
        if (!path.startsWith("ref_"))
            TRY(m_entity.referenceOf(path.section(u'.', 0, 0)));
        return Field{.name = path};
    }

    Result<Query> resolve(const Term& term) const
    {
        const Verb& verb = *verbAt(term.verb);
        if (verb.takes == Takes::Change)
            return invalidAt(term.position,
                             tr("%1 belongs to update triggers, and matches nothing in a read.").arg(verb.token));
        if (const Result<> script = checkScripts(term, verb, m_calendar); !script)
            return placed(script.error(), term.valuePosition);
        if (isPseudoField(term.field))
            return forInstance(term, term.field.isEmpty() ? verb.token : term.field);
        Result<Field> field = fieldAt(term.field);
        if (!field)
            return placed(field.error(), term.position);
        if (const QString what = instanceOnlyPart(term, verb, *field); !what.isEmpty())
            return forInstance(term, what);

        if (m_entity.isUntyped && field->type == FieldType::Text)
            field->type = typeImpliedBy(term, verb);
        if (!verb.suits(field->type))
            return invalidAt(
                term.position,
                tr("%1 does not apply to %2, which is of type %3.").arg(verb.token, field->name, nameOf(field->type)));
        const Walk lookUp = [this](const QString& path) { return fieldAt(path); };
        if (const Result<> choice = checkNotShownText(term, verb, *field); !choice)
            return placed(choice.error(), term.valuePosition);
        const Result<Query> query = TermResolver(term, verb, *field, m_calendar, lookUp).resolve();
        return query ? query : placed(query.error(), term.valuePosition);
    }

private:
    static Failure placed(const Error& error, qsizetype position)
    {
        return error.kind == Error::Kind::Invalid ? invalidAt(position, error.message, error.advice) : Failure(error);
    }

    /// For a field of unknown type. An instance knows it, and is sent a number as it was written.
    FieldType typeImpliedBy(const Term& term, const Verb& verb) const
    {
        static const QRegularExpression number(uR"(^-?(0|[1-9]\d*)(\.\d+)?$)"_s);
        if (!verb.suits(FieldType::Text) || term.value.contains("javascript:"))
            return FieldType::DateTime;
        if (verb.takes != Takes::Range && (verb.takes != Takes::Value || verb.op == Equal || verb.op == NotEqual))
            return FieldType::Text;
        const QString first = partsOf(term, verb).first();
        if (number.match(first).hasMatch())
            return m_entity.isOnInstance ? FieldType::Text : FieldType::Decimal;
        const FieldType date = term.value.contains(u':') ? FieldType::DateTime : FieldType::Date;
        return readOperand(first, date, m_calendar) ? date : FieldType::Text;
    }

    /// What in the term needs an instance; empty when nothing does.
    QString instanceOnlyPart(const Term& term, const Verb& verb, const Field& field) const
    {
        if (verb.takes == Takes::Anything)
            return verb.token;
        if (verb.takes == Takes::Text && !field.reference.isEmpty() && !term.value.isEmpty())
            return tr("%1 on the reference %2, which searches its display value,").arg(verb.token, field.name);
        if (field.isJournal || (m_entity.isOnInstance && !m_walk && !findNamed(m_entity.fields, term.field)))
            return term.field;
        if (m_entity.isOnInstance && verb.takes == Takes::Text && !verb.suits(field.type) && !term.value.isEmpty())
            return verb.token;
        for (const QString& part : partsOf(term, verb))
            if (const std::optional<QString> script = scriptIn(part); script && !m_calendar.evaluate(*script))
                return part;
        return {};
    }

    Result<Query> forInstance(const Term& term, const QString& what) const
    {
        if (!m_entity.isOnInstance)
            return invalidAt(term.position, tr("%1 can only be evaluated by a ServiceNow instance.").arg(what));
        if (const Result<> whole = checkPartsAreThere(term, *verbAt(term.verb)); !whole)
            return placed(whole.error(), term.valuePosition);
        return Query::of({.field = term.field, .op = Instance, .written = term.text()});
    }

    const Entity& m_entity;
    const Calendar& m_calendar;
    const Walk& m_walk;
};

} // namespace

Result<Filter> resolveFilter(const QString& text, const Entity& entity, const Calendar& calendar, const Walk& walk)
{
    TRY_SET(const Encoded encoded, parseEncoded(text, namesIn(entity.fields)));
    const Resolver resolver(entity, calendar, walk);
    for (const SortKey& key : encoded.order)
        TRY(resolver.fieldAt(key.field));

    std::vector<std::vector<Query>> groups;
    for (const Term& term : encoded.terms) {
        TRY_SET(Query test, resolver.resolve(term));
        if (groups.empty() || term.joiner == Term::Joiner::NewQuery)
            groups.emplace_back();
        std::vector<Query>& clauses = groups.back();
        if (term.joiner == Term::Joiner::Or)
            clauses.back() = Query::anyOf({clauses.back(), test});
        else
            clauses.push_back(std::move(test));
    }
    std::vector<Query> alternatives;
    std::ranges::transform(groups, std::back_inserter(alternatives), &Query::allOf);
    return Filter{groups.empty() ? Query() : Query::anyOf(alternatives), encoded.order};
}

QString otherFieldOf(const Term& term)
{
    const Takes takes = verbAt(term.verb)->takes;
    return takes == Takes::OtherField || takes == Takes::Gap ? term.value.section(u'@', 0, 0) : QString();
}

} // namespace decant
