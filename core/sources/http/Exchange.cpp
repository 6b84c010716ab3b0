// SPDX-License-Identifier: MIT
#include "core/sources/http/Exchange.h"

#include "core/sources/http/Diagnosis.h"

#include <QElapsedTimer>
#include <QEventLoop>
#include <QNetworkProxy>
#include <QTimer>

namespace decant {
namespace {

using namespace std::chrono_literals;

/// A server that drips bytes is never silent, so the whole answer has a limit too.
constexpr int silencesPerAnswer = 10;

void applyPolicy(QNetworkRequest& request)
{
    // Qt's own handling would send the logon to other hosts, repeat it after a 401, and keep cookies per thread.
    request.setAttribute(QNetworkRequest::RedirectPolicyAttribute, QNetworkRequest::ManualRedirectPolicy);
    request.setAttribute(QNetworkRequest::AuthenticationReuseAttribute, QNetworkRequest::Manual);
    request.setAttribute(QNetworkRequest::CookieLoadControlAttribute, QNetworkRequest::Manual);
    request.setAttribute(QNetworkRequest::CookieSaveControlAttribute, QNetworkRequest::Manual);
    request.setAttribute(QNetworkRequest::Http2AllowedAttribute, false);
    // Sparse JSON compresses better than Qt's guard against bombs allows; the limit on a body's size guards instead.
    request.setDecompressedSafetyCheckThreshold(Response::largestBody);
    request.setHeader(QNetworkRequest::UserAgentHeader, u"Decant/" DECANT_VERSION ""_s);
}

/// Reads what has arrived straight into the body. False once that is too large.
bool drain(QNetworkReply& reply, QByteArray& body)
{
    constexpr qsizetype step = qsizetype{256} * 1024;
    const auto announced = reply.header(QNetworkRequest::ContentLengthHeader).value<qsizetype>();
    while (reply.isOpen() && std::max(announced, body.size()) <= Response::largestBody) {
        const qsizetype size = body.size();
        if (body.capacity() < size + step)
            body.reserve(std::max(announced, size * 2) + step);
        body.resize(size + step);
        body.resize(size + std::max<qint64>(reply.read(body.data() + size, step), 0));
        if (body.size() == size)
            return true;
    }
    return !reply.isOpen();
}

/// Qt reports a status of 400 and above as an error too, but such an answer is whole.
bool arrivedWhole(const QNetworkReply& reply, int status)
{
    return reply.error() == QNetworkReply::NoError || (status >= 400 && status != 407);
}

} // namespace

QByteArray Response::header(QByteArrayView name) const
{
    for (const auto& [key, value] : headers)
        if (key.compare(name, Qt::CaseInsensitive) == 0)
            return value;
    return {};
}

QDateTime Response::date(QByteArrayView name) const
{
    return QDateTime::fromString(QString::fromLatin1(header(name)).trimmed().replace("GMT", "+0000"), Qt::RFC2822Date);
}

bool Response::isWebPage() const
{
    const QByteArray start = body.left(1024).trimmed().toLower();
    if (start.startsWith('{') || start.contains("edmx"))
        return false;
    return start.contains("<html") || start.contains("<!doctype html") ||
           (start.startsWith('<') && header("Content-Type").contains("html"));
}

Result<Response> exchange(QNetworkAccessManager& manager, QNetworkRequest request, const QByteArray& form,
                          std::chrono::seconds silence, const Cancel& cancel)
{
    TRY(cancel.check());
    applyPolicy(request);
    Response response{.url = request.url()};
    const QString host = response.url.authority();
    std::optional<Failure> stopped;
    QList<QSslError> tlsErrors;
    QElapsedTimer clock;
    clock.start();
    std::chrono::milliseconds lastHeard{};
    const auto elapsed = [&] { return std::chrono::milliseconds(clock.elapsed()); };

    const std::unique_ptr<QNetworkReply> reply(form.isEmpty() ? manager.get(request) : manager.post(request, form));
    QEventLoop loop;
    const auto stop = [&](Failure why) {
        stopped = std::move(why);
        loop.quit();
    };
    QObject::connect(reply.get(), &QNetworkReply::finished, &loop, &QEventLoop::quit);
    QObject::connect(reply.get(), &QNetworkReply::sslErrors, &loop, [&](const auto& errors) { tlsErrors = errors; });
    QObject::connect(reply.get(), &QNetworkReply::metaDataChanged, &loop, [&] { response.wait = elapsed(); });
    QObject::connect(reply.get(), &QNetworkReply::readyRead, &loop, [&] {
        lastHeard = elapsed();
        if (!drain(*reply, response.body))
            stop(fail(tr("An answer from %1 is larger than the limit of %2 MB.")
                          .arg(host, QString::number(Response::largestBody >> 20)),
                      tr("Select fewer fields.")));
    });
    QTimer watch;
    QObject::connect(&watch, &QTimer::timeout, &loop, [&] {
        if (cancel.requested())
            stop(Cancel::failure());
        else if (elapsed() - lastHeard > silence || elapsed() > silence * silencesPerAnswer)
            stop(fail(Error::Kind::TimedOut,
                      tr("%1 did not answer within %2 seconds.").arg(host, QString::number(silence.count())),
                      tr("Check the address, the VPN and the proxy, or raise the system's timeout.")));
    });
    watch.start(50ms);
    loop.exec();
    if (stopped)
        return *stopped;

    response.status = reply->attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
    if (!arrivedWhole(*reply, response.status))
        return diagnoseNetwork(*reply, tlsErrors, manager.proxy());
    drain(*reply, response.body);
    response.body.reserve(response.body.size() + Response::padding);
    response.took = elapsed();
    response.reason = reply->attribute(QNetworkRequest::HttpReasonPhraseAttribute).toString();
    response.headers = reply->rawHeaderPairs();
    return response;
}

} // namespace decant
