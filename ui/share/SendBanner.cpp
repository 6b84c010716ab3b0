// SPDX-License-Identifier: MIT
#include "ui/share/SendBanner.h"

#include <QFileDialog>

namespace decant::ui {

void SendBanner::send(const RowRequest& request, const Work& work, const std::function<void()>& succeeded)
{
    const auto rows = std::make_shared<std::atomic<qint64>>();
    const auto showProgress = [this, rows] {
        sayBusy(decant::tr("Rows so far: %1").arg(formatCount(*rows)), [this] { m_task.cancel(); });
    };
    showProgress();
    m_ticks.disconnect();
    m_ticks.callOnTimeout(showProgress);
    m_ticks.start(std::chrono::milliseconds(200));
    // The spreadsheet on this machine expects its own separators.
    const Sending sending{request, QLocale().decimalPoint() == u',' ? ';' : ',',
                          [rows](qint64 count) { *rows = count; }};
    m_task.start(std::bind_front(work, sending), [this, succeeded](const Result<Sent>& sent) {
        m_ticks.stop();
        if (!sent) {
            sayError(sent.error());
            return;
        }
        const bool isCsv = sent->facts["file"].toString().endsWith(".csv", Qt::CaseInsensitive);
        say(Tone::Good, isCsv ? sent->text + u' ' +
                                    decant::tr("A spreadsheet drops leading zeros when it opens CSV. XLSX keeps them.")
                              : sent->text);
        offer(decant::tr("Dismiss"), [this] { hide(); });
        if (succeeded)
            succeeded();
    });
}

QString SendBanner::askForFile(const QString& name)
{
    QFileDialog dialog(
        parentWidget(), decant::tr("Export"), {},
        decant::tr("Excel (*.xlsx);;CSV (*.csv);;JSON Lines (*.jsonl);;Parquet (*.parquet);;SQLite (*.db)"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(u"xlsx"_s);
    dialog.selectFile(QString(name).replace(u'/', u'_'));
    connect(&dialog, &QFileDialog::filterSelected, &dialog,
            [&](const QString& filter) { dialog.setDefaultSuffix(filter.section(u'.', -1).chopped(1)); });
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
}

} // namespace decant::ui
