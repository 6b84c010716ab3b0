// SPDX-License-Identifier: MIT
#include "core/sources/join/JoinStep.h"

#include "core/base/KeyText.h"

#include <set>

namespace decant {

namespace {

/// Empty where a cell is, since empty values join nothing.
std::string joinKeyOf(std::span<const Cell> row, std::span<const size_t> cells)
{
    std::string text;
    for (const size_t cell : cells) {
        if (row[cell].text().empty())
            return {};
        appendKeyPart(text, row[cell].text());
    }
    return text;
}

/// Whether every source sorts the values as Decant does. They are sorted by length first.
bool sortAlikeEverywhere(const std::vector<std::string>& values, FieldType type)
{
    const auto consistOf = [&](const char* characters) {
        return std::ranges::all_of(
            values, [&](const std::string& each) { return each.find_first_not_of(characters) == std::string::npos; });
    };
    if (type == FieldType::Integer)
        return consistOf("0123456789");
    return type == FieldType::Text && values.front().size() == values.back().size() && consistOf("0123456789abcdef");
}

bool areDense(const std::vector<std::string>& values)
{
    constexpr double widestGap = 16;
    bool isLowNumber = false;
    bool isHighNumber = false;
    const double low = QByteArray::fromStdString(values.front()).toDouble(&isLowNumber);
    const double high = QByteArray::fromStdString(values.back()).toDouble(&isHighNumber);
    return isLowNumber && isHighNumber && high < 1e15 && high - low <= widestGap * static_cast<double>(values.size());
}

} // namespace

JoinStep::JoinStep(Source& source, Setup setup, WideStream known)
    : m_source(source),
      m_setup(std::move(setup)),
      m_known(std::move(known)),
      m_filter(m_setup.reading.pushdown.local, m_setup.reading.request.fields)
{
    for (const QString& field : m_setup.fields)
        m_ownCells.push_back(m_setup.reading.request.fields.indexOf(field));
}

Result<std::optional<WideRows>> JoinStep::next()
{
    if (!m_page) {
        TRY_SET(const bool hasPage, takePage());
        if (!hasPage)
            return std::nullopt;
        planReads();
    }
    while (true) {
        TRY_SET(std::optional<RowBatch> batch, m_read ? m_read->next() : std::nullopt);
        if (batch)
            return partnered(std::move(*batch));
        m_read.reset();
        TRY_SET(const std::optional<Query> part, nextRead());
        if (!part)
            return unmatched();
        ReadRequest request = m_setup.reading.request;
        request.filter = Query::allOf({request.filter, *part});
        m_read.emplace(m_source, request);
    }
}

/// Where the entity has to be read whole for each page, pages are made as large as memory allows.
Result<bool> JoinStep::takePage()
{
    constexpr size_t mostCells = 1'000'000;
    TRY_SET(m_page, m_known());
    while (m_page && m_listLength == 0 && m_page->cells.size() < mostCells) {
        TRY_SET(const std::optional<WideRows> more, m_known());
        if (!more)
            break;
        std::ranges::copy(more->cells, std::back_inserter(m_page->cells));
        std::ranges::copy(more->batches, std::back_inserter(m_page->batches));
    }
    return m_page.has_value();
}

/// One field narrows the read, that with the most different values. The others are compared here.
void JoinStep::planReads()
{
    m_lines.clear();
    m_isMatched.assign(m_page->size(), false);
    for (size_t line = 0; line < m_page->size(); ++line)
        if (std::string key = joinKeyOf(m_page->row(line), m_setup.cells); !key.empty())
            m_lines.emplace(std::move(key), line);
    m_unasked.clear();
    for (size_t part = 0; part < m_setup.cells.size(); ++part) {
        std::vector<std::string> values;
        values.reserve(m_lines.size());
        for (const auto& [key, line] : m_lines)
            values.emplace_back(m_page->row(line)[m_setup.cells[part]].text());
        std::ranges::sort(values, {},
                          [](const std::string& each) { return std::pair(each.size(), std::string_view(each)); });
        values.erase(std::ranges::unique(values).begin(), values.end());
        if (values.size() > m_unasked.size()) {
            m_unasked = std::move(values);
            m_field = *findNamed(m_setup.reading.request.entity.fields, m_setup.fields[static_cast<qsizetype>(part)]);
        }
    }
    constexpr qint64 mostSurplus = 5000;
    m_triesRange = m_unasked.size() > 1 && m_surplus < mostSurplus && sortAlikeEverywhere(m_unasked, m_field.type) &&
                   (areDense(m_unasked) || (m_setup.comesInOrder && m_field.name == m_setup.fields.front()));
}

Result<std::optional<Query>> JoinStep::nextRead()
{
    constexpr size_t shortestList = 16;
    while (!m_unasked.empty() && m_listLength > 0) {
        const bool isRange = std::exchange(m_triesRange, false);
        const auto count =
            static_cast<std::ptrdiff_t>(isRange ? m_unasked.size() : std::min(m_listLength, m_unasked.size()));
        const Query part =
            isRange
                ? Query::of({m_field.name, Operator::Between, {m_unasked.front(), m_unasked.back()}, m_field.type})
                : Query::of({m_field.name, Operator::In, {m_unasked.begin(), m_unasked.begin() + count}, m_field.type});
        TRY_SET(const Pushdown pushdown, m_source.pushDown(m_setup.reading.request.entity, part));
        if (pushdown.sent == part) {
            m_unasked.erase(m_unasked.begin(), m_unasked.begin() + count);
            return part;
        }
        if (!isRange)
            m_listLength = std::cmp_greater(count, shortestList) ? count / 2 : 0;
    }
    if (m_unasked.empty())
        return std::nullopt;
    // The rows that have had their partners must not get them again.
    const size_t cell = m_setup.cells[m_setup.fields.indexOf(m_field.name)];
    const std::set<std::string, std::less<>> open(m_unasked.begin(), m_unasked.end());
    std::erase_if(m_lines, [&](const auto& each) { return !open.contains(m_page->row(each.second)[cell].text()); });
    m_unasked.clear();
    return Query();
}

WideRows JoinStep::partnered(RowBatch batch)
{
    WideRows joined{m_page->width, {}, m_page->batches};
    const RowBatch& partners = *joined.batches.emplace_back(std::make_shared<RowBatch>(std::move(batch)));
    for (size_t i = 0; i < partners.size(); ++i) {
        const std::span<const Cell> partner = partners.row(i);
        const auto [first, end] = m_lines.equal_range(joinKeyOf(partner, m_ownCells));
        m_surplus += first == end ? 1 : -1;
        for (auto each = m_filter.holds(partner) ? first : end; each != end; ++each) {
            m_isMatched[each->second] = true;
            const std::span<const Cell> known = m_page->row(each->second);
            const auto added = joined.cells.insert(joined.cells.end(), known.begin(), known.end());
            std::ranges::copy(partner, added + static_cast<std::ptrdiff_t>(m_setup.offset));
        }
    }
    return joined;
}

WideRows JoinStep::unmatched()
{
    WideRows rest{m_page->width, {}, m_page->batches};
    for (size_t line = 0; line < m_page->size() && m_setup.keepsUnmatched; ++line)
        if (!m_isMatched[line])
            std::ranges::copy(m_page->row(line), std::back_inserter(rest.cells));
    m_page.reset();
    return rest;
}

} // namespace decant
