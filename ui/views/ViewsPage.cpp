// SPDX-License-Identifier: MIT
#include "ui/views/ViewsPage.h"

#include <QGridLayout>
#include <QHeaderView>

namespace decant::ui {

namespace {

Subject chosenIn(const QComboBox& combo)
{
    return Subject::numbered(combo.currentData().toLongLong());
}

} // namespace

ViewsPage::ViewsPage(Session& session)
    : EditorPage(session, "view", tr("Search views")),
      m_relations({{tr("Relation"),
                    [this](const Relation& each) {
                        const QString way = describeRelation(workspace(), m_view, each).value_or(QString());
                        return Look{.text = way.startsWith(each.name + u',') ? way : each.name + ": " + way,
                                    .iconName = each.target.kind == Subject::Kind::Model ? u"live"_s : u"tables"_s};
                    }}}),
      m_relationList(new Grid("viewRelations", tr("Relations"), &m_relations))
{
    setUp({.title = tr("Views"),
           .newButton = leadingTo(button(tr("New view"), "viewNew", "add"), Screen::Views, newItem),
           .editor = editor(),
           .ownButtons = row({m_browse}),
           .invitation = {"views",
                          tr("No views yet"),
                          tr("A view gives business names to a table or a live model, and adds columns of related "
                             "ones. It stores no rows."),
                          {leadingTo(primaryButton(tr("New view"), "viewFirst"), Screen::Views, newItem)}},
           .remove = removeView});

    for (const auto& [edit, member] : {std::pair(m_name, &View::name), {m_description, &View::description}})
        connect(edit, &QLineEdit::textEdited, this, [this, text = member](const QString& typed) {
            m_view.*text = typed;
            updateButtons();
        });
    connect(m_base, &QComboBox::activated, this, &ViewsPage::chooseBase);
    connect(&m_columns, &ViewColumnsModel::dataChanged, this, [this] {
        if (std::exchange(m_view.columns, m_columns.shown()) != m_columns.shown())
            preview();
    });
    connect(m_browse, &QPushButton::clicked, this,
            [this] { emit this->session().navigate(Screen::Data, Subject{Subject::Kind::View, shownId()}.number()); });
}

QWidget* ViewsPage::editor()
{
    auto* top = new QGridLayout;
    top->addWidget(buddyLabel(tr("Name"), m_name), 0, 0);
    top->addWidget(m_name, 0, 1);
    top->addWidget(buddyLabel(tr("One row for each of"), m_base), 0, 2);
    top->addWidget(m_base, 0, 3);
    top->addWidget(buddyLabel(tr("Description"), m_description), 1, 0);
    top->addWidget(m_description, 1, 1, 1, 3);
    top->setColumnStretch(1, 1);
    top->setColumnStretch(3, 1);
    for (QComboBox* combo : {m_base, m_target})
        combo->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    QWidget* parts = splitter(Qt::Horizontal, panel(relationsPart()), 31, panel(columnsPart()), 69);
    return panel(column({top, Grow{splitter(Qt::Vertical, parts, 62, m_rows, 38)}}));
}

QLayout* ViewsPage::relationsPart()
{
    m_relationList->horizontalHeader()->hide();
    m_relationList->setPlaceholder(tr("A relation adds the columns of the one row that each row refers to."));
    m_target->setAccessibleName(tr("The table or model to relate"));
    m_by->setAccessibleName(tr("The columns that hold its key"));
    m_by->setToolTip(tr("The columns that hold its key, with commas between them."));
    QPushButton* add = button(tr("Relate"), "viewRelate", "add");
    connect(add, &QPushButton::clicked, this, &ViewsPage::relate);
    connect(m_by, &QLineEdit::returnPressed, this, &ViewsPage::relate);
    connect(m_unrelate, &QPushButton::clicked, this,
            [this] { follow(removeRelation(m_view, m_relations.at(m_relationList->currentRow())->name)); });
    connect(m_relationList->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this] { updateButtons(); });
    return column(
        {row({Grow{heading(tr("Relations"))}, m_unrelate}), Grow{m_relationList}, row({Grow{m_target}, add}), m_by});
}

QLayout* ViewsPage::columnsPart()
{
    auto* list = new Grid("viewColumns", tr("Columns"), &m_columns);
    list->setWidths({27, 23});
    QPushButton* up = iconButton(tr("Move up"), "viewMoveUp", "up");
    QPushButton* down = iconButton(tr("Move down"), "viewMoveDown", "down");
    for (const auto& [mover, step] : {std::pair(up, -1), {down, 1}})
        connect(mover, &QPushButton::clicked, this, [this, list, by = step] {
            if (const int line = list->currentRow(); m_columns.move(line, by))
                list->selectRow(line + by);
        });
    return column({row({heading(tr("Columns")),
                        Grow{mutedLabel(tr("Double-click a name or a description to edit it."))}, up, down}),
                   Grow{list}});
}

std::vector<Picker::Entry> ViewsPage::entries() const
{
    std::vector<Picker::Entry> entries;
    for (const Listed& view : orReport(workspace().list<View>()))
        entries.push_back({view.id, {.text = view.name, .iconName = "views"}});
    return entries;
}

void ViewsPage::listSubjects()
{
    for (QComboBox* combo : {m_base, m_target}) {
        combo->clear();
        for (const Listed& table : orReport(workspace().list<Table>()))
            combo->addItem(icon("tables"), table.name, table.id);
        for (const Listed& model : orReport(workspace().list<Model>()))
            combo->addItem(icon("live"), tr("%1, live").arg(model.name),
                           Subject{Subject::Kind::Model, model.id}.number());
    }
}

Result<> ViewsPage::load(Id id)
{
    listSubjects();
    if (m_base->count() == 0)
        return invalid(tr("A view needs a table or a model to read."), tr("Begin with a new extraction."));
    TRY_SET(m_loaded, id == newItem ? draftView(workspace(), chosenIn(*m_base)) : workspace().get<View>(id));
    m_view = m_loaded;
    m_base->setEnabled(id == newItem);
    m_name->setText(m_view.name);
    m_description->setText(m_view.description);
    return showView();
}

Result<> ViewsPage::showView()
{
    m_base->setCurrentIndex(m_base->findData(m_view.base.number()));
    m_relations.setItems(m_view.relations);
    TRY_SET(const std::vector<OfferedColumn> offered, offeredColumns(workspace(), m_view));
    m_columns.load(m_view, offered);
    preview();
    return {};
}

void ViewsPage::chooseBase()
{
    const QString description = m_view.description;
    m_view = orReport(draftView(workspace(), chosenIn(*m_base)));
    m_view.description = description;
    if (m_name->isModified())
        m_view.name = m_name->text();
    else
        m_name->setText(m_view.name);
    follow({});
}

void ViewsPage::relate()
{
    QStringList by = m_by->text().split(u',', Qt::SkipEmptyParts);
    std::ranges::transform(by, by.begin(), [](const QString& name) { return name.trimmed(); });
    const Result<> related = addRelation(workspace(), m_view, {}, chosenIn(*m_target), by);
    if (related)
        m_by->clear();
    follow(related);
}

void ViewsPage::follow(const Result<>& edit)
{
    if (const Result<> shown = edit ? showView() : edit; !shown)
        banner().sayError(shown.error());
}

void ViewsPage::preview()
{
    banner().hide();
    updateButtons();
    m_rows->setPlaceholder(tr("Reading the first rows…"));
    m_previewing.start(std::bind_front(previewView, workspace(), m_view), [this](Result<RowSet>& rows) {
        m_rows->setPlaceholder(rows ? tr("There are no rows yet.") : QString());
        if (!rows)
            banner().sayError(rows.error());
        m_rows->setRows(rows ? std::move(*rows) : RowSet());
    });
}

EditorPage::Action ViewsPage::saving() const
{
    return [workspace = workspace(), view = m_view](Approval, const Cancel& cancel) -> Result<Id> {
        TRY_SET(const View saved, saveView(workspace, view, cancel));
        return saved.id;
    };
}

void ViewsPage::updateButtons()
{
    EditorPage::updateButtons();
    m_browse->setEnabled(shownId() > 0 && !isDirty());
    m_unrelate->setEnabled(m_relationList->currentRow() >= 0);
}

} // namespace decant::ui
