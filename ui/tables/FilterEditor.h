// SPDX-License-Identifier: MIT
#pragma once

#include "ui/tables/TableDraft.h"
#include "ui/widgets/ConditionBuilder.h"
#include "ui/widgets/PreviewGrid.h"

namespace decant::ui {

/// A table's filter, with what is sent to the source, how many rows match, and the first of them.
class FilterEditor : public QWidget {
    Q_OBJECT

public:
    FilterEditor(TableDraft& draft, const QString& id);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* vanishedQuestion(const QString& id);
    void tryOut();

    TableDraft& m_draft;
    ConditionBuilder* m_builder;
    QLabel* m_sent;
    PreviewGrid* m_preview;
    Task m_task;
};

} // namespace decant::ui
