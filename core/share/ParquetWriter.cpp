// SPDX-License-Identifier: MIT
#include "core/share/FileWriters.h"

#include <QProcess>
#include <QStandardPaths>

namespace decant {

namespace {

QString typeFor(FieldType type, const Size& size)
{
    if (!isExact(type))
        return nameOf(type);
    return size.length + size.scale > Size::mostDigits ? u"text"_s : "decimal" + QString::number(size.scale);
}

/// Arrow brings its own OpenSSL, so it gets a process of its own, and the rows as CSV.
class ParquetWriter : public FileWriter {
public:
    ParquetWriter(const QString& program, QString path, std::vector<Size> sizes)
        : m_path(std::move(path)), m_sizes(std::move(sizes))
    {
        m_process.setProgram(program);
    }

    void begin(const std::vector<Column>& columns) override
    {
        m_columns = columns;
        QStringList arguments{m_path};
        for (size_t i = 0; i < columns.size(); ++i)
            arguments << typeFor(columns[i].type, m_sizes.at(i)) << columns[i].name;
        m_process.setArguments(arguments);
        m_process.start();
        m_process.waitForStarted();
        m_text = "rows\n"; // Arrow refuses input that is empty.
    }

    void add(const ShownRow& row) override
    {
        constexpr size_t chunk = 1 << 18;
        for (size_t i = 0; i < m_columns.size(); ++i) {
            if (const std::optional<std::string_view> cell = plainCell(row, i, m_columns[i].type, m_spare)) {
                m_text += '"';
                for (const char c : *cell)
                    m_text.append(c == '"' ? 2 : 1, c);
                m_text += m_columns[i].type == FieldType::DateTime ? "Z\"" : "\"";
            }
            m_text += i + 1 < m_columns.size() ? ',' : '\n';
        }
        if (m_text.size() > chunk)
            flush();
    }

    Result<> finish() override
    {
        flush();
        m_process.closeWriteChannel();
        if (m_process.waitForFinished(-1); m_process.error() == QProcess::UnknownError && m_process.exitCode() == 0)
            return {};
        const QString said = QString::fromUtf8(m_process.readAllStandardError()).simplified().left(400);
        return fail(said.isEmpty() ? m_process.errorString() : said);
    }

private:
    void flush()
    {
        if (m_process.state() == QProcess::Running)
            m_process.write(m_text.data(), std::ssize(m_text));
        while (m_process.bytesToWrite() > 0 && m_process.waitForBytesWritten(-1)) {
        }
        m_text.clear();
    }

    QString m_path;
    std::vector<Size> m_sizes;
    std::vector<Column> m_columns;
    QProcess m_process;
    std::string m_text;
    std::string m_spare;
};

} // namespace

Result<QString> parquetProgram()
{
    const QString program =
        QStandardPaths::findExecutable(u"decant-parquet"_s, {QCoreApplication::applicationDirPath()});
    if (program.isEmpty())
        return invalid(tr("Parquet needs the program decant-parquet, which this build of Decant lacks."),
                       tr("Install Apache Arrow's libparquet, or micromamba for ./dev to fetch it, and build again."));
    return program;
}

std::unique_ptr<FileWriter> parquetWriter(const QString& program, const QString& path, std::vector<Size> sizes)
{
    return std::make_unique<ParquetWriter>(program, path, std::move(sizes));
}

} // namespace decant
