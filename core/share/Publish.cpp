// SPDX-License-Identifier: MIT
#include "core/share/Publish.h"

#include "core/base/FileLock.h"
#include "core/share/ControlTable.h"
#include "core/share/Spool.h"
#include "core/store/Copy.h"

#include <QBuffer>
#include <QCryptographicHash>
#include <QDir>
#include <QSaveFile>
#include <QUuid>

#include <future>

namespace decant {

namespace {

QString digestOf(const QString& text)
{
    return QString::fromLatin1(QCryptographicHash::hash(text.toUtf8(), QCryptographicHash::Sha256).toHex().first(24));
}

/// What makes the table that is there into the one that is wanted. Nothing when it has to be made anew.
std::optional<QStringList> alterations(const Dialect& dialect, const std::vector<WarehouseColumn>& there,
                                       WarehouseTable& wanted, const std::vector<Size>& needed)
{
    QStringList statements;
    const auto stays = [&](const WarehouseColumn& old) {
        const WarehouseColumn* column = findNamed(wanted.columns, old.name);
        return column && column->type == old.type && column->isKey == old.isKey;
    };
    for (const WarehouseColumn& old : there) {
        if (stays(old))
            continue;
        if (old.isKey)
            return std::nullopt;
        statements << u"ALTER TABLE %1 DROP COLUMN %2"_s.arg(dialect.nameOf(wanted), dialect.quoted(old.name));
    }
    for (size_t i = 0; WarehouseColumn & column : wanted.columns) {
        const Size need = i == 0 ? Size() : needed[i - 1];
        ++i;
        const WarehouseColumn* old = findNamed(there, column.name);
        if (!old || !stays(*old)) {
            if (column.isKey)
                return std::nullopt;
            statements << dialect.addColumn(wanted, column);
        } else if (old->size.holds(need)) {
            column.size = old->size;
        } else {
            column.size = {std::max(column.size.length, old->size.length),
                           std::max(column.size.scale, old->size.scale)};
            if (!dialect.canWiden(*old, column))
                return std::nullopt;
            statements << dialect.widen(wanted, column);
        }
    }
    return statements;
}

class Publication {
public:
    Publication(SharedRows& rows, WarehouseLink& link, const PublishPlan& plan)
        : m_rows(rows),
          m_link(link),
          m_plan(plan),
          m_dialect(plan.warehouse.dialect),
          m_control(link, m_dialect, plan.warehouse.schema),
          m_table(tableWith(std::vector<Size>(rows.columns().size()))),
          m_idsPath(plan.folder + u'/' + digestOf(plan.warehouse.address + m_dialect.nameOf(m_table)))
    {
        QString recipe = rows.recipe();
        for (const Column& column : rows.columns())
            recipe += column.name + nameOf(column.type);
        m_recipe = digestOf(recipe);
    }

    Result<Published> perform()
    {
        QDir().mkpath(m_plan.folder);
        // One at a time for a warehouse, as two that find its schema missing would both create it.
        TRY_SET(const FileLock lock, tryLock(u"%1/%2.lock"_s.arg(m_plan.folder, digestOf(m_plan.warehouse.address)),
                                             std::chrono::minutes(10)));
        if (!lock)
            return fail(Error::Kind::Busy, tr("Another publish to %1 is under way.").arg(m_plan.warehouse.name));
        TRY(m_control.prepare(m_table.schema));
        TRY(lookAtTheTable());
        TRY(m_exists || m_plan.warehouse.isOdbc ? sendSpooled() : sendWhileReading());
        TRY(commit());
        return Published{m_table.schema + u'.' + m_table.name, m_isFull, std::ssize(m_spool->ids), m_spool->count,
                         std::ssize(m_spool->gone)};
    }

private:
    WarehouseTable tableWith(const std::vector<Size>& sizes) const
    {
        return m_dialect.tableFor(m_plan.role ? m_plan.warehouse.schema + u'_' + m_plan.role->name
                                              : m_plan.warehouse.schema,
                                  m_rows.entity(), m_rows.columns(), sizes);
    }

    Result<> lookAtTheTable()
    {
        TRY_SET(const std::optional<ControlTable::Entry> entry, m_control.entryOf(m_table));
        TRY_SET(const QStringList columns, m_control.columnsOf(m_table));
        m_wasThere = !columns.isEmpty();
        if (m_wasThere &&
            (!entry || !columns.contains(m_table.columns.front().name) || !sameName(entry->source, m_rows.name())))
            return invalid(tr("%1 has a table %2.%3 that Decant did not create for %4.")
                               .arg(m_plan.warehouse.name, m_table.schema, m_table.name, m_rows.name()),
                           tr("Give the warehouse another schema, or rename one of the two."));
        m_entry = entry.value_or(ControlTable::Entry());
        for (const QString& column : columns)
            if (!findNamed(m_entry.columns, column) && !findNamed(m_table.columns, column))
                return invalid(
                    tr("%1.%2 has a column %3 that Decant did not create.").arg(m_table.schema, m_table.name, column),
                    tr("Move it to a table of your own."));
        if (const QStringList known = namesIn(m_entry.columns);
            QSet(known.begin(), known.end()) != QSet(columns.begin(), columns.end()))
            m_entry = {}; // Someone has changed it, or a publish ended between two statements.
        m_exists = !m_entry.columns.empty();
        m_entry.source = m_rows.name();

        return {};
    }

    /// Nothing unless the table holds what this workspace last sent, made in the same way.
    std::optional<Spool::Sent> lastSent() const
    {
        QFile file(m_idsPath);
        if (!m_exists || !m_entry.mark.startsWith(m_recipe) || !file.open(QIODevice::ReadOnly) ||
            file.readLine().trimmed() != m_entry.mark.toLatin1())
            return std::nullopt;
        const QByteArray ids = file.readAll();
        Spool::Sent sent{std::vector<qint64>(ids.size() / sizeof(qint64)), m_entry.runId};
        std::ranges::copy(std::as_bytes(std::span(ids.constData(), sent.ids.size() * sizeof(qint64))),
                          std::as_writable_bytes(std::span(sent.ids)).begin());
        return sent;
    }

    Result<> spool(const std::optional<Spool::Sent>& sent)
    {
        m_isFull = !sent;
        TRY_SET(m_spool, Spool::of(m_rows, sent, m_plan.folder, m_plan.progress));
        m_table = tableWith(m_spool->sizes);
        return {};
    }

    /// The changes; or all rows, when someone has added or deleted some there.
    Result<> spoolWhatIsLacking()
    {
        const std::optional<Spool::Sent> sent = lastSent();
        if (!sent)
            return spool(sent);
        auto counting = std::async(
            m_plan.warehouse.isOdbc ? std::launch::deferred : std::launch::async,
            [this, sql = u"SELECT count(*) FROM %1"_s.arg(m_dialect.nameOf(m_table))] { return m_link.execute(sql); });
        TRY(spool(sent));
        TRY_SET(const auto counted, counting.get());
        return counted.value(0).value(0).toULongLong() == sent->ids.size() ? Result<>() : spool(std::nullopt);
    }

    Result<> sendSpooled()
    {
        TRY(spoolWhatIsLacking());
        const std::optional<QStringList> changes =
            m_exists ? alterations(m_dialect, m_entry.columns, m_table, m_spool->sizes) : std::nullopt;
        if (!changes && !m_isFull)
            TRY(spool(std::nullopt));
        if (!changes)
            m_table = tableWith(m_spool->sizes);
        TRY(m_link.executeAll(m_dialect.hasTransactionalDdl() ? QStringList{m_dialect.begin()} : QStringList()));
        if (changes)
            return update(*changes);
        TRY(create());
        TRY(m_link.load(m_table, m_spool->rows));
        return m_link.executeAll(m_dialect.hasTransactionalDdl() ? m_dialect.addKeys(m_table) : QStringList());
    }

    /// PostgreSQL loads each part while the next is read. The table is sized for the first, and widened as it must be.
    Result<> sendWhileReading()
    {
        std::future<Result<>> loading;
        const auto forward = [&](QByteArray part, const std::vector<Size>& sizes) -> Result<> {
            if (loading.valid()) {
                TRY(loading.get());
                TRY(widenFor(sizes));
            } else {
                m_table = tableWith(sizes);
                TRY(create());
            }
            loading = std::async(std::launch::async, [this, part = std::move(part)]() mutable {
                QBuffer rows(&part);
                rows.open(QIODevice::ReadOnly);
                return m_link.load(m_table, rows);
            });
            return {};
        };
        TRY(m_link.execute(m_dialect.begin()));
        TRY_SET(m_spool, Spool::of(m_rows, {}, m_plan.folder, m_plan.progress, forward));
        TRY(loading.get());
        return m_link.executeAll(m_dialect.addKeys(m_table));
    }

    Result<> widenFor(const std::vector<Size>& sizes)
    {
        const WarehouseTable wanted = tableWith(sizes);
        for (size_t i = 1; i < m_table.columns.size(); ++i)
            if (!m_table.columns[i].size.holds(sizes[i - 1]))
                TRY(m_link.execute(m_dialect.widen(m_table, m_table.columns[i] = wanted.columns[i])));
        return {};
    }

    Result<> beginUnlessBegun()
    {
        return m_link.executeAll(m_dialect.hasTransactionalDdl() ? QStringList() : QStringList{m_dialect.begin()});
    }

    Result<> create()
    {
        TRY(m_control.save(m_table,
                           {m_rows.name()})); // First, for a warehouse that commits each change to a table at once.
        TRY(m_link.executeAll((m_wasThere ? QStringList{"DROP TABLE " + m_dialect.nameOf(m_table)} : QStringList()) +
                              QStringList{m_dialect.createTable(m_table)}));

        TRY(grant());
        TRY(m_link.executeAll(m_dialect.hasTransactionalDdl() ? QStringList() : m_dialect.addKeys(m_table)));
        return beginUnlessBegun();
    }

    Result<> update(const QStringList& changes)
    {
        const WarehouseTable stage = m_dialect.stageFor(m_table, u"decant_rows"_s);
        const WarehouseTable gone = m_dialect.stageFor({.columns = {m_table.columns.front()}}, u"decant_gone"_s);
        QByteArray ids;
        for (const qint64 id : m_spool->gone)
            ids += QByteArray::number(id) + '\n';
        QBuffer goneRows(&ids);
        goneRows.open(QIODevice::ReadOnly);
        TRY(m_link.executeAll({m_dialect.createTable(stage), m_dialect.createTable(gone)}));
        TRY(m_link.load(stage, m_spool->rows));
        TRY(m_link.load(gone, goneRows));
        TRY(m_link.executeAll(changes));
        TRY(grant());
        TRY(beginUnlessBegun());
        TRY(m_link.executeAll(m_isFull ? QStringList() : m_dialect.updateInPlace(stage, m_table)));
        const QString removal = "DELETE FROM " + m_dialect.nameOf(m_table);
        const QString id = m_dialect.quoted(m_table.columns.front().name);
        for (const WarehouseTable& listed : m_isFull ? std::vector<WarehouseTable>() : std::vector{stage, gone})
            TRY(m_link.execute(u"%1 WHERE %2"_s.arg(removal, m_dialect.isAmong(id, listed))));
        return m_link.executeAll((m_isFull ? QStringList{removal} : QStringList()) +
                                 QStringList{m_dialect.copyRows(stage, m_table)});
    }

    Result<> grant()
    {
        if (!m_plan.role)
            return {};
        const QString role =
            m_plan.role->databaseRole.isEmpty() ? m_dialect.legal(m_plan.role->name) : m_plan.role->databaseRole;
        Result<> granted = m_link.executeAll(m_dialect.grantReading(m_table, role));
        if (!granted)
            granted.error().advice =
                tr("The database role %1 must exist there. Create it, or give the role another.").arg(role);
        return granted;
    }

    /// The ids are kept first. Should the commit fail, their mark is not the warehouse's, and all rows go again.
    Result<> commit()
    {
        m_entry.columns = m_table.columns;
        m_entry.mark = m_recipe + QUuid::createUuid().toString(QUuid::Id128);
        m_entry.rows = std::ssize(m_spool->ids);
        m_entry.runId = m_rows.table() ? m_rows.table()->runId : 0;
        m_entry.extractedAt = m_rows.table() ? m_rows.table()->extractedAt : QString();
        m_entry.publishedAt = QString::fromLatin1(storedInstant(m_plan.now));
        TRY(m_control.save(m_table, m_entry));
        QSaveFile file(m_idsPath);
        const QByteArrayView ids(std::as_bytes(std::span(m_spool->ids)));
        if (!file.open(QIODevice::WriteOnly) || file.write(m_entry.mark.toLatin1() + '\n') < 0 ||
            file.write(ids.data(), ids.size()) < 0 || !file.commit())
            return fail(tr("Cannot write %1: %2.").arg(m_idsPath, file.errorString()));
        return m_link.executeAll({u"COMMIT"_s});
    }

    SharedRows& m_rows;
    WarehouseLink& m_link;
    const PublishPlan& m_plan;
    const Dialect m_dialect;
    ControlTable m_control;
    WarehouseTable m_table;
    const QString m_idsPath;
    QString m_recipe;
    ControlTable::Entry m_entry;
    std::unique_ptr<Spool> m_spool;

    bool m_wasThere = false;
    bool m_exists = false; ///< As the control table says.
    bool m_isFull = true;
};

} // namespace

Result<Published> publish(SharedRows& rows, WarehouseLink& link, const PublishPlan& plan)
{
    return Publication(rows, link, plan).perform();
}

Result<QStringList> ddlOf(SharedRows& rows, SqlDialect dialect, const QString& schema)
{
    Measure measure;
    TRY(rows.read({}, measure));
    const Dialect sql(dialect);
    const WarehouseTable table = sql.tableFor(schema, rows.entity(), rows.columns(), measure.sizes);
    return QStringList{sql.createTable(table)} + sql.addKeys(table);
}

} // namespace decant
