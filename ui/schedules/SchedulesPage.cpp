// SPDX-License-Identifier: MIT
#include "ui/schedules/SchedulesPage.h"

#include "core/workspace/Removal.h"

#include <QTabWidget>

namespace decant::ui {
namespace {

Look lookOf(const Timetable& timetable, const Schedule& schedule)
{
    const ScheduleState state = timetable.states[schedule.id];
    const auto look = [&](const QString& word, const QString& iconName, Tone tone) {
        return Look{.text = schedule.name,
                    .tone = schedule.isActive ? Tone::Plain : Tone::Muted,
                    .iconName = iconName,
                    .iconTone = tone,
                    .toolTip = u"%1: %2. %3"_s.arg(schedule.name, word, inWords(timetable, schedule.timing))};
    };
    if (state.job)
        return look(state.job->isUnderWay ? tr("Running") : tr("Waiting"), "running", Tone::Accent);
    if (!schedule.isActive)
        return look(tr("Inactive"), "paused", Tone::Muted);
    return state.lastError.isEmpty() ? look(tr("Active"), "schedules", Tone::Good)
                                     : look(tr("Failed"), "failed", Tone::Bad);
}

} // namespace

SchedulesPage::SchedulesPage(Session& session)
    : EditorPage(session, "schedule", tr("Search schedules")),
      m_form(new ScheduleForm(workspace(), m_schedule, "schedule", ScheduleForm::Tables::Chosen)),
      m_query(new QueryEditor(workspace(), m_schedule)),
      m_recent(new RecentRuns(session, "scheduleRecentRuns"))
{
    setUp({.title = tr("Schedules"),
           .newButton = leadingTo(button(tr("New schedule"), "scheduleNew", "add"), Screen::Schedules, newItem),
           .editor = editor(),
           .ownButtons = row({m_clone, m_run}),
           .invitation = {"schedules",
                          tr("No schedules yet"),
                          tr("A schedule keeps tables up to date by itself, and tries again when a run fails."),
                          {leadingTo(primaryButton(tr("New schedule"), "scheduleFirst"), Screen::Schedules, newItem)}},
           .remove = removeSchedule,
           .belowList = belowList()});
    picker().allowSeveral();

    const auto edited = [this] {
        banner().hide();
        updateButtons();
    };
    connect(m_form, &Form::edited, this, edited);
    connect(m_query, &QueryEditor::edited, this, edited);
    connect(m_name, &QLineEdit::textEdited, this, [this, edited](const QString& name) {
        m_schedule.name = name;
        edited();
    });
    connect(m_active, &QCheckBox::clicked, this, [this](bool isActive) {
        m_schedule.isActive = isActive;
        m_form->load();
    });
    connect(m_run, &QPushButton::clicked, this, [this] { this->session().runSchedule(shownId()); });
    connect(m_clone, &QPushButton::clicked, this, [this] {
        if (const Id id = orReport(cloneSchedule(workspace(), shownId())).id; id != 0)
            display(id);
    });
}

QWidget* SchedulesPage::editor()
{
    auto* tabs = new QTabWidget;
    tabs->setObjectName("scheduleTabs");
    tabs->addTab(m_form->withPreview(), tr("Tables and timing"));
    tabs->addTab(m_query, tr("Load and query"));
    for (int i = 0; i < tabs->count(); ++i)
        tabs->widget(i)->layout()->setContentsMargins(0, 10, 0, 0);
    m_name->setFixedWidth(charWidths(40));
    m_active->setObjectName("scheduleActive");
    return panel(column({row({buddyLabel(tr("Name"), m_name), m_name, m_active, Stretch()}), m_job, Grow{tabs}}));
}

QWidget* SchedulesPage::belowList()
{
    QPushButton* activate = button(tr("Activate"), "scheduleActivate");
    QPushButton* deactivate = button(tr("Deactivate"), "scheduleDeactivate");
    for (QPushButton* each : {activate, deactivate}) {
        each->setToolTip(tr("For all selected schedules. Ctrl+click or Ctrl+A selects several."));
        connect(each, &QPushButton::clicked, this, [this, isActive = each == activate] { activateSelected(isActive); });
    }
    return panel(column({row({activate, deactivate}), m_recent}));
}

void SchedulesPage::activateSelected(bool isActive)
{
    const std::vector<Id> ids = picker().selectedIds();
    if (ids.empty() || !mayLeave())
        return;
    const Result<QStringList> notes = setActive(workspace(), ids, isActive);
    display(shownId());
    if (notes)
        banner().say(notes->isEmpty() ? Tone::Good : Tone::Warning,
                     ((isActive ? tr("Activated: %1.") : tr("Deactivated: %1.")).arg(ids.size()) + u' ' +
                      notes->mid(0, 3).join(u' '))
                         .trimmed());
    else
        banner().sayError(notes.error());
}

std::vector<Picker::Entry> SchedulesPage::entries() const
{
    const Timetable timetable = orReport(timetableOf(workspace()));
    std::vector<Picker::Entry> entries;
    entries.reserve(timetable.schedules.size());
    for (const Schedule& schedule : timetable.schedules)
        entries.push_back({schedule.id, lookOf(timetable, schedule)});
    return entries;
}

Result<> SchedulesPage::load(Id id)
{
    TRY_SET(const std::vector<TableStatus> tables,
            id == newItem ? listTables(workspace()) : std::vector<TableStatus>());
    TRY_SET(m_loaded, id == newItem ? Schedule{.systemId = tables.empty() ? 0 : tables.front().system.id}
                                    : workspace().get<Schedule>(id));
    m_schedule = m_loaded;
    m_name->setText(m_schedule.name);
    m_active->setChecked(m_schedule.isActive);
    m_form->load();
    m_query->load();
    showJob();
    if (id == newItem)
        m_name->setFocus();
    return {};
}

bool SchedulesPage::isCurrent() const
{
    return workspace().get<Schedule>(m_loaded.id) == m_loaded;
}

EditorPage::Action SchedulesPage::saving() const
{
    return [workspace = workspace(), schedule = m_schedule](Approval, const Cancel& cancel) -> Result<Id> {
        TRY_SET(const Schedule saved, saveSchedule(workspace, schedule, cancel));
        return saved.id;
    };
}

void SchedulesPage::refresh()
{
    EditorPage::refresh();
    if (shownId() > 0) {
        showJob();
        m_form->followTheClock();
    }
}

void SchedulesPage::showJob()
{
    m_recent->showRuns({.scheduleId = shownId()});
    const Timetable timetable = orReport(timetableOf(workspace()));
    const Schedule* schedule = timetable.find(shownId());
    const std::optional<Job> job = timetable.states[shownId()].job;
    const QString text = schedule ? describeJob(timetable, *schedule, workspace().services().clock->now()) : QString();
    const auto stop = [this] { std::ignore = stopJob(workspace(), shownId()); }; // It may just have ended.
    if (job && job->isUnderWay) {
        m_job->sayBusy(text, stop);
    } else if (job) {
        m_job->say(Tone::Warning, text);
        m_job->offer(tr("Cancel it"), stop);
    } else {
        const QStringList notes = schedule ? notesOnChains(timetable, {schedule->id}) : QStringList();
        m_job->say(notes.isEmpty() ? Tone::Bad : Tone::Warning, notes.isEmpty() ? text : notes.join(u' '));
    }
}

void SchedulesPage::updateButtons()
{
    EditorPage::updateButtons();
    for (QPushButton* each : {m_run, m_clone}) {
        each->setEnabled(shownId() > 0 && !isDirty());
        each->setToolTip(each->isEnabled() ? QString() : tr("Save the schedule first."));
    }
}

} // namespace decant::ui
