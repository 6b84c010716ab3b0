// SPDX-License-Identifier: MIT
#pragma once

#include "core/workspace/Roles.h"
#include "core/workspace/Sharing.h"
#include "ui/EditorPage.h"
#include "ui/widgets/PreviewGrid.h"

#include <QCheckBox>

namespace decant::ui {

/// What a role gets of each table and mart, over those rows as it sees them.
class RolesPage : public EditorPage {
public:
    explicit RolesPage(Session& session);

protected:
    std::vector<Picker::Entry> entries() const override;
    Result<> load(Id id) override;
    bool isDirty() const override { return m_role != m_loaded; }
    bool isCurrent() const override { return workspace().get<Role>(m_loaded.id) == m_loaded; }
    Action saving() const override;

private:
    QWidget* editor();
    Look accessLook(const SharedName& source) const;
    void showGrant();
    void treatSelected(Treatment treatment);
    void takeGrant();
    void preview();

    Role m_loaded;
    Role m_role;
    Grant m_grant; ///< Of the chosen table.
    ListModel<SharedName> m_sources;
    ListModel<ColumnRule> m_rules;
    Grid* m_sourceList = new Grid("roleTables", tr("Tables and marts"), &m_sources);
    Grid* m_ruleList = new Grid("roleColumns", tr("Columns"), &m_rules);
    QLineEdit* m_name = lineEdit("roleName");
    QLineEdit* m_databaseRole = lineEdit("roleDatabase", tr("For warehouses; the name by default"));
    QCheckBox* m_isGranted = new QCheckBox(tr("Granted"));
    QLineEdit* m_query = lineEdit("roleQuery", tr("Only rows like CompanyCode=1000"));
    PreviewGrid* m_rows = new PreviewGrid("roleRows", tr("The rows as the role gets them"));
    Task m_previewing;
};

} // namespace decant::ui
