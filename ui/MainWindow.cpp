// SPDX-License-Identifier: MIT
#include "ui/MainWindow.h"

#include "core/workspace/Schedules.h"
#include "core/workspace/Status.h"
#include "ui/data/DataPage.h"
#include "ui/guide/GuidePage.h"
#include "ui/guide/LibraryPage.h"
#include "ui/models/ModelsPage.h"
#include "ui/overview/OverviewPage.h"
#include "ui/runs/RunsPage.h"
#include "ui/schedules/SchedulesPage.h"
#include "ui/settings/SettingsPage.h"
#include "ui/share/SharePage.h"
#include "ui/systems/SystemsPage.h"
#include "ui/tables/TablesPage.h"
#include "ui/views/ViewsPage.h"

#include <QActionGroup>
#include <QCloseEvent>
#include <QDir>
#include <QMenuBar>
#include <QMessageBox>
#include <QSettings>

namespace decant::ui {
namespace {

Theme savedTheme()
{
    return fromName<Theme>(QSettings().value("theme").toString()).value_or(Theme::System);
}

} // namespace

MainWindow::MainWindow(const Workspace& workspace) : m_session(workspace)
{
    applyTheme(savedTheme());
    setWindowTitle(tr("%1 – Decant").arg(QDir(workspace.paths().root).dirName()));
    setWindowIcon(icon("decant"));
    for (Page* each : std::initializer_list<Page*>{
             new OverviewPage(m_session), new SystemsPage(m_session), new ModelsPage(m_session),
             new TablesPage(m_session), new SchedulesPage(m_session), new RunsPage(m_session), new DataPage(m_session),
             new ViewsPage(m_session), new SharePage(m_session), new SettingsPage(m_session), new GuidePage(m_session),
             new LibraryPage(m_session)})
        m_pages->addWidget(each);
    QVBoxLayout* content = column({m_banner, Grow{m_pages}});
    content->setSpacing(0);
    setCentralWidget(panel(row({sidebar(), Grow{content}})));
    centralWidget()->layout()->setSpacing(0);
    addMenus();
    addTray();

    // Several runs report several times a second; one refresh serves them all.
    m_refreshSoon.setSingleShot(true);
    connect(&m_session, &Session::changed, &m_refreshSoon, qOverload<>(&QTimer::start));
    connect(&m_refreshSoon, &QTimer::timeout, this, [this] { currentPage().refresh(); });
    connect(&m_session, &Session::navigate, this, &MainWindow::go);
    connect(&m_session, &Session::tableWanted, this, [this](const Model& model) {
        if (enter(Screen::Guide))
            static_cast<GuidePage&>(page(Screen::Guide)).openModel(model);
    });
    connect(&m_session, &Session::failed, this, [this](const Error& error) {
        m_banner->sayError(error);
        m_banner->offer(tr("Dismiss"), [this] { m_banner->hide(); });
    });

    resize(1280, 800);
    restoreGeometry(QSettings().value("geometry").toByteArray());
    go(Screen::Overview);
}

MainWindow::~MainWindow()
{
    delete takeCentralWidget(); // The pages use the session, which as a member would otherwise go first.
}

QWidget* MainWindow::sidebar()
{
    m_screens->setObjectName("screens");
    m_screens->setAccessibleName(tr("Screens"));
    m_screens->setIconSize({20, 20});
    m_screens->setSpacing(1);
    m_screens->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    const QList<std::pair<QString, QString>> screens{
        {tr("Overview"), "overview"},   {tr("Systems"), "systems"},  {tr("Models"), "models"}, {tr("Tables"), "tables"},
        {tr("Schedules"), "schedules"}, {tr("Runs"), "runs"},        {tr("Data"), "data"},     {tr("Views"), "views"},
        {tr("Share"), "share"},         {tr("Settings"), "settings"}};
    for (const auto& [title, iconName] : screens)
        (new QListWidgetItem(icon(iconName), title, m_screens))->setSizeHint({0, fontMetrics().height() * 9 / 4});
    // Queued, so that the click has ended before a question about unsaved changes opens.
    connect(
        m_screens, &QListWidget::itemSelectionChanged, this,
        [this] {
            if (const int line = m_screens->currentRow();
                !m_screens->selectedItems().isEmpty() && line != m_pages->currentIndex())
                go(static_cast<Screen>(line));
        },
        Qt::QueuedConnection);

    QPushButton* start = primaryButton(tr("New extraction"), "newExtraction", "add");
    connect(start, &QPushButton::clicked, this, [this] { go(Screen::Guide); });
    QWidget* side = panel(column({start, Grow{m_screens}}));
    side->setObjectName("sidebar");
    side->setFixedWidth(std::max(charWidths(21), start->sizeHint().width() + 24));
    side->layout()->setContentsMargins(12, 18, 12, 12);
    side->layout()->setSpacing(14);
    return side;
}

void MainWindow::addMenus()
{
    auto& overview = static_cast<OverviewPage&>(page(Screen::Overview));
    QMenu* file = menuBar()->addMenu(tr("&File"));
    file->addAction(tr("&New extraction"), QKeySequence::New, this, [this] { go(Screen::Guide); });
    file->addAction(tr("S&tandard models"), this, [this] { go(Screen::Library); });
    file->addAction(tr("New s&ystem"), this, [this] { go(Screen::Systems, Page::newItem); });
    file->addAction(tr("New &model"), this, [this] { go(Screen::Models, Page::newItem); });
    file->addAction(tr("New s&chedule"), this, [this] { go(Screen::Schedules, Page::newItem); });
    file->addAction(tr("New &view"), this, [this] { go(Screen::Views, Page::newItem); });
    file->addAction(tr("Add the sample &data"), &overview, &OverviewPage::loadSample);
    file->addSeparator();
    file->addAction(tr("&Save"), QKeySequence::Save, this, [this] { currentPage().save(); });
    file->addAction(tr("&Run all tables"), Qt::CTRL | Qt::SHIFT | Qt::Key_R, &overview, &OverviewPage::runAll);
    file->addSeparator();
    file->addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, this, &MainWindow::quit);

    QMenu* view = menuBar()->addMenu(tr("&View"));
    for (int i = 0; i < m_screens->count(); ++i)
        view->addAction(m_screens->item(i)->text(), Qt::CTRL | static_cast<Qt::Key>(Qt::Key_0 + ((i + 1) % 10)), this,
                        [this, i] { go(static_cast<Screen>(i)); });
    view->addSeparator();
    view->addAction(tr("&Find"), QKeySequence::Find, this, &MainWindow::focusSearch);
    view->addAction(tr("&Refresh"), QKeySequence::Refresh, this, [this] { currentPage().reload(); });
    addThemeMenu(*view);

    menuBar()->addMenu(tr("&Help"))->addAction(tr("&About Decant"), this, [this] {
        QMessageBox::about(
            this, tr("About Decant"),
            tr("Decant %1\nA local, read-only copy of your ERP data.\nMIT licence. Built with Qt (LGPL).")
                .arg(u"" DECANT_VERSION));
    });
}

void MainWindow::addThemeMenu(QMenu& view)
{
    QMenu* menu = view.addMenu(tr("&Theme"));
    auto* group = new QActionGroup(menu);
    for (const auto& [title, theme] : {std::pair(tr("&System"), Theme::System), std::pair(tr("&Light"), Theme::Light),
                                       std::pair(tr("&Dark"), Theme::Dark)}) {
        QAction* action = group->addAction(menu->addAction(title, this, [chosen = theme] {
            QSettings().setValue("theme", nameOf(chosen));
            applyTheme(chosen);
        }));
        action->setCheckable(true);
        action->setChecked(theme == savedTheme());
    }
}

Page& MainWindow::page(Screen screen) const
{
    return *static_cast<Page*>(m_pages->widget(static_cast<int>(screen)));
}

Page& MainWindow::currentPage() const
{
    return *static_cast<Page*>(m_pages->currentWidget());
}

bool MainWindow::enter(Screen screen)
{
    const bool leaves = currentPage().mayLeave();
    if (leaves)
        m_pages->setCurrentWidget(&page(screen));
    if (m_pages->currentIndex() < m_screens->count())
        m_screens->setCurrentRow(m_pages->currentIndex());
    else
        m_screens->clearSelection();
    return leaves;
}

void MainWindow::go(Screen screen, Id id)
{
    const bool needsSystem =
        screen == Screen::Guide || screen == Screen::Library || (screen == Screen::Models && id == Page::newItem);
    if (const auto systems = m_session.workspace().list<System>(); needsSystem && systems && systems->empty())
        go(Screen::Systems, Page::newItem);
    else if (screen == Screen::Schedules && id == Page::newItem &&
             m_session.workspace().list<Table>().value_or(std::vector<Listed>()).empty())
        go(Screen::Guide);
    else if (enter(screen))
        currentPage().open(id);
}

/// Each press goes to the screen's next search box.
void MainWindow::focusSearch() const
{
    QList<QLineEdit*> boxes = currentPage().findChildren<QLineEdit*>();
    boxes.removeIf([](const QLineEdit* box) { return !box->isVisible() || !box->property("search").toBool(); });
    if (boxes.isEmpty())
        return;
    QLineEdit* next = boxes[(boxes.indexOf(focusWidget()) + 1) % boxes.size()];
    next->setFocus();
    next->selectAll();
}

QString MainWindow::whatQuittingStops()
{
    const Workspace& workspace = m_session.workspace();
    const Timetable timetable = timetableOf(workspace).value_or(Timetable());
    const Schedulers schedulers = schedulersOf(workspace, timetable).value_or(Schedulers());
    const bool hasJobs =
        std::ranges::any_of(timetable.states, [](const ScheduleState& state) { return state.job.has_value(); });
    QStringList sentences;
    if (!m_session.runs().isIdle())
        sentences << tr("Quitting cancels the runs that are under way. Their tables stay as they were.");
    if (m_session.hasScheduler() && !schedulers.hasAgent && (schedulers.schedulesInNeed > 0 || hasJobs))
        sentences << tr("No agent is running, so your schedules stop until Decant is opened again. To keep them going, "
                        "install the agent in the settings.");
    return sentences.join("\n\n");
}

void MainWindow::quit()
{
    show();
    close();
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    QSettings().setValue("geometry", saveGeometry());
    const QString stops = whatQuittingStops();
    if (event->spontaneous() && !stops.isEmpty() && m_tray.isVisible()) {
        event->ignore();
        hide();
        m_tray.showMessage(u"Decant"_s, tr("Decant goes on here, for your schedules. Its menu has Quit."));
        return;
    }
    event->setAccepted(currentPage().mayLeave() && (stops.isEmpty() || confirm(this, stops, tr("Quit"))));
}

void MainWindow::addTray()
{
    auto* menu = new QMenu(this);
    menu->addAction(tr("&Open Decant"), this, &QWidget::showNormal);
    menu->addAction(tr("&Quit"), this, &MainWindow::quit);
    m_tray.setContextMenu(menu);
    m_tray.setIcon(windowIcon());
    m_tray.setToolTip(windowTitle());
    m_tray.setVisible(QSystemTrayIcon::isSystemTrayAvailable());
    connect(&m_tray, &QSystemTrayIcon::activated, this, [this](QSystemTrayIcon::ActivationReason reason) {
        if (reason != QSystemTrayIcon::Context)
            showNormal();
    });
    connect(&m_session, &Session::notified, this, [this](const Event& alert) {
        if (!notifyDesktop(alert) && m_tray.isVisible())
            m_tray.showMessage(alert.subject, alert.text);
    });
}

} // namespace decant::ui
