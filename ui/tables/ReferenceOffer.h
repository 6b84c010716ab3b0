// SPDX-License-Identifier: MIT
#pragma once

#include "core/workspace/Tables.h"
#include "ui/Session.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Task.h"

namespace decant::ui {

/// Offers to add the tables that a table's references lead to, while some are missing.
class ReferenceOffer : public Banner {
public:
    ReferenceOffer(Session& session, const QString& id) : Banner(id), m_session(session) {}

    void showTable(Id tableId);

private:
    void add(Id tableId);

    Session& m_session;
    Task m_task;
};

} // namespace decant::ui
