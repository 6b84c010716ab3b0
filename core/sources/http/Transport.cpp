// SPDX-License-Identifier: MIT
#include "core/sources/http/Transport.h"

#include <QBuffer>
#include <QFile>
#include <QSslKey>

namespace decant {
namespace {

Result<QByteArray> readFile(const QString& path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return fail(tr("Cannot read %1: %2.").arg(path, file.errorString()));
    return file.read(qint64{16} * 1024 * 1024);
}

bool isPem(const QByteArray& data)
{
    return data.contains("-----BEGIN");
}

Result<> addAuthority(QSslConfiguration& tls, const QString& path)
{
    TRY_SET(const QByteArray data, readFile(path));
    const auto certificates = QSslCertificate::fromData(data, isPem(data) ? QSsl::Pem : QSsl::Der);
    if (certificates.isEmpty())
        return fail(tr("The CA file %1 holds no certificate.").arg(path), tr("It should be in PEM or DER form."));
    tls.addCaCertificates(certificates);
    return {};
}

Result<> addIdentity(QSslConfiguration& tls, const Logon& logon, const QByteArray& passphrase)
{
    TRY_SET(QByteArray data, readFile(logon.certificateFile));
    QList<QSslCertificate> chain;
    QSslKey key;
    if (isPem(data)) {
        chain = QSslCertificate::fromData(data);
        TRY_SET(const QByteArray keyData, readFile(logon.keyFile.isEmpty() ? logon.certificateFile : logon.keyFile));
        if (!chain.isEmpty())
            key = QSslKey(keyData, chain.first().publicKey().algorithm(), QSsl::Pem, QSsl::PrivateKey, passphrase);
    } else {
        QBuffer bundle(&data);
        QSslCertificate own;
        if (bundle.open(QIODevice::ReadOnly) && QSslCertificate::importPkcs12(&bundle, &key, &own, &chain, passphrase))
            chain.prepend(own);
    }
    if (chain.isEmpty() || key.isNull())
        return fail(tr("Cannot read a client certificate and its private key from %1.").arg(logon.certificateFile),
                    tr("Check the passphrase, and that the files are in PEM or PKCS #12 form."));
    tls.setLocalCertificateChain(chain);
    tls.setPrivateKey(key);
    return {};
}

} // namespace

Result<std::optional<QSslConfiguration>> tlsFor(const Connection& connection)
{
    const System& system = connection.system;
    if (!system.url.startsWith("https:") && !system.logon.tokenUrl.startsWith("https:"))
        return std::nullopt;
    QSslConfiguration tls = QSslConfiguration::defaultConfiguration();
    if (!system.caFile.isEmpty()) {
        tls.setCaCertificates(QSslConfiguration::systemCaCertificates());
        TRY(addAuthority(tls, system.caFile));
    }
    if (system.logon.method == Logon::Method::Certificate)
        TRY(addIdentity(tls, system.logon, connection.secrets.logon.value_or(QString()).toUtf8()));
    return tls;
}

QNetworkProxy proxyFor(const Connection& connection, const QUrl& url)
{
    const Proxy& proxy = connection.system.proxy;
    if (proxy.mode == Proxy::Mode::Manual) {
        const QUrl address = proxyUrl(proxy);
        // Qt sends these as Latin-1, so this is how they arrive as UTF-8.
        const auto bytes = [](const QString& text) { return QString::fromLatin1(text.toUtf8()); };
        return {QNetworkProxy::HttpProxy, address.host(), static_cast<quint16>(address.port()), bytes(proxy.user),
                bytes(connection.secrets.proxy.value_or(QString()))};
    }
    // Plain http is allowed on loopback because it stays on this machine, which a desktop's proxy would undo.
    if (proxy.mode == Proxy::Mode::None || isLoopback(url))
        return {QNetworkProxy::NoProxy};
    return QNetworkProxyFactory::systemProxyForQuery(QNetworkProxyQuery(url)).value(0, {QNetworkProxy::NoProxy});
}

bool sameOrigin(const QUrl& a, const QUrl& b)
{
    const int usualPort = a.scheme() == "https" ? 443 : 80;
    return a.scheme() == b.scheme() && a.host() == b.host() && a.port(usualPort) == b.port(usualPort);
}

} // namespace decant
