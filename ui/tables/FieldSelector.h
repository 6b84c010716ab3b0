// SPDX-License-Identifier: MIT
#pragma once

#include "ui/tables/FieldsModel.h"
#include "ui/widgets/Grid.h"

#include <QCheckBox>

namespace decant::ui {

class FieldSelector : public QWidget {
    Q_OBJECT

public:
    FieldSelector(TableDraft& draft, const QString& id);

private:
    void moveCurrent(int step);
    void summarize();

    TableDraft& m_draft;
    FieldsModel m_fields;
    QLineEdit* m_search;
    QCheckBox* m_selectedOnly = new QCheckBox(tr("Selected only"));
    QCheckBox* m_searchIndex = new QCheckBox(tr("Search index"));
    Grid* m_list;
    QLabel* m_summary;
};

} // namespace decant::ui
