// SPDX-License-Identifier: MIT
#pragma once

#include "core/store/RowOrder.h"
#include "core/store/RowSink.h"
#include "core/store/Where.h"

namespace decant {

/// The rows of a table of the copy that meet some criteria, in their order. It lives within one read transaction.
/// Rows are picked by `_id` first, so that skipping and sorting do not carry whole rows along.
class RowSelection {
public:
    using Ids = std::vector<qint64>;

    static Result<std::unique_ptr<RowSelection>> make(sqlite::Database& database, const Applied& applied,
                                                      const Criteria& criteria);
    RowSelection(sqlite::Database& database, const Applied& applied, const Criteria& criteria);

    const RowOrder& order() const { return m_order; }
    /// What follows FROM.
    const QString& rows() const { return m_rows; }

    Result<qint64> count();
    /// All, unless there are more than `most`. They are found by the best index and sorted afterwards.
    Result<std::optional<Ids>> few(qint64 most);
    /// With `backwards`, these two count from the end. They still give the ids in their order.
    Result<Ids> slice(qint64 offset, qint64 limit, bool backwards);
    Result<Ids> behind(qint64 id, qint64 limit, bool backwards);

    Result<> read(const Ids& ids, bool labels, RowSink& sink);
    /// Without holding their ids.
    Result<> readSlice(qint64 offset, std::optional<qint64> limit, RowSink& sink);

private:
    using Reader = std::function<Result<>(qint64 id)>;

    Result<Reader> readerInto(RowSink& sink, bool labels);
    QString sliceSql(qint64 offset, qint64 limit, bool backwards) const;

    sqlite::Database& m_database;
    const Applied& m_applied;
    const Criteria& m_criteria;
    RowOrder m_order;
    std::optional<Where> m_where;
    QString m_rows;
};

} // namespace decant
