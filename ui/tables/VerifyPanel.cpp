// SPDX-License-Identifier: MIT
#include "ui/tables/VerifyPanel.h"

#include <QDateTimeEdit>

namespace decant::ui {

VerifyPanel::VerifyPanel(Session& session)
    : m_session(session),
      m_differences({{tr("Difference"), [](const Difference& each) { return each.kind; }},
                     {tr("Key"), [](const Difference& each) { return Look{each.key}; }}}),
      m_list(new Grid("verifyList", tr("Differences"), &m_differences)),
      m_reloads(reloads())
{
    m_list->setWidths({30});
    m_list->setPlaceholder(
        tr("Verify compares keys and change stamps with the source, and lists the rows that differ."));
    setLayout(column({row({Grow{m_state}, m_verify}), m_banner, Grow{m_list}, m_reloads}));
    connect(m_verify, &QPushButton::clicked, this, [this] { start(false); });
}

QWidget* VerifyPanel::reloads()
{
    auto* since = new QDateTimeEdit(QDate::currentDate().addDays(-7).startOfDay());
    since->setObjectName("reloadDate");
    since->setAccessibleName(tr("Reload from"));
    since->setDisplayFormat("yyyy-MM-dd HH:mm");
    since->setCalendarPopup(true);
    const auto running = [this](const QString& text, const QString& id, const QString& tip,
                                const std::function<RunOptions()>& options) {
        QPushButton* made = button(text, id);
        made->setToolTip(tip);
        connect(made, &QPushButton::clicked, this, [this, options] { m_session.run(m_tableId, options()); });
        return made;
    };
    return panel(
        row({running(tr("Reload from"), "reloadSince", tr("Reads again what has changed since this date."),
                     [since] { return RunOptions{.since = since->dateTime()}; }),
             since, Stretch(),
             running(tr("Sweep"), "reloadSweep", tr("A run that also compares all keys and change stamps."),
                     [] { return RunOptions{.sweep = true}; }),
             running(tr("Full load"), "reloadFull", tr("Reads all rows."), [] { return RunOptions{.full = true}; }),
             running(tr("Replay"), "reloadReplay",
                     tr("Rebuilds the table from the raw landing with today's map, with no request."),
                     [] { return RunOptions{.replay = true}; })}));
}

void VerifyPanel::showTable(const Extraction& saved)
{
    if (std::exchange(m_tableId, saved.table.id) != saved.table.id) {
        m_task.abandon();
        m_banner->hide();
        m_differences.setItems({});
    }
    m_state->setText(
        describeLoading(saved.table, saved.model.entity, syncOf(m_session.workspace(), m_tableId).value_or(Sync())));
}

void VerifyPanel::setUsable(bool usable)
{
    m_verify->setEnabled(usable);
    m_reloads->setEnabled(usable);
}

void VerifyPanel::start(bool repairs, const RunOptions& options)
{
    m_banner->sayBusy(tr("Comparing with the source"), [this] { m_task.cancel(); });
    m_task.start([workspace = m_session.workspace(), id = m_tableId, repairs,
                  options](const Cancel& cancel) { return verify(workspace, id, repairs, options, cancel); },
                 [this, repairs](const Result<Differences>& found) {
                     m_banner->hide();
                     if (found)
                         present(*found, repairs);
                     else if (found.error().kind != Error::Kind::NeedsApproval)
                         m_banner->sayError(found.error());
                     else if (confirm(this, found.error().message, tr("Repair and delete")))
                         start(true, {.allowDeletes = true});
                 });
}

void VerifyPanel::present(const Differences& found, bool wereRepaired)
{
    std::vector<Difference> lines;
    for (const auto& [group, word, iconName] : {std::tuple(found.missing, tr("Missing from the copy"), u"add"_s),
                                                std::tuple(found.extra, tr("Extra: not at the source"), u"remove"_s),
                                                std::tuple(found.stale, tr("Stale"), u"refresh"_s)})
        for (const QString& key : group.keys)
            lines.push_back({{.text = word, .iconName = iconName}, key});
    m_differences.setItems(lines);
    const bool isRight = found.isEmpty() || wereRepaired;
    m_banner->say(isRight ? Tone::Good : Tone::Warning, found.text(wereRepaired));
    if (!isRight)
        m_banner->offer(tr("Repair these rows"), [this] { start(true); });
}

} // namespace decant::ui
