// SPDX-License-Identifier: MIT
#include "core/catalog/Recipe.h"

#include "core/catalog/DefinitionJson.h"

#include <QRegularExpression>

namespace decant {

std::optional<BapiCall> callIn(const QString& locator)
{
    static const QRegularExpression named(uR"(^((?:/\w+/)?\w+)/(\w*)$)"_s);
    if (locator.startsWith(u"bapi:"))
        return fromJsonText<BapiCall>(locator.section(u':', 1));
    const QRegularExpressionMatch match = named.match(locator.trimmed().toUpper());
    return match.hasMatch() ? std::optional(BapiCall{match.captured(1), match.captured(2)}) : std::nullopt;
}

JoinedEntity joinsIn(const QString& locator)
{
    return isJoined(locator) ? fromJsonText<JoinedEntity>(locator.section(u':', 1)) : JoinedEntity{locator};
}

QString locatorOf(const BapiCall& call)
{
    return "bapi:" + toJsonText(call);
}

QString locatorOf(const JoinedEntity& joined)
{
    return joined.joins.empty() ? joined.first : "join:" + toJsonText(joined);
}

} // namespace decant
