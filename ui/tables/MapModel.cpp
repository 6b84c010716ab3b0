// SPDX-License-Identifier: MIT
#include "ui/tables/MapModel.h"

namespace decant::ui {

MapModel::MapModel(TableDraft& draft) : ListModel(headings()), m_draft(draft)
{
    for (const auto signal : {&TableDraft::loaded, &TableDraft::changed})
        connect(&draft, signal, this, [this] { setItems(m_draft.table().columns); });
}

std::vector<MapModel::Heading> MapModel::headings() const
{
    using decant::tr;
    const auto sourceType = [this](const Column& column) {
        const Field* field = findNamed(m_draft.entity().fields, column.field);
        return Look{field ? formatType(*field) : QString(), Tone::Muted};
    };
    return {{tr("Source field"), [](const Column& column) { return Look{column.field}; }},
            {tr("Source type"), sourceType},
            {tr("Column"), [](const Column& column) { return Look{.text = column.name, .iconName = "next"}; }},
            {tr("Type"), [](const Column& column) { return Look{nameOf(column.type)}; }},
            {tr("Coalesce key"), [](const Column&) { return Look(); }}};
}

QVariant MapModel::data(const QModelIndex& index, int role) const
{
    if (role == Qt::CheckStateRole && index.column() == Key)
        return at(index.row())->isKey ? Qt::Checked : Qt::Unchecked;
    if (role == choicesRole && index.column() == SourceField)
        return namesIn(m_draft.entity().fields);
    if (role == choicesRole && index.column() == Type)
        return allNames<FieldType>();
    return ListModel::data(index, role == Qt::EditRole ? Look::copyRole : role);
}

bool MapModel::setData(const QModelIndex& index, const QVariant& value, int role)
{
    if (role != (index.column() == Key ? Qt::CheckStateRole : Qt::EditRole))
        return false;
    m_draft.change([&](Table& table, const Entity& entity) -> Result<> {
        Column& column = table.columns.at(index.row());
        if (index.column() == SourceField)
            return remap(column, entity, value.toString());
        if (index.column() == Name)
            column.name = value.toString().trimmed();
        else if (index.column() == Type)
            column.type = fromName<FieldType>(value.toString()).value_or(column.type);
        else if (index.column() == Key)
            column.isKey = value.toInt() == Qt::Checked;
        return {};
    });
    return true;
}

Qt::ItemFlags MapModel::flags(const QModelIndex& index) const
{
    if (!index.isValid() || index.column() == SourceType)
        return ListModel::flags(index);
    return ListModel::flags(index) | (index.column() == Key ? Qt::ItemIsUserCheckable : Qt::ItemIsEditable);
}

} // namespace decant::ui
