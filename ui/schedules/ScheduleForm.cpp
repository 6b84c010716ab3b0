// SPDX-License-Identifier: MIT
#include "ui/schedules/ScheduleForm.h"

#include "core/base/Zones.h"
#include "core/workspace/Tables.h"

#include <QDateTimeEdit>
#include <QListWidget>

namespace decant::ui {
namespace {

using Frequency = Timing::Frequency;

} // namespace

ScheduleForm::ScheduleForm(Workspace workspace, Schedule& schedule, QString id, Tables tables)
    : m_workspace(std::move(workspace)),
      m_schedule(schedule),
      m_id(std::move(id)),
      m_words(label({}, m_id + "Words")),
      m_starts(mutedLabel({}, m_id + "Starts"))
{
    if (tables == Tables::Chosen)
        addTables();
    addTiming();
    addRetries();
}

QWidget* ScheduleForm::withPreview()
{
    m_words->setWordWrap(true);
    QWidget* preview = panel(column({heading(tr("Next starts"), 1.1), m_words, m_starts, Stretch()}));
    preview->layout()->setContentsMargins(8, 4, 0, 0);
    preview->setFixedWidth(charWidths(26));
    return panel(row({Grow{this}, preview}));
}

void ScheduleForm::load()
{
    m_timetable = timetableOf(m_workspace).value_or(Timetable());
    reload();
}

void ScheduleForm::addTables()
{
    QComboBox* system = comboBox(m_id + "System", {});
    auto* list = new QListWidget;
    list->setObjectName(m_id + "Tables");
    list->setSpacing(2);
    list->setFixedHeight(fontMetrics().height() * 9);
    list->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    connect(system, &QComboBox::currentIndexChanged, this, [this, system] {
        if (isLoading())
            return;
        m_schedule.systemId = system->currentData().toLongLong();
        m_schedule.tableIds.clear();
        QMetaObject::invokeMethod(this, [this] { reload(); }, Qt::QueuedConnection);
    });
    connect(list, &QListWidget::itemChanged, this, [this](const QListWidgetItem* item) {
        std::vector<Id> ids = m_schedule.tableIds;
        const Id id = item->data(Qt::UserRole).toLongLong();
        std::erase(ids, id);
        if (item->checkState() == Qt::Checked)
            ids.insert(std::ranges::lower_bound(ids, id), id);
        set(m_schedule.tableIds, ids);
    });
    onLoad([this, system, list] {
        system->clear();
        for (const Listed& each : m_workspace.list<System>().value_or(std::vector<Listed>()))
            system->addItem(each.name, each.id);
        system->setCurrentIndex(system->findData(m_schedule.systemId));
        list->clear();
        for (const TableStatus& table : listTables(m_workspace).value_or(std::vector<TableStatus>())) {
            if (table.system.id != m_schedule.systemId)
                continue;
            auto* item = new QListWidgetItem(table.name, list);
            item->setData(Qt::UserRole, table.id);
            item->setCheckState(std::ranges::count(m_schedule.tableIds, table.id) > 0 ? Qt::Checked : Qt::Unchecked);
        }
    });
    addSection(tr("What"));
    addRow(tr("System"), system);
    addRow(tr("Tables"), list);
}

void ScheduleForm::addTiming()
{
    using enum Frequency;
    Timing& timing = m_schedule.timing;
    const auto is = [&timing](auto... frequencies) {
        return [&timing, frequencies...] { return ((timing.frequency == frequencies) || ...); };
    };
    auto* date = new QDateEdit;
    date->setObjectName(m_id + "Date");
    date->setDisplayFormat("yyyy-MM-dd");
    date->setCalendarPopup(true);
    connect(date, &QDateEdit::dateChanged, this, [this, &timing](QDate chosen) { set(timing.date, chosen); });
    onLoad([=, &timing] { date->setDate(timing.date.isValid() ? timing.date : QDate::currentDate().addDays(1)); });

    addSection(tr("When"));
    addRow(tr("Frequency"), choice(m_id + "Frequency", timing.frequency,
                                   {tr("Hourly"), tr("Daily"), tr("Weekly"), tr("Monthly"), tr("Every…"), tr("Once"),
                                    tr("After completed job"), tr("On demand")}));
    addRow(tr("Weekday"), weekday(m_id + "Weekday", timing.weekday), is(Weekly));
    addRow(tr("Day"), hinted(number(m_id + "Day", timing.dayOfMonth, 1, 31), tr("A shorter month takes its last day.")),
           is(Monthly));
    addRow(tr("Date"), date, is(Once));
    addRow(tr("Start at"), timeAndZone(), is(Hourly, Daily, Weekly, Monthly, Once));
    addRow(tr("Every"), duration(m_id + "Every", timing.everySeconds), is(Every));
    addRow(tr("Job"), leader(), is(AfterJob));
    addRow(tr("Start when it"), choice(m_id + "AfterEnd", timing.afterAnyEnd, {tr("Succeeds"), tr("Ends in any way")}),
           is(AfterJob));
    addRow(tr("Missed starts"),
           choice(m_id + "Missed", m_schedule.catchesUp, {tr("Are skipped"), tr("Become one catch-up run")}),
           [&timing] { return timing.isTimed(); });
}

QWidget* ScheduleForm::timeAndZone()
{
    Timing& timing = m_schedule.timing;
    auto* time = new QTimeEdit;
    time->setObjectName(m_id + "Time");
    time->setDisplayFormat("HH:mm:ss");
    time->setFixedWidth(charWidths(13));
    connect(time, &QTimeEdit::timeChanged, this, [this, &timing](QTime chosen) { set(timing.time, chosen); });
    onLoad([time, &timing] { time->setTime(timing.time); });
    QLineEdit* zone = text(m_id + "Zone", timing.zone, QString::fromLatin1(QTimeZone::systemTimeZoneId()));
    zone->setAccessibleName(tr("Time zone"));
    completeZones(zone);
    QWidget* both = panel(row({time, Grow{zone}}));
    both->setFocusProxy(time);
    return both;
}

QComboBox* ScheduleForm::leader()
{
    QComboBox* combo = comboBox(m_id + "After", {});
    combo->setPlaceholderText(tr("Choose an active job"));
    connect(combo, &QComboBox::currentIndexChanged, this,
            [this, combo] { set(m_schedule.timing.afterId, combo->currentData().toLongLong()); });
    onLoad([this, combo] {
        combo->clear();
        for (const Listed& each : possiblePredecessors(m_timetable, m_schedule.id))
            combo->addItem(each.name, each.id);
        combo->setCurrentIndex(combo->findData(m_schedule.timing.afterId));
    });
    return combo;
}

QWidget* ScheduleForm::duration(const QString& id, int& seconds)
{
    QHBoxLayout* parts = row({});
    for (const auto& [name, suffix, unit, count] :
         {std::tuple(u"Days"_s, tr(" d"), 86'400, 367), std::tuple(u"Hours"_s, tr(" h"), 3600, 24),
          std::tuple(u"Minutes"_s, tr(" min"), 60, 60), std::tuple(u"Seconds"_s, tr(" s"), 1, 60)}) {
        auto* spin = new QSpinBox;
        spin->setObjectName(id + name);
        spin->setRange(0, count - 1);
        spin->setSuffix(suffix);
        const auto shown = [&seconds, unit = unit, count = count] { return seconds / unit % count; };
        connect(spin, &QSpinBox::valueChanged, this,
                [this, &seconds, shown, unit = unit](int value) { set(seconds, seconds + (value - shown()) * unit); });
        onLoad([spin, shown] { spin->setValue(shown()); });
        parts->addWidget(spin);
    }
    return panel(parts);
}

void ScheduleForm::addRetries()
{
    m_retryWait = duration(m_id + "Wait", m_schedule.retrySeconds);
    m_retryHow =
        choice(m_id + "RetryHow", m_schedule.retriesAll, {tr("Resumes what failed"), tr("Starts the whole job again")});
    addSection(tr("On error"));
    addRow(tr("Maximum retries"), number(m_id + "Retries", m_schedule.retries, 0, Schedule::mostRetries));
    addRow(tr("Wait before each"), m_retryWait);
    addRow(tr("A retry"), m_retryHow);
}

void ScheduleForm::adapt()
{
    Timing& timing = m_schedule.timing;
    if (timing.frequency == Frequency::Once && !timing.date.isValid())
        timing.date = findChild<QDateEdit*>(m_id + "Date")->date();
    m_retryWait->setEnabled(m_schedule.retries > 0);
    m_retryHow->setEnabled(m_schedule.retries > 0);
    followTheClock();
}

void ScheduleForm::followTheClock()
{
    const Timing& timing = m_schedule.timing;
    const Result<Timing> valid = checked(timing);
    m_words->setText(valid ? inWords(m_timetable, *valid) : valid.error().text());
    QStringList lines;
    for (const QDateTime& start : startsOf(m_workspace, m_schedule, 5).value_or(std::vector<QDateTime>()))
        lines << QLocale().toString(start.toTimeZone(zoneNamed(timing.zone).value_or(QTimeZone::utc())),
                                    u"ddd yyyy-MM-dd  HH:mm:ss");
    m_starts->setText((m_schedule.isActive || lines.isEmpty() ? QString() : tr("Once it is active:") + u'\n') +
                      lines.join(u'\n'));
}

} // namespace decant::ui
