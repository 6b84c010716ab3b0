// SPDX-License-Identifier: MIT
#pragma once

#include "ui/tables/MapModel.h"
#include "ui/widgets/PreviewGrid.h"

namespace decant::ui {

/// The transform map, over sample rows as the source sends them and as the table would store them.
class MapEditor : public QWidget {
    Q_OBJECT

public:
    MapEditor(TableDraft& draft, const QString& id);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void addColumn();
    void removeColumn();
    void showPreview();
    void revealCurrent();

    TableDraft& m_draft;
    MapModel m_map;
    Grid* m_lines;
    PreviewGrid* m_source;
    PreviewGrid* m_result;
    Banner* m_keyAdvice;
};

} // namespace decant::ui
