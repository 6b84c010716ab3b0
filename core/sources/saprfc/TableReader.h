// SPDX-License-Identifier: MIT
#pragma once

#include "core/sources/Source.h"
#include "core/sources/saprfc/TableShape.h"

namespace decant::saprfc {

/// Reads a request's fields for any part of a table: in as many groups of columns as their width needs, joined by key.
/// Filters and keys are in stored forms. Any thread may use it, with its own client.
class TableReader {
public:
    static Result<TableReader> of(HttpClient& http, const ReadRequest& request);

    const TableShape& shape() const { return *m_shape; }
    const QStringList& key() const { return m_key; }
    size_t width() const { return m_fields.size(); }
    bool isOneCall() const { return m_groups.size() == 1; }

    /// `call` gives the part, and how many. Its other members are filled in.
    Result<std::vector<Key>> keys(HttpClient& http, TableCall call) const;
    /// Nothing when there are `most` rows or more, unless that is 0.
    Result<std::optional<RowBatch>> rows(HttpClient& http, const Query& part, qint64 most = 0) const;
    /// The first that the source finds, when one call gives them.
    Result<RowBatch> firstRows(HttpClient& http, qint64 count) const;
    /// Of those that can be named.
    Result<std::vector<RowBatch>> rowsWith(HttpClient& http, std::span<const Key> keys) const;

private:
    struct Group {
        QStringList fields; ///< The key first.
        bool isDelimited = false;
    };
    struct Joined;

    Result<> divide();
    Result<StoredRows> read(HttpClient& http, const Group& group, TableCall call) const;
    Result<bool> join(HttpClient& http, const Query& part, Joined& joined) const;
    Result<RowBatch> decode(HttpClient& http, const Joined& joined) const;
    Result<> shiftAmounts(HttpClient& http, const Joined& joined, std::span<Cell> cells, Arena& arena) const;

    std::shared_ptr<const TableShape> m_shape;
    QStringList m_key;
    QStringList m_fields;
    QStringList m_needed; ///< Also those that lead to currencies.
    Query m_filter;
    std::vector<Group> m_groups;
    std::shared_ptr<const QHash<QByteArray, int>> m_decimals;
    std::shared_ptr<std::atomic_bool> m_fillsFixedRows = std::make_shared<std::atomic_bool>();
};

bool canBeNamed(const Key& stored);

} // namespace decant::saprfc
