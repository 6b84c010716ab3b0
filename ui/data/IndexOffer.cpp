// SPDX-License-Identifier: MIT
#include "ui/data/IndexOffer.h"

namespace decant::ui {

IndexOffer::IndexOffer(Session& session, RowFeed& feed) : Banner("dataIndex"), m_session(session), m_feed(feed)
{
    connect(&feed, &RowFeed::slow, this, &IndexOffer::consider);
    connect(&feed, &RowFeed::restarted, this, [this] {
        if (!isHidden())
            consider();
    });
}

void IndexOffer::consider()
{
    if (m_building.isBusy())
        return;
    if (m_feed.subject().kind != Subject::Kind::Table) {
        m_advising.abandon();
        hide();
        return;
    }
    const Id tableId = m_feed.subject().id;
    m_advising.start([workspace = m_session.workspace(), tableId,
                      request = m_feed.request()](const Cancel&) { return adviseIndex(workspace, tableId, request); },
                     [this, tableId](const Result<std::optional<IndexAdvice>>& found) {
                         const std::optional<IndexAdvice> advice = found.value_or(std::nullopt);
                         say(Tone::Muted, advice ? advice->text() : QString());
                         if (advice)
                             offer(decant::tr("Add the index"),
                                   [this, tableId, taken = *advice] { add(tableId, taken); });
                     });
}

void IndexOffer::add(Id tableId, const IndexAdvice& advice)
{
    m_advising.abandon();
    sayBusy(decant::tr("Building the index"), [this] { m_building.cancel(); });
    m_building.start(std::bind_front(takeAdvice, m_session.workspace(), tableId, advice),
                     [this](const Result<>& built) {
                         hide();
                         if (!built)
                             sayError(built.error());
                         m_session.poll();
                     });
}

} // namespace decant::ui
