// SPDX-License-Identifier: MIT
#include "ui/systems/SystemForm.h"

#include "core/sources/Sources.h"

#include <QAction>
#include <QCheckBox>
#include <QFileDialog>
#include <QScopedValueRollback>
#include <QSpinBox>

namespace decant::ui {

using Method = Logon::Method;

SystemForm::SystemForm()
{
    m_form->setContentsMargins(0, 0, 8, 0);
    m_form->setHorizontalSpacing(16);
    m_form->setVerticalSpacing(7);
    m_form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    addConnection();
    addLogon();
    addNetwork();

    QWidget* content = panel(m_form);
    content->setMaximumWidth(charWidths(92));
    setWidget(content);
    setWidgetResizable(true);
    setFrameShape(NoFrame);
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
    m_loaders.emplace_back([this, kind] {
        kind->setCurrentIndex(kind->findData(m_system.kind));
        kind->setEnabled(m_system.id == 0);
        m_url->setPlaceholderText(sourceKinds().at(std::max(kind->currentIndex(), 0)).addressExample);
    });

    addSection(tr("Connection"));
    addRow(tr("Name"), text("systemName", m_system.name, tr("Such as S/4HANA production")));
    addRow(tr("Kind"), kind);
    m_url = text("systemUrl", m_system.url);
    addRow(tr("Address"), m_url);
    QLineEdit* client = text("systemClient", m_system.client, tr("Default"));
    QLineEdit* language = text("systemLanguage", m_system.language, tr("The user's"));
    client->setFixedWidth(charWidths(12));
    language->setFixedWidth(charWidths(12));
    addRow(tr("SAP client"), client, [this] { return isSap(); });
    addRow(tr("Language"), language);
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
    addRow(tr("Parallel requests"), number("systemParallel", m_system.parallel, System::mostParallel));
    addRow(tr("Timeout"), number("systemTimeout", m_system.timeoutSeconds, System::longestTimeout, tr(" s")));
}

void SystemForm::addSection(const QString& title)
{
    QLabel* caption = heading(title, 1.1);
    caption->setContentsMargins(0, m_form->rowCount() == 0 ? 4 : 12, 0, 2);
    m_form->addRow(caption);
}

void SystemForm::addRow(const QString& caption, QWidget* field, const Condition& isShown)
{
    QLabel* name = buddyLabel(caption, field);
    name->setMinimumWidth(charWidths(16));
    m_form->addRow(name, field);
    if (isShown)
        m_conditionalRows.emplace_back(field, isShown);
}

QLineEdit* SystemForm::text(const QString& id, QString& member, const QString& placeholder)
{
    QLineEdit* edit = lineEdit(id, placeholder);
    connect(edit, &QLineEdit::textChanged, this, [this, &member](const QString& typed) {
        member = typed;
        changed();
    });
    m_loaders.emplace_back([edit, &member] { edit->setText(member); });
    return edit;
}

QLineEdit* SystemForm::file(const QString& id, QString& member, const QString& placeholder)
{
    QLineEdit* edit = text(id, member, placeholder);
    QAction* browse = edit->addAction(icon("folder"), QLineEdit::TrailingPosition);
    browse->setText(tr("Choose a file"));
    connect(browse, &QAction::triggered, this, [this, edit] {
        if (const QString path = QFileDialog::getOpenFileName(this, tr("Choose a file"), edit->text()); !path.isEmpty())
            edit->setText(path);
    });
    return edit;
}

QWidget* SystemForm::flag(const QString& id, bool& member, const QString& caption)
{
    auto* box = new QCheckBox(caption);
    box->setObjectName(id);
    connect(box, &QCheckBox::toggled, this, [this, &member](bool on) {
        member = on;
        changed();
    });
    m_loaders.emplace_back([box, &member] { box->setChecked(member); });
    return box;
}

QWidget* SystemForm::number(const QString& id, int& member, int highest, const QString& suffix)
{
    auto* spin = new QSpinBox;
    spin->setObjectName(id);
    spin->setRange(1, highest);
    spin->setSuffix(suffix);
    spin->setFixedWidth(charWidths(12));
    connect(spin, &QSpinBox::valueChanged, this, [this, &member](int value) {
        member = value;
        changed();
    });
    m_loaders.emplace_back([spin, &member] { spin->setValue(member); });
    return spin;
}

template <class Enum>
QComboBox* SystemForm::choice(const QString& id, Enum& member, const QStringList& captions)
{
    auto* combo = new QComboBox;
    combo->setObjectName(id);
    combo->addItems(captions);
    connect(combo, &QComboBox::currentIndexChanged, this, [this, &member](int index) {
        member = static_cast<Enum>(index);
        changed();
    });
    m_loaders.emplace_back([combo, &member] { combo->setCurrentIndex(static_cast<int>(member)); });
    return combo;
}

SecretField* SystemForm::secret(const QString& id, SecretRef& member)
{
    auto* field = new SecretField(id);
    connect(field, &SecretField::edited, this, [this, field, &member] {
        if (!m_loading)
            member = field->secret();
        changed();
    });
    m_loaders.emplace_back([field, &member] { field->setSecret(member); });
    return field;
}

void SystemForm::setSystem(const System& system)
{
    m_system = system;
    {
        const QScopedValueRollback loading(m_loading, true);
        for (const auto& load : m_loaders)
            load();
    }
    changed();
}

void SystemForm::changed()
{
    if (m_loading)
        return;
    for (const auto& [field, isShown] : m_conditionalRows)
        m_form->setRowVisible(field, isShown());
    const auto caption = [this](QWidget* field) { return static_cast<QLabel*>(m_form->labelForField(field)); };
    const QStringList secretCaptions{{}, tr("Password"), tr("Client secret"), tr("API key"), tr("Passphrase")};
    caption(m_secret)->setText(secretCaptions[static_cast<int>(m_system.logon.method)]);
    caption(m_grantSecret)
        ->setText(m_system.logon.grant == Logon::Grant::Password ? tr("Password") : tr("Refresh token"));
    caption(m_user)->setText(m_system.logon.method == Method::OAuth ? tr("Client id") : tr("User"));
    emit edited();
}

} // namespace decant::ui
