// SPDX-License-Identifier: MIT
#include "tests/support/Driver.h"

#include <QAbstractItemModelTester>
#include <QComboBox>
#include <QMessageBox>
#include <QSettings>
#include <QTabBar>
#include <QTabWidget>

namespace decant::test {
namespace {

bool keepSettingsIn(const QString& folder)
{
    QSettings::setDefaultFormat(QSettings::IniFormat);
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, folder);
    return true;
}

} // namespace

Driver::Driver(const Workspace& workspace) : m_isSetUp(keepSettingsIn(m_settings.path())), window(workspace)
{
    // Not the grid over the copy, where the tester's own reading would ask for pages.
    for (QTableView* view : window.findChildren<QTableView*>())
        if (view->objectName() != "dataGrid")
            new QAbstractItemModelTester(view->model(), view);
    window.show();
    waitFor("the window", [&] { return m_isSetUp && QTest::qWaitForWindowActive(&window); });
}

void Driver::waitFor(const QString& what, const std::function<bool()>& condition)
{
    if (!QTest::qWaitFor(condition, 30'000))
        must(Result<>(fail("Waited in vain for " + what)));
}

void Driver::go(ui::Screen screen)
{
    auto& list = find<QListWidget>("screens");
    QTest::mouseClick(list.viewport(), Qt::LeftButton, {},
                      list.visualItemRect(list.item(static_cast<int>(screen))).center());
    QCoreApplication::processEvents();
}

void Driver::click(const QString& id)
{
    QWidget& widget = find(id);
    waitFor(id + " to be enabled", [&] { return widget.isEnabled(); });
    QTest::mouseClick(&widget, Qt::LeftButton, {}, QPoint(8, widget.height() / 2));
}

void Driver::type(const QString& id, const QString& text)
{
    auto& edit = find<QLineEdit>(id);
    waitFor(id + " to be enabled", [&] { return edit.isEnabled(); });
    edit.selectAll();
    QTest::keyClick(&edit, Qt::Key_Delete);
    QTest::keyClicks(&edit, text);
}

void Driver::choose(const QString& id, const QString& item)
{
    auto& combo = find<QComboBox>(id);
    QTest::keyClick(&combo, Qt::Key_Home);
    for (int steps = combo.findText(item); steps > 0; --steps)
        QTest::keyClick(&combo, Qt::Key_Down);
}

void Driver::openTab(const QString& id, const QString& title)
{
    QWidget& tabs = find(id);
    auto* bar = tabs.inherits("QTabBar") ? qobject_cast<QTabBar*>(&tabs) : qobject_cast<QTabWidget*>(&tabs)->tabBar();
    for (int i = 0; i < bar->count(); ++i)
        if (bar->tabText(i) == title)
            QTest::mouseClick(bar, Qt::LeftButton, {}, bar->tabRect(i).center());
}

QModelIndex Driver::indexOf(const QString& id, const QString& text, int column)
{
    auto& view = find<QTableView>(id);
    QModelIndex found;
    waitFor(text + " in " + id, [&] {
        const QAbstractItemModel* model = view.model();
        found = {}; // The rows may have changed while the view was disabled.
        for (int i = 0; i < model->columnCount() && !found.isValid() && model->rowCount() > 0; ++i)
            found = model->match(model->index(0, i), Qt::DisplayRole, text, 1, Qt::MatchExactly).value(0);
        return found.isValid() && view.isEnabled();
    });
    view.scrollTo(found.siblingAtColumn(column));
    return found.siblingAtColumn(column);
}

void Driver::clickRow(const QString& id, const QString& text, int column)
{
    auto& view = find<QTableView>(id);
    QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, view.visualRect(indexOf(id, text, column)).center());
    QCoreApplication::processEvents();
}

void Driver::tick(const QString& id, const QString& text, int column)
{
    auto& view = find<QTableView>(id);
    const QRect box = view.visualRect(indexOf(id, text, column));
    QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, {box.left() + 14, box.center().y()});
}

void Driver::edit(const QString& id, const QString& text, int column, const QString& value)
{
    auto& view = find<QTableView>(id);
    const QModelIndex index = indexOf(id, text, column);
    view.setCurrentIndex(index);
    QTest::keyClick(&view, Qt::Key_F2);
    QWidget* editor = view.indexWidget(index);
    if (auto* combo = qobject_cast<QComboBox*>(editor))
        combo->setCurrentText(value);
    else
        QTest::keyClicks(editor, value);
    QTest::keyClick(editor, Qt::Key_Return);
    QCoreApplication::processEvents();
}

void Driver::answerNext(bool goAhead)
{
    question.clear();
    auto* watch = new QTimer(&window);
    QObject::connect(watch, &QTimer::timeout, &window, [=, this] {
        auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget());
        if (!box)
            return;
        question = box->text();
        watch->stop();
        (goAhead ? box->findChild<QPushButton*>("goAhead") : box->button(QMessageBox::Cancel))->click();
    });
    watch->start(10);
}

QString Driver::cell(const QString& id, int row, int column)
{
    return find<QTableView>(id).model()->index(row, column).data().toString();
}

QStringList Driver::column(const QString& id, int column)
{
    QStringList cells;
    for (int row = 0; row < rowCount(id); ++row)
        cells << cell(id, row, column);
    return cells;
}

QString Driver::text(const QString& id)
{
    auto* widget = window.findChild<QWidget*>(id);
    const auto* banner = dynamic_cast<ui::Banner*>(widget);
    return banner ? banner->text() : widget->property("text").toString();
}

} // namespace decant::test
