// SPDX-License-Identifier: MIT
#include "core/sources/http/HttpSession.h"

#include "core/sources/http/Diagnosis.h"
#include "core/sources/http/Transport.h"

#include <QCryptographicHash>

#include <QJsonDocument>
#include <QJsonObject>
#include <QNetworkCookie>

namespace decant {
namespace {

QByteArray secretOf(const Connection& connection)
{
    return connection.secrets.logon.value_or(QString()).toUtf8();
}

QByteArray basicCredentials(const Connection& connection)
{
    return (connection.system.logon.user.toUtf8() + ':' + secretOf(connection)).toBase64();
}

QByteArray grantForm(const Connection& connection, const QByteArray& refreshToken)
{
    const Logon& logon = connection.system.logon;
    const QByteArray secret = QUrl::toPercentEncoding(connection.secrets.grant.value_or(QString()));
    if (logon.grant == Logon::Grant::ClientCredentials)
        return "grant_type=client_credentials";
    if (logon.grant == Logon::Grant::Password && refreshToken.isEmpty())
        return "grant_type=password&username=" + QUrl::toPercentEncoding(logon.account) + "&password=" + secret;
    return "grant_type=refresh_token&refresh_token=" +
           (refreshToken.isEmpty() ? secret : refreshToken.toPercentEncoding());
}

QByteArray tokenForm(const Connection& connection, const QByteArray& refreshToken)
{
    const Logon& logon = connection.system.logon;
    QByteArray form = grantForm(connection, refreshToken);
    if (!logon.clientInHeader)
        form += "&client_id=" + QUrl::toPercentEncoding(logon.user) +
                "&client_secret=" + secretOf(connection).toPercentEncoding();
    if (!logon.scope.isEmpty())
        form += "&scope=" + QUrl::toPercentEncoding(logon.scope);
    return form;
}

bool fitsInHeader(const QByteArray& value)
{
    return std::ranges::none_of(value, [](unsigned char c) { return c < ' '; });
}

} // namespace

Result<std::shared_ptr<HttpSession>> HttpSession::open(Connection connection, Cookies cookies)
{
    if (connection.system.logon.method == Logon::Method::ApiKey && !fitsInHeader(secretOf(connection)))
        return invalid(tr("The API key holds a line break or another control character."));
    TRY_SET(auto tls, tlsFor(connection));
    return std::make_shared<HttpSession>(std::move(connection), std::move(tls), cookies);
}

HttpSession::HttpSession(Connection connection, std::optional<QSslConfiguration> tls, Cookies cookies)
    : m_connection(std::move(connection)),
      m_tls(std::move(tls)),
      m_cookiePolicy(cookies),
      m_proxy(proxyFor(m_connection, QUrl(m_connection.system.url))),
      m_tokenProxy(m_connection.system.logon.method == Logon::Method::OAuth
                       ? proxyFor(m_connection, QUrl(m_connection.system.logon.tokenUrl))
                       : m_proxy),
      m_gate(m_connection)
{
}

std::shared_ptr<HttpSession::Jar> HttpSession::sharedJar(const Connection& connection)
{
    static std::mutex mutex;
    static QHash<QByteArray, std::shared_ptr<Jar>> jars;
    const System& system = connection.system;
    const QByteArray logon =
        QStringList{system.origin(), system.language, system.logon.certificateFile, system.logon.account}
            .join(u'\n')
            .toUtf8() +
        basicCredentials(connection);
    const std::scoped_lock lock(mutex);
    std::shared_ptr<Jar>& jar = jars[QCryptographicHash::hash(logon, QCryptographicHash::Sha256)];
    return jar ? jar : jar = std::make_shared<Jar>();
}

const QNetworkProxy& HttpSession::proxy(const QUrl& url) const
{
    return sameOrigin(url, QUrl(m_connection.system.url)) ? m_proxy : m_tokenProxy;
}

QNetworkRequest HttpSession::plainRequest(const QUrl& url) const
{
    QNetworkRequest request(url);
    if (m_tls)
        request.setSslConfiguration(*m_tls);
    // Qt answers a proxy's challenge only for a tunnel, since its own handling of logons is off.
    if (const QNetworkProxy& via = proxy(url); url.scheme() == "http" && !via.user().isEmpty())
        request.setRawHeader("Proxy-Authorization",
                             "Basic " + (via.user() + u':' + via.password()).toLatin1().toBase64());
    // Without this Qt sends the desktop's language, and the same rows would differ between machines.
    const QByteArray language = m_connection.system.language.toLower().toLatin1();
    request.setRawHeader("Accept-Language", language.isEmpty() ? "*" : language);
    return request;
}

Result<QNetworkRequest> HttpSession::prepare(const QUrl& url, const Headers& headers, const Send& send)
{
    const System& system = m_connection.system;
    if (!sameOrigin(url, QUrl(system.url)))
        return fail(tr("%1 is not the address of %2, so it was not asked.").arg(url.authority(), system.name));
    QNetworkRequest request = plainRequest(url);
    for (const auto& [name, value] : headers)
        request.setRawHeader(name, value);

    const std::scoped_lock lock(m_mutex);
    if (system.logon.method == Logon::Method::Basic) {
        request.setRawHeader("Authorization", "Basic " + basicCredentials(m_connection));
    } else if (system.logon.method == Logon::Method::ApiKey) {
        request.setRawHeader(system.logon.header.toLatin1(), secretOf(m_connection));
    } else if (system.logon.method == Logon::Method::OAuth) {
        TRY_SET(const QByteArray token, bearerToken(send));
        request.setRawHeader("Authorization", "Bearer " + token);
    }
    const std::scoped_lock jarLock(m_jar->mutex);
    if (const auto cookies = m_jar->cookies.cookiesForUrl(url); !cookies.isEmpty())
        request.setHeader(QNetworkRequest::CookieHeader, QVariant::fromValue(cookies));
    if (!m_csrfToken.isEmpty())
        request.setRawHeader("X-CSRF-Token", m_csrfToken);
    return request;
}

Result<QByteArray> HttpSession::bearerToken(const Send& send)
{
    const QDateTime now = m_connection.clock->now();
    if (!m_token.isEmpty() && now < m_tokenDue)
        return m_token;

    QNetworkRequest request = plainRequest(QUrl(m_connection.system.logon.tokenUrl));
    request.setHeader(QNetworkRequest::ContentTypeHeader, u"application/x-www-form-urlencoded"_s);
    request.setRawHeader("Accept", "application/json");
    if (m_connection.system.logon.clientInHeader)
        request.setRawHeader("Authorization", "Basic " + basicCredentials(m_connection));
    TRY_SET(const Response response, send(request, tokenForm(m_connection, m_refreshToken)));
    if (response.status == 400 || response.status == 401)
        return Failure(Error{
            .kind = Error::Kind::LogonRefused,
            .message =
                tr("The token service at %1 refused the logon (HTTP %2). %3")
                    .arg(response.url.authority(), QString::number(response.status), serverMessage(response.body))
                    .trimmed(),
            .advice =
                tr("Check the client id, the secrets and the scope, and whether the service wants the client as a "
                   "Basic header (--token-basic)."),
            .httpStatus = 401});
    if (response.status != 200 || response.isWebPage())
        return diagnoseAnswer(response, now);

    const QJsonObject answer = QJsonDocument::fromJson(response.body).object();
    const QByteArray token = answer["access_token"].toString().toLatin1();
    if (token.isEmpty() || !fitsInHeader(token))
        return fail(tr("The token service at %1 sent no access token.").arg(response.url.authority()),
                    tr("Check the token address."));
    const int lifetime = answer["expires_in"].toVariant().toInt();
    m_token = token;
    m_refreshToken = answer["refresh_token"].toString(QString::fromLatin1(m_refreshToken)).toLatin1();
    m_tokenDue = now.addSecs(lifetime > 0 ? lifetime - std::min(lifetime / 10, 30) : 3600);
    return m_token;
}

bool HttpSession::dropToken(const QNetworkRequest& refused)
{
    const std::scoped_lock lock(m_mutex);
    if (refused.rawHeader("Authorization") == "Bearer " + m_token)
        m_token.clear();
    return m_connection.system.logon.method == Logon::Method::OAuth;
}

void HttpSession::remember(const Response& response)
{
    m_hasAnswered = true;
    const std::scoped_lock lock(m_mutex);
    if (!m_firstDate.isValid() && response.status == 200)
        m_firstDate = response.date();
    if (m_cookiePolicy == Cookies::Drop)
        return;
    const std::scoped_lock jarLock(m_jar->mutex);
    for (const QByteArray& line : response.header("Set-Cookie").split('\n'))
        m_jar->cookies.setCookiesFromUrl(QNetworkCookie::parseCookies(line), response.url);
    if (const QByteArray token = response.header("X-CSRF-Token"); !token.isEmpty())
        m_csrfToken = token;
}

QDateTime HttpSession::firstDate()
{
    const std::scoped_lock lock(m_mutex);
    return m_firstDate;
}

QString HttpSession::redacted(QString text) const
{
    // A shorter secret would blank out parts of ordinary words, and so give itself away.
    constexpr qsizetype shortest = 6;
    const QByteArray secret = secretOf(m_connection);
    for (const QByteArray& form : {basicCredentials(m_connection), secret.toPercentEncoding(), secret,
                                   m_connection.secrets.proxy.value_or(QString()).toUtf8(),
                                   m_connection.secrets.grant.value_or(QString()).toUtf8()})
        if (form.size() >= shortest)
            text.replace(QString::fromUtf8(form), u"***"_s);
    return text;
}

} // namespace decant
