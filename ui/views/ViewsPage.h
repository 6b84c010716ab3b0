// SPDX-License-Identifier: MIT
#pragma once

#include "ui/EditorPage.h"
#include "ui/views/ViewColumnsModel.h"
#include "ui/widgets/PreviewGrid.h"

#include <QComboBox>

namespace decant::ui {

/// Semantic views: a base, its relations and the columns under business names, over their first rows.
class ViewsPage : public EditorPage {
public:
    explicit ViewsPage(Session& session);

protected:
    std::vector<Picker::Entry> entries() const override;
    Result<> load(Id id) override;
    bool isDirty() const override { return m_view != m_loaded; }
    bool isCurrent() const override { return workspace().get<View>(m_loaded.id) == m_loaded; }
    Action saving() const override;
    void updateButtons() override;

private:
    QWidget* editor();
    QLayout* relationsPart();
    QLayout* columnsPart();
    void listSubjects();
    void chooseBase();
    void relate();
    void follow(const Result<>& edit);
    Result<> showView();
    void preview();

    View m_loaded;
    View m_view;
    ViewColumnsModel m_columns;
    ListModel<Relation> m_relations;
    QLineEdit* m_name = lineEdit("viewName");
    QLineEdit* m_description = lineEdit("viewDescription", tr("What its rows are"));
    QComboBox* m_base = comboBox("viewBase", {});
    QComboBox* m_target = comboBox("viewTarget", {});
    QLineEdit* m_by = lineEdit("viewBy", tr("By columns, if not by a reference"));
    Grid* m_relationList;
    QPushButton* m_unrelate = iconButton(tr("Remove the relation"), "viewUnrelate", "remove");
    QPushButton* m_browse = button(tr("Show rows"), "viewBrowse");
    PreviewGrid* m_rows = new PreviewGrid("viewRows", tr("The first rows"));
    Task m_previewing;
};

} // namespace decant::ui
