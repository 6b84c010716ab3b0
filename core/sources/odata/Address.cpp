// SPDX-License-Identifier: MIT
#include "core/sources/odata/Address.h"

#include <QUrlQuery>

namespace decant::odata {
namespace {

QString encoded(const Options& options)
{
    QStringList parts;
    // QUrlQuery would leave "+" as it is, which servers read as a space.
    for (const auto& [name, value] : options)
        parts << QString::fromLatin1(QUrl::toPercentEncoding(name, "$") + '=' +
                                     QUrl::toPercentEncoding(value, "$,/()'"));
    return parts.join(u'&');
}

/// Adds the options that every request carries, where the query lacks them.
QUrl onSystem(const System& system, const QString& path, QString query)
{
    QUrl url(system.url);
    Options standing = QUrlQuery(url).queryItems(QUrl::FullyDecoded);
    standing << Options{{"sap-client", system.client}, {"sap-language", system.language}};
    // A system with SAML would answer Basic logon with its sign-on page.
    if (system.logon.method == Logon::Method::Basic && path.startsWith("/sap/") &&
        !QUrlQuery(url).hasQueryItem("saml2"))
        standing << Options{{"saml2", "disabled"}};
    const QUrlQuery present(query);
    standing.removeIf(
        [&](const auto& option) { return option.second.isEmpty() || present.hasQueryItem(option.first); });
    if (!standing.isEmpty())
        query += (query.isEmpty() ? QString() : u"&"_s) + encoded(standing);

    url.setPath(path, QUrl::TolerantMode);
    url.setQuery(query.isEmpty() ? QString() : query);
    return url;
}

} // namespace

QUrl addressOf(const System& system, const QByteArray& path, const Options& options)
{
    return onSystem(system, QString::fromLatin1(path), encoded(options));
}

QByteArray rootPath(const System& system)
{
    return QUrl(system.url).path(QUrl::FullyEncoded).toLatin1();
}

QUrl followLink(const System& system, const QByteArray& link, const QUrl& base, const QUrl& first)
{
    const QUrl target = base.resolved(QUrl::fromEncoded(link));
    const QString service = first.adjusted(QUrl::RemoveFilename).path();
    const bool inService = target.path().startsWith(service) && target.fileName() != "$metadata";
    // Behind a reverse proxy a server names itself and its path as only it knows them.
    const bool underOtherPrefix = target.fileName() == first.fileName() && target.path() != first.path();
    const QUrl& place = inService && !underOtherPrefix ? target : first;
    return onSystem(system, place.path(QUrl::FullyEncoded), target.query(QUrl::FullyEncoded));
}

} // namespace decant::odata
