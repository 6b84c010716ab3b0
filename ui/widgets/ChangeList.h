// SPDX-License-Identifier: MIT
#pragma once

#include "core/store/History.h"
#include "ui/widgets/Grid.h"
#include "ui/widgets/ListModel.h"

namespace decant::ui {

/// Changes from a table's history, field by field: those of one run by their key, or those of one row by their time.
class ChangeList : public Grid {
public:
    enum class By { Key, Time };

    ChangeList(const QString& id, By by);

    void setChanges(std::vector<Change> changes);
    const Change* at(int row) const { return changes().at(row); }

private:
    ListModel<Change>& changes() const { return *static_cast<ListModel<Change>*>(model()); }
};

} // namespace decant::ui
