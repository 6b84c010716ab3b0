// SPDX-License-Identifier: MIT
#pragma once

#include "ui/maps/ColumnForm.h"
#include "ui/maps/MapModel.h"
#include "ui/maps/PreviewPanel.h"

class QTabWidget;

namespace decant::ui {

/// The transform map, over its result for sample rows.
class MapEditor : public QWidget {
    Q_OBJECT

public:
    MapEditor(TableDraft& draft, const QString& id);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* columns(const QString& id);
    QWidget* tools(const QString& id);
    void addColumn(const QString& field);
    void followDraft();
    void showCurrent();

    TableDraft& m_draft;
    MapModel m_map;
    Grid* m_lines;
    ColumnForm* m_form;
    PreviewPanel* m_preview;
    QTabWidget* m_tabs;
    int m_line = 0; ///< Kept while the lines are reset.
};

} // namespace decant::ui
