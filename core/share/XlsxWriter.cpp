// SPDX-License-Identifier: MIT
#include "core/base/Decimal.h"
#include "core/base/Temporal.h"
#include "core/share/FileWriters.h"

#include <QFileInfo>
#include <QRegularExpression>

#include <xlsxwriter.h>

namespace decant {

namespace {

/// Excel's count of days. It has none before March 1900, where it is wrong about a leap day.
std::optional<double> serialOf(std::string_view text, FieldType type)
{
    constexpr double daysTo1970 = 25'569;
    const std::optional<Moment> moment = type == FieldType::Time ? parseTime(text) : parseDateTime(text);
    if (!moment)
        return std::nullopt;
    const double days =
        (static_cast<double>(moment->seconds.count()) + toQString("0." + std::string(moment->fraction)).toDouble()) /
        86'400;
    if (type == FieldType::Time)
        return days;
    return days + daysTo1970 > 60 ? std::optional(days + daysTo1970) : std::nullopt;
}

class XlsxWriter : public FileWriter {
public:
    XlsxWriter(const QString& path, const QString& name)
        : m_name(QString(name).replace(QRegularExpression(uR"([\[\]:*?/\\'])"_s), u"_"_s).left(26)),
          m_folder(QFileInfo(path).path().toUtf8())
    {
        lxw_workbook_options options{.constant_memory = LXW_TRUE, .tmpdir = m_folder.data(), .use_zip64 = LXW_FALSE};
        m_book.reset(workbook_new_opt(path.toUtf8().constData(), &options));
    }

    void begin(const std::vector<Column>& columns) override
    {
        m_columns = columns;
        format_set_bold(m_bold = workbook_add_format(m_book.get()));
        for (const auto& [type, pattern] : {std::pair(FieldType::Date, "yyyy-mm-dd"),
                                            {FieldType::Time, "hh:mm:ss"},
                                            {FieldType::DateTime, "yyyy-mm-dd hh:mm:ss"}})
            format_set_num_format(m_formats[type] = workbook_add_format(m_book.get()), pattern);
        addSheet();
    }

    void add(const ShownRow& row) override
    {
        if (++m_row == LXW_ROW_MAX) {
            addSheet();
            ++m_row;
        }
        for (size_t i = 0; i < m_columns.size() && m_sheet; ++i)
            if (const std::optional<std::string> text = row.text(i))
                note(write(static_cast<lxw_col_t>(i), *text, m_columns[i].type), m_columns[i].name);
    }

    Result<> finish() override
    {
        note(workbook_close(m_book.release()), m_name);
        return m_outcome;
    }

private:
    void addSheet()
    {
        m_row = 0;
        m_sheet = workbook_add_worksheet(
            m_book.get(),
            (++m_sheets == 1 ? m_name : u"%1 %2"_s.arg(m_name, QString::number(m_sheets))).toUtf8().constData());
        note(m_sheet ? LXW_NO_ERROR : LXW_ERROR_CREATING_TMPFILE, m_name);
        for (lxw_col_t i = 0; i < m_columns.size() && m_sheet; ++i) {
            worksheet_set_column(m_sheet, i, i,
                                 std::max(m_columns[i].type == FieldType::DateTime ? 19.0 : 12.0,
                                          static_cast<double>(m_columns[i].name.size()) + 2),
                                 nullptr);
            worksheet_write_string(m_sheet, 0, i, m_columns[i].name.toUtf8().constData(), m_bold);
            worksheet_freeze_panes(m_sheet, 1, 0);
        }
    }

    /// What a cell's number cannot hold exactly stays text.
    lxw_error write(lxw_col_t column, const std::string& text, FieldType type)
    {
        if (type == FieldType::Boolean)
            return worksheet_write_boolean(m_sheet, m_row, column, text == "0" ? 0 : 1, nullptr);
        if (const auto number = isNumber(type) ? Decimal::parse(text) : std::nullopt;
            number && (type == FieldType::Real || number->fitsDouble()))
            return worksheet_write_number(m_sheet, m_row, column, number->toDouble().value_or(0), nullptr);
        if (const std::optional<double> serial = m_formats.contains(type) ? serialOf(text, type) : std::nullopt)
            return worksheet_write_number(m_sheet, m_row, column, *serial, m_formats[type]);
        static const QRegularExpression escape(u"_(?=x[0-9A-Fa-f]{4}_)"_s); // As Excel would read it.
        return worksheet_write_string(
            m_sheet, m_row, column,
            toQString(text).replace(escape, u"_x005F_"_s).toUtf8().replace('\0', "_x0000_").constData(), nullptr);
    }

    void note(lxw_error error, const QString& where)
    {
        if (error != LXW_NO_ERROR && m_outcome)
            m_outcome = fail(u"%1: %2"_s.arg(where, QString::fromUtf8(lxw_strerror(error))));
    }

    QString m_name;
    QByteArray m_folder;
    std::unique_ptr<lxw_workbook, lxw_error (*)(lxw_workbook*)> m_book{nullptr, workbook_close};
    lxw_worksheet* m_sheet = nullptr;
    lxw_format* m_bold = nullptr;
    std::map<FieldType, lxw_format*> m_formats;
    std::vector<Column> m_columns;
    lxw_row_t m_row = 0;
    int m_sheets = 0;
    Result<> m_outcome;
};

} // namespace

std::unique_ptr<FileWriter> xlsxWriter(const QString& path, const QString& name)
{
    return std::make_unique<XlsxWriter>(path, name);
}

} // namespace decant
