// SPDX-License-Identifier: MIT
#pragma once

#include "ui/widgets/CodeEdit.h"

namespace decant::ui {

/// Edits SQL, and completes the names of tables and of the columns of those that it mentions.
class SqlEdit : public CodeEdit {
public:
    SqlEdit();

    void setTables(QHash<QString, QStringList> columnsByTable) { m_tables = std::move(columnsByTable); }

protected:
    QStringList namesFor(const QString& object, const QString& word) const override;
    QString spelled(const QString& name, bool followsDot) const override;

private:
    QHash<QString, QStringList> m_tables;
};

} // namespace decant::ui
