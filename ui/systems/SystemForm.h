// SPDX-License-Identifier: MIT
#pragma once

#include "core/catalog/Secrets.h"
#include "ui/systems/SecretField.h"
#include "ui/widgets/Form.h"

namespace decant::ui {

/// Edits a System, and shows only the rows that its logon and proxy need.
class SystemForm : public Form {
public:
    SystemForm();

    void setSystem(const System& system);
    const System& system() const { return m_system; }
    Secrets typedSecrets() const { return {m_secret->typed(), m_proxySecret->typed(), m_grantSecret->typed()}; }

protected:
    void adapt() override;

private:
    void addConnection();
    void addFunctions();
    void addLogon();
    void addNetwork();
    bool isSap() const;
    SecretField* secret(const QString& id, SecretRef& member);

    System m_system;
    SecretField* m_secret = nullptr;
    SecretField* m_proxySecret = nullptr;
    SecretField* m_grantSecret = nullptr;
    QLineEdit* m_user = nullptr;
    QLineEdit* m_url = nullptr;
};

} // namespace decant::ui
