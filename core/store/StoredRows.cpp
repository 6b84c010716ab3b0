// SPDX-License-Identifier: MIT
#include "core/store/StoredRows.h"

#include "core/store/Schema.h"

#include <QJsonDocument>

namespace decant {

using sqlite::quoted;

Result<std::optional<StoredRows>> StoredRows::open(Copy& copy, const Table& table, const QString& origin,
                                                   const QStringList& sourceKey)
{
    TRY_SET(const std::optional<Applied> applied, copy.applied(table.id));
    if (!applied || applied->freshness.rows == 0 || !applied->isComparableWith(origin, sourceKey))
        return std::nullopt;
    const Table& stored = applied->table;
    StoredRows rows;
    rows.m_emptyMatches = table.rules.emptyKeys != MapRules::EmptyKeys::Insert;
    QStringList selected;
    QStringList keyTerms;
    for (const Column& column : table.columns) {
        const auto before = std::ranges::find(stored.columns, column.id, &Column::id);
        const bool isStored = before != stored.columns.end();
        const bool isSame = isStored && before->field == column.field;
        rows.m_hasSameField.push_back(isSame);
        if (column.isKey && isSame && before->isKey) {
            rows.m_keyColumns.push_back(rows.m_columns.size());
            keyTerms << schema::keyTerm(*before) + " IS ?";
        }
        rows.m_columns.push_back(isStored ? std::optional(*before) : std::nullopt);
        selected << (isStored ? quoted(before->name) : u"NULL"_s);
    }
    const QString select = u"SELECT %1, _as_sent FROM %2 WHERE "_s.arg(selected.join(", "), quoted(stored.name));
    TRY_SET(rows.m_bySourceKey, copy.database().prepare(select + "_source_key = ?"));
    TRY_SET(rows.m_byCoalesceKey, copy.database().prepare(select + (keyTerms << u"1"_s).join(" AND ")));
    for (const Table* each : {&table, &stored})
        if (schema::keyTerms(*each).size() != std::ssize(rows.m_keyColumns))
            rows.m_keyColumns.clear();
    return rows;
}

Result<bool> StoredRows::makeCurrent(sqlite::Statement& select)
{
    TRY_SET(const bool found, select.step());
    m_current = found ? &select : nullptr;
    const std::string_view asSent = found ? select.text(select.width() - 1) : std::string_view();
    m_asSent = asSent.empty() ? QJsonObject() : QJsonDocument::fromJson(QByteArrayView(asSent).toByteArray()).object();
    return found;
}

Result<bool> StoredRows::findBySourceKey(std::string_view key)
{
    m_bySourceKey.restart({key});
    return makeCurrent(m_bySourceKey);
}

Result<bool> StoredRows::findByCoalesceKey(std::span<const Value> values)
{
    const auto isEmpty = [&](size_t column) {
        return values[column] == Value() || values[column] == Value(std::string_view());
    };
    if (m_keyColumns.empty() || (!m_emptyMatches && std::ranges::any_of(m_keyColumns, isEmpty)))
        return false;
    m_byCoalesceKey.restart();
    for (int index = 1; const size_t column : m_keyColumns)
        m_byCoalesceKey.bind(index++, values[column]);
    return makeCurrent(m_byCoalesceKey);
}

StoredRows::Held StoredRows::at(size_t column) const
{
    if (!m_current || !m_columns[column])
        return {};
    const QJsonValue asSent = m_asSent.value(m_columns[column]->name);
    return {m_current->value(static_cast<int>(column)), m_columns[column]->type,
            asSent.isString() ? std::optional(asSent.toString().toStdString()) : std::nullopt};
}

void StoredRows::release()
{
    m_bySourceKey.restart();
    m_byCoalesceKey.restart();
    m_current = nullptr;
}

} // namespace decant
