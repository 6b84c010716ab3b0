// SPDX-License-Identifier: MIT
#include "core/catalog/Library.h"

#include "core/catalog/DefinitionJson.h"

#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>

namespace decant {

QString Template::reads() const
{
    QStringList names{entity.section(u'/', -1)};
    for (const Join& join : joins)
        names << join.entity.section(u'/', -1);
    return names.join(" + ");
}

std::vector<Template> templatesFor(const System& system)
{
    QFile file(u":/library/%1.json"_s.arg(system.kind));
    QByteArray json = file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    json.replace("{language}", system.language.isEmpty() ? "EN" : system.language.toUtf8());
    json.replace("{language_key}", sapLanguageKey(system).toUtf8());
    std::vector<Template> templates;
    for (const QJsonValueConstRef each : QJsonDocument::fromJson(json).array())
        templates.push_back(fromJson<Template>(each.toObject()));
    return templates;
}

} // namespace decant
