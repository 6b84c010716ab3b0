// SPDX-License-Identifier: MIT
#pragma once

#include "ui/widgets/CodeEdit.h"

namespace decant::ui {

/// Edits JavaScript, and completes the members of `source` and the like.
class ScriptEdit : public CodeEdit {
public:
    ScriptEdit(const QString& id, const QString& accessibleName);

    void setMembers(const QString& object, const QStringList& names) { m_members[object] = names; }

protected:
    QStringList namesFor(const QString& object, const QString&) const override { return m_members.value(object); }
    QString spelled(const QString& name, bool followsDot) const override;

private:
    QHash<QString, QStringList> m_members{{u"log"_s, {"info", "warn", "error"}}};
};

} // namespace decant::ui
