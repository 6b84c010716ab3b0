// SPDX-License-Identifier: MIT
#include "ui/models/EntitiesModel.h"

namespace decant::ui {

EntitiesModel::EntitiesModel(std::function<void(const QString&, bool)> onTick)
    : ListModel({{decant::tr("Entity"),
                  [](const EntitySummary& entity) {
                      return Look{.text = entity.label, .iconName = entity.isService ? u"folder"_s : QString()};
                  }},
                 {decant::tr("Name"), [](const EntitySummary& entity) { return Look{entity.name, Tone::Muted}; }}}),
      m_onTick(std::move(onTick))
{
}

void EntitiesModel::setTicked(const QStringList& names)
{
    m_ticked = names;
    refresh();
}

QVariant EntitiesModel::data(const QModelIndex& index, int role) const
{
    if (role == Qt::CheckStateRole && hasTick(index))
        return m_ticked.contains(at(index.row())->name, Qt::CaseInsensitive) ? Qt::Checked : Qt::Unchecked;
    return ListModel::data(index, role);
}

bool EntitiesModel::setData(const QModelIndex& index, const QVariant& value, int role)
{
    if (role != Qt::CheckStateRole || !hasTick(index))
        return false;
    m_onTick(at(index.row())->name, value.toInt() == Qt::Checked);
    return true;
}

Qt::ItemFlags EntitiesModel::flags(const QModelIndex& index) const
{
    return ListModel::flags(index) | (hasTick(index) ? Qt::ItemIsUserCheckable : Qt::NoItemFlags);
}

} // namespace decant::ui
