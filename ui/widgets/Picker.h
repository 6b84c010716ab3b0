// SPDX-License-Identifier: MIT
#pragma once

#include "ui/widgets/Grid.h"
#include "ui/widgets/ListModel.h"
#include "ui/widgets/Parts.h"

namespace decant::ui {

/// The searchable list at the left of a screen. It shows the choice that it is given, and reports the user's.
class Picker : public QWidget {
    Q_OBJECT

public:
    struct Entry {
        Id id = 0;
        Look look;
    };

    Picker(const QString& id, const QString& searchPrompt);

    void setEntries(std::vector<Entry> entries);
    const std::vector<Entry>& entries() const { return m_entries; }
    bool has(Id id) const;
    void setChosen(Id id);
    /// Lets the user select more entries beside the chosen one.
    void allowSeveral() { m_list->setSelectionMode(QAbstractItemView::ExtendedSelection); }
    std::vector<Id> selectedIds() const;

signals:
    void picked(decant::Id id);

private:
    void showMatches();

    std::vector<Entry> m_entries;
    ListModel<Entry> m_matches;
    QLineEdit* m_search;
    Grid* m_list;
    Id m_chosen = 0;
    bool m_updating = false;
};

} // namespace decant::ui
