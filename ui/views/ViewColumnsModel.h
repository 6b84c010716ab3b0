// SPDX-License-Identifier: MIT
#pragma once

#include "core/workspace/Views.h"
#include "ui/widgets/ListModel.h"

namespace decant::ui {

struct ViewColumnChoice {
    OfferedColumn offered; ///< With the view's name and description for it.
    bool isShown = false;
};

/// The columns that a view can show, its own first, each with a tick, a name and a description.
class ViewColumnsModel : public ListModel<ViewColumnChoice> {
public:
    enum Section { Source, Name, Description };

    ViewColumnsModel();

    void load(const View& view, const std::vector<OfferedColumn>& offered);
    std::vector<ViewColumn> shown() const;
    /// Swaps a column with the one before or after it. False at the end of the list.
    bool move(int line, int step);

    QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
};

} // namespace decant::ui
