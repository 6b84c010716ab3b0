// SPDX-License-Identifier: MIT
#include "ui/guide/GuidePage.h"

#include "core/workspace/Models.h"
#include "ui/maps/MapEditor.h"
#include "ui/tables/FieldSelector.h"
#include "ui/tables/FilterEditor.h"

namespace decant::ui {
namespace {

enum Step { Source, Fields, Filter, Map, When };

} // namespace

GuidePage::GuidePage(Session& session)
    : Page(session),
      m_draft(session),
      m_scheduleForm(new ScheduleForm(session.workspace(), m_schedule, "guide", ScheduleForm::Tables::Given)),
      m_browser(new EntityBrowser(session.workspace(), "guide", EntityBrowser::Choose::Several))
{
    m_name->setFixedWidth(charWidths(32));
    QWidget* map = panel(column(
        {row({buddyLabel(tr("Table name"), m_name), m_name, Stretch()}), Grow{new MapEditor(m_draft, "guide")}}));
    m_steps->setObjectName("guideSteps");
    m_steps->addTab(m_browser, tr("1  Model"));
    m_steps->addTab(new FieldSelector(m_draft, "guide"), tr("2  Fields"));
    m_steps->addTab(new FilterEditor(m_draft, "guide"), tr("3  Filter"));
    m_steps->addTab(map, tr("4  Transform map"));
    m_steps->addTab(m_scheduleForm->withPreview(), tr("5  Schedule"));
    for (int step = 0; step < m_steps->count(); ++step)
        m_steps->widget(step)->layout()->setContentsMargins(0, 10, 0, 0);
    QPushButton* cancel = leadingTo(button(tr("Cancel"), "guideCancel"), Screen::Overview);
    QPushButton* library = button(tr("Standard models"), "guideLibrary", "models");
    connect(library, &QPushButton::clicked, this,
            [this] { emit this->session().navigate(Screen::Library, m_browser->systemId()); });
    arrange(tr("New extraction"), {library},
            panel(column(
                {Grow{m_steps}, m_pace, m_banner, row({cancel, Stretch(), m_back, m_next, m_saveOnly, m_extract})})));

    connect(m_browser, &EntityBrowser::entityChanged, this, [this] {
        m_banner->hide();
        m_pace->suggestFor(m_browser->entity(), false);
        m_schedule = {};
        followPace();
    });
    connect(m_pace, &PaceChoice::chosen, this, &GuidePage::followPace);
    connect(m_scheduleForm, &Form::edited, this, [this] {
        if (m_steps->currentIndex() == When)
            m_pace->showTiming(m_schedule.timing);
    });
    connect(m_steps, &QTabWidget::currentChanged, this, [this](int step) {
        if (step != Source && !draftChosen()) {
            m_steps->setCurrentIndex(Source);
            return;
        }
        if (step == When)
            m_scheduleForm->load();
        updateButtons();
    });
    connect(m_name, &QLineEdit::textEdited, this, [this](const QString& name) { m_draft.set(&Table::name, name); });
    for (const auto signal : {&TableDraft::changed, &TableDraft::sampleChanged})
        connect(&m_draft, signal, this, [this] { m_draft.report(*m_banner); });
    connect(m_back, &QPushButton::clicked, this, [this] { m_steps->setCurrentIndex(m_steps->currentIndex() - 1); });
    connect(m_next, &QPushButton::clicked, this, [this] { m_steps->setCurrentIndex(m_steps->currentIndex() + 1); });
    connect(m_extract, &QPushButton::clicked, this, [this] {
        if (!m_browser->listed().isEmpty())
            finishSeveral();
        else if (m_pace->pace() == Pace::Live)
            finishLive();
        else
            finish(true);
    });
    connect(m_browser, &EntityBrowser::listChanged, this, &GuidePage::followPace);
    connect(m_saveOnly, &QPushButton::clicked, this, [this] { finish(false); });
    connect(&m_task, &Task::busyChanged, this, &GuidePage::updateButtons);
}

void GuidePage::open(Id systemId)
{
    m_hasDraft = false;
    m_steps->setCurrentIndex(Source);
    m_browser->browse(systemId);
}

void GuidePage::openModel(const Model& model)
{
    m_browser->showOnly(model.systemId, model.entity);
    draftFrom(model);
    m_pace->suggestFor(model.entity, true);
    followPace();
    m_steps->setCurrentIndex(Fields);
}

void GuidePage::followPace()
{
    m_pace->allowLive(m_browser->listed().isEmpty());
    if (const std::optional<Pace> pace = m_pace->pace())
        m_schedule.timing = timingOf(*pace);
    updateButtons();
}

void GuidePage::draftFrom(const Model& model)
{
    m_draft.load(orReport(draftTable(workspace(), model)));
    m_untouched = m_draft.table();
    m_name->setText(m_untouched.name);
    m_hasDraft = true;
}

bool GuidePage::isEntitySettled()
{
    const bool isSettled = m_browser->wanted() == m_browser->entity().locator;
    if (!isSettled)
        m_banner->say(Tone::Warning, tr("Your last change to the model is still being checked, or has a fault."));
    return isSettled;
}

bool GuidePage::draftChosen()
{
    if (!isEntitySettled())
        return false;
    const Model& drafted = m_draft.extraction().model;
    if (m_hasDraft && drafted.systemId == m_browser->systemId() &&
        drafted.entity.locator == m_browser->entity().locator)
        return true;
    if (!mayLeave())
        return false;
    draftFrom({.systemId = m_browser->systemId(), .entity = m_browser->entity()});
    return true;
}

bool GuidePage::mayLeave()
{
    return !m_hasDraft || m_draft.table() == m_untouched ||
           confirm(this, tr("This extraction is not saved."), tr("Discard it"));
}

void GuidePage::updateButtons()
{
    const int step = m_steps->currentIndex();
    const qsizetype listed = m_browser->listed().size();
    const bool hasOne = !m_browser->entity().locator.isEmpty() && listed == 0;
    const bool canGoOn = hasOne && !m_task.isBusy();
    const bool isLive = hasOne && m_pace->pace() == Pace::Live;
    m_pace->setVisible((hasOne || listed > 0) && step == Source);
    for (const Step later : {Fields, Filter, Map, When})
        m_steps->setTabEnabled(later, hasOne && !isLive);
    m_back->setVisible(step != Source);
    m_saveOnly->setVisible(step >= Map);
    m_saveOnly->setEnabled(canGoOn);
    m_next->setEnabled(canGoOn && !isLive);
    m_next->setVisible(step != When);
    m_extract->setEnabled(canGoOn || (listed > 0 && !m_task.isBusy()));
    const QString forOne = isLive ? tr("Open live") : tr("Extract now");
    m_extract->setText(listed > 1 ? tr("Extract %1 tables").arg(listed) : forOne);
}

void GuidePage::finishLive()
{
    if (!isEntitySettled())
        return;
    const Result<Model> model = modelOver(workspace(), m_browser->systemId(), m_browser->entity());
    if (model)
        emit session().navigate(Screen::Data, Subject{Subject::Kind::Model, model -> id}.number());
    else
        m_banner->sayError(model.error());
}

void GuidePage::finishSeveral()
{
    if (!mayLeave())
        return;
    m_banner->sayBusy(tr("Creating the tables"), [this] { m_task.cancel(); });
    m_task.start(
        [workspace = workspace(), systemId = m_browser->systemId(), names = m_browser->listed(),
         schedule = m_schedule](const Cancel& cancel) -> Result<Added> {
            TRY_SET(Added added, addTables(workspace, systemId, names, TableOptions(), cancel));
            TRY(scheduleTables(workspace, added.tables, schedule, added.tables.front().table.name, cancel));
            return added;
        },
        [this](const Result<Added>& added) {
            if (!added) {
                m_banner->sayError(added.error());
                return;
            }
            m_banner->hide();
            m_hasDraft = false;
            session().runAdded(added);
            emit session().navigate(Screen::Overview);
        });
}

void GuidePage::finish(bool runNow)
{
    if (!draftChosen())
        return;
    m_banner->sayBusy(tr("Creating the table"), [this] { m_task.cancel(); });
    m_task.start([workspace = workspace(), draft = m_draft.extraction(), schedule = m_schedule](
                     const Cancel& cancel) { return createScheduledTable(workspace, draft, schedule, cancel); },
                 [this, runNow](const Result<Table>& created) {
                     if (!created) {
                         m_banner->sayError(created.error());
                         return;
                     }
                     m_banner->hide();
                     m_hasDraft = false;
                     const Id tableId = created->id;
                     if (runNow)
                         session().run(tableId);
                     emit session().navigate(runNow ? Screen::Data : Screen::Tables, tableId);
                 });
}

} // namespace decant::ui
