// SPDX-License-Identifier: MIT
#pragma once

#include "core/base/RowBatch.h"
#include "core/store/Stage.h"

namespace decant {

/// Counts and splits a table's rows by key, with a stage's new rows and those that the map keeps out.
class KeyIndex {
public:
    /// Nothing unless the table's unique index is over the source's own key.
    static Result<std::optional<KeyIndex>> open(sqlite::Database& database, const Applied& stored, const Stage* stage);

    /// In the order of a span's key texts.
    const QStringList& fields() const { return m_fields; }
    Result<qint64> count(const KeySpan& span) const;
    /// The key of the stored row at this place in the span; empty when there is none.
    Result<QString> keyAt(const KeySpan& span, qint64 offset) const;
    /// The span as an SQL condition.
    QString where(const KeySpan& span) const;
    /// A query for the source keys in the span that the map keeps out.
    QString outsideKeys(const KeySpan& span) const;

private:
    Result<> addOutsideKeys(const QString& query, const QStringList& sourceKey);
    sqlite::Database* m_database = nullptr;
    QString m_table;
    QString m_live;
    QString m_columnList;
    std::vector<Column> m_columns;
    QStringList m_fields;
};

/// The rows in which the copy may differ from the source. Each is then asked for by its key.
class Suspects {
public:
    enum class Kind { Missing, Stale, Extra };
    enum class Compare { Stamps, WholeRows };

    static Result<Suspects> begin(sqlite::Database& database, Stage& stage);

    /// Takes rows that the source has now.
    Result<> compare(std::span<const MappedRow> rows, Compare how);
    enum class From { Comparison, Stage };
    /// Suspects the stored rows that meet the SQL condition, and that compare() or the stage did not get.
    Result<> addAbsent(const QString& condition, From from);
    /// Of the skipped keys that this query gives, those that compare() did not get.
    Result<std::vector<Key>> absentSkips(const QString& outsideKeys) const;
    Result<> addEarlierRejects();
    Result<> forget(std::span<const std::string> sourceKeys);
    Result<> clear();

    Result<qint64> count(Kind kind) const;
    /// In the order of their text.
    Result<std::vector<std::string>> list(Kind kind, const std::string& after, qint64 most) const;

private:
    Result<> insert(std::string_view sourceKey, Kind kind);

    /// Whether the map has turned this version of the row down, and would again.
    Result<bool> isKnownSkip(const MappedRow& row, Compare how);

    sqlite::Database* m_database = nullptr;
    Stage* m_stage = nullptr;
    sqlite::Statement m_meet;
    std::vector<bool> m_present;
    sqlite::Statement m_insert;
};

} // namespace decant
