// SPDX-License-Identifier: MIT
#include "core/share/Spool.h"

#include "core/base/Hash.h"

#include <unordered_map>

namespace decant {

namespace {

class Spooler {
public:
    Spooler(Spool& spool, const std::vector<Column>& columns, const RowsDone& progress, const Spool::Forward& forward)
        : m_spool(spool), m_columns(columns), m_progress(progress), m_forward(forward)
    {
    }

    void add(qint64 id, const ShownRow& row)
    {
        constexpr size_t chunk = 1 << 22;
        m_text += std::to_string(id);
        for (size_t i = 0; i < m_columns.size(); ++i) {
            m_text += '\t';
            if (const auto* blob = std::get_if<Blob>(&row.value(i)); blob && m_columns[i].type == FieldType::Binary) {
                m_text.append("\\\\x").append(viewOf(QByteArrayView(blob->bytes).toByteArray().toHex()));
            } else if (const std::optional<std::string_view> cell = plainCell(row, i, m_columns[i].type, m_spare)) {
                m_spool.sizes[i].include(*cell, m_columns[i].type);
                append(*cell, m_columns[i]);
            } else {
                m_text += "\\N";
            }
        }
        m_text += '\n';
        if (m_text.size() > chunk)
            flush();
        if (++m_spool.count % 10'000 == 0 && m_progress)
            m_progress(m_spool.count);
    }

    Result<> finish()
    {
        flush();
        TRY(m_outcome);
        return m_spool.rows.flush() && m_spool.rows.seek(0) ? Result<>() : cannotWrite();
    }

private:
    void append(std::string_view cell, const Column& column)
    {
        const auto isSpecial = [](char c) { return c == '\\' || c == '\t' || c == '\n' || c == '\r' || c == '\0'; };
        if (std::ranges::none_of(cell, isSpecial)) {
            m_text += cell;
            return;
        }
        static const QHash<char, char> letters{{'\t', 't'}, {'\n', 'n'}, {'\r', 'r'}};
        for (const char c : cell)
            m_text.append(isSpecial(c) ? 1 : 0, '\\').push_back(letters.value(c, c));
        if (cell.find('\0') != std::string_view::npos)
            m_outcome = fail(tr("A value of %1 has a NUL character, which warehouses cannot store.").arg(column.name),
                             tr("Remove it in the transform map."));
    }

    Failure cannotWrite() const { return fail(tr("Cannot use a temporary file: %1.").arg(m_spool.rows.errorString())); }

    void flush()
    {
        if (m_outcome && m_forward)
            m_outcome = m_forward(QByteArray::fromStdString(m_text), m_spool.sizes);
        else if (m_outcome && m_spool.rows.write(m_text.data(), std::ssize(m_text)) != std::ssize(m_text))
            m_outcome = cannotWrite();
        m_text.clear();
    }

    Spool& m_spool;
    const std::vector<Column>& m_columns;
    const RowsDone& m_progress;
    const Spool::Forward& m_forward;
    std::string m_text;
    std::string m_spare;
    Result<> m_outcome;
};

Result<> addChangedRows(SharedRows& source, const Spool::Sent& sent, Spool& spool, Spooler& spooler)
{
    std::vector<qint64> changed;
    auto known = sent.ids.begin();
    spool.ids.reserve(sent.ids.size());
    TRY(source.forEachId([&](qint64 id, Id runId) {
        while (known != sent.ids.end() && *known < id)
            ++known;
        if (runId > sent.runId || known == sent.ids.end() || *known != id)
            changed.push_back(id);
        spool.ids.push_back(id);
    }));
    return source.forEach(changed, std::bind_front(&Spooler::add, &spooler));
}

/// A row is known by its hash, and rows that are alike by the numbers after that.
Result<> addNewHashes(SharedRows& source, const std::vector<qint64>& sent, Spool& spool, Spooler& spooler)
{
    std::unordered_map<qint64, quint64> repeats;
    return source.forEach([&](qint64, const ShownRow& row) {
        Hash hash;
        for (size_t i = 0; i < source.columns().size(); ++i) {
            const std::optional<std::string> text = row.text(i);
            hash.add((2 * i) + (text ? 1 : 0), text.value_or(""));
        }
        const auto id = static_cast<qint64>(static_cast<quint64>(hash.value()) + repeats[hash.value()]++);
        spool.ids.push_back(id);
        if (!std::ranges::binary_search(sent, id))
            spooler.add(id, row);
    });
}

} // namespace

Result<std::unique_ptr<Spool>> Spool::of(SharedRows& source, const std::optional<Sent>& sent, const QString& folder,
                                         const RowsDone& progress, const Forward& forward)
{
    auto spool = std::make_unique<Spool>();
    spool->sizes.resize(source.columns().size());
    spool->rows.setFileTemplate(folder + "/spool-XXXXXX");
    spool->rows.open(); // A fault shows with the first write.
    Spooler spooler(*spool, source.columns(), progress, forward);
    const std::vector<qint64> none;
    if (!source.table()) {
        TRY(addNewHashes(source, sent ? sent->ids : none, *spool, spooler));
    } else if (sent) {
        TRY(addChangedRows(source, *sent, *spool, spooler));
    } else {
        TRY(source.forEach([&](qint64 id, const ShownRow& row) { spooler.add(spool->ids.emplace_back(id), row); }));
    }
    TRY(spooler.finish());
    if (!std::ranges::is_sorted(spool->ids))
        std::ranges::sort(spool->ids);
    std::ranges::set_difference(sent ? sent->ids : none, spool->ids, std::back_inserter(spool->gone));
    return spool;
}

} // namespace decant
