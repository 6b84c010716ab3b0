// SPDX-License-Identifier: MIT
#pragma once

#include "ui/tables/TableDraft.h"
#include "ui/widgets/Grid.h"

namespace decant::ui {

/// The source's fields beside a map, to search and to drag from. Those that the map takes have a tick.
class FieldList : public QWidget {
    Q_OBJECT

public:
    FieldList(TableDraft& draft, const QString& id);

signals:
    void picked(const QString& field);

protected:
    void showEvent(QShowEvent* event) override;

private:
    class Fields;

    void list();

    TableDraft& m_draft;
    QLineEdit* m_search;
    Fields* m_fields;
};

} // namespace decant::ui
