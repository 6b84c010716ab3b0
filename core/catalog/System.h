// SPDX-License-Identifier: MIT
#pragma once

#include "core/base/Result.h"

#include <QDateTime>
#include <QUrl>

#include <array>

namespace decant {

using Id = qint64; ///< 0 until a definition is saved; never used twice.

/// Where a secret lives. The workspace holds only this.
struct SecretRef {
    enum class Place { None, Keychain, Environment, File };
    Place place = Place::None;
    QString name; ///< The keychain entry, the variable or the path.

    bool operator==(const SecretRef&) const = default;
};

constexpr auto namesOf(SecretRef::Place)
{
    return std::array{"none", "keychain", "env", "file"};
}

struct Logon {
    enum class Method { None, Basic, OAuth, ApiKey, Certificate };
    enum class Grant { ClientCredentials, Password, RefreshToken };
    Method method = Method::None;
    QString user;     ///< Or the OAuth client id.
    SecretRef secret; ///< The password, client secret, API key or passphrase.
    QString tokenUrl;
    QString scope;
    bool clientInHeader = false; ///< The token service takes the client by Basic logon, not in the form.
    Grant grant = Grant::ClientCredentials;
    QString account;         ///< The user of the password grant.
    SecretRef grantSecret;   ///< That user's password, or the refresh token.
    QString header;          ///< Of the API key.
    QString certificateFile; ///< PEM, or PKCS #12 with its key.
    QString keyFile;         ///< Empty when the certificate file holds the key.

    bool operator==(const Logon&) const = default;
};

constexpr auto namesOf(Logon::Method)
{
    return std::array{"none", "basic", "oauth", "api-key", "certificate"};
}

constexpr auto namesOf(Logon::Grant)
{
    return std::array{"client-credentials", "password", "refresh-token"};
}

struct Proxy {
    enum class Mode { Desktop, Manual, None };
    Mode mode = Mode::Desktop;
    QString address; ///< host:port
    QString user;
    SecretRef secret;

    bool operator==(const Proxy&) const = default;
};

constexpr auto namesOf(Proxy::Mode)
{
    return std::array{"desktop", "manual", "none"};
}

struct System {
    static constexpr int mostParallel = 16;
    static constexpr int longestTimeout = 3600;

    Id id = 0;
    QString name;
    QString kind = u"odata"_s;
    QString url;
    QString client;
    QString language = u"EN"_s;
    Logon logon;
    Proxy proxy;
    QString caFile;
    bool allowHttp = false;
    int parallel = 4;
    int timeoutSeconds = 120;
    QString allowedHours;  ///< For unattended work; empty for all.
    bool isPaused = false; ///< For maintenance.
    bool isSample = false; ///< Served by decant-sample, which is started for each use.

    QString tableReader;       ///< One of tableReaders(); empty for the first.
    QStringList readFunctions; ///< Those that an administrator has confirmed as reads.

    /// Whose rows these are. Rows read under another origin say nothing about this one.
    QString origin() const { return url + u' ' + client; }

    bool operator==(const System&) const = default;
};

/// How a system last answered a scheduler.
struct Health {
    enum class Status { Unknown, Up, Down, Suspended };

    Status status = Status::Unknown;
    QDateTime checkedAt;
    QString error;
};

constexpr auto namesOf(Health::Status)
{
    return std::array{"unknown", "up", "down", "suspended"};
}

/// The system as it is stored: checked, and with pasted input tidied, such as an address that ends in `$metadata`.
Result<System> checked(System system);

/// A definition's name, trimmed.
Result<QString> checkedName(const QString& name);

/// The functions that read an SAP table.
const QStringList& tableReaders();
/// Refuses the functions that no confirmation allows.
Result<> checkMayBeRead(const QString& function);
/// The one character by which SAP's tables know the system's language.
QString sapLanguageKey(const System& system);
bool isLoopback(const QUrl& url);

/// The proxy's address, which users write with or without `http://`.
QUrl proxyUrl(const Proxy& proxy);

} // namespace decant
