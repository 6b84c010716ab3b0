// SPDX-License-Identifier: MIT
#include "ui/maps/MapEditor.h"

#include "core/catalog/MapEdits.h"
#include "ui/maps/FieldList.h"
#include "ui/maps/RulesForm.h"
#include "ui/maps/ScriptsPanel.h"

#include <QComboBox>
#include <QHeaderView>
#include <QMenu>
#include <QShortcut>
#include <QStyledItemDelegate>
#include <QTabBar>
#include <QTabWidget>

namespace decant::ui {
namespace {

/// A combo box whose choice holds at once.
class ChoiceDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem&, const QModelIndex& index) const override
    {
        auto* combo = new QComboBox(parent);
        combo->setPlaceholderText(u" "_s); // So that it opens on no field for a column without one.
        combo->addItems(index.data(MapModel::choicesRole).toStringList());
        combo->setMaxVisibleItems(14);
        connect(combo, &QComboBox::activated, this, [self = const_cast<ChoiceDelegate*>(this), combo] {
            emit self->commitData(combo);
            emit self->closeEditor(combo);
        });
        return combo;
    }
};

} // namespace

MapEditor::MapEditor(TableDraft& draft, const QString& id)
    : m_draft(draft),
      m_map(draft),
      m_lines(new Grid(id + "Map", tr("Transform map"), &m_map)),
      m_form(new ColumnForm(draft, id + "Column")),
      m_preview(new PreviewPanel(draft, id)),
      m_tabs(new QTabWidget)
{
    m_tabs->setObjectName(id + "MapTabs");
    m_tabs->addTab(columns(id), tr("Columns"));
    m_tabs->addTab(new ScriptsPanel(draft, id), tr("Scripts"));
    m_tabs->addTab(panel(column({new RulesForm(draft, id)})), tr("Rules"));
    for (int tab = 0; tab < m_tabs->count(); ++tab)
        m_tabs->widget(tab)->layout()->setContentsMargins(0, 8, 0, 0);
    m_tabs->setCornerWidget(tools(id));
    setLayout(column({splitter(Qt::Vertical, m_tabs, 62, m_preview, 38)}));

    connect(m_lines->selectionModel(), &QItemSelectionModel::selectionChanged, this, &MapEditor::showCurrent);
    connect(&draft, &TableDraft::changed, this, &MapEditor::followDraft);
    connect(&draft, &TableDraft::loaded, this, &MapEditor::followDraft);
}

QWidget* MapEditor::columns(const QString& id)
{
    m_lines->setWidths({10, 10, 10, 5});
    m_lines->horizontalHeader()->setStretchLastSection(false);
    for (const int section : {MapModel::Source, MapModel::Name})
        m_lines->horizontalHeader()->setSectionResizeMode(section, QHeaderView::Stretch);
    m_lines->setEditTriggers(Grid::DoubleClicked | Grid::SelectedClicked | Grid::EditKeyPressed);
    m_lines->setDragDropMode(Grid::DropOnly);
    m_lines->setDragDropOverwriteMode(false);
    for (const int section : {MapModel::Source, MapModel::Type})
        m_lines->setItemDelegateForColumn(section, new ChoiceDelegate(this));
    auto* fields = new FieldList(m_draft, id);
    connect(fields, &FieldList::picked, this, &MapEditor::addColumn);
    return panel(column({splitter(Qt::Horizontal, fields, 19, splitter(Qt::Horizontal, m_lines, 58, m_form, 42), 81)}));
}

QWidget* MapEditor::tools(const QString& id)
{
    QPushButton* undo = iconButton(tr("Undo"), id + "Undo", "undo");
    QPushButton* redo = iconButton(tr("Redo"), id + "Redo", "redo");
    QPushButton* automatic = button(tr("Auto-map"), id + "AutoMap");
    QPushButton* names = button(tr("Name all"), id + "Names");
    QPushButton* add = button(tr("Add"), id + "AddColumn", "add");
    QPushButton* remove = button(tr("Remove"), id + "RemoveColumn");
    automatic->setToolTip(tr("Pairs columns with the fields of their name, and gives each other field a column."));
    names->setMenu(new QMenu(names));
    for (const auto& [naming, caption] :
         {std::pair(Naming::Source, tr("As their fields")), std::pair(Naming::Label, tr("As their fields' labels")),
          std::pair(Naming::Snake, tr("In snake_case"))})
        names->menu()->addAction(caption, this, [this, how = naming] {
            m_draft.change([how](Table& table, const Entity& entity) { return nameColumns(table, entity, how); });
        });

    connect(undo, &QPushButton::clicked, &m_draft, &TableDraft::undo);
    connect(redo, &QPushButton::clicked, &m_draft, &TableDraft::redo);
    new QShortcut(QKeySequence::Undo, this, &m_draft, &TableDraft::undo);
    new QShortcut(QKeySequence::Redo, this, &m_draft, &TableDraft::redo);
    connect(automatic, &QPushButton::clicked, this, [this] { m_draft.change(autoMap); });
    connect(add, &QPushButton::clicked, this, [this] { addColumn({}); });
    connect(remove, &QPushButton::clicked, this, [this] {
        if (const int line = m_lines->currentRow(); line >= 0)
            m_draft.change([&](Table& table, const Entity&) { return removeColumnAt(table, line); });
    });
    connect(m_tabs, &QTabWidget::currentChanged, this, [=](int tab) {
        for (QWidget* each : {automatic, names, add, remove})
            each->setEnabled(tab == 0);
    });
    for (const auto signal : {&TableDraft::loaded, &TableDraft::changed})
        connect(&m_draft, signal, this, [=, this] {
            undo->setEnabled(m_draft.canUndo());
            redo->setEnabled(m_draft.canRedo());
        });
    QWidget* all = panel(row({undo, redo, automatic, names, add, remove}));
    all->layout()->setContentsMargins(0, 0, 0, 4);
    m_tabs->tabBar()->setProperty("besideButtons", true);
    return all;
}

void MapEditor::showEvent(QShowEvent*)
{
    followDraft();
}

void MapEditor::addColumn(const QString& field)
{
    m_map.addColumn(field, -1);
    const QModelIndex name = m_map.index(m_map.rowCount() - 1, MapModel::Name);
    m_lines->setCurrentIndex(name);
    if (field.isEmpty())
        m_lines->edit(name);
}

void MapEditor::followDraft()
{
    if (!isVisible())
        return;
    if (m_lines->currentRow() < 0)
        m_lines->selectRow(std::min(m_line, m_map.rowCount() - 1));
    showCurrent();
}

void MapEditor::showCurrent()
{
    const int line = m_lines->currentRow();
    m_line = line < 0 ? m_line : line;
    m_form->showColumn(line);
    m_preview->reveal(line);
}

} // namespace decant::ui
