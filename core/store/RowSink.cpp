// SPDX-License-Identifier: MIT
#include "core/store/RowSink.h"

#include "core/base/Decimal.h"

#include <QJsonDocument>
#include <QLocale>

#include <cmath>

namespace decant {
namespace {

QByteArray bytesOf(std::string_view text)
{
    return QByteArray::fromRawData(text.data(), static_cast<qsizetype>(text.size()));
}

std::string realText(double number, FieldType type)
{
    if (std::isinf(number))
        return number < 0 ? "-INF" : "INF";
    const bool isExtreme = number != 0 && (std::abs(number) >= 1e16 || std::abs(number) < 1e-7);
    if (type == FieldType::Real && isExtreme)
        return QByteArray::number(number, 'e', QLocale::FloatingPointShortest).toStdString();
    return plainText(number);
}

} // namespace

ShownRow::ShownRow(std::span<const Column> columns, std::span<const Value> values, const Value& asSent)
    : m_columns(columns), m_values(values)
{
    if (const auto* json = std::get_if<std::string_view>(&asSent))
        m_asSent = QJsonDocument::fromJson(bytesOf(*json)).object();
}

QString ShownRow::asSent(size_t index) const
{
    return m_asSent.isEmpty() ? QString() : m_asSent.value(m_columns[index].name).toString();
}

std::optional<std::string> ShownRow::text(size_t index) const
{
    return exactText(value(index), m_columns[index].type, asSent(index).toStdString());
}

std::optional<std::string> exactText(const Value& value, FieldType type, std::string_view asSent)
{
    if (const auto* text = std::get_if<std::string_view>(&value))
        return std::string(*text);
    if (const auto* integer = std::get_if<std::int64_t>(&value))
        return std::to_string(*integer);
    if (const auto* blob = std::get_if<Blob>(&value))
        return bytesOf(blob->bytes).toBase64().toStdString();
    if (const auto* number = std::get_if<double>(&value))
        return type != FieldType::Decimal || asSent.empty() ? realText(*number, type)
                                                            : bytesOf(asSent).trimmed().toStdString();
    return std::nullopt;
}

void RowSet::add(const ShownRow& row)
{
    std::vector<Shown>& cells = rows.emplace_back();
    for (size_t i = 0; i < columns.size(); ++i) {
        const std::optional<std::string> text = row.text(i);
        cells.push_back({text ? std::optional(toQString(*text)) : std::nullopt, row.asSent(i)});
    }
}

} // namespace decant
