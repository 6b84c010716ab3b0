// SPDX-License-Identifier: MIT
#include "ui/maps/MapModel.h"

#include "core/catalog/MapEdits.h"

#include <QMimeData>

namespace decant::ui {
namespace {

std::vector<MapModel::Heading> headings()
{
    const auto source = [](const Column& column) {
        const QString text = describeSource(column);
        return text.isEmpty()
                   ? Look{tr("Nothing"), Tone::Muted}
                   : Look{.text = text, .tone = text == column.field ? Tone::Plain : Tone::Accent, .toolTip = text};
    };
    return {{tr("Takes"), source},
            {tr("Column"), [](const Column& column) { return Look{.text = column.name, .toolTip = column.name}; }},
            {tr("Type"), [](const Column& column) { return Look{nameOf(column.type)}; }},
            {tr("Key"), [](const Column&) { return Look{.toolTip = tr("Part of the coalesce key")}; }}};
}

} // namespace

MapModel::MapModel(TableDraft& draft) : ListModel(headings()), m_draft(draft)
{
    for (const auto signal : {&TableDraft::loaded, &TableDraft::changed})
        connect(&draft, signal, this, [this] { setItems(m_draft.table().columns); });
}

void MapModel::addColumn(const QString& field, int line)
{
    m_draft.change(
        [&](Table& table, const Entity& entity) { return decant::insertColumn(table, entity, field, line); });
}

QVariant MapModel::data(const QModelIndex& index, int role) const
{
    if (role == Qt::CheckStateRole && index.column() == Key)
        return at(index.row())->isKey ? Qt::Checked : Qt::Unchecked;
    if (role == choicesRole && index.column() == Source)
        return mappableFields(m_draft.entity());
    if (role == choicesRole && index.column() == Type)
        return allNames<FieldType>();
    if (role == Qt::EditRole && index.column() == Source)
        return at(index.row())->field;
    return ListModel::data(index, role == Qt::EditRole ? Look::copyRole : role);
}

bool MapModel::setData(const QModelIndex& index, const QVariant& value, int role)
{
    if (role != (index.column() == Key ? Qt::CheckStateRole : Qt::EditRole))
        return false;
    if (value == data(index, role))
        return true;
    m_draft.change([&](Table& table, const Entity& entity) -> Result<> {
        Column& column = table.columns.at(index.row());
        if (index.column() == Source)
            return remap(column, entity, value.toString());
        if (index.column() == Name)
            return renameColumns(table, {{column.name, value.toString().trimmed()}});
        if (index.column() == Type)
            column.type = fromName<FieldType>(value.toString()).value_or(column.type);
        else
            column.isKey = value.toInt() == Qt::Checked;
        column.ignoresCase = column.ignoresCase && column.isKey && column.type == FieldType::Text;
        return {};
    });
    return true;
}

Qt::ItemFlags MapModel::flags(const QModelIndex& index) const
{
    const Qt::ItemFlags all = ListModel::flags(index) | Qt::ItemIsDropEnabled;
    return !index.isValid() ? all : all | (index.column() == Key ? Qt::ItemIsUserCheckable : Qt::ItemIsEditable);
}

bool MapModel::dropMimeData(const QMimeData* data, Qt::DropAction, int line, int, const QModelIndex& onto)
{
    const QString field = QString::fromUtf8(data->data(fieldMimeType()));
    if (field.isEmpty())
        return false;
    if (onto.isValid())
        m_draft.change(
            [&](Table& table, const Entity& entity) { return remap(table.columns.at(onto.row()), entity, field); });
    else
        addColumn(field, line);
    return true;
}

} // namespace decant::ui
