// SPDX-License-Identifier: MIT
#pragma once

#include "ui/Page.h"
#include "ui/widgets/Banner.h"

#include <QListWidget>
#include <QMainWindow>
#include <QStackedWidget>
#include <QSystemTrayIcon>

namespace decant::ui {

/// Hosts the screens, with the sidebar and the menus that lead to them.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(const Workspace& workspace);
    ~MainWindow() override;

    Session& session() { return m_session; }

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    QWidget* sidebar();
    void addMenus();
    void addThemeMenu(QMenu& view);
    void addTray();
    /// Empty when nothing would stop.
    QString whatQuittingStops();
    /// Unlike closing, it never leaves Decant in the tray.
    void quit();
    /// False when the user stays for unsaved changes.
    bool enter(Screen screen);
    void go(Screen screen, Id id = 0);
    void focusSearch() const;
    Page& page(Screen screen) const;
    Page& currentPage() const;

    Session m_session;
    QListWidget* m_screens = new QListWidget;
    QStackedWidget* m_pages = new QStackedWidget;
    Banner* m_banner = new Banner("windowBanner");
    QTimer m_refreshSoon;
    QSystemTrayIcon m_tray;
};

} // namespace decant::ui
