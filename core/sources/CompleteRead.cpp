// SPDX-License-Identifier: MIT
#include "core/sources/CompleteRead.h"

#include "core/base/KeyText.h"

namespace decant {

CompleteRead::CompleteRead(Source& source, ReadRequest request) : m_source(source), m_request(std::move(request))
{
    m_request.limit.reset();
    for (const QString& field : m_request.entity.key)
        m_keyCells.push_back(m_request.fields.indexOf(field));
}

bool CompleteRead::isNew(std::span<const Cell> row)
{
    std::string key;
    for (const size_t cell : m_keyCells)
        appendKeyPart(key, row[cell].hasValue() ? std::optional(row[cell].text()) : std::nullopt);
    const bool isFirst = m_keyCells.empty() || m_seen.insert(std::move(key)).second;
    m_count += isFirst ? 1 : 0;
    return isFirst;
}

void CompleteRead::skip(const RowBatch& rows)
{
    for (size_t i = 0; i < rows.size(); ++i)
        isNew(rows.row(i));
}

Result<> CompleteRead::start()
{
    Result<std::unique_ptr<Cursor>> cursor = m_source.read(m_request);
    if (cursor)
        m_cursor = std::move(*cursor);
    return cursor || cursor.error().kind == Error::Kind::ReadAgain ? Result<>() : Failure(cursor.error());
}

Result<std::optional<RowBatch>> CompleteRead::readPage()
{
    if (!m_cursor) {
        TRY_SET(m_cursor, m_source.read(m_request));
    }
    TRY_SET(std::optional<RowBatch> page, m_cursor->next());
    if (page)
        page->keepIf([this](std::span<const Cell> row) { return isNew(row); });
    else
        TRY(m_cursor->confirmComplete(m_count));
    return page;
}

Result<std::optional<RowBatch>> CompleteRead::next()
{
    constexpr int mostReads = 4;
    Result<std::optional<RowBatch>> page = readPage();
    const bool mayRepeat = !m_keyCells.empty() || m_count == 0;
    for (; !page && page.error().kind == Error::Kind::ReadAgain && mayRepeat && m_reads < mostReads; ++m_reads) {
        m_cursor.reset();
        page = readPage();
    }
    return page;
}

} // namespace decant
