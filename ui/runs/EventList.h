// SPDX-License-Identifier: MIT
#pragma once

#include "core/workspace/Status.h"
#include "ui/widgets/Grid.h"
#include "ui/widgets/ListModel.h"

#include <QPlainTextEdit>

namespace decant::ui {

/// The newest of the scheduler's events or of the audit log, with all that the chosen one says below.
class EventList : public QWidget {
public:
    EventList(Workspace workspace, bool ofAudit);

    void refresh();

private:
    Workspace m_workspace;
    bool m_ofAudit;
    ListModel<Event> m_events;
    Grid* m_list;
    QPlainTextEdit* m_whole = new QPlainTextEdit;
};

} // namespace decant::ui
