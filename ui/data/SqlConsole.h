// SPDX-License-Identifier: MIT
#pragma once

#include "core/workspace/Sql.h"
#include "ui/data/SqlEdit.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/PreviewGrid.h"
#include "ui/widgets/Task.h"

namespace decant::ui {

/// Runs read-only SQL over the copy and the live models, in the background.
class SqlConsole : public QWidget {
public:
    explicit SqlConsole(Workspace workspace);

protected:
    void showEvent(QShowEvent* event) override;

private:
    static QString tr(const char* text) { return decant::tr(text); }
    void run();

    Workspace m_workspace;
    SqlEdit* m_edit = new SqlEdit;
    PreviewGrid* m_rows = new PreviewGrid("sqlRows", tr("Result rows"));
    Banner* m_banner = new Banner("sqlBanner");
    QLabel* m_summary = mutedLabel({}, "sqlSummary");
    Task m_running;
    Task m_listing;
};

} // namespace decant::ui
