// SPDX-License-Identifier: MIT
#include "ui/views/ViewColumnsModel.h"

namespace decant::ui {

namespace {

using Choice = ViewColumnChoice;

Look nameLook(const Choice& choice)
{
    return {choice.offered.column.name, choice.isShown ? Tone::Plain : Tone::Muted};
}

} // namespace

ViewColumnsModel::ViewColumnsModel()
    : ListModel(
          {{decant::tr("Column"), [](const Choice& choice) { return Look{choice.offered.path}; }},
           {decant::tr("Business name"), nameLook},
           {decant::tr("Description"), [](const Choice& choice) { return Look{choice.offered.column.description}; }}})
{
}

void ViewColumnsModel::load(const View& view, const std::vector<OfferedColumn>& offered)
{
    std::vector<Choice> choices;
    QSet<QString> paths;
    for (const ViewColumn& column : view.columns)
        paths << choices.emplace_back(Choice{{.path = pathOf(column, offered), .column = column}, true}).offered.path;
    for (const OfferedColumn& each : offered)
        if (!paths.contains(each.path))
            choices.push_back({each});
    setItems(std::move(choices));
}

std::vector<ViewColumn> ViewColumnsModel::shown() const
{
    std::vector<ViewColumn> columns;
    for (const Choice& choice : items())
        if (choice.isShown)
            columns.push_back(choice.offered.column);
    return columns;
}

bool ViewColumnsModel::move(int line, int step)
{
    if (!at(line) || !at(line + step))
        return false;
    std::vector<Choice> choices = items();
    std::swap(choices[line], choices[line + step]);
    setItems(std::move(choices));
    return true;
}

QVariant ViewColumnsModel::data(const QModelIndex& index, int role) const
{
    if (role == Qt::CheckStateRole && index.column() == Source)
        return at(index.row())->isShown ? Qt::Checked : Qt::Unchecked;
    if (role == Qt::EditRole && index.column() == Description)
        return at(index.row())->offered.column.description;
    return ListModel::data(index, role == Qt::EditRole ? Qt::DisplayRole : role);
}

bool ViewColumnsModel::setData(const QModelIndex& index, const QVariant& value, int role)
{
    if (!index.isValid() || role != (index.column() == Source ? Qt::CheckStateRole : Qt::EditRole))
        return false;
    std::vector<Choice> choices = items();
    Choice& choice = choices[index.row()];
    ViewColumn& column = choice.offered.column;
    if (!choice.isShown)
        column.name = freeNameFor(column, shown());
    choice.isShown = index.column() != Source || value.toInt() == Qt::Checked;
    if (index.column() != Source)
        (index.column() == Name ? column.name : column.description) = value.toString().trimmed();
    setItems(std::move(choices));
    return true;
}

Qt::ItemFlags ViewColumnsModel::flags(const QModelIndex& index) const
{
    if (!index.isValid())
        return {};
    return ListModel::flags(index) | (index.column() == Source ? Qt::ItemIsUserCheckable : Qt::ItemIsEditable);
}

} // namespace decant::ui
