// SPDX-License-Identifier: MIT
#include "core/base/Json.h"
#include "core/share/FileWriters.h"

#include <QFile>

#include <cmath>

namespace decant {

namespace {

class TextWriter : public FileWriter {
public:
    explicit TextWriter(const QString& path) : m_file(path), m_isGood(m_file.open(QIODevice::WriteOnly)) {}

    Result<> finish() override
    {
        flush();
        return m_isGood && m_file.flush() ? Result<>() : fail(m_file.errorString() + u'.');
    }

protected:
    void endRow(std::string_view end)
    {
        constexpr size_t chunk = 1 << 18;
        if (text.append(end).size() > chunk)
            flush();
    }

    std::string text;

private:
    void flush()
    {
        m_isGood = m_isGood && m_file.write(text.data(), std::ssize(text)) == std::ssize(text);
        text.clear();
    }

    QFile m_file;
    bool m_isGood;
};

class CsvWriter : public TextWriter {
public:
    CsvWriter(const QString& path, char separator) : TextWriter(path), m_separator(separator) {}

    void begin(const std::vector<Column>& columns) override
    {
        m_width = columns.size();
        text = "\xEF\xBB\xBF"; // Without the mark, Excel does not read UTF-8.
        for (const Column& column : columns) {
            text.append(&column == columns.data() ? 0 : 1, m_separator);
            appendText(column.name.toStdString());
        }

        endRow("\r\n");
    }

    void add(const ShownRow& row) override
    {
        for (size_t i = 0; i < m_width; ++i) {
            text.append(i == 0 ? 0 : 1, m_separator);
            if (const auto* stored = std::get_if<std::string_view>(&row.value(i))) {
                appendText(*stored);
            } else if (std::optional<std::string> other = row.text(i);
                       other && std::holds_alternative<Blob>(row.value(i))) {
                appendText(*other);
            } else if (other) {
                std::ranges::replace(*other, '.', m_separator == ';' ? ',' : '.');
                text += *other;
            }
        }
        endRow("\r\n");
    }

private:
    void appendText(std::string_view cell)
    {
        const auto needsQuotes = [](char c) { return c == ',' || c == ';' || c == '\n' || c == '\r'; };
        if (!cell.empty() && (std::string_view("=+-@\t\r").find(cell.front()) != std::string_view::npos ||
                              cell.find('"') != std::string_view::npos))
            text += spreadsheetCell(toQString(cell), QLatin1Char(m_separator)).toStdString();
        else if (cell.empty() || std::ranges::any_of(cell, needsQuotes))
            text.append(1, '"').append(cell).append(1, '"');
        else
            text += cell;
    }

    char m_separator;
    size_t m_width = 0;
};

class JsonLinesWriter : public TextWriter {
public:
    using TextWriter::TextWriter;

    void begin(const std::vector<Column>& columns) override { m_objects = JsonObjects(columns); }

    void add(const ShownRow& row) override
    {
        m_objects.append(text, row);
        endRow("\n");
    }

private:
    JsonObjects m_objects;
};

} // namespace

JsonObjects::JsonObjects(const std::vector<Column>& columns)
{
    for (const Column& column : columns)
        appendJsonString(m_columns.emplace_back("", column.type).first, column.name.toStdString());
}

void JsonObjects::append(std::string& json, const ShownRow& row) const
{
    json += '{';
    for (size_t i = 0; i < m_columns.size(); ++i) {
        const auto& [name, type] = m_columns[i];
        json.append(name).push_back(':');
        const auto* real = std::get_if<double>(&row.value(i));
        const bool isBare = real ? type != FieldType::Decimal && std::isfinite(*real)
                                 : std::holds_alternative<std::int64_t>(row.value(i));
        if (const std::optional<std::string> text = row.text(i); !text || isBare)
            json += text.value_or("null");
        else
            appendJsonString(json, *text);
        json += ',';
    }
    json.back() = '}';
}

std::unique_ptr<FileWriter> csvWriter(const QString& path, char separator)
{
    return std::make_unique<CsvWriter>(path, separator);
}

std::unique_ptr<FileWriter> jsonLinesWriter(const QString& path)
{
    return std::make_unique<JsonLinesWriter>(path);
}

} // namespace decant
