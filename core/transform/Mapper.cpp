// SPDX-License-Identifier: MIT
#include "core/transform/Mapper.h"

#include "core/base/Decimal.h"
#include "core/base/Hash.h"
#include "core/base/Json.h"
#include "core/base/KeyText.h"
#include "core/transform/Convert.h"

#include <QtEndian>

#include <bit>

namespace decant {
namespace {

constexpr size_t asSentTag = std::variant_size_v<Value>;
constexpr size_t lostTag = asSentTag + 1;

void addTo(Hash& hash, const Value& value)
{
    const auto addBits = [&](auto number) {
        const auto bytes = std::bit_cast<std::array<char, 8>>(qToLittleEndian(std::bit_cast<quint64>(number)));
        hash.add(value.index(), {bytes.data(), bytes.size()});
    };
    if (const auto* text = std::get_if<std::string_view>(&value))
        hash.add(value.index(), *text);
    else if (const auto* integer = std::get_if<std::int64_t>(&value))
        addBits(*integer);
    else if (const auto* real = std::get_if<double>(&value))
        addBits(*real);
    else if (const auto* blob = std::get_if<Blob>(&value))
        hash.add(value.index(), blob->bytes);
    else
        hash.add(value.index(), "");
}

std::optional<std::string_view> textOf(const Cell& cell)
{
    return cell.hasValue() ? std::optional(cell.text()) : std::nullopt;
}

} // namespace

QStringList sourceKeyOf(const Table& table, const Entity& entity)
{
    return entity.key.isEmpty() ? table.keyFields() : entity.key;
}

QStringList fieldsToRead(const Table& table, const Entity& entity)
{
    QStringList fields = table.fields() + entity.key + requiredFields(table, entity);
    fields.removeDuplicates();
    for (const Field& field : entity.fields)
        if (field.isLost)
            fields.removeOne(field.name);
    return fields;
}

Result<Mapper> Mapper::create(const Table& table, const Entity& entity, const QStringList& fields)
{
    const auto cellOf = [&](const QString& field) -> Result<size_t> {
        if (const qsizetype cell = fields.indexOf(field); cell >= 0)
            return static_cast<size_t>(cell);
        return invalid(tr("The field %1 was not read.").arg(field));
    };
    Mapper mapper;
    for (const Column& column : table.columns) {
        TRY_SET(const Field field, entity.field(column.field));
        Step step{.column = column.name, .type = column.type, .isLost = field.isLost};
        TRY_SET(step.cell, field.isLost ? 0 : cellOf(column.field));
        // Only a value that was a double at the source is sure to fit one.
        if (column.type == FieldType::Real && field.type != FieldType::Real)
            step.type = FieldType::Decimal;
        appendJsonString(step.jsonName, column.name.toStdString());
        mapper.m_steps.push_back(std::move(step));
    }
    for (const QString& field : sourceKeyOf(table, entity)) {
        TRY_SET(mapper.m_keyCells.emplace_back(), cellOf(field));
    }
    for (const QString& field : table.loading.changeFields(entity))
        if (const Result<size_t> cell = cellOf(field))
            mapper.m_stampCells.emplace_back(*cell, findNamed(entity.fields, field)->type);
    return mapper;
}

std::span<const MappedRow> Mapper::map(const RowBatch& batch)
{
    const size_t width = m_steps.size();
    m_arena.clear();
    m_values.resize(batch.size() * width);
    m_rows.clear();
    for (size_t i = 0; i < batch.size(); ++i)
        m_rows.push_back(mapRow(batch.row(i), std::span(m_values).subspan(i * width, width)));
    m_sawRows |= !m_rows.empty();
    return m_rows;
}

MappedRow Mapper::mapRow(std::span<const Cell> cells, std::span<Value> values)
{
    Hash hash;
    m_asSent.clear();
    for (size_t i = 0; i < m_steps.size(); ++i) {
        Step& step = m_steps[i];
        if (step.isLost) {
            values[i] = {};
            hash.add(lostTag, "");
            continue;
        }
        const Cell& cell = cells[step.cell];
        step.wasSent |= !cell.isAbsent();
        const Converted converted = cell.hasValue()
                                        ? (cell.isEscaped() ? convertEscaped : convert)(cell.text(), step.type, m_arena)
                                        : Converted();
        values[i] = converted.value;
        addTo(hash, converted.value);
        if (converted.fit != Converted::Fit::Exact) {
            keepAsSent(step, cell.text(), converted.fit == Converted::Fit::Lost);
            // Servers vary in trailing zeros, which is no change.
            const std::optional<Decimal> number = Decimal::parse(cell.text());
            hash.add(asSentTag, number ? number->canonical() : std::string(cell.text()));
        }
    }

    MappedRow row{.values = values};
    m_key.clear();
    for (const size_t cell : m_keyCells)
        appendKeyPart(m_key, textOf(cells[cell]));
    row.sourceKey = m_arena.keep(m_key);
    row.stamp = stampOf(cells);
    addTo(hash, row.stamp);
    if (!m_asSent.empty())
        row.asSent = m_arena.keep(m_asSent += '}');
    row.hash = hash.value();
    return row;
}

/// Dates and times in their stored spelling, and digits as they were sent.
Value Mapper::stampOf(std::span<const Cell> cells)
{
    m_key.clear();
    for (const auto& [index, type] : m_stampCells) {
        const Cell& cell = cells[index];
        m_sawStamps |= !cell.isAbsent();
        const Value stored =
            cell.hasValue() && !isNumber(type) ? convert(cell.text(), type, m_arena).value : Value(cell.text());
        if (const auto* text = std::get_if<std::string_view>(&stored); text && !text->empty())
            m_key.append(m_key.empty() ? "" : " ").append(*text);
    }
    return m_key.empty() ? Value() : m_arena.keep(m_key);
}

void Mapper::keepAsSent(Step& step, std::string_view text, bool isLost)
{
    m_asSent += m_asSent.empty() ? '{' : ',';
    m_asSent.append(step.jsonName).push_back(':');
    appendJsonString(m_asSent, text);
    if (isLost && step.lostCount++ == 0)
        step.lostExample = toQString(text).left(60);
}

qint64 Mapper::absentFieldCount() const
{
    return std::ranges::count_if(m_steps,
                                 [this](const Step& step) { return step.isLost || (m_sawRows && !step.wasSent); });
}

qint64 Mapper::badValueCount() const
{
    qint64 count = 0;
    for (const Step& step : m_steps)
        count += step.lostCount;
    return count;
}

QStringList Mapper::findings() const
{
    QStringList lines;
    for (const Step& step : m_steps) {
        if (step.lostCount > 0)
            lines << tr("Values in %1 that are not of type %2: %3, such as \"%4\". They are stored as NULL, with their "
                        "text in _as_sent.")
                         .arg(step.column, nameOf(step.type), formatCount(step.lostCount), step.lostExample);
        if (step.isLost)
            lines
                << tr("The source no longer offers the field behind the column %1, which keeps the values that it had.")
                       .arg(step.column);
        else if (m_sawRows && !step.wasSent)
            lines << tr("The column %1 is NULL, since the source never sent its field. An access rule may hide it.")
                         .arg(step.column);
    }
    return lines;
}

} // namespace decant
