// SPDX-License-Identifier: MIT
#include "ui/share/SharePage.h"

#include "ui/share/MartsPage.h"
#include "ui/share/RolesPage.h"
#include "ui/share/SendPage.h"
#include "ui/share/WarehousesPage.h"

namespace decant::ui {

SharePage::SharePage(Session& session) : Page(session)
{
    m_tabs->setObjectName("shareTabs");
    m_tabs->setExpanding(false);
    m_tabs->setDrawBase(false);
    const QList<std::pair<QString, Page*>> pages{{tr("Export and publish"), new SendPage(session)},
                                                 {tr("Marts"), new MartsPage(session)},
                                                 {tr("Roles"), new RolesPage(session)},
                                                 {tr("Warehouses"), new WarehousesPage(session)}};
    for (const auto& [title, page] : pages) {
        m_tabs->addTab(title);
        m_pages->addWidget(page);
    }
    QHBoxLayout* tabs = row({m_tabs, Stretch()});
    tabs->setContentsMargins(20, 12, 20, 0);
    setLayout(column({tabs, Grow{m_pages}}));
    layout()->setSpacing(0);
    connect(m_tabs, &QTabBar::currentChanged, this, [this](int tab) {
        if (tab == m_pages->currentIndex())
            return;
        if (mayLeave()) {
            m_pages->setCurrentIndex(tab);
            current().open(0);
        }
        m_tabs->setCurrentIndex(m_pages->currentIndex());
    });
}

} // namespace decant::ui
