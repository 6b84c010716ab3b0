// SPDX-License-Identifier: MIT
#pragma once

#include "core/workspace/Indexing.h"
#include "ui/Session.h"
#include "ui/data/RowFeed.h"
#include "ui/widgets/Banner.h"

namespace decant::ui {

/// When a feed is slow, offers the index that would help.
class IndexOffer : public Banner {
public:
    IndexOffer(Session& session, RowFeed& feed);

private:
    void consider();
    void add(Id tableId, const IndexAdvice& advice);

    Session& m_session;
    RowFeed& m_feed;
    Task m_advising;
    Task m_building;
};

} // namespace decant::ui
