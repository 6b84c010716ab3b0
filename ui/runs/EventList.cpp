// SPDX-License-Identifier: MIT
#include "ui/runs/EventList.h"

#include "ui/widgets/Parts.h"

#include <QJsonDocument>

namespace decant::ui {
namespace {

constexpr int mostListed = 500;

Look kindLook(const Event& event)
{
    const auto look = [](const QString& word, const QString& iconName, Tone tone) {
        return Look{word, Tone::Plain, iconName, tone};
    };
    // In the order of Event::Kind.
    return std::array{
        look(tr("Created"), "add", Tone::Muted),     look(tr("Changed"), "refresh", Tone::Muted),
        look(tr("Removed"), "remove", Tone::Muted),  look(tr("Deletes approved"), "warning", Tone::Warning),
        look(tr("Exported"), "share", Tone::Muted),  look(tr("Published"), "share", Tone::Muted),
        look(tr("Note"), "info", Tone::Muted),       look(tr("Skipped"), "cancelled", Tone::Muted),
        look(tr("Failed"), "failed", Tone::Bad),     look(tr("Recovered"), "succeeded", Tone::Good),
        look(tr("Stale"), "warning", Tone::Warning), look(tr("Suspended"), "failed", Tone::Bad),
        look(tr("Resumed"), "succeeded", Tone::Good)}
        .at(static_cast<size_t>(event.kind));
}

std::vector<ListModel<Event>::Heading> headings(bool ofAudit)
{
    std::vector<ListModel<Event>::Heading> all{
        {tr("Time"), [](const Event& event) { return Look{formatInstant(event.time)}; }},
        {tr("Event"), kindLook},
        {tr("Of"), [](const Event& event) { return Look{event.subject}; }},
        {tr("Details"), [](const Event& event) { return Look{event.text, Tone::Muted}; }}};
    if (ofAudit)
        all.insert(all.begin() + 3, {tr("By"), [](const Event& event) { return Look{event.user}; }});
    return all;
}

QString wholeText(const Event& event)
{
    if (const QStringList differences = event.differences(); !differences.isEmpty())
        return differences.mid(0, mostListed).join(u'\n');
    return event.isAudit()
               ? QString::fromUtf8(
                     QJsonDocument::fromJson((event.after.isEmpty() ? event.before : event.after).toUtf8()).toJson())
               : event.text;
}

} // namespace

EventList::EventList(Workspace workspace, bool ofAudit)
    : m_workspace(std::move(workspace)),
      m_ofAudit(ofAudit),
      m_events(headings(ofAudit)),
      m_list(new Grid(ofAudit ? u"auditList"_s : u"eventList"_s,
                      ofAudit ? decant::tr("Audit log") : decant::tr("Events"), &m_events))
{
    m_list->setWidths({18, 20, 26, 16});
    m_list->setPlaceholder(decant::tr("Alerts show here, and so do starts that were skipped or held back."));
    m_whole->setObjectName(m_list->objectName() + "Whole");
    m_whole->setAccessibleName(decant::tr("Details"));
    m_whole->setReadOnly(true);
    setLayout(column({splitter(Qt::Vertical, m_list, 72, m_whole, 28)}));
    connect(m_list->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        if (const Event* event = m_events.at(m_list->currentRow()))
            m_whole->setPlainText(wholeText(*event));
    });
}

void EventList::refresh()
{
    const std::vector<Event> newest = eventsOf(m_workspace, m_ofAudit, 1).value_or(std::vector<Event>());
    const Event* shown = m_events.at(0);
    if (newest.empty() || (shown && shown->time == newest.front().time && shown->subject == newest.front().subject))
        return;
    m_events.setItems({});
    m_events.setItems(eventsOf(m_workspace, m_ofAudit, mostListed).value_or(std::vector<Event>()));
    m_list->selectRow(0);
}

} // namespace decant::ui
