// SPDX-License-Identifier: MIT
#pragma once

#include "core/query/Query.h"
#include "core/sources/saprfc/Soap.h"

/// One call of RFC_READ_TABLE, or of one of its relatives.
namespace decant::saprfc {

struct TableFunction {
    QString name;
    bool canSort = false;
    bool hasDelimitedRows = false; ///< ET_DATA

    bool hasWideRows() const { return name.endsWith(u'2'); }
    int rowWidth() const { return hasWideRows() ? 30'000 : 512; }
};

struct TableCall {
    QString table;
    QStringList fields;
    Query filter;    ///< In stored forms.
    qint64 most = 0; ///< 0 for all.
    qint64 skip = 0;
    bool isSorted = false;
    bool isDelimited = false; ///< Only its last field may then hold the delimiter.
};

/// Values in their stored forms, without their fill.
struct StoredRows {
    size_t width = 1;
    std::vector<std::string_view> values;
    std::shared_ptr<const Answer> answer;
    Arena arena;

    size_t size() const { return values.size() / width; }
    std::span<const std::string_view> row(size_t index) const
    {
        return std::span(values).subspan(index * width, width);
    }
    QString text(size_t index, size_t field) const { return toQString(row(index)[field]).trimmed(); }
};

Result<StoredRows> readTable(HttpClient& http, const TableFunction& function, const TableCall& asked);

} // namespace decant::saprfc
