// SPDX-License-Identifier: MIT
#include "ui/guide/LibraryPage.h"

#include "ui/widgets/Grid.h"

namespace decant::ui {

namespace {

Look columnsLook(const Template& standard)
{
    QStringList names;
    for (const QString& each : standard.fields)
        names << each.section(u'=', -1);
    return {.text = QString::number(names.size()), .alignRight = true, .toolTip = names.join(", ")};
}

} // namespace

TemplatesModel::TemplatesModel()
    : ListModel({{decant::tr("Standard model"), [](const Template& each) { return Look{each.title}; }},
                 {decant::tr("Reads"), [](const Template& each) { return Look{each.reads(), Tone::Muted}; }},
                 {decant::tr("Columns"), columnsLook, true},
                 {decant::tr("Data"),
                  [](const Template& each) {
                      return Look{each.dataClass == Template::Class::Master ? decant::tr("Master data")
                                                                            : decant::tr("Transactions")};
                  }},
                 {decant::tr("Load"),
                  [](const Template& each) {
                      return Look{each.changeField.isEmpty() ? decant::tr("Full") : decant::tr("Delta")};
                  }},
                 {decant::tr("Schedule"),
                  [](const Template& each) {
                      return Look{paceOf(each) == Pace::Hourly ? decant::tr("Hourly") : decant::tr("Nightly")};
                  }},
                 {decant::tr("Check"), [this](const Template& each) { return m_findings.value(each.name); }}})
{
}

void TemplatesModel::load(const System& system)
{
    m_ticked.clear();
    m_findings.clear();
    setItems(templatesFor(system));
}

void TemplatesModel::tickAll(bool isOn)
{
    const QStringList names = isOn ? namesIn(items()) : QStringList();
    m_ticked = {names.begin(), names.end()};
    refresh();
}

void TemplatesModel::setFittings(const std::vector<Fitting>& fittings)
{
    for (const Fitting& each : fittings) {
        Look look{.text = each.text(), .iconName = "failed", .iconTone = Tone::Bad};
        if (each.draft)
            std::tie(look.iconName, look.iconTone) =
                each.dropped.isEmpty() ? std::pair(u"succeeded"_s, Tone::Good) : std::pair(u"warning"_s, Tone::Warning);
        m_findings.insert(each.standard.name, look);
    }
    refresh();
}

QStringList TemplatesModel::ticked() const
{
    QStringList names = namesIn(items());
    names.removeIf([this](const QString& name) { return !m_ticked.contains(name); });
    return names;
}

QVariant TemplatesModel::data(const QModelIndex& index, int role) const
{
    if (role == Qt::CheckStateRole && index.column() == 0)
        return m_ticked.contains(at(index.row())->name) ? Qt::Checked : Qt::Unchecked;
    return ListModel::data(index, role);
}

bool TemplatesModel::setData(const QModelIndex& index, const QVariant& value, int role)
{
    if (role != Qt::CheckStateRole || index.column() != 0)
        return false;
    const QSet<QString> one{at(index.row())->name};
    m_ticked = value.toInt() == Qt::Checked ? m_ticked + one : m_ticked - one;
    refresh();
    return true;
}

Qt::ItemFlags TemplatesModel::flags(const QModelIndex& index) const
{
    return ListModel::flags(index) | (index.column() == 0 ? Qt::ItemIsUserCheckable : Qt::NoItemFlags);
}

LibraryPage::LibraryPage(Session& session) : Page(session)
{
    auto* list = new Grid("libraryList", tr("Standard models"), &m_templates);
    list->setWidths({31, 36, 10, 14, 8, 11});
    m_systems->setMinimumWidth(charWidths(30));
    m_schedules->setObjectName("librarySchedules");
    m_schedules->setChecked(true);
    QPushButton* all = button(tr("Tick all"), "libraryTickAll");
    QPushButton* none = button(tr("Untick all"), "libraryUntickAll");
    QLabel* hint = mutedLabel(tr("Each brings its fields under readable names, its key, indexes and load mode. Fields "
                                 "that your release lacks are left out."));
    arrange(tr("Standard models"), {},
            panel(column({row({buddyLabel(tr("System"), m_systems), m_systems, Stretch(), all, none}), Grow{list}, hint,
                          m_banner,
                          row({leadingTo(button(tr("Cancel"), "libraryCancel"), Screen::Overview), Stretch(),
                               m_schedules, m_check, m_add})})));
    connect(m_systems, &QComboBox::activated, this, [this] { open(systemId()); });
    connect(all, &QPushButton::clicked, this, [this] { m_templates.tickAll(true); });
    connect(none, &QPushButton::clicked, this, [this] { m_templates.tickAll(false); });
    connect(m_check, &QPushButton::clicked, this, &LibraryPage::check);
    connect(m_add, &QPushButton::clicked, this, &LibraryPage::add);
    connect(&m_templates, &TemplatesModel::dataChanged, this, &LibraryPage::updateButtons);
    connect(&m_task, &Task::busyChanged, this, &LibraryPage::updateButtons);
}

void LibraryPage::open(Id systemId)
{
    m_task.abandon();
    m_banner->hide();
    m_systems->clear();
    for (const Listed& system : orReport(workspace().list<System>()))
        m_systems->addItem(system.name, system.id);
    m_systems->setCurrentIndex(std::max(m_systems->findData(systemId), 0));
    m_templates.load(orReport(workspace().get<System>(this->systemId())));
    updateButtons();
}

void LibraryPage::updateButtons()
{
    const qsizetype count = m_templates.ticked().size();
    m_check->setEnabled(!m_task.isBusy());
    m_add->setEnabled(!m_task.isBusy() && count > 0);
    m_add->setText(count > 1 ? tr("Extract %1 tables").arg(count) : tr("Extract now"));
}

void LibraryPage::check()
{
    m_banner->sayBusy(tr("Reading the metadata"), [this] { m_task.cancel(); });
    m_task.start(std::bind_front(checkTemplates, workspace(), systemId(), m_templates.ticked()),
                 [this](const Result<std::vector<Fitting>>& fittings) {
                     m_banner->hide();
                     if (fittings)
                         m_templates.setFittings(*fittings);
                     else
                         m_banner->sayError(fittings.error());
                 });
}

void LibraryPage::add()
{
    m_banner->sayBusy(tr("Creating the tables"), [this] { m_task.cancel(); });
    m_task.start(std::bind_front(addTemplates, workspace(), systemId(), m_templates.ticked(), m_schedules->isChecked()),
                 [this](const Result<Added>& added) {
                     if (!added) {
                         m_banner->sayError(added.error());
                         return;
                     }
                     session().runAdded(added);
                     emit session().navigate(Screen::Overview);
                 });
}

} // namespace decant::ui
