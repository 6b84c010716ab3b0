// SPDX-License-Identifier: MIT
#include "core/store/LandingFile.h"

#include "core/base/Json.h"
#include "core/base/KeyText.h"

#include <QDir>
#include <QFileInfo>

#include <zstd.h>

#ifdef Q_OS_WIN
#include <io.h>
#else
#include <unistd.h>
#endif

namespace decant {
namespace {

constexpr std::string_view keyMember = ",\"_source_key\":";
constexpr std::string_view recordMember = ",\"record\":";
constexpr std::string_view deletedMember = ",\"_deleted\":true";
constexpr size_t largestFrame = size_t{1} << 30U;

bool sync(QFile& file)
{
#ifdef Q_OS_WIN
    return file.flush() && _commit(file.handle()) == 0;
#else
    return file.flush() && fsync(file.handle()) == 0;
#endif
}

Failure cannotUse(const QFile& file)
{
    return fail(tr("Cannot use the raw landing %1: %2.").arg(file.fileName(), file.errorString()));
}

/// A quote inside a JSON string is escaped, so the members' names cannot occur in the values before them.
LandedLine parseLine(std::string_view line)
{
    line.remove_prefix(std::min(line.find(keyMember) + keyMember.size(), line.size()));
    line.remove_suffix(line.empty() ? 0 : 1);
    const size_t record = line.find(recordMember);
    if (record == std::string_view::npos)
        return {line.substr(0, line.find(deletedMember)), {}};
    return {line.substr(0, record), line.substr(record + recordMember.size())};
}

} // namespace

Result<std::unique_ptr<LandingWriter>> LandingWriter::open(const QString& path, qint64 keptBytes, const Origin& origin)
{
    auto writer = std::make_unique<LandingWriter>();
    QFile& file = writer->m_file;
    file.setFileName(path);
    QDir().mkpath(QFileInfo(path).path());
    if (!file.open(QIODevice::ReadWrite, QFile::ReadOwner | QFile::WriteOwner) || !file.resize(keptBytes) ||
        !file.seek(keptBytes))
        return cannotUse(file);
    std::string& start = writer->m_lineStart;
    start = "{\"_extracted_at\":\"" + origin.extractedAt.toUTC().toString(Qt::ISODate).toStdString() +
            "\",\"_source_table\":";
    appendJsonString(start, origin.sourceTable.toStdString());
    start.append(",\"_batch_id\":").append(std::to_string(origin.runId)).append(keyMember);
    writer->m_compressor = {ZSTD_createCCtx(), ZSTD_freeCCtx};
    ZSTD_CCtx_setParameter(writer->m_compressor.get(), ZSTD_c_compressionLevel, 1);
    ZSTD_CCtx_setParameter(writer->m_compressor.get(), ZSTD_c_checksumFlag, 1);
    return writer;
}

Result<> LandingWriter::append(const RowBatch& rows, std::span<const size_t> keyCells,
                               std::span<const std::string> deletedKeys)
{
    m_lines.clear();
    for (const std::string& key : deletedKeys) {
        appendJsonString(m_lines += m_lineStart, key);
        m_lines.append(deletedMember).append("}\n");
    }
    for (size_t i = 0; i < rows.size(); ++i) {
        appendJsonString(m_lines += m_lineStart, keyText(keyOf(rows.row(i), keyCells)));
        size_t lineBreak = m_lines.append(recordMember).size();
        m_lines.append(rows.records[i]);
        while ((lineBreak = m_lines.find('\n', lineBreak)) !=
               std::string::npos) // Between the members of indented JSON.
            m_lines[lineBreak] = ' ';
        m_lines.append("}\n");
    }
    if (m_lines.empty())
        return {};
    m_frame.resize(std::max(m_frame.size(), ZSTD_compressBound(m_lines.size())));
    const size_t size =
        ZSTD_compress2(m_compressor.get(), m_frame.data(), m_frame.size(), m_lines.data(), m_lines.size());
    if (ZSTD_isError(size) || m_file.write(m_frame.data(), static_cast<qint64>(size)) < 0 || !sync(m_file))
        return cannotUse(m_file);
    return {};
}

Result<> readLanding(const QString& path, const std::function<Result<>(std::span<const LandedLine>)>& visit)
{
    QFile file(path);
    const uchar* mapped = file.open(QIODevice::ReadOnly) ? file.map(0, file.size()) : nullptr;
    if (!mapped)
        return cannotUse(file);
    std::string text;
    std::vector<LandedLine> lines;
    for (std::span rest(mapped, file.size()); !rest.empty();) {
        const size_t frame = ZSTD_findFrameCompressedSize(rest.data(), rest.size());
        const auto size = ZSTD_getFrameContentSize(rest.data(), rest.size());
        text.resize(size > largestFrame ? 0 : size);
        if (ZSTD_isError(frame) || ZSTD_decompress(text.data(), text.size(), rest.data(), frame) != size)
            return fail(tr("The raw landing %1 is damaged.").arg(path), tr("A full load starts it anew."));
        rest = rest.subspan(frame);
        lines.clear();
        for (size_t start = 0, end = 0; (end = text.find('\n', start)) != std::string::npos; start = end + 1)
            lines.push_back(parseLine(std::string_view(text).substr(start, end - start)));
        TRY(visit(lines));
    }
    return {};
}

} // namespace decant
