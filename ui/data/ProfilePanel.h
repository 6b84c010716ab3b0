// SPDX-License-Identifier: MIT
#pragma once

#include "ui/data/RowFeed.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Grid.h"
#include "ui/widgets/ListModel.h"

namespace decant::ui {

/// What one column holds, in the rows that a feed selects.
class ProfilePanel : public QWidget {
public:
    ProfilePanel(Workspace workspace, const RowFeed& feed);

    void showColumn(const QString& name);
    const QString& shownColumn() const { return m_column; }

protected:
    void hideEvent(QHideEvent* event) override;

private:
    static QString tr(const char* text) { return decant::tr(text); }
    void present(const Profile& profile);

    Workspace m_workspace;
    const RowFeed& m_feed;
    QString m_column;
    qint64 m_longestBar = 1;
    ListModel<Profile::Bar> m_bars;
    QLabel* m_title = heading({});
    QLabel* m_facts = label({}, "profileFacts");
    QLabel* m_caption = mutedLabel();
    Banner* m_banner = new Banner("profileBanner");
    Task m_task;
};

} // namespace decant::ui
