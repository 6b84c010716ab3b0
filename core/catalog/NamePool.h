// SPDX-License-Identifier: MIT
#pragma once

#include <QSet>
#include <QStringList>

namespace decant {

/// Finds names that no other has, ignoring case as SQLite does.
class NamePool {
public:
    explicit NamePool(const QStringList& taken)
    {
        for (const QString& name : taken)
            m_taken.insert(name.toCaseFolded());
    }

    QString claim(const QString& wanted)
    {
        QString name = wanted;
        for (int suffix = 2; m_taken.contains(name.toCaseFolded()); ++suffix)
            name = wanted + u'_' + QString::number(suffix);
        m_taken.insert(name.toCaseFolded());
        return name;
    }

private:
    QSet<QString> m_taken;
};

} // namespace decant
