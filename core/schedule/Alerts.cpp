// SPDX-License-Identifier: MIT
#include "core/schedule/Alerts.h"

#include "core/sources/http/Exchange.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QNetworkProxyFactory>
#include <QProcess>
#include <QStandardPaths>

namespace decant {
namespace {

constexpr std::chrono::seconds longestSilence(15);

std::optional<QString> variableIn(const QString& url)
{
    return url.startsWith("env:") ? std::optional(url.sliced(4)) : std::nullopt;
}

} // namespace

Result<> checkAlertUrl(const QString& url)
{
    const QUrl address(url, QUrl::StrictMode);
    if (url.isEmpty() || variableIn(url) ||
        (!address.host().isEmpty() &&
         (address.scheme() == "https" || (address.scheme() == "http" && isLoopback(address)))))
        return {};
    return invalid(tr("A webhook or ping address starts with https://, or with http:// on this machine."),
                   tr("For one that holds a secret, write env:NAME and put it in that environment variable."));
}

Result<> callOut(const QString& url, const std::optional<Event>& event, const Cancel& cancel)
{
    const std::optional<QString> variable = variableIn(url);
    const QString address = variable ? qEnvironmentVariable(variable->toUtf8().constData()) : url;
    if (address.isEmpty())
        return fail(tr("The environment variable %1 is not set.").arg(variable.value_or(QString())));
    TRY(checkAlertUrl(address));

    QNetworkRequest request{QUrl(address)};
    QByteArray body;
    if (event) {
        request.setHeader(QNetworkRequest::ContentTypeHeader, u"application/json"_s);
        body = QJsonDocument({{"event", nameOf(event->kind)},
                              {"subject", event->subject},
                              {"text", event->text},
                              {"time", event->time.toUTC().toString(Qt::ISODate)}})
                   .toJson(QJsonDocument::Compact);
    }
    QNetworkAccessManager manager;
    manager.setProxy(isLoopback(request.url())
                         ? QNetworkProxy::NoProxy
                         : QNetworkProxyFactory::systemProxyForQuery(QNetworkProxyQuery(request.url())).value(0));
    TRY_SET(const Response response, exchange(manager, request, body, longestSilence, cancel));
    if (response.status / 100 != 2)
        return fail(tr("%1 answered with HTTP %2.").arg(request.url().host(), QString::number(response.status)));
    return {};
}

void Alerts::raise(const Catalog& catalog, Event event)
{
    event.time = m_clock->now();
    std::ignore = catalog.record(event); // With a full disk, the alert matters all the more.
    emit raised(event);
    if (event.kind < Event::Kind::Failed)
        return;
    const Settings settings = catalog.settings().value_or(Settings());
    if (settings.notifiesDesktop)
        emit notified(event);
    send(settings.webhookUrl, event);
}

void Alerts::send(const QString& url, const std::optional<Event>& event)
{
    if (url.isEmpty())
        return;
    m_calls.start([=, this] {
        const Result<> sent = callOut(url, event, {});
        if (const Result<Catalog> catalog = sent ? fail({}) : Catalog::open(m_catalogPath))
            std::ignore = catalog->record(
                {.subject = event ? tr("Webhook") : tr("Ping"), .text = sent.error().message, .time = m_clock->now()});
    });
}

bool notifyDesktop(const Event& event)
{
    const QString program = QStandardPaths::findExecutable("notify-send");
    // It reads the text as markup, and backslashes as escapes.
    return !program.isEmpty() &&
           QProcess::startDetached(program, {"--app-name=Decant", "--", event.subject,
                                             event.text.toHtmlEscaped().replace(u'\\', u"\\\\"_s)});
}

} // namespace decant
