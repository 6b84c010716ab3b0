// SPDX-License-Identifier: MIT
#pragma once

#include "core/catalog/Secrets.h"
#include "ui/systems/SecretField.h"

#include <QFormLayout>
#include <QScrollArea>

namespace decant::ui {

/// Edits a System, and shows only the rows that its logon and proxy need.
class SystemForm : public QScrollArea {
    Q_OBJECT

public:
    SystemForm();

    void setSystem(const System& system);
    const System& system() const { return m_system; }
    Secrets typedSecrets() const { return {m_secret->typed(), m_proxySecret->typed(), m_grantSecret->typed()}; }

signals:
    void edited();

private:
    using Condition = std::function<bool()>;

    void addConnection();
    void addLogon();
    void addNetwork();
    void addSection(const QString& title);
    void addRow(const QString& caption, QWidget* field, const Condition& isShown = {});
    void changed();
    bool isSap() const;

    // Each makes a field that edits a member of m_system.
    QLineEdit* text(const QString& id, QString& member, const QString& placeholder = {});
    QLineEdit* file(const QString& id, QString& member, const QString& placeholder);
    QWidget* flag(const QString& id, bool& member, const QString& caption);
    QWidget* number(const QString& id, int& member, int highest, const QString& suffix = {});
    template <class Enum>
    QComboBox* choice(const QString& id, Enum& member, const QStringList& captions);
    SecretField* secret(const QString& id, SecretRef& member);

    System m_system;
    QFormLayout* m_form = new QFormLayout;
    SecretField* m_secret = nullptr;
    SecretField* m_proxySecret = nullptr;
    SecretField* m_grantSecret = nullptr;
    QLineEdit* m_user = nullptr;
    QLineEdit* m_url = nullptr;
    std::vector<std::function<void()>> m_loaders;
    std::vector<std::pair<QWidget*, Condition>> m_conditionalRows;
    bool m_loading = false;
};

} // namespace decant::ui
