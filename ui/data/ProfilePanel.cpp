// SPDX-License-Identifier: MIT
#include "ui/data/ProfilePanel.h"

#include <QHideEvent>

namespace decant::ui {

ProfilePanel::ProfilePanel(Workspace workspace, const RowFeed& feed)
    : m_workspace(std::move(workspace)),
      m_feed(feed),
      m_bars({{tr("Value"), [](const Profile::Bar& bar) { return Look{bar.label}; }},
              {tr("Rows"),
               [this](const Profile::Bar& bar) {
                   Look look = countLook(bar.count);
                   look.share = static_cast<double>(bar.count) / static_cast<double>(m_longestBar);
                   return look;
               },
               true}})
{
    m_facts->setWordWrap(true);
    m_facts->setMinimumWidth(1);
    m_facts->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto* chart = new Grid("profileBars", tr("Values and how often they occur"), &m_bars);
    chart->setWidths({24});
    chart->setAlternatingRowColors(false);
    QPushButton* close = button(tr("Close"), "profileClose");
    setLayout(column({row({Grow{m_title}, close}), m_banner, m_facts, m_caption, Grow{chart}}));
    connect(close, &QPushButton::clicked, this, &QWidget::hide);
    hide();
}

void ProfilePanel::showColumn(const QString& name)
{
    m_column = name;
    m_title->setText(name);
    present({});
    m_facts->clear();
    m_banner->sayBusy(tr("Reading"), [this] { m_task.cancel(); });
    show();
    m_task.start(std::bind_front(profileColumn, m_workspace, m_feed.subject(), name, m_feed.request()),
                 [this](const Result<Profile>& profile) {
                     m_banner->hide();
                     if (profile)
                         present(*profile);
                     else
                         m_banner->sayError(profile.error());
                 });
}

void ProfilePanel::present(const Profile& profile)
{
    m_facts->setText(profile.text());
    m_caption->setText(profile.isHistogram ? tr("How the values are spread") : tr("The most frequent values"));
    m_longestBar = 1;
    for (const Profile::Bar& bar : profile.bars)
        m_longestBar = std::max(m_longestBar, bar.count);
    m_bars.setItems(profile.bars);
}

void ProfilePanel::hideEvent(QHideEvent*)
{
    if (isHidden())
        m_task.abandon();
}

} // namespace decant::ui
