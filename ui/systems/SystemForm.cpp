// SPDX-License-Identifier: MIT
#include "ui/systems/SystemForm.h"

#include "core/sources/Sources.h"
#include "ui/widgets/Banner.h"

namespace decant::ui {

using Method = Logon::Method;

SystemForm::SystemForm()
{
    addConnection();
    addLogon();
    addNetwork();
    addSection(tr("Schedules"));
    addRow(tr("Allowed hours"),
           text("systemHours", m_system.allowedHours, tr("All, or like 22:00-06:00 Europe/Berlin")));
    addRow(tr("Maintenance"), flag("systemPaused", m_system.isPaused, tr("Paused: its schedules wait")));
}

void SystemForm::addConnection()
{
    auto* kind = new QComboBox;
    kind->setObjectName("systemKind");
    for (const SourceKind& each : sourceKinds())
        kind->addItem(each.label, each.name);
    connect(kind, &QComboBox::activated, this, [this, kind] {
        System other = m_system;
        other.kind = kind->currentData().toString();
        other.language = newSystem(other.kind).language;
        setSystem(other);
    });
    onLoad([this, kind] {
        kind->setCurrentIndex(kind->findData(m_system.kind));
        kind->setEnabled(m_system.id == 0);
        m_url->setPlaceholderText(sourceKinds().at(std::max(kind->currentIndex(), 0)).addressExample);
    });

    addSection(tr("Connection"));
    addRow(tr("Name"), text("systemName", m_system.name, tr("Such as S/4HANA production")));
    addRow(tr("Kind"), kind);
    auto* caveat = new Banner("systemCaveat");
    onLoad([this, caveat] { caveat->say(Tone::Warning, sourceKind(m_system.kind).value_or(SourceKind()).caveat); });
    addWideRow(caveat, [this] {
        return m_system.id == 0 && !sourceKind(m_system.kind).value_or(SourceKind()).caveat.isEmpty();
    });
    m_url = text("systemUrl", m_system.url);
    addRow(tr("Address"), m_url);
    QLineEdit* client = text("systemClient", m_system.client, tr("Default"));
    QLineEdit* language = text("systemLanguage", m_system.language, tr("The user's"));
    client->setFixedWidth(charWidths(12));
    language->setFixedWidth(charWidths(12));
    addRow(tr("SAP client"), client, [this] { return isSap(); });
    addRow(tr("Language"), language);
    addFunctions();
}

void SystemForm::addFunctions()
{
    QComboBox* reader = comboBox("systemTableReader", tableReaders());
    connect(reader, &QComboBox::activated, this,
            [this](int index) { set(m_system.tableReader, index == 0 ? QString() : tableReaders()[index]); });
    QComboBox* confirmed = comboBox("systemFunctions", {});
    QPushButton* withdraw = button(tr("Take back"), "systemWithdraw");
    connect(withdraw, &QPushButton::clicked, this, [this, confirmed] {
        m_system.readFunctions.removeAll(confirmed->currentText());
        reload();
        changed();
    });
    onLoad([=, this] {
        reader->setCurrentIndex(std::max(reader->findText(m_system.tableReader), 0));
        confirmed->clear();
        confirmed->addItems(m_system.readFunctions);
    });
    addRow(tr("Table reader"), reader, [this] { return m_system.kind == "sap-rfc"; });
    addRow(tr("Confirmed reads"), panel(row({Grow{confirmed}, withdraw})),
           [this] { return !m_system.readFunctions.isEmpty(); });
}

bool SystemForm::isSap() const
{
    const Result<SourceKind> kind = sourceKind(m_system.kind);
    return kind && kind->isSap;
}

void SystemForm::addLogon()
{
    Logon& logon = m_system.logon;
    const auto is = [&logon](auto... methods) {
        return [&logon, methods...] { return ((logon.method == methods) || ...); };
    };
    m_user = text("systemUser", logon.user);
    m_secret = secret("systemSecret", logon.secret);

    addSection(tr("Logon"));
    addRow(tr("Method"),
           choice("systemLogon", logon.method,
                  {tr("None"), tr("User and password"), tr("OAuth 2"), tr("API key"), tr("Client certificate")}));
    addRow(tr("Token address"), text("systemTokenUrl", logon.tokenUrl, tr("For ServiceNow, leave it empty")),
           is(Method::OAuth));
    addRow(tr("User"), m_user, is(Method::Basic, Method::OAuth));
    addRow(tr("Header"), text("systemHeader", logon.header, tr("The usual one for this kind of system")),
           is(Method::ApiKey));
    addRow(tr("Certificate"), file("systemCertificate", logon.certificateFile, tr("PEM or PKCS #12")),
           is(Method::Certificate));
    addRow(tr("Private key"), file("systemKey", logon.keyFile, tr("Only when it is a file of its own")),
           is(Method::Certificate));
    addRow(tr("Password"), m_secret, std::not_fn(is(Method::None)));
    m_grantSecret = secret("systemGrantSecret", logon.grantSecret);
    addRow(tr("Grant"),
           choice("systemGrant", logon.grant, {tr("Client credentials"), tr("Password"), tr("Refresh token")}),
           is(Method::OAuth));
    addRow(tr("Account"), text("systemAccount", logon.account),
           [&logon] { return needsGrantSecret(logon) && logon.grant == Logon::Grant::Password; });
    addRow(tr("Password"), m_grantSecret, [&logon] { return needsGrantSecret(logon); });
    addRow(tr("Scope"), text("systemScope", logon.scope, tr("Optional")), is(Method::OAuth));
    addRow({}, flag("systemTokenBasic", logon.clientInHeader, tr("Send the client as a Basic header, not in the form")),
           is(Method::OAuth));
}

void SystemForm::addNetwork()
{
    Proxy& proxy = m_system.proxy;
    const auto isManual = [&proxy] { return proxy.mode == Proxy::Mode::Manual; };
    m_proxySecret = secret("proxySecret", proxy.secret);
    QWidget* allowHttp =
        flag("systemAllowHttp", m_system.allowHttp, tr("Allow it, although the logon and the data travel unencrypted"));

    addSection(tr("Network"));
    addRow(tr("Proxy"), choice("proxyMode", proxy.mode, {tr("The desktop's"), tr("Manual"), tr("None")}));
    addRow(tr("Proxy address"), text("proxyAddress", proxy.address, u"host:8080"_s), isManual);
    addRow(tr("Proxy user"), text("proxyUser", proxy.user, tr("Optional")), isManual);
    addRow(tr("Proxy password"), m_proxySecret, [&proxy, isManual] { return isManual() && !proxy.user.isEmpty(); });
    addRow(tr("Private CA"),
           file("systemCa", m_system.caFile, tr("Only when your company issues its own certificates")));
    addRow(tr("Plain http"), allowHttp, [this] {
        const auto isExposed = [](const QUrl& url) { return url.scheme() == "http" && !isLoopback(url); };
        return isExposed(QUrl(m_system.url.trimmed())) || isExposed(QUrl(m_system.logon.tokenUrl.trimmed()));
    });
    addRow(tr("Parallel requests"), number("systemParallel", m_system.parallel, 1, System::mostParallel));
    addRow(tr("Timeout"), number("systemTimeout", m_system.timeoutSeconds, 1, System::longestTimeout, tr(" s")));
}

SecretField* SystemForm::secret(const QString& id, SecretRef& member)
{
    auto* field = new SecretField(id);
    connect(field, &SecretField::edited, this, [this, field, &member] {
        if (!isLoading())
            member = field->secret();
        changed();
    });
    onLoad([field, &member] { field->setSecret(member); });
    return field;
}

void SystemForm::setSystem(const System& system)
{
    m_system = system;
    reload();
}

void SystemForm::adapt()
{
    const QStringList secretCaptions{{}, tr("Password"), tr("Client secret"), tr("API key"), tr("Passphrase")};
    captionOf(m_secret)->setText(secretCaptions[static_cast<int>(m_system.logon.method)]);
    captionOf(m_grantSecret)
        ->setText(m_system.logon.grant == Logon::Grant::Password ? tr("Password") : tr("Refresh token"));
    captionOf(m_user)->setText(m_system.logon.method == Method::OAuth ? tr("Client id") : tr("User"));
}

} // namespace decant::ui
