// SPDX-License-Identifier: MIT
#pragma once

#include "ui/widgets/ListModel.h"

namespace decant::ui {

/// The entities that a search found, with a tick for each where several may be chosen.
class EntitiesModel : public ListModel<EntitySummary> {
public:
    /// Without `onTick` there are no ticks.
    explicit EntitiesModel(std::function<void(const QString& name, bool on)> onTick);

    void setTicked(const QStringList& names);

    QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;

private:
    bool hasTick(const QModelIndex& index) const
    {
        return m_onTick && index.column() == 0 && !at(index.row())->isService;
    }

    std::function<void(const QString&, bool)> m_onTick;
    QStringList m_ticked;
};

} // namespace decant::ui
