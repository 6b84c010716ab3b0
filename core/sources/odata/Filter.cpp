// SPDX-License-Identifier: MIT
#include "core/sources/odata/Filter.h"

#include "core/base/Decimal.h"
#include "core/base/Temporal.h"

#include <QRegularExpression>
#include <QUrl>

namespace decant::odata {
namespace {

QString quoted(QString text)
{
    return u'\'' + text.replace(u'\'', u"''"_s) + u'\'';
}

std::optional<QString> temporalLiteral(std::string_view value, Edm edm, bool isV4)
{
    Arena arena;
    const bool isTime = edm == Edm::Time || edm == Edm::TimeOfDay;
    const std::optional<Moment> moment = isTime ? parseTime(value) : parseDateTime(value);
    if (!moment)
        return std::nullopt;
    if (isTime) {
        const QString time = toQString(formatTime(*moment, arena));
        return isV4 ? time : u"time'PT%1H%2M%3S'"_s.arg(time.first(2), time.sliced(3, 2), time.sliced(6));
    }
    if (edm == Edm::Date && isV4)
        return toQString(formatDate(*moment, arena));
    const QString instant = toQString(formatDateTime(*moment, arena)).replace(u' ', u'T');
    if (isV4)
        return instant + u'Z';
    return edm == Edm::DateTimeOffset ? "datetimeoffset" + quoted(instant + u'Z') : "datetime" + quoted(instant);
}

/// Nothing when the value is not of the type. So only quoted text can hold anything that a server would read as syntax.
std::optional<QString> literal(std::string_view value, const Property& property, bool isV4)
{
    static const QRegularExpression guid(uR"(\A[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}\z)"_s);
    const QString text = toQString(value);
    const auto onlyIf = [](bool valid, const QString& spelled) {
        return valid ? std::optional(spelled) : std::nullopt;
    };
    const auto number = [&](QStringView suffixInV2) {
        return onlyIf(Decimal::parse(value).has_value(), isV4 ? text : text + suffixInV2.toString());
    };
    switch (property.edm) {
    case Edm::String:
        return quoted(text);
    case Edm::Guid:
        return onlyIf(guid.match(text).hasMatch(), isV4 ? text : "guid" + quoted(text));
    case Edm::Boolean:
        return onlyIf(text == "true" || text == "false", text);
    case Edm::Int32:
        return number(u"");
    case Edm::Int64:
        return number(u"L");
    case Edm::Decimal:
        return number(u"M");
    case Edm::Double:
        return number(u"D");
    case Edm::Single:
        return number(u"F");
    case Edm::DateTime:
    case Edm::DateTimeOffset:
    case Edm::Date:
    case Edm::Time:
    case Edm::TimeOfDay:
        return temporalLiteral(value, property.edm, isV4);
    case Edm::Duration:
        return onlyIf(Decimal::parse(value).has_value(), text.startsWith(u'-')
                                                             ? u"duration'-PT%1S'"_s.arg(text.sliced(1))
                                                             : u"duration'PT%1S'"_s.arg(text));
    case Edm::Binary:
        return isV4 ? "binary" + quoted(QString(text).replace(u'+', u'-').replace(u'/', u'_'))
                    : u'X' + quoted(QString::fromLatin1(QByteArray::fromBase64(text.toLatin1()).toHex().toUpper()));
    case Edm::Enum:
        return property.typeName + quoted(text);
    case Edm::Json:
        break;
    }
    return std::nullopt;
}

/// The property's path and the value's literal.
Result<std::pair<QString, QString>> operands(const QString& field, const std::optional<std::string>& value,
                                             const EntitySet& set)
{
    const Property* property = set.property(field);
    if (!property)
        return invalid(tr("%1 has no field %2.").arg(set.name, field));
    const std::optional<QString> text = value ? literal(*value, *property, set.isV4) : u"null"_s;
    if (!text)
        return invalid(tr("\"%1\" is not a value for %2, which is of type %3.")
                           .arg(toQString(*value), field, nameOf(property->field.type)));
    return std::pair(property->path.join(u'/'), *text);
}

/// Empty is null and, for a string, also ''. Gateway refuses `null` for a property that is not nullable.
std::vector<std::optional<std::string>> emptyValues(const Property& property)
{
    if (property.edm != Edm::String)
        return {std::nullopt};
    if (!property.nullable)
        return {""};
    return {std::nullopt, ""};
}

Result<QString> printCondition(const Condition& condition, const EntitySet& set)
{
    using enum Operator;
    const Operator op = condition.op;
    std::vector<std::optional<std::string>> values(condition.values.begin(), condition.values.end());
    if (const Property* property = set.property(condition.field); property && (op == Empty || op == NotEmpty))
        values = emptyValues(*property);

    static const QHash<Operator, QStringList> patterns{{Equal, {"%1 eq %2"}},
                                                       {NotEqual, {"%1 ne %2"}},
                                                       {Less, {"%1 lt %2"}},
                                                       {Greater, {"%1 gt %2"}},
                                                       {LessOrEqual, {"%1 le %2"}},
                                                       {GreaterOrEqual, {"%1 ge %2"}},
                                                       {In, {"%1 eq %2"}},
                                                       {NotIn, {"%1 ne %2"}},
                                                       {Between, {"%1 ge %2", "%1 le %2"}},
                                                       {Empty, {"%1 eq %2"}},
                                                       {NotEmpty, {"%1 ne %2"}},
                                                       {Within, {"%1 ge %2", "%1 lt %2"}},
                                                       {Contains, {"contains(%1,%2)"}},
                                                       {StartsWith, {"startswith(%1,%2)"}},
                                                       {EndsWith, {"endswith(%1,%2)"}}};
    const QStringList forms = op == Contains && !set.isV4 ? QStringList{"substringof(%2,%1)"} : patterns.value(op);
    if (forms.isEmpty())
        return invalid(tr("OData has no form for this condition on %1.").arg(condition.field));
    QStringList tests;
    for (const auto& value : values) {
        TRY_SET(const auto sides, operands(condition.field, value, set));
        tests << forms[tests.size() % forms.size()].arg(sides.first, sides.second);
    }
    const QString text = tests.join(op == In || op == Empty ? u" or " : u" and ");
    return tests.size() > 1 ? u'(' + text + u')' : text;
}

} // namespace

bool canSend(const Condition& condition, const EntitySet& set)
{
    using enum Operator;
    const Operator op = condition.op;
    const Property* property = set.property(condition.field);
    if (!property || !property->filterable || property->edm == Edm::Json || (!property->anyFilter && op != Equal))
        return false;
    // Services disagree on what equals null, and one that finds nothing would lose rows without a word.
    if (op == Empty || op == NotEmpty)
        return op == NotEmpty && property->edm != Edm::Binary && (property->nullable || property->edm == Edm::String);
    // A GUID and an enum are text here, but not to the service. A single's digits are not those of its JSON.
    const bool isTextOnlyHere = property->edm == Edm::Guid || property->edm == Edm::Enum;
    if (property->edm == Edm::Single || (isTextOnlyHere && op != Equal && op != NotEqual && op != In && op != NotIn))
        return false;
    return printCondition(condition, set).has_value();
}

bool selectsExactly(const Condition& condition)
{
    const bool isBelow = condition.op == Operator::Less || condition.op == Operator::LessOrEqual;
    return condition.op != Operator::NotEmpty && condition.op != Operator::NotEqual &&
           condition.op != Operator::NotIn && (!isBelow || condition.type != FieldType::Text);
}

Result<QString> printFilter(const Query& query, const EntitySet& set)
{
    if (query.kind == Query::Kind::Condition)
        return printCondition(query.condition, set);
    const bool isAll = query.kind == Query::Kind::All;
    if (query.terms.empty())
        return isAll ? u"true"_s : u"false"_s;
    QStringList terms;
    for (const Query& term : query.terms) {
        TRY_SET(const QString text, printFilter(term, set));
        terms << (term.kind == Query::Kind::Condition ? text : u'(' + text + u')');
    }
    return terms.join(isAll ? u" and " : u" or ");
}

Result<QByteArray> printKeyPredicate(const Key& key, const EntitySet& set)
{
    QByteArrayList parts;
    for (qsizetype i = 0; i < set.key.size(); ++i) {
        TRY_SET(const auto sides, operands(set.key[i], key[i], set));
        const QByteArray value = QUrl::toPercentEncoding(sides.second, "'");
        parts << (set.key.size() == 1 ? value : QUrl::toPercentEncoding(sides.first) + '=' + value);
    }
    return QByteArray('(' + parts.join(',') + ')');
}

} // namespace decant::odata
