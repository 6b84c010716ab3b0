// SPDX-License-Identifier: MIT
#pragma once

#include "tests/support/Harness.h"
#include "ui/MainWindow.h"

#include <QTableView>

namespace decant::test {

/// Uses the real window as a person would: by clicks and keys, on widgets that are visible and enabled.
/// Each step waits for its widget, and throws when that does not come.
class Driver {
public:
    explicit Driver(const Workspace& workspace);

    template <class Widget = QWidget>
    Widget& find(const QString& id)
    {
        auto* widget = window.findChild<Widget*>(id);
        waitFor(id, [&] { return widget && widget->isVisible(); });
        return *widget;
    }

    void go(ui::Screen screen);
    void click(const QString& id);
    /// Replaces the text.
    void type(const QString& id, const QString& text);
    void choose(const QString& id, const QString& item);
    void openTab(const QString& id, const QString& title);
    /// Clicks the cell of this column, in the first row that has this text.
    void clickRow(const QString& id, const QString& text, int column = 0);
    /// Clicks the tick box of that cell.
    void tick(const QString& id, const QString& text, int column = 0);
    /// Opens that cell's editor, and types or picks the value.
    void edit(const QString& id, const QString& text, int column, const QString& value);
    /// Answers the next confirmation, and keeps its question.
    void answerNext(bool goAhead);

    int rowCount(const QString& id) { return find<QTableView>(id).model()->rowCount(); }
    QString cell(const QString& id, int row, int column);
    QStringList column(const QString& id, int column);
    /// A banner's or a label's text; empty while it is hidden.
    QString text(const QString& id);

    static void waitFor(const QString& what, const std::function<bool()>& condition);

    QString question;

private:
    QModelIndex indexOf(const QString& id, const QString& text, int column);

    QTemporaryDir m_settings;
    bool m_isSetUp;

public:
    ui::MainWindow window;
};

} // namespace decant::test
