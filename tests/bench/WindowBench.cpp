// SPDX-License-Identifier: MIT
// Times the real window, and prints one line of `name milliseconds` for each measure. browsing.py says what on.

#include "ui/MainWindow.h"
#include "ui/data/RowsGrid.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QRandomGenerator>
#include <QSqlDatabase>
#include <QSqlTableModel>
#include <QTest>

#include <iostream>

using namespace decant;

namespace {

constexpr int rounds = 9;
constexpr int codeColumn = 2;
constexpr int textColumn = 3;
constexpr int amountColumn = 4;

void waitUntil(const std::function<bool()>& isDone)
{
    while (!isDone())
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
}

class Stopwatch {
public:
    /// Until the view has painted the outcome.
    void time(const std::string& name, QTableView& view, const std::function<void()>& act)
    {
        QTest::qWait(20);
        QElapsedTimer timer;
        timer.start();
        act();
        view.viewport()->repaint();
        m_times[name].push_back(static_cast<double>(timer.nsecsElapsed()) / 1e6);
    }

    void printMedians()
    {
        for (auto& [name, times] : m_times) {
            std::ranges::sort(times);
            std::cout << name << ' ' << times[times.size() / 2] << '\n';
        }
    }

private:
    std::map<std::string, std::vector<double>> m_times;
};

class Window {
public:
    explicit Window(const QString& folder) : m_window(Workspace::open(folder, {}).value())
    {
        m_window.show();
        QObject::connect(&feed, &ui::RowFeed::restarted, [this] { m_isIn = feed.rows() > 0; });
    }

    /// Acts, and waits for other rows.
    void await(const std::function<void()>& act)
    {
        m_isIn = false;
        act();
        waitUntil([this] { return m_isIn; });
    }

    void open(const QString& table)
    {
        await([&] { emit session().navigate(ui::Screen::Data, session().workspace().get<Table>(table) -> id); });
    }

    void enter(const QString& box, const QString& text)
    {
        auto* edit = m_window.findChild<QLineEdit*>(box);
        await([&] {
            edit->selectAll();
            edit->insert(text);
            QTest::keyClick(edit, Qt::Key_Return);
        });
    }

    QString topCell(int column) const { return grid.model()->index(grid.rowAt(0), column).data().toString(); }
    ui::Session& session() { return m_window.session(); }

private:
    ui::MainWindow m_window;
    bool m_isIn = false;

public:
    ui::RowsGrid& grid = *m_window.findChild<ui::RowsGrid*>();
    ui::RowFeed& feed = *m_window.findChild<ui::RowFeed*>();
};

void browse(const QString& folder)
{
    Window window(folder);
    ui::RowsGrid& grid = window.grid;
    Stopwatch watch;
    for (int round = 0; round < rounds; ++round) {
        window.open(u"Vendors"_s);
        watch.time("paint", grid, [&] { window.open(u"Postings"_s); });
        const auto lastCell = [&](int up) {
            return grid.model()->index(grid.model()->rowCount() - 1 - up, codeColumn).data().toString();
        };
        watch.time("end", grid, [&] {
            QTest::keyClick(&grid, Qt::Key_End, Qt::ControlModifier);
            waitUntil([&] { return !lastCell(0).isEmpty(); });
        });
        const QString filtered = lastCell(round);
        const QString searched = lastCell(round + rounds);
        watch.time("filter", grid, [&] { window.enter(u"dataFilterAssignmentCode1"_s, u'=' + filtered); });
        window.enter(u"dataFilterAssignmentCode1"_s, {});
        watch.time("search", grid, [&] { window.enter(u"dataSearch"_s, searched); });
        window.enter(u"dataSearch"_s, {});
        watch.time("sort", grid, [&] {
            window.await([&] { grid.sortByColumn(amountColumn, static_cast<Qt::SortOrder>(round % 2)); });
        });
    }
    watch.printMedians();
}

/// The same steps, once. Its search can only be a LIKE, and it gives up on the way to the end after 3 s, as it keeps
/// every row.
void browseWithQt(const QString& folder)
{
    QSqlDatabase database = QSqlDatabase::addDatabase(u"QSQLITE"_s);
    database.setDatabaseName(folder + "/copy.db");
    database.open();
    QSqlTableModel model;
    QTableView view;
    view.setModel(&model);
    view.resize(840, 560);
    view.show();
    Stopwatch watch;
    watch.time("paint", view, [&] {
        model.setTable(u"Postings"_s);
        model.select();
    });
    const QString code = model.index(200, model.fieldIndex(u"AssignmentCode1"_s)).data().toString();
    watch.time("filter", view, [&] { model.setFilter(u"AssignmentCode1 = '%1'"_s.arg(code)); });
    watch.time("search", view, [&] {
        model.setFilter(
            u"AccountingDocument || CompanyCode || AssignmentCode1 || coalesce(ReferenceText1, '') LIKE '%"_s + code +
            "%'");
    });
    model.setFilter({});
    watch.time("sort", view, [&] { model.sort(model.fieldIndex(u"AmountInCurrency1"_s), Qt::DescendingOrder); });
    model.sort(-1, Qt::AscendingOrder);
    watch.time("end", view, [&] {
        for (const QDeadlineTimer patience(std::chrono::seconds(3)); model.canFetchMore() && !patience.hasExpired();)
            model.fetchMore();
        view.scrollToBottom();
    });
    watch.printMedians();
}

/// The run turns a column of every row to upper case, while the grid jumps about ten times a second.
void browseDuringRun(const QString& folder)
{
    Window window(folder);
    window.open(u"Postings"_s);
    QTest::qWait(500);
    QElapsedTimer clock;
    qint64 lastTick = 0;
    qint64 longestStall = 0;
    QTimer ticks;
    ticks.setTimerType(Qt::PreciseTimer);
    ticks.callOnTimeout(
        [&] { longestStall = std::max(longestStall, clock.elapsed() - std::exchange(lastTick, clock.elapsed())); });

    std::map<std::string, qint64> seen{{"last-old", -1}, {"first-new", -1}};
    QTimer jumps;
    jumps.callOnTimeout([&, dice = QRandomGenerator(1)]() mutable {
        if (const QString text = window.topCell(textColumn); text != text.toUpper())
            seen["last-old"] = clock.elapsed();
        else if (text.size() > 4 && seen["first-new"] < 0)
            seen["first-new"] = clock.elapsed();
        window.grid.scrollBar()->setValue(dice.bounded(window.grid.scrollBar()->maximum()));
    });
    clock.start();
    ticks.start(1);
    jumps.start(100);
    window.session().run(window.feed.subject().id);
    waitUntil([&] { return window.session().runs().isIdle(); });
    seen["run"] = clock.elapsed();
    waitUntil([&] { return clock.elapsed() > seen["run"] + 2000; });
    seen["stall"] = longestStall;
    for (const auto& [name, milliseconds] : seen)
        std::cout << name << ' ' << milliseconds << '\n';
}

} // namespace

int main(int argc, char** argv)
{
    const QApplication application(argc, argv);
    const QHash<QString, void (*)(const QString&)> modes{
        {u"decant"_s, browse}, {u"qt"_s, browseWithQt}, {u"run"_s, browseDuringRun}};
    const QStringList arguments = QApplication::arguments();
    if (arguments.size() != 3 || !modes.contains(arguments[1])) {
        std::cerr << "Usage: window-bench decant|qt|run WORKSPACE\n";
        return 2;
    }
    modes[arguments[1]](arguments[2]);
}
