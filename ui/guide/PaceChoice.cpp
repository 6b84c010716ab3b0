// SPDX-License-Identifier: MIT
#include "ui/guide/PaceChoice.h"

#include <QStandardItemModel>

namespace decant::ui {

PaceChoice::PaceChoice()
    : m_paces(
          comboBox("guidePace", {tr("As of my last run"), tr("Nightly"), tr("Hourly"), tr("Live, as a remote table")}))
{
    m_paces->setPlaceholderText(tr("As scheduled in step 5"));
    setLayout(row({buddyLabel(tr("How fresh must it be?"), m_paces), m_paces, Grow{row({Grow{m_reason}, Stretch()})}}));
    m_reason->setWordWrap(false);
    connect(m_paces, &QComboBox::activated, this, [this] {
        explain();
        emit chosen();
    });
}

void PaceChoice::suggestFor(const Entity& entity, bool needsTable)
{
    m_advice = advisePace(entity);
    m_paces->setCurrentIndex(
        static_cast<int>(needsTable && m_advice.pace == Pace::Live ? Pace::Nightly : m_advice.pace));
    explain();
}

void PaceChoice::showTiming(const Timing& timing)
{
    m_paces->setCurrentIndex(-1);
    for (const Pace each : {Pace::OnDemand, Pace::Nightly, Pace::Hourly})
        if (timingOf(each) == timing)
            m_paces->setCurrentIndex(static_cast<int>(each));
    explain();
}

void PaceChoice::allowLive(bool isAllowed)
{
    static_cast<QStandardItemModel*>(m_paces->model())->item(static_cast<int>(Pace::Live))->setEnabled(isAllowed);
    if (!isAllowed && pace() == Pace::Live)
        m_paces->setCurrentIndex(static_cast<int>(Pace::Nightly));
    m_reason->setVisible(isAllowed);
}

std::optional<Pace> PaceChoice::pace() const
{
    return m_paces->currentIndex() < 0 ? std::nullopt : std::optional(static_cast<Pace>(m_paces->currentIndex()));
}

void PaceChoice::explain()
{
    const bool isLive = pace() == Pace::Live && m_advice.pace != Pace::Live;
    m_reason->setText(isLive ? tr("Nothing is stored: the rows are read from the source as you look at them.")
                             : m_advice.reason);
}

} // namespace decant::ui
