// SPDX-License-Identifier: MIT
#pragma once

#include "core/workspace/Records.h"
#include "ui/Session.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Grid.h"
#include "ui/widgets/ListModel.h"
#include "ui/widgets/Task.h"

namespace decant::ui {

/// Compares a saved table with its source, and offers the ways to set it right.
class VerifyPanel : public QWidget {
public:
    explicit VerifyPanel(Session& session);

    void showTable(const Extraction& saved);
    /// Not while the table is edited or runs.
    void setUsable(bool usable);

private:
    struct Difference {
        Look kind;
        QString key;
    };

    static QString tr(const char* text) { return decant::tr(text); }

    QWidget* reloads();
    void start(bool repairs, const RunOptions& options = {});
    void present(const Differences& found, bool wereRepaired);

    Session& m_session;
    Id m_tableId = 0;
    ListModel<Difference> m_differences;
    Grid* m_list;
    QLabel* m_state = mutedLabel({}, "verifyState");
    QPushButton* m_verify = button(tr("Verify"), "verifyStart", "succeeded");
    QWidget* m_reloads;
    Banner* m_banner = new Banner("verifyBanner");
    Task m_task;
};

} // namespace decant::ui
