// SPDX-License-Identifier: MIT
#pragma once

#include "core/base/Arena.h"
#include "core/base/Position.h"

#include <QByteArray>

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace decant {

/// One source value as UTF-8 text, spelled the same for every kind of source: ISO 8601 dates and times, durations in
/// seconds, base64, `true` and `false`, and numbers as sent. A value that has no such spelling stays as it was sent.
class Cell {
public:
    Cell() = default;
    explicit Cell(std::string_view text)
        : m_data(text.data()), m_size(static_cast<uint32_t>(text.size())), m_state(State::Present)
    {
    }

    static Cell null()
    {
        Cell cell;
        cell.m_state = State::Null;
        return cell;
    }

    /// A string that has no UTF-8 form, since it holds half a surrogate pair: the inside of its JSON literal.
    static Cell escaped(std::string_view text)
    {
        Cell cell(text);
        cell.m_state = State::Escaped;
        return cell;
    }

    /// The same cell, with its text in the arena.
    Cell keptIn(Arena& arena) const
    {
        Cell copy = *this;
        copy.m_data = arena.keep(text()).data();
        return copy;
    }

    bool isEscaped() const { return m_state == State::Escaped; }
    /// The source left the field out, which is not the same as sending null.
    bool isAbsent() const { return m_state == State::Absent; }
    bool hasValue() const { return m_state >= State::Present; }
    std::string_view text() const { return {m_data, m_size}; }

private:
    enum class State : uint8_t { Absent, Null, Present, Escaped };
    const char* m_data = "";
    uint32_t m_size = 0;
    State m_state = State::Absent;
};

/// The values of a row's key fields, in a cell's spelling.
using Key = std::vector<std::optional<std::string>>;

inline Key keyOf(std::span<const Cell> row, std::span<const size_t> keyCells)
{
    Key key;
    for (const size_t i : keyCells)
        key.push_back(row[i].hasValue() ? std::optional(std::string(row[i].text())) : std::nullopt);
    return key;
}

/// Rows as a source sent them, one cell for each requested field. Cells point into `page` or `arena`.
struct RowBatch {
    size_t width = 1;
    std::vector<Cell> cells;
    std::vector<std::string_view> records; ///< Each row as the source wrote it. A preview need not keep them.
    std::vector<Key> deleted;              ///< Keys that the source has confirmed to be gone.
    std::optional<Bookmark> bookmark;
    QByteArray page;
    Arena arena;

    size_t size() const { return cells.size() / width; }
    std::span<const Cell> row(size_t index) const { return std::span(cells).subspan(index * width, width); }

    /// Shows each row to `keeps`, in order, and removes those that it does not want.
    void keepIf(const auto& keeps)
    {
        size_t kept = 0;
        for (size_t i = 0; i < size(); ++i) {
            if (!keeps(row(i)) || kept++ == i)
                continue;
            std::ranges::copy(row(i), std::span(cells).subspan((kept - 1) * width).begin());
            records[kept - 1] = records[i];
        }
        cells.resize(kept * width);
        records.resize(kept);
    }
};

} // namespace decant
