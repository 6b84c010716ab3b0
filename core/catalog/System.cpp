// SPDX-License-Identifier: MIT
#include "core/catalog/System.h"

#include "core/catalog/Hours.h"

#include <QFileInfo>
#include <QHostAddress>
#include <QRegularExpression>
#include <QUrlQuery>

namespace decant {
namespace {

bool matchesWhole(const QString& pattern, const QString& text)
{
    return QRegularExpression(QRegularExpression::anchoredPattern(pattern)).match(text).hasMatch();
}

Result<QUrl> checkedUrl(const QString& typed, const QString& what, bool allowHttp)
{
    const QString text = typed.trimmed();
    const QUrl url(text.contains("://") ? text : "https://" + text);
    // The text is never quoted back, as it may hold a password.
    if (!url.isValid() || url.host().isEmpty() || (url.scheme() != "https" && url.scheme() != "http"))
        return invalid(tr("The %1 is not a web address.").arg(what), tr("Write it like https://host:44300/path."));
    const QUrlQuery options(url.query().toLower());
    if (!url.userInfo().isEmpty() || options.hasQueryItem("sap-password") || options.hasQueryItem("apikey"))
        return invalid(tr("The %1 holds a user or a secret.").arg(what), tr("Give those as the logon instead."));
    if (url.scheme() == "http" && !isLoopback(url) && !allowHttp)
        return invalid(tr("The %1 uses plain http, which sends the logon and all data unencrypted.").arg(what),
                       tr("Use https, or allow plain http for this system (--allow-http)."));
    return url.adjusted(QUrl::RemoveFragment);
}

Result<> tidyAddress(System& system)
{
    TRY_SET(QUrl url, checkedUrl(system.url, tr("address"), system.allowHttp));
    QUrlQuery options(url);
    system.client = system.client.trimmed();
    if (const QString pasted = options.queryItemValue("sap-client"); !pasted.isEmpty()) {
        if (!system.client.isEmpty() && system.client != pasted)
            return invalid(tr("The address names client %1, but the client is set to %2.").arg(pasted, system.client));
        system.client = pasted;
    }
    if (options.hasQueryItem("sap-language"))
        system.language = options.queryItemValue("sap-language");
    for (const QString& option : {u"sap-client"_s, u"sap-language"_s, u"$format"_s})
        options.removeAllQueryItems(option);
    url.setQuery(options);

    static const QRegularExpression tail(uR"(/*((\$|%24)metadata)?/*$)"_s);
    url.setPath(url.path(QUrl::FullyEncoded).remove(tail) + u'/', QUrl::TolerantMode);
    system.url = url.toString();

    system.language = system.language.trimmed().toUpper();
    if (!matchesWhole(uR"((\d{3})?)"_s, system.client))
        return invalid(tr("The client must be three digits, such as 100 or 001."));
    if (!matchesWhole(u"[A-Z0-9]{0,2}"_s, system.language))
        return invalid(tr("The language must be a code of two letters, such as EN."));
    return {};
}

void makeAbsolute(QString& path)
{
    if (!path.isEmpty())
        path = QFileInfo(path).absoluteFilePath();
}

Result<> tidySecret(SecretRef& secret)
{
    using enum SecretRef::Place;
    if (secret.place == Environment && !matchesWhole(uR"([A-Za-z_]\w*)"_s, secret.name))
        return invalid(tr("Give the name of the environment variable that holds the secret, such as SAP_PASSWORD."));
    if (secret.place == File && secret.name.isEmpty())
        return invalid(tr("Give the file that holds the secret."));
    if (secret.place == File)
        makeAbsolute(secret.name);
    return {};
}

Result<> tidyLogon(System& system)
{
    using enum Logon::Method;
    Logon& logon = system.logon;
    logon.user = logon.user.trimmed();
    if (logon.method == None)
        logon = {};
    if (logon.method == Basic && (logon.user.isEmpty() || logon.user.contains(u':')))
        return invalid(logon.user.isEmpty() ? tr("The logon needs a user.") : tr("A user's name cannot hold a colon."));
    if (logon.method == OAuth) {
        if (logon.user.isEmpty())
            return invalid(tr("OAuth logon needs a client id."));
        TRY_SET(const QUrl tokenUrl, checkedUrl(logon.tokenUrl, tr("token address"), system.allowHttp));
        logon.tokenUrl = tokenUrl.toString();
        if (logon.grant == Logon::Grant::Password && logon.account.trimmed().isEmpty())
            return invalid(tr("The password grant needs the account's user name."));
    }
    if (logon.method != OAuth || logon.grant == Logon::Grant::ClientCredentials) {
        logon.grant = Logon::Grant::ClientCredentials;
        logon.grantSecret = {};
    }
    TRY(tidySecret(logon.grantSecret));
    if (logon.method == ApiKey && !matchesWhole(uR"([\w-]+)"_s, logon.header))
        return invalid(tr("The API key's header must be a name such as APIKey."));
    if (logon.method == Certificate && (logon.certificateFile.isEmpty() || !system.url.startsWith("https:")))
        return invalid(tr("Certificate logon needs a certificate file and an https address."));
    makeAbsolute(logon.certificateFile);
    makeAbsolute(logon.keyFile);
    return tidySecret(logon.secret);
}

Result<> tidyProxy(Proxy& proxy)
{
    if (proxy.mode != Proxy::Mode::Manual) {
        proxy = {.mode = proxy.mode};
        return {};
    }
    const QUrl url = proxyUrl(proxy);
    if (url.scheme() != "http" || url.host().isEmpty() || url.port() < 0 || !url.userInfo().isEmpty())
        return invalid(tr("Write the proxy as host:port, and give its user and password separately."));
    proxy.address = url.authority();
    if (proxy.user.isEmpty())
        proxy.secret = {};
    return tidySecret(proxy.secret);
}

} // namespace

Result<QString> checkedName(const QString& name)
{
    const QString trimmed = name.trimmed();
    if (trimmed.isEmpty())
        return invalid(tr("A name is needed."));
    if (trimmed.size() > 500 || !matchesWhole(uR"(\P{Cc}+)"_s, trimmed))
        return invalid(tr("A name has at most 500 characters, and no line breaks or tabs."));
    return trimmed;
}

const QStringList& tableReaders()
{
    static const QStringList names{"RFC_READ_TABLE", "BBP_RFC_READ_TABLE", "/BODS/RFC_READ_TABLE2",
                                   "/SAPDS/RFC_READ_TABLE2"};
    return names;
}

Result<> checkMayBeRead(const QString& function)
{
    if (function.startsWith("RODPS_REPL_"))
        return invalid(tr("SAP forbids other programs to call %1.").arg(function), tr("Read the ODP through OData."));
    if (function.startsWith("BAPI_TRANSACTION_"))
        return invalid(tr("Decant never calls %1, since it only reads.").arg(function));
    return {};
}

QString sapLanguageKey(const System& system)
{
    static const QHash<QString, QString> unlikeTheirInitial{
        {"AR", "A"}, {"BG", "W"}, {"DA", "K"}, {"EL", "G"}, {"ES", "S"}, {"ET", "9"}, {"FI", "U"},
        {"HE", "B"}, {"HR", "6"}, {"ID", "i"}, {"KO", "3"}, {"LT", "X"}, {"LV", "Y"}, {"MS", "7"},
        {"NO", "O"}, {"PL", "L"}, {"RO", "4"}, {"SK", "Q"}, {"SL", "5"}, {"SR", "0"}, {"SV", "V"},
        {"TH", "2"}, {"UK", "8"}, {"ZF", "M"}, {"ZH", "1"}};
    return system.language.isEmpty() ? u"E"_s : unlikeTheirInitial.value(system.language, system.language.left(1));
}

Result<System> checked(System system)
{
    if (!system.tableReader.isEmpty() && !tableReaders().contains(system.tableReader))
        return invalid(tr("The table reader is one of: %1.").arg(tableReaders().join(", ")));
    TRY_SET(system.name, checkedName(system.name));
    TRY(tidyAddress(system));
    TRY(tidyLogon(system));
    TRY(tidyProxy(system.proxy));
    makeAbsolute(system.caFile);
    TRY_SET(system.allowedHours, checkedHours(system.allowedHours));
    if (system.parallel < 1 || system.parallel > System::mostParallel)
        return invalid(tr("Parallel requests must be between 1 and %1.").arg(System::mostParallel));
    if (system.timeoutSeconds < 1 || system.timeoutSeconds > System::longestTimeout)
        return invalid(tr("The timeout must be between 1 and %1 seconds.").arg(System::longestTimeout));
    return system;
}

bool isLoopback(const QUrl& url)
{
    return url.host() == "localhost" || QHostAddress(url.host()).isLoopback();
}

QUrl proxyUrl(const Proxy& proxy)
{
    const QString address = proxy.address.trimmed();
    return QUrl(address.contains("://") ? address : "http://" + address);
}

} // namespace decant
