// SPDX-License-Identifier: MIT
#include "ui/systems/SecretField.h"

namespace decant::ui {

using Place = SecretRef::Place;

SecretField::SecretField(const QString& id) : m_text(lineEdit(id))
{
    m_place->setObjectName(id + "Place");
    m_place->setAccessibleName(tr("Where the secret is kept"));
    m_place->addItem(tr("In the keychain"), static_cast<int>(Place::Keychain));
    m_place->addItem(tr("In a variable"), static_cast<int>(Place::Environment));
    m_place->addItem(tr("In a file"), static_cast<int>(Place::File));
    setLayout(row({Grow{m_text}, m_place}));
    setFocusProxy(m_text);
    connect(m_place, &QComboBox::currentIndexChanged, this, [this] {
        showPlace();
        emit edited();
    });
    connect(m_text, &QLineEdit::textChanged, this, &SecretField::edited);
}

Place SecretField::place() const
{
    return static_cast<Place>(m_place->currentData().toInt());
}

void SecretField::setSecret(const SecretRef& secret)
{
    m_stored = secret;
    m_place->setCurrentIndex(std::max(m_place->findData(static_cast<int>(secret.place)), 0));
    showPlace();
}

void SecretField::showPlace()
{
    const bool isStoredHere = place() == m_stored.place;
    m_text->setText(isStoredHere && place() != Place::Keychain ? m_stored.name : QString());
    m_text->setEchoMode(place() == Place::Keychain ? QLineEdit::Password : QLineEdit::Normal);
    if (place() == Place::Keychain)
        m_text->setPlaceholderText(isStoredHere ? tr("Stored; type to replace it") : QString());
    else
        m_text->setPlaceholderText(place() == Place::File ? tr("The path of an owner-only file")
                                                          : tr("The environment variable's name"));
}

SecretRef SecretField::secret() const
{
    if (place() != Place::Keychain)
        return {place(), m_text->text().trimmed()};
    return m_stored.place == Place::Keychain ? m_stored : SecretRef();
}

std::optional<QString> SecretField::typed() const
{
    if (place() != Place::Keychain || m_text->text().isEmpty() || isHidden())
        return std::nullopt;
    return m_text->text();
}

} // namespace decant::ui
