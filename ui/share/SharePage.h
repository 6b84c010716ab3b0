// SPDX-License-Identifier: MIT
#pragma once

#include "ui/Page.h"

#include <QStackedWidget>
#include <QTabBar>

namespace decant::ui {

/// The pages on what leaves the workspace, under one row of tabs.
class SharePage : public Page {
public:
    explicit SharePage(Session& session);

    void open(Id) override { current().open(0); }
    void refresh() override { current().refresh(); }
    bool mayLeave() override { return current().mayLeave(); }
    void save() override { current().save(); }

private:
    Page& current() const { return *static_cast<Page*>(m_pages->currentWidget()); }

    QTabBar* m_tabs = new QTabBar;
    QStackedWidget* m_pages = new QStackedWidget;
};

} // namespace decant::ui
