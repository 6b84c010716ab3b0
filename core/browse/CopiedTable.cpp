// SPDX-License-Identifier: MIT
#include "core/browse/CopiedTable.h"

#include "core/store/DisplayViews.h"
#include "core/store/Reader.h"
#include "core/store/Schema.h"
#include "core/store/Selection.h"

#include <mutex>

namespace decant {
namespace {

using Ids = RowSelection::Ids;

Shape shapeOf(const Applied& applied)
{
    const Table& table = applied.table;
    Shape shape{.subject = {Subject::Kind::Table, table.id},
                .name = table.name,
                .columns = table.columns,
                .entity = entityOf(applied),
                .model = applied.model,
                .isCopied = true,
                .extractedAt = applied.freshness.extractedAt,
                .rows = applied.freshness.rows,
                .hasLabels =
                    std::ranges::any_of(table.columns, [&](const Column& each) { return hasLabels(applied, each); }),
                .keepsHistory = table.loading.keepsHistory};
    if (const std::vector<Column> own = schema::ownColumns(); table.loading.vanished == Loading::Vanished::Mark)
        shape.columns.insert(shape.columns.begin(), *findNamed(own, u"_deleted_at"));
    return shape;
}

class CopiedTable : public Browsable {
public:
    CopiedTable(QString path, Applied applied, QString version)
        : Browsable(shapeOf(applied)),
          m_path(std::move(path)),
          m_applied(std::move(applied)),
          m_version(std::move(version))
    {
    }

    std::unique_ptr<Pager> pager(const Criteria& criteria, qint64 pageRows) const override;

    Result<Profile> profile(const Column& column, Criteria criteria, const Cancel& cancel) const override
    {
        return select<Profile>(criteria, cancel, [&](RowSelection& selection, sqlite::Database& database) {
            return profileOf(database, selection.rows(), column);
        });
    }

    Result<bool> isCurrent() const override
    {
        TRY_SET(Copy copy, Copy::open(m_path, Copy::Access::Read));
        TRY_SET(const QString version, copy.version(m_applied.table.id));
        return version == m_version;
    }

    template <class T>
    Result<T> select(const Criteria& criteria, const Cancel& cancel, const auto& work) const
    {
        TRY_SET(Copy copy, Copy::open(m_path, Copy::Access::Read, cancel));
        T outcome;
        TRY(copy.database().read([&]() -> Result<> {
            TRY_SET(const QString version, copy.version(m_applied.table.id));
            if (version != m_version)
                return fail(Error::Kind::ReadAgain, tr("%1 has changed while it was read.").arg(shape().name),
                            tr("Try again."));
            TRY_SET(const auto selection, RowSelection::make(copy.database(), m_applied, criteria));
            TRY_SET(outcome, work(*selection, copy.database()));
            return {};
        }));
        return outcome;
    }

private:
    const QString m_path;
    const Applied m_applied;
    const QString m_version;
};

/// Finds a page from its neighbour's edge where it can, and otherwise by its offset from the nearer end.
class CopyPager : public Pager {
public:
    CopyPager(std::shared_ptr<const CopiedTable> table, Criteria criteria, qint64 pageRows)
        : m_table(std::move(table)), m_criteria(std::move(criteria)), m_pageRows(pageRows)
    {
        if (m_criteria.selectsEverything())
            m_known.total = m_table->shape().rows;
    }

    bool canJump() const override { return true; }

    Result<RowPage> page(qint64 number, const Cancel& cancel) override
    {
        return m_table->select<RowPage>(
            m_criteria, cancel, [&](RowSelection& selection, sqlite::Database&) -> Result<RowPage> {
                RowPage page;
                TRY_SET(page.ids, idsOf(number, selection));
                TRY(selection.read(page.ids, false, page.rows));
                if (m_criteria.labels && m_table->shape().hasLabels)
                    TRY(addLabels(page, selection));
                page.total = known().total;
                page.isLast = std::ssize(page.ids) < m_pageRows || page.total == (number + 1) * m_pageRows;
                return page;
            });
    }

    Result<std::optional<qint64>> count(const Cancel& cancel) override
    {
        if (const std::optional<qint64> total = known().total)
            return total;
        TRY_SET(const qint64 total,
                m_table->select<qint64>(m_criteria, cancel,
                                        [](RowSelection& selection, sqlite::Database&) { return selection.count(); }));
        const std::scoped_lock lock(m_mutex);
        return m_known.total = total;
    }

private:
    static constexpr qint64 mostIdsKept = 5000;
    static constexpr qsizetype mostEdgesKept = 1000;

    struct Known {
        std::optional<qint64> total;
        std::shared_ptr<const Ids> all;
        QHash<qint64, std::pair<qint64, qint64>> edges; ///< The first and the last id of a page.
    };

    Known known() const
    {
        const std::scoped_lock lock(m_mutex);
        return m_known;
    }

    static Result<> addLabels(RowPage& page, RowSelection& selection)
    {
        RowSet labels;
        TRY(selection.read(page.ids, true, labels));
        for (size_t line = 0; line < labels.rows.size(); ++line)
            for (size_t i = 0; RowSet::Shown & cell : page.rows.rows[line])
                if (const std::optional<QString>& label = labels.rows[line][i++].text; label && label != cell.text)
                    cell.label = *label;
        return {};
    }

    Result<Ids> idsOf(qint64 number, RowSelection& selection)
    {
        Known now = known();
        if (!now.total && now.edges.isEmpty()) {
            TRY_SET(std::optional<Ids> all, selection.few(mostIdsKept));
            if (all) {
                const std::scoped_lock lock(m_mutex);
                now = m_known = {std::ssize(*all), std::make_shared<Ids>(std::move(*all))};
            }
        }
        const qint64 offset = number * m_pageRows;
        const qint64 size = now.total ? std::clamp<qint64>(*now.total - offset, 0, m_pageRows) : m_pageRows;
        if (size == 0)
            return Ids();
        if (now.all)
            return Ids(now.all->begin() + offset, now.all->begin() + offset + size);

        TRY_SET(Ids ids, seek(number, size, now, selection));
        const std::scoped_lock lock(m_mutex);
        if (m_known.edges.size() >= mostEdgesKept)
            m_known.edges.clear();
        if (!ids.empty())
            m_known.edges.insert(number, {ids.front(), ids.back()});
        return ids;
    }

    Result<Ids> seek(qint64 number, qint64 size, const Known& now, RowSelection& selection) const
    {
        if (selection.order().isIndexed() && now.edges.contains(number - 1))
            return selection.behind(now.edges[number - 1].second, size, false);
        if (selection.order().isIndexed() && now.edges.contains(number + 1))
            return selection.behind(now.edges[number + 1].first, size, true);
        const qint64 offset = number * m_pageRows;
        if (now.total && offset > *now.total / 2)
            return selection.slice(*now.total - offset - size, size, true);
        return selection.slice(offset, size, false);
    }

    const std::shared_ptr<const CopiedTable> m_table;
    const Criteria m_criteria;
    const qint64 m_pageRows;
    mutable std::mutex m_mutex;
    Known m_known;
};

std::unique_ptr<Pager> CopiedTable::pager(const Criteria& criteria, qint64 pageRows) const
{
    return std::make_unique<CopyPager>(std::static_pointer_cast<const CopiedTable>(shared_from_this()), criteria,
                                       pageRows);
}

} // namespace

Result<std::shared_ptr<const Browsable>> openCopiedTable(const QString& path, Id tableId, const Cancel& cancel)
{
    TRY_SET(Copy copy, Copy::open(path, Copy::Access::Read, cancel));
    std::shared_ptr<const Browsable> table;
    TRY(copy.database().read([&]() -> Result<> {
        TRY_SET(Applied applied, storedTable(copy, tableId));
        TRY_SET(const QString version, copy.version(tableId));
        table = std::make_shared<CopiedTable>(path, std::move(applied), version);
        return {};
    }));
    return table;
}

} // namespace decant
