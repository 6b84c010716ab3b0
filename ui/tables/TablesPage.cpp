// SPDX-License-Identifier: MIT
#include "ui/tables/TablesPage.h"

#include "core/workspace/Maps.h"
#include "core/workspace/Removal.h"
#include "ui/maps/MapEditor.h"
#include "ui/tables/FieldSelector.h"
#include "ui/tables/FilterEditor.h"
#include "ui/tables/LoadingForm.h"

#include <QTabWidget>

namespace decant::ui {

TablesPage::TablesPage(Session& session)
    : EditorPage(session, "table", tr("Search tables")),
      m_draft(session),
      m_recent(new RecentRuns(session, "tableRecentRuns")),
      m_verify(new VerifyPanel(session)),
      m_runBanner(new RunBanner(session, "tableRunBanner")),
      m_references(new ReferenceOffer(session, "tableReferences"))
{
    setUp(
        {.title = tr("Tables"),
         .newButton = leadingTo(button(tr("New table"), "tableNew", "add"), Screen::Guide),
         .editor = editor(),
         .ownButtons = row({m_showRows, m_run}),
         .invitation = {"tables",
                        tr("No tables yet"),
                        tr("An extraction table holds the fields that you choose from an entity, in your local copy."),
                        {leadingTo(primaryButton(tr("New extraction"), "tableFirst"), Screen::Guide)}},
         .remove = removeTable,
         .belowList = m_recent});
    connect(m_name, &QLineEdit::textEdited, this, [this](const QString& name) { m_draft.set(&Table::name, name); });
    connect(&m_draft, &TableDraft::changed, this, [this] {
        m_draft.report(banner());
        updateButtons();
    });
    connect(&m_draft, &TableDraft::sampleChanged, this, [this] { m_draft.report(banner()); });
    connect(m_run, &QPushButton::clicked, this, [this] { this->session().run(shownId()); });
    connect(m_showRows, &QPushButton::clicked, this,
            [this] { emit this->session().navigate(Screen::Data, shownId()); });
}

QWidget* TablesPage::editor()
{
    auto* tabs = new QTabWidget;
    tabs->setObjectName("tableTabs");
    const auto addTab = [&](QWidget* content, const QString& title) {
        content->layout()->setContentsMargins(0, 10, 0, 0);
        tabs->addTab(content, title);
    };
    addTab(new FieldSelector(m_draft, "table"), tr("Fields"));
    addTab(new FilterEditor(m_draft, "table"), tr("Filter"));
    addTab(new MapEditor(m_draft, "table"), tr("Transform map"));
    addTab(panel(column({m_references, Grow{new LoadingForm(m_draft)}})), tr("Loading"));
    addTab(m_verify, tr("Verify and reload"));
    m_name->setFixedWidth(charWidths(32));
    return panel(column({row({buddyLabel(tr("Name"), m_name), m_name, Grow{m_origin}}), m_runBanner, Grow{tabs}}));
}

std::vector<Picker::Entry> TablesPage::entries() const
{
    return tableEntries(orReport(listTables(workspace())));
}

Result<> TablesPage::load(Id id)
{
    TRY_SET(m_loaded, loadExtraction(workspace(), id));
    TRY_SET(const System system, workspace().get<System>(m_loaded.model.systemId));
    m_draft.load(m_loaded);
    m_name->setText(m_loaded.table.name);
    m_origin->setText(tr("From the model %1 on %2").arg(m_loaded.model.name, system.name));
    m_draft.report(banner());
    showRuns();
    return {};
}

bool TablesPage::isCurrent() const
{
    const Result<Extraction> stored = loadExtraction(workspace(), shownId());
    return stored && stored->table == m_loaded.table && stored->model == m_loaded.model;
}

EditorPage::Action TablesPage::saving() const
{
    return [workspace = workspace(), edited = m_draft.extraction()](Approval, const Cancel& cancel) -> Result<Id> {
        TRY(saveTable(workspace, edited, cancel));
        return edited.table.id;
    };
}

bool TablesPage::maySave()
{
    m_runAfterSaving.reset();
    const Result<MapChange> change = mapChangeOf(workspace(), m_draft.extraction());
    if (!change)
        banner().sayError(change.error());
    if (!change || change->way == MapChange::Way::None)
        return change.has_value();
    const QString goAhead =
        QStringList{{}, tr("Rename"), tr("Rebuild now"), tr("Reload now")}.at(static_cast<int>(change->way));
    const Answer answer = ask(this, change->text, goAhead, change->needsRun() ? tr("With the next run") : QString());
    if (answer == Answer::GoAhead && change->needsRun())
        m_runAfterSaving = change->runOptions();
    return answer != Answer::Cancel;
}

void TablesPage::saved()
{
    if (!m_runAfterSaving)
        return;
    banner().hide(); // The run's banner tells the outcome.
    session().run(shownId(), *m_runAfterSaving);
}

void TablesPage::refresh()
{
    EditorPage::refresh();
    if (shownId() > 0)
        showRuns();
}

void TablesPage::showRuns()
{
    m_recent->showRuns({.tableId = shownId()});
    m_runBanner->showTable(m_loaded.table, [this] {
        m_draft.change([this](Table& table, const Entity&) { return revertMap(workspace(), table); });
        save();
    });
    m_references->showTable(shownId());
    m_verify->showTable(m_loaded);
}

void TablesPage::updateButtons()
{
    EditorPage::updateButtons();
    m_run->setEnabled(!isDirty() && !session().runs().has(shownId()));
    m_verify->setUsable(!isDirty() && !session().runs().has(shownId()));
    m_run->setToolTip(isDirty() ? tr("Save the table first.") : QString());
}

} // namespace decant::ui
