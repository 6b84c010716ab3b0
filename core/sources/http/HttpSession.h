// SPDX-License-Identifier: MIT
#pragma once

#include "core/sources/http/Exchange.h"
#include "core/sources/http/Gate.h"

#include <QNetworkCookieJar>
#include <QNetworkProxy>
#include <QSslConfiguration>

namespace decant {

/// What the requests of one run share across its threads: the logon, cookies and the gate.
class HttpSession {
public:
    using Send = std::function<Result<Response>(const QNetworkRequest&, const QByteArray& form)>;

    enum class Cookies {
        Keep,
        Drop,
        Share, ///< With the process's other sessions that have the same logon.
    };

    static Result<std::shared_ptr<HttpSession>> open(Connection connection, Cookies cookies = Cookies::Keep);
    HttpSession(Connection connection, std::optional<QSslConfiguration> tls, Cookies cookies);

    const Connection& connection() const { return m_connection; }
    Gate& gate() { return m_gate; }
    const QNetworkProxy& proxy(const QUrl& url) const;

    /// A request to the system with its logon and cookies. `send` fetches an OAuth token when one is due.
    Result<QNetworkRequest> prepare(const QUrl& url, const Headers& headers, const Send& send);

    /// Takes cookies and the CSRF token from an answer, to send them back.
    void remember(const Response& response);

    /// Makes the next request use another OAuth token than this refused one. False for other kinds of logon.
    bool dropToken(const QNetworkRequest& refused);

    /// Whether the system has answered at all. Until then it is not worth waiting for.
    bool hasAnswered() const { return m_hasAnswered; }

    /// The time that the system's first dated answer gave.
    QDateTime firstDate();

    /// The text without the secrets, which some servers quote in their errors.
    QString redacted(QString text) const;

private:
    struct Jar {
        std::mutex mutex;
        QNetworkCookieJar cookies;
    };

    static std::shared_ptr<Jar> sharedJar(const Connection& connection);
    QNetworkRequest plainRequest(const QUrl& url) const;
    Result<QByteArray> bearerToken(const Send& send);

    const Connection m_connection;
    const std::optional<QSslConfiguration> m_tls;
    const Cookies m_cookiePolicy;
    const QNetworkProxy m_proxy;
    const QNetworkProxy m_tokenProxy;
    Gate m_gate;
    std::atomic_bool m_hasAnswered = false;

    std::mutex m_mutex;
    const std::shared_ptr<Jar> m_jar =
        m_cookiePolicy == Cookies::Share ? sharedJar(m_connection) : std::make_shared<Jar>();
    QDateTime m_firstDate;
    QByteArray m_csrfToken;
    QByteArray m_token;
    QDateTime m_tokenDue;
    QByteArray m_refreshToken; ///< As the token service last gave it.
};

} // namespace decant
