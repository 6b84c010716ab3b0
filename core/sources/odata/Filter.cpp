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

} // namespace

Result<QString> printFilter(const Query& query, const EntitySet& set)
{
    if (query.kind == Query::Kind::Condition) {
        constexpr std::array operators{" eq ", " ne ", " lt ", " le ", " gt ", " ge "};
        TRY_SET(const auto sides, operands(query.condition.field, query.condition.value, set));
        return sides.first + QLatin1String(operators.at(static_cast<size_t>(query.condition.op))) + sides.second;
    }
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
