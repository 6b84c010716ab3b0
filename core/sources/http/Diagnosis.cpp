// SPDX-License-Identifier: MIT
#include "core/sources/http/Diagnosis.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QNetworkProxy>
#include <QRegularExpression>
#include <QXmlStreamReader>

namespace decant {
namespace {

using Kind = Error::Kind;

Failure diagnoseCertificate(const QString& host, const QSslError& error)
{
    const QSslCertificate certificate = error.certificate();
    switch (error.error()) {
    case QSslError::HostNameMismatch:
        return fail(
            tr("The TLS certificate of %1 is for another host name (%2).").arg(host, certificate.subjectDisplayName()),
            tr("Use the name on the certificate in the address."));
    case QSslError::CertificateExpired:
        return fail(tr("The TLS certificate of %1 expired on %2.")
                        .arg(host, certificate.expiryDate().date().toString(Qt::ISODate)),
                    tr("Ask the system's administrator to renew it."));
    default:
        return fail(tr("The TLS certificate of %1, issued by \"%2\", is not trusted: %3.")
                        .arg(host, certificate.issuerDisplayName(), error.errorString()),
                    tr("If that is your company's private CA, or a proxy that does TLS inspection, give its "
                       "certificate as the system's CA file."));
    }
}

std::chrono::seconds retryAfter(const Response& response, const QDateTime& now)
{
    const QString text = QString::fromLatin1(response.header("Retry-After")).trimmed();

    // Against the server's own clock where it shows it, since this machine's may differ.
    const QDateTime sent = response.date();
    const QDateTime until = response.date("Retry-After");
    if (const qint64 reset = response.header("X-RateLimit-Reset").toLongLong();
        text.isEmpty() && response.status == 429 && reset > 0)
        return std::chrono::seconds(reset - (sent.isValid() ? sent : now).toSecsSinceEpoch());
    return std::chrono::seconds(until.isValid() ? (sent.isValid() ? sent : now).secsTo(until) : text.toLongLong());
}

struct ServerError {
    QString code;
    QStringList messages;
    QString transaction;
    QString timestamp;
};

ServerError jsonError(const QJsonObject& body)
{
    if (body["error"].isString())
        return {body["error"].toString(), {body["error_description"].toString()}};
    const QJsonValue error = body.contains("error") ? body["error"] : body["odata.error"];
    const QJsonValue inner = error["innererror"];
    ServerError found{error["code"].toString(),
                      {error["message"].toString(error["message"]["value"].toString()), error["detail"].toString()},
                      inner["transactionid"].toString(),
                      inner["timestamp"].toString()};
    for (const QJsonValue& details : {error["details"], inner["errordetails"]})
        for (const QJsonValueConstRef detail : details.toArray())
            found.messages << detail[u"message"].toString();
    return found;
}

ServerError xmlError(const QByteArray& body)
{
    ServerError found;
    for (QXmlStreamReader xml(body); !xml.atEnd() && xml.readNext() != QXmlStreamReader::DTD;) {
        if (!xml.isStartElement())
            continue;
        if (xml.name() == u"message" || xml.name() == u"title")
            found.messages << xml.readElementText();
        else if (xml.name() == u"code" && found.code.isEmpty())
            found.code = xml.readElementText();
        else if (xml.name() == u"transactionid")
            found.transaction = xml.readElementText();
        else if (xml.name() == u"timestamp")
            found.timestamp = xml.readElementText();
    }
    return found;
}

QString sentence(const QString& text)
{
    const QString shortened = text.simplified().left(300);
    return shortened.isEmpty() || shortened.endsWith(u'.') ? shortened : shortened + u'.';
}

Failure diagnoseRedirect(const Response& response)
{
    const QUrl target = response.url.resolved(QUrl::fromEncoded(response.header("Location")));
    const QString place = target.toString(QUrl::RemoveUserInfo | QUrl::RemoveQuery | QUrl::RemoveFragment);
    if (target.host() == response.url.host() && target.path() == response.url.path())
        return fail(tr("%1 redirects to %2.").arg(response.url.authority(), place),
                    tr("Use that as the system's address. Decant sends a logon to no other."));
    return fail(tr("%1 redirects to %2, probably a single-sign-on page.").arg(response.url.authority(), place),
                tr("Decant cannot sign on through a browser. Use a technical user, or OAuth or certificate logon."));
}

} // namespace

QString serverMessage(const QByteArray& body)
{
    const QByteArray start = body.left(qsizetype{1024} * 1024).trimmed();
    ServerError error{.messages = {QString::fromUtf8(start)}};
    if (start.startsWith('{'))
        error = jsonError(QJsonDocument::fromJson(start).object());
    else if (start.startsWith('<'))
        error = xmlError(start);

    error.messages.removeAll(QString());
    error.messages.removeDuplicates();
    QStringList parts;
    for (const QString& message : error.messages.mid(0, 3))
        parts << sentence(message);
    if (!error.code.isEmpty())
        parts << tr("Code %1").arg(sentence(error.code));
    if (!error.transaction.isEmpty())
        parts << tr("Transaction %1 at %2 in /IWFND/ERROR_LOG.").arg(error.transaction, error.timestamp);
    return parts.join(u' ');
}

Failure diagnoseNetwork(const QNetworkReply& reply, const QList<QSslError>& tlsErrors, const QNetworkProxy& proxy)
{
    const QString host = reply.url().authority();
    const QString proxyName = u"%1:%2"_s.arg(proxy.hostName(), QString::number(proxy.port()));
    const int status = reply.attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
    if (!tlsErrors.isEmpty())
        return diagnoseCertificate(host, tlsErrors.first());
    if (status == 407 || reply.error() == QNetworkReply::ProxyAuthenticationRequiredError)
        return fail(Kind::LogonRefused, tr("The proxy %1 asks for a logon (HTTP 407).").arg(proxyName),
                    proxy.user().isEmpty() ? tr("Set the system's proxy to manual, with its user and password.")
                                           : tr("It refused this user and password."));
    if (status != 0)
        return cutOff(tr("The answer from %1 was cut off before its end.").arg(host));

    switch (reply.error()) {
    case QNetworkReply::HostNotFoundError:
        return fail(Kind::Transient, tr("Cannot reach %1: the host name was not found.").arg(host),
                    tr("Check the address, the VPN and the proxy."));
    case QNetworkReply::ConnectionRefusedError:
        return fail(Kind::Transient, tr("Cannot reach %1: the connection was refused.").arg(host),
                    tr("Check the address and port, and that the system is up."));
    case QNetworkReply::RemoteHostClosedError:
        return fail(Kind::Transient, tr("%1 closed the connection without an answer.").arg(host),
                    tr("If it always does, check http or https in the address, and the client certificate."));
    case QNetworkReply::SslHandshakeFailedError:
        return fail(tr("The TLS handshake with %1 failed: %2").arg(host, sentence(reply.errorString())),
                    tr("Check that this port speaks https, and whether it needs a client certificate."));
    case QNetworkReply::ProxyConnectionRefusedError:
    case QNetworkReply::ProxyConnectionClosedError:
    case QNetworkReply::ProxyNotFoundError:
    case QNetworkReply::ProxyTimeoutError:
        return fail(Kind::Transient, tr("Cannot reach the proxy %1: %2").arg(proxyName, sentence(reply.errorString())),
                    tr("Check the system's proxy setting."));
    default:
        if (!proxy.hostName().isEmpty())
            return fail(
                Kind::Transient,
                tr("Cannot reach %1 through the proxy %2: %3").arg(host, proxyName, sentence(reply.errorString())),
                tr("Check that the proxy allows this host and port."));
        return fail(Kind::Transient, tr("Cannot reach %1: %2").arg(host, sentence(reply.errorString())));
    }
}

Failure diagnoseAnswer(const Response& response, const QDateTime& now)
{
    const QString host = response.url.authority();
    if (response.isWebPage() && response.body.toLower().contains("hibernat"))
        return fail(tr("The instance %1 is hibernating.").arg(host),
                    tr("Wake it on ServiceNow's developer site, and try again."));
    if (response.status / 100 == 3)
        return diagnoseRedirect(response);
    if (response.status == 200)
        return fail(tr("%1 sent a web page (HTML) instead of data, probably a logon page.").arg(host),
                    tr("Check the address and the logon. If the system uses single sign-on, use a technical user."));

    const QString said = response.isWebPage() ? QString() : serverMessage(response.body);
    const QString status = u"%1 %2"_s.arg(QString::number(response.status), response.reason).trimmed();
    Error error{.message = tr("%1 answered HTTP %2 for %3. %4").arg(host, status, response.url.path(), said).trimmed(),
                .httpStatus = response.status};
    if (response.status == 401) {
        error.kind = Kind::LogonRefused;
        error.message = tr("%1 refused the logon (HTTP 401). %2").arg(host, said).trimmed();
        error.advice = tr("Check the user and the password or key, and that the account is not locked.");
    } else if (response.status == 403) {
        error.advice = tr("The user lacks the right to read this, or the service is not activated.");
    } else if (response.status == 404) {
        error.advice = tr("Check the address, and that the service is activated.");
    } else if (response.status == 408 || response.status == 504) {
        error.kind = Kind::TimedOut;
    } else if (response.status == 429 || response.status == 502 || response.status == 503) {
        error.kind = Kind::Transient;
    }
    error.retryAfter = retryAfter(response, now);
    return Failure(error);
}

} // namespace decant
