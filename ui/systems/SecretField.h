// SPDX-License-Identifier: MIT
#pragma once

#include "core/catalog/System.h"
#include "ui/widgets/Parts.h"

#include <QComboBox>

namespace decant::ui {

/// A secret to type, or the variable or file that holds it. A stored secret is never read back.
class SecretField : public QWidget {
    Q_OBJECT

public:
    explicit SecretField(const QString& id);

    void setSecret(const SecretRef& secret);
    SecretRef secret() const;
    std::optional<QString> typed() const;

signals:
    void edited();

private:
    SecretRef::Place place() const;
    void showPlace();

    QComboBox* m_place = new QComboBox;
    QLineEdit* m_text;
    SecretRef m_stored;
};

} // namespace decant::ui
