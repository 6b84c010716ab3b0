// SPDX-License-Identifier: MIT
#include "core/sources/odata/Directory.h"

#include "core/sources/odata/Address.h"

namespace decant::odata {
namespace {

/// Each costs a $metadata request, and a Gateway has thousands. More than this are listed unopened.
constexpr size_t mostServicesToOpen = 12;

bool isSingleService(const std::vector<Service>& services)
{
    return services.size() == 1 && services.front().name.isEmpty();
}

QString nameIn(const Service& service, const QString& set)
{
    return service.name.isEmpty() ? set : service.name + u'/' + set;
}

Service serviceAt(const QString& path)
{
    return {path, path, QUrl::toPercentEncoding(path, "/;=%") + '/'};
}

} // namespace

Entity Located::entity() const
{
    Entity entity = set.entity();
    entity.name = nameIn(service, set.name);
    entity.locator = service.name.isEmpty() ? set.name : QString::fromLatin1(service.path) + set.name;
    return entity;
}

Result<Directory::Document> Directory::metadata(const Service& service)
{
    return connection().metadata->get<csdl::Document>(QString::fromLatin1(service.path), [&] {
        return m_http.retrying([&]() -> Result<csdl::Document> {
            const QUrl url = addressOf(connection().system, service.path + "$metadata");
            TRY_SET(const Response response, m_http.get(url, {{"Accept", "application/xml"}}));
            return csdl::parse(response.body);
        });
    });
}

Result<Directory::Services> Directory::services()
{
    return connection().metadata->get<std::vector<Service>>(u"services"_s, [&]() -> Result<std::vector<Service>> {
        const Service root{.path = rootPath(connection().system)};
        const Result<Document> document = metadata(root);
        if (document)
            return std::vector{root};
        if (root.path != "/" || document.error().kind != Error::Kind::Failed || !m_http.session()->hasAnswered())
            return Failure(document.error());

        auto listed = readCatalogs(m_http);
        if (listed || listed.error().kind != Error::Kind::Failed)
            return listed;
        if (document.error().httpStatus == 0)
            return Failure(document.error());
        listed.error().advice = tr("Give a service's own address, or name an entity by its path, like "
                                   "/sap/opu/odata/sap/SERVICE/EntitySet.");
        return listed;
    });
}

Result<QString> Directory::summary()
{
    TRY_SET(const Services all, services());
    if (!isSingleService(*all))
        return tr("Connected to an SAP Gateway. Services in its catalog: %1.").arg(formatCount(std::ssize(*all)));
    TRY_SET(const Document document, metadata(all->front()));
    return tr("Connected to an OData %1 service. Entity sets: %2.")
        .arg(document->isV4 ? u"V4"_s : u"V2"_s, formatCount(std::ssize(document->sets)));
}

Result<std::optional<std::pair<Service, QString>>> Directory::splitName(const QString& name)
{
    const qsizetype slash = name.lastIndexOf(u'/');
    const bool isHost = rootPath(connection().system) == "/";
    // A name in a namespace, like /IWBEP/SERVICE/Set, has three slashes; a path has more.
    if (isHost && name.startsWith(u'/') && name.count(u'/') > 3)
        return std::pair(serviceAt(name.first(slash)), name.sliced(slash + 1));

    const Result<Services> all = services();
    if (all && isSingleService(**all)) {
        const QString ownPath = QString::fromLatin1((*all)->front().path);
        return std::pair((*all)->front(), name.startsWith(ownPath) ? name.sliced(ownPath.size()) : name);
    }
    if (const Service* service = all && slash > 0 ? findNamed(**all, name.first(slash)) : nullptr)
        return std::pair(*service, name.sliced(slash + 1));
    if (isHost && slash > 0 && (all || all.error().httpStatus == 403 || all.error().httpStatus == 404)) {
        if (name.startsWith(u'/'))
            return std::pair(serviceAt(name.first(slash)), name.sliced(slash + 1));
        if (!all)
            return std::pair(Service{name.first(slash), {}, serviceAt("/sap/opu/odata/sap/" + name.first(slash)).path},
                             name.sliced(slash + 1));
    }
    TRY(all);
    return std::nullopt;
}

Result<std::vector<EntitySummary>> Directory::setsOf(const Service& service, const QString& words)
{
    TRY_SET(const Document document, metadata(service));
    std::vector<EntitySummary> found;
    for (const csdl::EntitySet& set : document->sets)
        if (EntitySummary summary{nameIn(service, set.name), labelOf(*document, set)};
            matchesSearch(words, summary.name, summary.label))
            found.push_back(std::move(summary));
    return found;
}

Result<std::vector<EntitySummary>> Directory::searchHost(const std::vector<Service>& all, const QString& words)
{
    const auto matches = [&](const Service& service) { return matchesSearch(words, service.name, service.label); };
    std::vector<Service> candidates = all;
    if (all.size() > mostServicesToOpen)
        std::erase_if(candidates, std::not_fn(matches));

    std::vector<EntitySummary> found;
    for (const Service& service : candidates) {
        if (candidates.size() <= mostServicesToOpen) {
            const auto sets = setsOf(service, matches(service) ? QString() : words);
            if (sets) {
                found.insert(found.end(), sets->begin(), sets->end());
                continue;
            }
            if (sets.error().kind != Error::Kind::Failed)
                return sets;
        }
        // One that this user may not open stays listed, and says why when it is opened.
        if (matches(service))
            found.push_back({service.name + u'/', service.label, true});
    }
    return found;
}

Result<std::vector<EntitySummary>> Directory::search(const QString& words)
{
    TRY_SET(const auto parts, splitName(words.trimmed()));
    if (parts)
        return setsOf(parts->first, parts->second);
    TRY_SET(const Services all, services());
    return searchHost(*all, words);
}

Result<Located> Directory::locateIn(const Service& service, const QString& setName)
{
    TRY_SET(const Document document, metadata(service));
    const csdl::EntitySet* set = findNamed(document->sets, setName);
    if (!set)
        return invalid(tr("%1 has no entity %2.").arg(connection().system.name, nameIn(service, setName)),
                       suggestName(setName, namesIn(document->sets)));
    TRY_SET(EntitySet resolved, resolve(*document, *set));
    return Located{service, std::move(resolved)};
}

Result<QStringList> Directory::neighboursOf(const QString& name)
{
    TRY_SET(const Located located, locate(name));
    TRY_SET(const Document document, metadata(located.service));
    const csdl::Type* own = document->type(findNamed(document->sets, located.set.name)->type);
    QSet<const csdl::Type*> types;
    for (const csdl::Constraint& each : document->constraints)
        if (document->type(each.type) == own || document->type(each.targetType) == own)
            types << document->type(each.type) << document->type(each.targetType);
    QStringList names;
    for (const csdl::EntitySet& set : document->sets)
        if (types.contains(document->type(set.type)))
            names << located.entity().locator.chopped(located.set.name.size()) + set.name;
    return names;
}

Result<Located> Directory::locate(const QString& name)
{
    TRY_SET(const auto parts, splitName(name.trimmed()));
    if (parts)
        return locateIn(parts->first, parts->second);

    TRY_SET(std::vector<EntitySummary> found, search({}));
    const QStringList known = namesIn(found);
    std::erase_if(found,
                  [&](const EntitySummary& each) { return !sameName(each.name.section(u'/', -1), name.trimmed()); });
    if (found.size() == 1 && !found.front().isService)
        return locate(found.front().name);
    if (found.size() > 1)
        return invalid(tr("Several services have an entity %1.").arg(name),
                       tr("Name one of: %1.").arg(namesIn(found).join(", ")));
    const QString suggestion = suggestName(name, known);
    return invalid(tr("%1 has no entity %2.").arg(connection().system.name, name),
                   suggestion.isEmpty() ? tr("On a Gateway host, name it as SERVICE/EntitySet.") : suggestion);
}

} // namespace decant::odata
