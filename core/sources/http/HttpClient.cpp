// SPDX-License-Identifier: MIT
#include "core/sources/http/HttpClient.h"

#include "core/sources/http/Diagnosis.h"
#include "core/sources/http/Transport.h"

#include <QRandomGenerator>

namespace decant {
namespace {

using namespace std::chrono_literals;

constexpr int mostRedirects = 5;
constexpr std::chrono::milliseconds firstPause = 500ms;
constexpr std::chrono::seconds longestPause = 1h;

} // namespace

HttpClient::HttpClient(std::shared_ptr<HttpSession> session, Cancel cancel)
    : m_session(std::move(session)), m_cancel(std::move(cancel))
{
}

Result<Response> HttpClient::get(const QUrl& url, const Headers& headers)
{
    return ask(url, headers, {});
}

Result<Response> HttpClient::soap(const QUrl& url, const QByteArray& envelope)
{
    return ask(url, {{"Content-Type", "text/xml; charset=utf-8"}, {"SOAPAction", "\"\""}}, envelope);
}

Result<Response> HttpClient::ask(const QUrl& url, const Headers& headers, const QByteArray& envelope)
{
    Gate& gate = m_session->gate();
    TRY_SET(const Gate::Pass pass, gate.enter(m_cancel));
    Result<Response> response = askLoggedOn(url, headers, envelope);
    const bool isCall = !envelope.isEmpty();
    if (response && (response->status == 200 || (isCall && response->status == 500)) && !response->isWebPage()) {
        gate.logonAccepted();
        return response;
    }

    Error error = response ? diagnoseAnswer(*response, m_session->connection().clock->now()).value() : response.error();
    error.message = m_session->redacted(error.message);
    const System& system = m_session->connection().system;
    if (isCall && response && response->status == 200) { // SAP's endpoint refuses a logon with a page.
        error.kind = Error::Kind::LogonRefused;
        error.httpStatus = 401;
    }
    const bool hasAccount =
        error.httpStatus == 401 ? system.logon.method != Logon::Method::None : !system.proxy.user.isEmpty();
    if (error.kind == Error::Kind::LogonRefused && hasAccount)
        gate.logonRefused();
    if (response && response->status == 200 && system.logon.method == Logon::Method::Basic &&
        response->body.toLower().contains("password"))
        gate.logonDoubted();
    if (error.httpStatus == 429 || error.httpStatus == 503)
        gate.overloaded();
    return Failure(error);
}

/// Follows redirects within the system, and renews an OAuth token once.
Result<Response> HttpClient::askLoggedOn(const QUrl& url, const Headers& headers, const QByteArray& envelope)
{
    const auto sendForm = [this](const auto& request, const auto& form) { return send(request, form); };
    QUrl target = url;
    bool renewed = false;
    for (int redirects = 0; redirects <= mostRedirects;) {
        TRY_SET(const QNetworkRequest request, m_session->prepare(target, headers, sendForm));
        TRY_SET(Response response, send(request, envelope));
        m_session->remember(response);
        if (response.status == 401 && !std::exchange(renewed, true) && m_session->dropToken(request))
            continue;
        target = target.resolved(QUrl::fromEncoded(response.header("Location")));
        if (response.status / 100 != 3 || !sameOrigin(target, url))
            return response;
        ++redirects;
    }
    return fail(tr("%1 keeps redirecting, as single sign-on does when it cannot log on.").arg(url.authority()),
                tr("Check the address and the logon."));
}

Result<Response> HttpClient::send(const QNetworkRequest& request, const QByteArray& form)
{
    m_manager.setProxy(m_session->proxy(request.url()));
    const std::chrono::seconds silence(m_session->connection().system.timeoutSeconds);
    return exchange(m_manager, request, form, silence, m_cancel);
}

Result<> HttpClient::waitToRetry(Error error, int tries)
{
    const bool transient = error.kind == Error::Kind::Transient || error.kind == Error::Kind::TimedOut;
    if (!transient || (!m_session->hasAnswered() && error.httpStatus == 0))
        return Failure(error);
    if (error.retryAfter > longestPause) {
        error.advice =
            tr("It asks for a pause of %1.").arg(formatSeconds(static_cast<double>(error.retryAfter.count())));
        return Failure(error);
    }
    if (tries == mostTries) {
        error.message = tr("%1 It was tried %2 times.").arg(error.message, QString::number(tries));
        return Failure(error);
    }

    // So that parallel requests which failed together do not come back together.
    const std::chrono::milliseconds jitter(QRandomGenerator::global()->bounded(250));
    const auto pause = std::max<std::chrono::milliseconds>(error.retryAfter, firstPause * (1 << (tries - 1)) + jitter);
    const Connection& connection = m_session->connection();
    connection.log(
        tr("%1 Trying again in %2.").arg(error.message, formatSeconds(std::chrono::duration<double>(pause).count())));
    return connection.clock->wait(pause, m_cancel);
}

} // namespace decant
