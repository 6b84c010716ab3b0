// SPDX-License-Identifier: MIT
#include "app/cli/Output.h"

#include "core/share/FileWriters.h"

#include <QJsonDocument>

#include <cmath>
#include <iostream>

namespace decant::cli {
namespace {

/// Source text must not steer the terminal.
QString printable(QString text)
{
    for (QChar& c : text)
        if (c.category() == QChar::Other_Control)
            c = c.isSpace() ? QChar(u' ') : QChar(QChar::ReplacementCharacter);
    return text;
}

/// The first rows set the widths, so that any number can follow.
class AlignedTable {
public:
    AlignedTable(const QStringList& header, QList<bool> alignRight)
        : m_held{header}, m_alignRight(std::move(alignRight))
    {
    }
    ~AlignedTable() { flush(); }
    Q_DISABLE_COPY_MOVE(AlignedTable)

    void add(const QStringList& row)
    {
        m_held << row;
        if (m_held.size() == rowsMeasured)
            flush();
    }

private:
    static constexpr qsizetype rowsMeasured = 1000;
    static constexpr qsizetype widestPadding = 70;

    void flush()
    {
        if (m_widths.isEmpty()) {
            m_widths.resize(m_alignRight.size());
            for (const QStringList& row : m_held)
                for (qsizetype i = 0; i < row.size(); ++i)
                    m_widths[i] = std::max(m_widths[i], std::min(row[i].size(), widestPadding));
        }
        for (const QStringList& row : std::exchange(m_held, {})) {
            QString line;
            for (qsizetype i = 0; i < row.size(); ++i)
                line +=
                    (m_alignRight[i] ? row[i].rightJustified(m_widths[i]) : row[i].leftJustified(m_widths[i])) + "  ";
            while (line.endsWith(u' '))
                line.chop(1);
            std::cout << printable(line).toStdString() << '\n';
        }
    }

    QList<QStringList> m_held;
    QList<bool> m_alignRight;
    QList<qsizetype> m_widths;
};

class TableRows : public RowSink {
public:
    void begin(const std::vector<Column>& columns) override
    {
        QList<bool> alignRight;
        for (const Column& column : columns)
            alignRight << isNumber(column.type);
        m_width = columns.size();
        m_table.emplace(namesIn(columns), alignRight);
    }

    void add(const ShownRow& row) override
    {
        QStringList cells;
        for (size_t i = 0; i < m_width; ++i)
            cells << toQString(row.text(i).value_or("NULL"));
        m_table->add(cells);
    }

private:
    size_t m_width = 0;
    std::optional<AlignedTable> m_table;
};

class JsonRows : public RowSink {
public:
    explicit JsonRows(std::shared_ptr<bool> printed) : m_printed(std::move(printed)) {}
    ~JsonRows() override { std::cout << (m_objects ? "\n]\n" : ""); }
    Q_DISABLE_COPY_MOVE(JsonRows)

    void begin(const std::vector<Column>& columns) override
    {
        *m_printed = true;
        m_objects.emplace(columns);
        std::cout << '[';
    }

    void add(const ShownRow& row) override
    {
        m_line = m_line.empty() ? "\n" : ",\n";
        m_objects->append(m_line, row);
        std::cout << m_line;
    }

private:
    std::shared_ptr<bool> m_printed;
    std::optional<JsonObjects> m_objects;
    std::string m_line;
};

QString cellText(const QJsonValue& value)
{
    if (value.isBool())
        return value.toBool() ? tr("yes") : QString();
    return value.toVariant().toString();
}

} // namespace

void Output::document(const QJsonValue& json) const
{
    *m_printed = true;
    std::cout << viewOf((json.isArray() ? QJsonDocument(json.toArray()) : QJsonDocument(json.toObject())).toJson());
}

void Output::records(const QJsonArray& objects, const QStringList& members) const
{
    if (m_json) {
        document(objects);
        return;
    }
    QList<bool> alignRight;
    for (const QString& member : members)
        alignRight << (!objects.isEmpty() && objects.first()[member].isDouble());
    AlignedTable table(members, alignRight);
    for (const QJsonValue object : objects) {
        QStringList cells;
        for (const QString& member : members)
            cells << cellText(object[member]);
        table.add(cells);
    }
}

void Output::result(const QString& sentence, const QJsonValue& json) const
{
    if (m_json)
        document(json);
    else
        for (const QString& line : sentence.split(u'\n'))
            std::cout << printable(line).toStdString() << '\n';
}

std::unique_ptr<RowSink> Output::rows() const
{
    if (m_json)
        return std::make_unique<JsonRows>(m_printed);
    return std::make_unique<TableRows>();
}

void Output::note(const QString& text)
{
    std::cerr << printable(text).toStdString() << '\n';
}

void Output::error(const Error& error) const
{
    if (!error.message.isEmpty())
        note(error.text());
    if (m_json && !*m_printed)
        document(QJsonObject{{"error", error.text()}});
}

QJsonValue instant(const QDateTime& time)
{
    return time.isValid() ? time.toUTC().toString(Qt::ISODate) : QJsonValue();
}

} // namespace decant::cli
