// SPDX-License-Identifier: MIT
#include "core/store/Landings.h"

#include <QCryptographicHash>
#include <QDir>

namespace decant {
namespace {

Result<> archive(const QString& path, const Table& table)
{
    // Workspaces may share an archive, and number their tables and runs alike.
    const QByteArray mark =
        QCryptographicHash::hash(QFileInfo(path).path().toUtf8(), QCryptographicHash::Sha256).first(4).toHex();
    const QDir folder(
        u"%1/table-%2-%3"_s.arg(table.loading.archiveFolder, QString::number(table.id), QString::fromLatin1(mark)));
    const QString target = folder.filePath(QFileInfo(path).fileName());
    if (QFile file(path); file.exists() && (!folder.mkpath(".") || !file.rename(target)))
        return fail(tr("Cannot move %1 to %2: %3.").arg(path, target, file.errorString()));
    return {};
}

} // namespace

QString landingFileName(Id runId)
{
    return u"%1.jsonl.zst"_s.arg(runId, 8, 10, QChar(u'0'));
}

Result<> recordLanding(sqlite::Database& database, Id tableId, const Landing& landing)
{
    return database.execute("INSERT INTO _decant_landings VALUES (?, ?, ?, ?, ?, ?)",
                            {tableId, landing.runId, std::int64_t{landing.isFull}, viewOf(landing.file.toUtf8()),
                             viewOf(landing.fields.join(u',').toUtf8()), viewOf(storedInstant(landing.landedAt))});
}

Result<std::vector<Landing>> landingsOf(sqlite::Database& database, Id tableId)
{
    TRY_SET(sqlite::Statement rows,
            database.prepare(
                "SELECT batch_id, is_full, file, fields, landed_at FROM _decant_landings WHERE table_id = ? ORDER BY 1",
                {tableId}));
    std::vector<Landing> landings;
    TRY(rows.forEach([&](const sqlite::Statement& row) {
        landings.push_back({row.integer(0), row.integer(1) != 0, toQString(row.text(2)),
                            toQString(row.text(3)).split(u','), instantIn(row.text(4))});
    }));
    return landings;
}

Result<> pruneLandings(sqlite::Database& database, const Table& table, const QString& folder, const QDateTime& now)
{
    TRY_SET(const std::vector<Landing> landings, landingsOf(database, table.id));
    const auto lastFull = std::ranges::find_if(landings.rbegin(), landings.rend(), &Landing::isFull);
    QDir files(folder);
    QStringList unwanted = files.entryList(QDir::Files);
    for (const Landing& landing : landings) {
        if (table.loading.rawDays == 0 || lastFull == landings.rend() || landing.runId >= lastFull->runId ||
            landing.landedAt.addDays(table.loading.rawDays) > now) {
            unwanted.removeOne(landing.file);
            continue;
        }
        if (!table.loading.archiveFolder.isEmpty() && !landing.file.isEmpty())
            TRY(archive(files.filePath(landing.file), table));
        TRY(database.execute("DELETE FROM _decant_landings WHERE table_id = ? AND batch_id = ?",
                             {table.id, landing.runId}));
    }
    for (const QString& name : unwanted)
        files.remove(name);
    return {};
}

} // namespace decant
