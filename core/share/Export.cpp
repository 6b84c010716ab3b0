// SPDX-License-Identifier: MIT
#include "core/share/Export.h"

#include "core/share/FileWriters.h"

#include <QDir>
#include <QTemporaryFile>
#include <QUrl>

#include <filesystem>

namespace decant {

namespace {

struct Counting : RowSink {
    Counting(RowSink& sink, RowsDone progress) : next(sink), report(std::move(progress)) {}

    void begin(const std::vector<Column>& columns) override { next.begin(columns); }

    void add(const ShownRow& row) override
    {
        next.add(row);
        if (++rows % 10'000 == 0 && report)
            report(rows);
    }

    RowSink& next;
    RowsDone report;
    qint64 rows = 0;
};

Result<std::unique_ptr<FileWriter>> writerFor(const ExportFile& file, const QString& path, const RowSource& rows)
{
    const QString format = QFileInfo(file.path).suffix().toLower();
    if (format == "csv")
        return csvWriter(path, file.separator);
    if (format == "jsonl")
        return jsonLinesWriter(path);
    if (format != "parquet")
        return format == "xlsx" ? xlsxWriter(path, file.name) : sqliteWriter(path, file.name);
    TRY_SET(const QString program, parquetProgram());
    Measure measure;
    TRY(rows(measure));
    return parquetWriter(program, path, measure.sizes);
}

} // namespace

Result<> checkFormatOf(const QString& path)
{
    const QStringList formats{"csv", "jsonl", "xlsx", "parquet", "db"};
    const QString format = QFileInfo(path).suffix().toLower();
    if (!formats.contains(format))
        return invalid(tr("The file's ending must be one of: .%1.").arg(formats.join(", .")));
    if (format == "parquet")
        TRY(parquetProgram());
    return {};
}

Result<qint64> writeFile(const ExportFile& file, const RowSource& rows, const RowsDone& progress)
{
    TRY(checkFormatOf(file.path));
    const QFileInfo target(file.path);
    const auto cannotWrite = [&](const QString& why) { return fail(tr("Cannot write %1: %2").arg(file.path, why)); };
    QTemporaryFile draft(target.dir().filePath(u".decant-XXXXXX"_s)); // Readers of a folder pass over such a name.
    if (!draft.open())
        return cannotWrite(draft.errorString() + u'.');
    const QString path = draft.fileName();
    draft.close();
    TRY_SET(std::unique_ptr<FileWriter> writer, writerFor(file, path, rows));
    Counting counting(*writer, progress);
    TRY(rows(counting));
    if (const Result<> finished = writer->finish(); !finished)
        return cannotWrite(finished.error().message);
    writer.reset();
    std::error_code error;
    std::filesystem::rename(QFileInfo(path).filesystemFilePath(), target.filesystemFilePath(), error);
    if (error)
        return cannotWrite(QString::fromStdString(error.message()) + u'.');
    return counting.rows;
}

QString snapshotPath(const QString& folder, const QString& name, QDate day)
{
    return u"%1/%2/snapshot_date=%3/data.parquet"_s.arg(
        folder, QString::fromLatin1(QUrl::toPercentEncoding(name, " ", ".")), day.toString(Qt::ISODate));
}

void removeSnapshotsBefore(const QString& folder, const QString& name, QDate day)
{
    const QDir days(snapshotPath(folder, name, day).section(u'/', 0, -3));
    for (const QString& entry : days.entryList(QDir::Dirs))
        if (const QDate its = QDate::fromString(entry.section(u'=', 1), Qt::ISODate);
            its.isValid() && its < day && QFile::remove(snapshotPath(folder, name, its)))
            days.rmdir(entry);
}

} // namespace decant
