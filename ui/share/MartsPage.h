// SPDX-License-Identifier: MIT
#pragma once

#include "core/workspace/Marts.h"
#include "ui/EditorPage.h"
#include "ui/data/SqlEdit.h"
#include "ui/widgets/PreviewGrid.h"

#include <QCheckBox>

namespace decant::ui {

class MartsPage : public EditorPage {
public:
    explicit MartsPage(Session& session);

protected:
    std::vector<Picker::Entry> entries() const override;
    Result<> load(Id id) override;
    bool isDirty() const override { return edited() != m_loaded; }
    bool isCurrent() const override { return workspace().get<Mart>(m_loaded.id) == m_loaded; }
    Action saving() const override;

private:
    Mart edited() const { return {m_loaded.id, m_name->text(), m_sql->toPlainText(), m_isMaterialized->isChecked()}; }
    void preview();

    Mart m_loaded;
    QLineEdit* m_name = lineEdit("martName");
    QCheckBox* m_isMaterialized = new QCheckBox(tr("Store its rows, and refresh them after runs"));
    SqlEdit* m_sql = new SqlEdit;
    PreviewGrid* m_rows = new PreviewGrid("martRows", tr("The first rows"));
    Task m_previewing;
    Task m_listing;
};

} // namespace decant::ui
