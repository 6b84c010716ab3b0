// SPDX-License-Identifier: MIT
#include "core/catalog/Event.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace decant {
namespace {

QString printed(const QJsonValue& value)
{
    constexpr qsizetype longest = 200;
    const QString text =
        QString::fromUtf8(QJsonDocument(QJsonArray{value}).toJson(QJsonDocument::Compact)).sliced(1).chopped(1);
    return text.size() > longest ? text.first(longest) + u'…' : text;
}

void compare(const QString& path, const QJsonValue& before, const QJsonValue& after, QStringList& lines)
{
    if (before == after)
        return;
    if (before.isObject() && after.isObject()) {
        for (const QString& name : after.toObject().keys())
            compare(path.isEmpty() ? name : path + u'.' + name, before[name], after[name], lines);
    } else if (before.isArray() && after.isArray()) {
        for (qsizetype i = 0; i < std::max(before.toArray().size(), after.toArray().size()); ++i)
            compare(u"%1[%2]"_s.arg(path).arg(i), before[i], after[i], lines);
    } else {
        lines << u"%1: %2 → %3"_s.arg(path, printed(before), printed(after));
    }
}

} // namespace

QStringList Event::differences() const
{
    QStringList lines;
    if (!before.isEmpty() && !after.isEmpty())
        compare({}, QJsonDocument::fromJson(before.toUtf8()).object(), QJsonDocument::fromJson(after.toUtf8()).object(),
                lines);
    return lines;
}

} // namespace decant
