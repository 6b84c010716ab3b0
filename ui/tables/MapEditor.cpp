// SPDX-License-Identifier: MIT
#include "ui/tables/MapEditor.h"

#include <QComboBox>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace decant::ui {
namespace {

/// A combo box whose choice holds at once.
class ChoiceDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem&, const QModelIndex& index) const override
    {
        auto* combo = new QComboBox(parent);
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
      m_source(new PreviewGrid(id + "Source", tr("Source rows"))),
      m_result(new PreviewGrid(id + "Result", tr("Result rows"))),
      m_keyAdvice(new Banner(id + "KeyAdvice"))
{
    m_lines->setWidths({24, 16, 28, 14});
    m_lines->setEditTriggers(Grid::DoubleClicked | Grid::SelectedClicked | Grid::EditKeyPressed);
    for (const int section : {MapModel::SourceField, MapModel::Type})
        m_lines->setItemDelegateForColumn(section, new ChoiceDelegate(this));
    QPushButton* add = button(tr("Add column"), id + "AddColumn", "add");
    QPushButton* remove = button(tr("Remove column"), id + "RemoveColumn");
    QLabel* hint = mutedLabel(tr("Double-click a field, column or type to change it."));
    QWidget* map = panel(column({row({Grow{hint}, add, remove}), Grow{m_lines}, m_keyAdvice}));
    QWidget* sides = splitter(Qt::Horizontal, panel(column({heading(tr("Source")), Grow{m_source}})), 1,
                              panel(column({heading(tr("Result")), Grow{m_result}})), 1);
    setLayout(column({splitter(Qt::Vertical, map, 58, sides, 42)}));

    connect(add, &QPushButton::clicked, this, &MapEditor::addColumn);
    connect(remove, &QPushButton::clicked, this, &MapEditor::removeColumn);
    connect(m_lines->selectionModel(), &QItemSelectionModel::selectionChanged, this, &MapEditor::revealCurrent);
    connect(m_source->verticalScrollBar(), &QScrollBar::valueChanged, m_result->verticalScrollBar(),
            &QScrollBar::setValue);
    connect(m_result->verticalScrollBar(), &QScrollBar::valueChanged, m_source->verticalScrollBar(),
            &QScrollBar::setValue);
    for (const auto signal : {&TableDraft::loaded, &TableDraft::changed, &TableDraft::sampleChanged})
        connect(&draft, signal, this, &MapEditor::showPreview);
}

void MapEditor::showEvent(QShowEvent*)
{
    showPreview();
}

void MapEditor::addColumn()
{
    const int line = m_lines->currentRow() < 0 ? m_map.rowCount() - 1 : m_lines->currentRow();
    m_draft.change([&](Table& table, const Entity& entity) {
        const QString field = line < 0 ? namesIn(entity.fields).value(0) : table.columns[line].field;
        return changeColumn(table, entity, {.column = freeName(field, namesIn(table.columns)), .field = field});
    });
    const QModelIndex name = m_map.index(m_map.rowCount() - 1, MapModel::Name);
    m_lines->setCurrentIndex(name);
    m_lines->edit(name);
}

void MapEditor::removeColumn()
{
    if (const int line = m_lines->currentRow(); line >= 0)
        m_draft.change([&](Table& table, const Entity&) { return removeColumnAt(table, line); });
}

void MapEditor::showPreview()
{
    if (!isVisible())
        return;
    RowSet source;
    RowSet result;
    QString placeholder = m_draft.isSampling() ? tr("Reading from the source…") : tr("No sample rows.");
    if (const LiveRows* sample = m_draft.sample()) {
        Table untouched;
        for (const Column& each : m_draft.table().columns)
            untouched.columns.push_back({.name = each.field, .field = each.field});
        for (const Result<>& shown :
             {showMapped(*sample, untouched, source), showMapped(*sample, m_draft.table(), result)})
            if (!shown)
                placeholder = shown.error().message;
    }

    if (const qint64 repeated = countRepeatedKeys(result); repeated > 0)
        m_keyAdvice->say(Tone::Bad,
                         tr("This key is not unique: %1 of the %2 sample rows repeat one. Tick more columns.")
                             .arg(repeated)
                             .arg(result.rows.size()));
    else if (m_draft.table().keyFields().isEmpty() && m_draft.entity().key.isEmpty())
        m_keyAdvice->say(Tone::Warning,
                         tr("The source declares no key. Tick the columns that tell rows apart, or each run "
                            "replaces the table whole."));
    else
        m_keyAdvice->hide();

    for (auto [grid, rows] : {std::pair(m_source, &source), std::pair(m_result, &result)}) {
        grid->setPlaceholder(placeholder);
        grid->setRows(std::move(*rows));
    }
    revealCurrent();
}

void MapEditor::revealCurrent()
{
    for (PreviewGrid* grid : {m_source, m_result}) {
        const QModelIndex top = grid->model()->index(std::max(grid->rowAt(0), 0), m_lines->currentRow());
        grid->selectColumn(top.column());
        grid->scrollTo(top);
    }
}

} // namespace decant::ui
