// SPDX-License-Identifier: MIT
#include "ui/MainWindow.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QMessageBox>

int main(int argc, char* argv[])
{
    using namespace decant;
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("Decant");
    QApplication::setApplicationName("Decant");
    QApplication::setApplicationVersion(DECANT_VERSION);

    QCommandLineParser parser;
    const QCommandLineOption folder({"w", "workspace"}, tr("The workspace; also DECANT_WORKSPACE"), "DIR",
                                    Workspace::defaultFolder());
    parser.addOption(folder);
    parser.addHelpOption();
    parser.addVersionOption();
    parser.process(application);

    const Result<Workspace> workspace = Workspace::open(parser.value(folder), {});
    if (!workspace) {
        QMessageBox box(QMessageBox::Critical, "Decant", workspace.error().text());
        box.setTextFormat(Qt::PlainText);
        box.exec();
        return 1;
    }
    ui::MainWindow window(*workspace);
    window.show();
    window.session().startScheduler();
    return QApplication::exec();
}
