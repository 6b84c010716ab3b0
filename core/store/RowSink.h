// SPDX-License-Identifier: MIT
#pragma once

#include "core/base/Value.h"
#include "core/catalog/Table.h"

#include <QJsonObject>

namespace decant {

/// A stored value's text: decimals exactly, given what `_as_sent` has for it, and binary as base64. Nothing for NULL.
std::optional<std::string> exactText(const Value& value, FieldType type, std::string_view asSent);

/// A row on its way to the user.
class ShownRow {
public:
    ShownRow(std::span<const Column> columns, std::span<const Value> values, const Value& asSent);

    const Value& value(size_t index) const { return m_values[index]; }
    /// The source's text where the column could not hold it exactly; null otherwise.
    QString asSent(size_t index) const;
    /// As exactText.
    std::optional<std::string> text(size_t index) const;

private:
    std::span<const Column> m_columns;
    std::span<const Value> m_values;
    QJsonObject m_asSent;
};

/// Takes rows one at a time, from the copy or from a preview.
class RowSink {
public:
    virtual ~RowSink() = default;
    virtual void begin(const std::vector<Column>& columns) = 0;
    virtual void add(const ShownRow& row) = 0;
};

/// Keeps a screenful of rows.
struct RowSet : RowSink {
    struct Shown {
        std::optional<QString> text;
        QString asSent;
        QString problem;        ///< In the preview of a map.
        bool isLeftOut = false; ///< There too: its row is not stored.
        QString label;          ///< Of a choice or a referenced row, where labels were asked for.
    };

    using Row = std::vector<Shown>;

    std::vector<Column> columns;
    std::vector<Row> rows;

    void begin(const std::vector<Column>& all) override { columns = all; }
    void add(const ShownRow& row) override;
};

} // namespace decant
