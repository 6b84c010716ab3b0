// SPDX-License-Identifier: MIT
#include "ui/maps/FieldList.h"

#include "ui/maps/MapModel.h"

#include <QHeaderView>
#include <QMimeData>

namespace decant::ui {

class FieldList::Fields : public ListModel<Look> {
public:
    Fields() : ListModel({{{}, [](const Look& look) { return look; }}}) {}

    Qt::ItemFlags flags(const QModelIndex& index) const override
    {
        return ListModel::flags(index) | (index.isValid() ? Qt::ItemIsDragEnabled : Qt::NoItemFlags);
    }
    QStringList mimeTypes() const override { return {MapModel::fieldMimeType()}; }

    QMimeData* mimeData(const QModelIndexList& indexes) const override
    {
        auto* data = new QMimeData;
        data->setData(MapModel::fieldMimeType(), at(indexes.front().row())->text.toUtf8());
        return data;
    }
};

FieldList::FieldList(TableDraft& draft, const QString& id)
    : m_draft(draft), m_search(searchBox(id + "MapSearch", tr("Source fields"))), m_fields(new Fields)
{
    m_fields->setParent(this);
    auto* grid = new Grid(id + "MapFields", tr("Source fields"), m_fields);
    grid->horizontalHeader()->hide();
    grid->setDragDropMode(Grid::DragOnly);
    grid->setPlaceholder(tr("No field matches."));
    setLayout(column({m_search, Grow{grid}}));

    connect(m_search, &QLineEdit::textChanged, this, &FieldList::list);
    connect(grid, &Grid::activated, this,
            [this](const QModelIndex& index) { emit picked(QString(m_fields->at(index.row())->text)); });
    for (const auto signal : {&TableDraft::loaded, &TableDraft::changed})
        connect(&draft, signal, this, &FieldList::list);
}

void FieldList::showEvent(QShowEvent*)
{
    list();
}

void FieldList::list()
{
    if (!isVisible())
        return;
    const QStringList inputs = checked(m_draft.table(), m_draft.entity()).value_or(m_draft.table()).inputs();
    const QSet<QString> taken(inputs.begin(), inputs.end());
    std::vector<Look> looks;
    for (const Field& field : m_draft.entity().fields) {
        if (field.isJournal || field.isLost || !matchesSearch(m_search->text(), field.name, field.label))
            continue;
        const bool isTaken = taken.contains(field.name);
        looks.push_back({.text = field.name,
                         .iconName = isTaken ? u"succeeded"_s : u"add"_s,
                         .iconTone = isTaken ? Tone::Good : Tone::Muted,
                         .toolTip = tr("%1, %2\nDrag it onto a column, or double-click for a new one.")
                                        .arg(field.label.isEmpty() ? field.name : field.label, formatType(field))});
    }
    m_fields->setItems(std::move(looks));
}

} // namespace decant::ui
