// SPDX-License-Identifier: MIT
#pragma once

#include "core/workspace/Tables.h"
#include "ui/Session.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Picker.h"

namespace decant::ui {

/// Shows a run's progress, or why it failed, with the next step.
class RunBanner : public Banner {
public:
    RunBanner(Session& session, const QString& id) : Banner(id), m_session(session) {}

    void showRun(const Run& run);
    /// The table's latest run or, when that says nothing, that its rows wait for one.
    void showTable(const Table& table, const std::function<void()>& revertMap = {});

private:
    Session& m_session;
};

/// Tables for a Picker, each with the status of its latest run.
std::vector<Picker::Entry> tableEntries(const std::vector<TableStatus>& tables);

} // namespace decant::ui
