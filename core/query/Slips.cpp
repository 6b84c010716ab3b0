// SPDX-License-Identifier: MIT
#include "core/query/Slips.h"

#include "core/query/Operand.h"

#include <QRegularExpression>

namespace decant {
namespace {

using Takes = Verb::Takes;

bool isWhole(QString script)
{
    static const QRegularExpression text(uR"('(\\.|[^'\\])*+'|"(\\.|[^"\\])*+")"_s);
    const bool isBlank = script.trimmed().isEmpty();
    script.remove(text);
    return !isBlank && script.count(u'(') == script.count(u')') && !script.contains(u'\'') && !script.contains(u'"');
}

/// Empty unless the script calls something close to a date function.
QString suggestedFunction(const QString& script)
{
    static const QRegularExpression call(uR"(^\s*gs\.([A-Za-z]+)\(-?\d*\)\s*$)"_s);
    QStringList periods{"Today", "Yesterday", "Tomorrow"};
    for (const char* unit : {"Week", "Month", "Quarter", "Year"})
        for (const char* which : {"This", "Last", "Next"})
            periods << QLatin1String(which) + QLatin1String(unit);
    QStringList known{"minutesAgo", "hoursAgo", "daysAgo", "monthsAgo", "quartersAgo", "yearsAgo"};
    for (const QString& period : periods)
        known << "beginningOf" + period << "endOf" + period;
    const QString name = call.match(script).captured(1);
    return name.isEmpty() ? name : suggestName(name, known);
}

bool looksLikeName(const QString& value)
{
    static const QRegularExpression id(uR"(^([0-9a-fA-F]{32}|[^\s\p{Lu}]*)$)"_s);
    return !meansEmpty(value) && !id.match(value).hasMatch();
}

} // namespace

QStringList partsOf(const Term& term, const Verb& verb)
{
    if (verb.takes == Takes::Range || verb.takes == Takes::Period)
        return term.value.split(u'@');
    return verb.takes == Takes::List && !scriptIn(term.value) ? term.value.split(u',') : QStringList{term.value};
}

bool meansEmpty(const QString& value)
{
    return value.isEmpty() || value == "NULL";
}

Result<> checkScripts(const Term& term, const Verb& verb, const Calendar& calendar)
{
    for (const QString& part : partsOf(term, verb)) {
        const std::optional<QString> script = scriptIn(part);
        if (!script || calendar.evaluate(*script))
            continue;
        if (!isWhole(*script))
            return invalid(tr("\"%1\" is not a whole script.").arg(part), tr("Check its brackets and quotes."));
        if (const QString suggestion = suggestedFunction(*script); !suggestion.isEmpty())
            return invalid(tr("%1 is not a date function.").arg(*script), suggestion);
    }
    return {};
}

Result<> checkPartsAreThere(const Term& term, const Verb& verb)
{
    const QStringList parts = partsOf(term, verb);
    if (verb.takes == Takes::Range && (parts.size() != 2 || parts.contains(QString())))
        return invalid(tr("%1 takes low@high.").arg(verb.token));
    if (verb.takes == Takes::Period && (parts.size() != 3 || parts.mid(1).contains(QString())))
        return invalid(tr("%1 takes label@start@end.").arg(verb.token));
    const bool needsValue = verb.takes != Takes::Nothing && verb.token != "=" && verb.token != "!=";
    if (needsValue && term.value.isEmpty())
        return invalid(tr("A value is missing."));
    return {};
}

Result<> checkNotShownText(const Term& term, const Verb& verb, const Field& field)
{
    if (verb.takes != Takes::Value && verb.takes != Takes::List)
        return {};
    for (const QString& item : partsOf(term, verb)) {
        const auto labelled =
            std::ranges::find_if(field.choices, [&](const Choice& c) { return sameName(c.label, item); });
        if (labelled != field.choices.end() &&
            std::ranges::none_of(field.choices, [&](const Choice& c) { return sameName(c.value, item); }))
            return invalid(tr("\"%1\" is the label of a choice of %2.").arg(item, field.name),
                           tr("Its value is %1.").arg(labelled->value));
        if (!field.reference.isEmpty() && field.referenceKey.isEmpty() && looksLikeName(item))
            return invalid(tr("%1 holds ids, and \"%2\" looks like a name.").arg(field.name, item),
                           tr("Filter on a field behind it, like %1.name=%2. On the copy, that takes such a column.")
                               .arg(field.name, item));
    }
    return {};
}

} // namespace decant
