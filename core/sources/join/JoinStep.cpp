// SPDX-License-Identifier: MIT
#include "core/sources/join/JoinStep.h"

#include "core/base/KeyText.h"

#include <set>

namespace decant {

namespace {

/// Empty where all cells are, since that joins nothing. A key of several parts often has blank ones in SAP.
std::string joinKeyOf(std::span<const Cell> row, std::span<const size_t> cells)
{
    std::string text;
    if (std::ranges::any_of(cells, [&](size_t cell) { return !row[cell].text().empty(); }))
        for (const size_t cell : cells)
            appendKeyPart(text, row[cell].hasValue() ? std::optional(row[cell].text()) : std::nullopt);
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
    while (m_pages.size() < (m_setup.readsAhead && m_listLength > 0 ? 2 : 1)) {
        TRY_SET(std::optional<WideRows> known, takeKnown());
        if (!known)
            break;
        Page& page = m_pages.emplace_back(Page{std::move(*known)});
        planReads(page);
        TRY(startRead(page));
    }
    if (m_pages.empty())
        return std::nullopt;
    Page& page = m_pages.front();
    while (page.read) {
        TRY_SET(std::optional<RowBatch> batch, page.read->next());
        if (batch)
            return partnered(page, std::move(*batch));
        TRY(startRead(page));
    }
    WideRows rest = unmatched(page);
    m_pages.pop_front();
    return rest;
}

/// Where the entity has to be read whole for each page, pages are made as large as memory allows.
Result<std::optional<WideRows>> JoinStep::takeKnown()
{
    constexpr size_t mostCells = 1'000'000;
    std::optional<WideRows> all;
    while (!all || (m_listLength == 0 && all->cells.size() < mostCells)) {
        TRY_SET(std::optional<WideRows> more, m_known());
        if (!more)
            break;
        if (!all) {
            all = std::move(more);
            continue;
        }
        std::ranges::copy(more->cells, std::back_inserter(all->cells));
        std::ranges::copy(more->batches, std::back_inserter(all->batches));
    }
    return all;
}

Result<> JoinStep::startRead(Page& page)
{
    page.read.reset();
    TRY_SET(const std::optional<Query> part, nextPart(page));
    if (!part)
        return {};
    ReadRequest request = m_setup.reading.request;
    request.filter = Query::allOf({request.filter, *part});
    page.read = std::make_unique<CompleteRead>(m_source, request);
    return page.read->start();
}

/// One field narrows the read, that with the most different values and no empty one. The others are compared here.
void JoinStep::planReads(Page& page) const
{
    page.isMatched.assign(page.rows.size(), false);
    for (size_t line = 0; line < page.rows.size(); ++line)
        if (std::string key = joinKeyOf(page.rows.row(line), m_setup.cells); !key.empty())
            page.lines.emplace(std::move(key), line);
    for (size_t part = 0; part < m_setup.cells.size(); ++part) {
        std::vector<std::string> values;
        values.reserve(page.lines.size());
        for (const auto& [key, line] : page.lines)
            values.emplace_back(page.rows.row(line)[m_setup.cells[part]].text());
        std::ranges::sort(values, {},
                          [](const std::string& each) { return std::pair(each.size(), std::string_view(each)); });
        values.erase(std::ranges::unique(values).begin(), values.end());
        if (values.size() > page.unasked.size() && !values.front().empty()) {
            page.unasked = std::move(values);
            page.field =
                *findNamed(m_setup.reading.request.entity.fields, m_setup.fields[static_cast<qsizetype>(part)]);
        }
    }
    page.needsAll = page.unasked.empty() && !page.lines.empty();
    constexpr qint64 mostSurplus = 5000;
    page.triesRange = page.unasked.size() > 1 && m_surplus < mostSurplus &&
                      sortAlikeEverywhere(page.unasked, page.field.type) &&
                      (areDense(page.unasked) || (m_setup.comesInOrder && page.field.name == m_setup.fields.front()));
}

Result<std::optional<Query>> JoinStep::nextPart(Page& page)
{
    constexpr size_t shortestList = 16;
    while (!page.unasked.empty() && m_listLength > 0) {
        const bool isRange = std::exchange(page.triesRange, false);
        const auto count =
            static_cast<std::ptrdiff_t>(isRange ? page.unasked.size() : std::min(m_listLength, page.unasked.size()));
        const Query part = isRange ? Query::of({page.field.name,
                                                Operator::Between,
                                                {page.unasked.front(), page.unasked.back()},
                                                page.field.type})
                                   : Query::of({page.field.name,
                                                Operator::In,
                                                {page.unasked.begin(), page.unasked.begin() + count},
                                                page.field.type});
        TRY_SET(const Pushdown pushdown, m_source.pushDown(m_setup.reading.request.entity, part));
        if (pushdown.sent == part) {
            page.unasked.erase(page.unasked.begin(), page.unasked.begin() + count);
            return part;
        }
        if (!isRange)
            m_listLength = std::cmp_greater(count, shortestList) ? count / 2 : 0;
    }
    if (page.unasked.empty())
        return std::exchange(page.needsAll, false) ? std::optional(Query()) : std::nullopt;
    // The rows that have had their partners must not get them again.
    const size_t cell = m_setup.cells[m_setup.fields.indexOf(page.field.name)];
    const std::set<std::string, std::less<>> open(page.unasked.begin(), page.unasked.end());
    std::erase_if(page.lines,
                  [&](const auto& each) { return !open.contains(page.rows.row(each.second)[cell].text()); });
    page.unasked.clear();
    return Query();
}

WideRows JoinStep::partnered(Page& page, RowBatch batch)
{
    WideRows joined{page.rows.width, {}, page.rows.batches};
    const RowBatch& partners = *joined.batches.emplace_back(std::make_shared<RowBatch>(std::move(batch)));
    joined.cells.reserve(partners.size() * joined.width);
    for (size_t i = 0; i < partners.size(); ++i) {
        const std::span<const Cell> partner = partners.row(i);
        const auto [first, end] = page.lines.equal_range(joinKeyOf(partner, m_ownCells));
        m_surplus += first == end ? 1 : -1;
        for (auto each = m_filter.holds(partner) ? first : end; each != end; ++each) {
            page.isMatched[each->second] = true;
            const std::span<const Cell> known = page.rows.row(each->second);
            const auto added = joined.cells.insert(joined.cells.end(), known.begin(), known.end());
            std::ranges::copy(partner, added + static_cast<std::ptrdiff_t>(m_setup.offset));
        }
    }
    return joined;
}

WideRows JoinStep::unmatched(const Page& page) const
{
    WideRows rest{page.rows.width, {}, page.rows.batches};
    for (size_t line = 0; line < page.rows.size() && m_setup.keepsUnmatched; ++line)
        if (!page.isMatched[line])
            std::ranges::copy(page.rows.row(line), std::back_inserter(rest.cells));
    return rest;
}

} // namespace decant
