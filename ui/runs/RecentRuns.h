// SPDX-License-Identifier: MIT
#pragma once

#include "ui/Session.h"
#include "ui/widgets/ListModel.h"

#include <QWidget>

namespace decant::ui {

/// The last few runs of a table or a schedule, beside its editor. Each leads to the Runs screen.
class RecentRuns : public QWidget {
public:
    RecentRuns(Session& session, const QString& id);

    void showRuns(RunFilter filter);

private:
    Session& m_session;
    ListModel<Run> m_runs;
    bool m_namesTables = false;
};

} // namespace decant::ui
