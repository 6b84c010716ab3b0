// SPDX-License-Identifier: MIT
#include "core/sources/odata/Changes.h"

#include "core/sources/http/ParallelFetch.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

namespace decant::odata {
namespace {

enum class Entry { Row, Partial, Deleted, Other };

/// Takes the entries of a page apart. It adds the members that say what an entry is to the selection.
class Entries {
public:
    explicit Entries(Selection& selection)
        : m_set(selection.set), m_width(selection.properties.size()), m_keyCells(selection.cellsOf(m_set.key))
    {
        for (const QString& member : QStringList{"@odata.context", "@context", "@removed", "@odata.removed",
                                                 "@odata.id", "@id", "id", "ODQ_CHANGEMODE", "ODQ_ENTITYCNTR"}) {
            std::vector<Property>& properties = selection.properties;
            m_cells[member] = std::ranges::find(properties, QStringList{member}, &Property::path) - properties.begin();
            const Property* real = member.startsWith("ODQ") ? m_set.property(member) : nullptr;
            if (m_cells[member] == properties.size())
                properties.push_back(real ? *real : Property{.path = {member}});
        }
    }

    /// A batch for each run of entries of one kind, so that they are applied in their order.
    Result<std::vector<RowBatch>> split(const RowBatch& page, bool isDelta) const
    {
        std::vector<RowBatch> batches;
        Entry last = Entry::Other;
        for (size_t i = 0; i < page.size(); ++i) {
            const std::span<const Cell> row = page.row(i);
            TRY_SET(const Entry kind, kindOf(row, isDelta));
            if (kind == Entry::Other)
                continue;
            if (std::exchange(last, kind) != kind)
                batches.push_back({.width = m_width});
            RowBatch& batch = batches.back();
            const std::optional<Key> key = keyOfEntry(row, kind);
            if (!key)
                return fail(Error::Kind::ReadAgain,
                            tr("The service sent a change of %1 whose key cannot be read.").arg(m_set.name));
            if (kind != Entry::Row) {
                (kind == Entry::Deleted ? batch.deleted : batch.changed).push_back(*key);
                continue;
            }
            for (const Cell& cell : row.first(m_width))
                batch.cells.push_back(cell.keptIn(batch.arena));
            batch.records.push_back(batch.arena.keep(page.records[i]));
        }
        return batches;
    }

private:
    QString text(std::span<const Cell> row, const QStringList& members) const
    {
        for (const QString& member : members)
            if (const Cell& cell = row[m_cells[member]]; cell.hasValue())
                return toQString(cell.text());
        return {};
    }

    Result<Entry> kindOf(std::span<const Cell> row, bool isDelta) const
    {
        const QString context = text(row, {"@odata.context", "@context"}).section(u'#', 1);
        const QString owner = context.section(u'/', 0, 0).section(u'(', 0, 0);
        if (context.endsWith("link", Qt::CaseInsensitive) ||
            (!owner.isEmpty() && !owner.startsWith(u'$') && owner != m_set.name))
            return Entry::Other;
        const QString mode = text(row, {"ODQ_CHANGEMODE"});
        const QString counter = text(row, {"ODQ_ENTITYCNTR"});
        if (context.endsWith("$deletedEntity") || !text(row, {"@removed", "@odata.removed"}).isEmpty() || mode == "D")
            return Entry::Deleted;
        if (mode == "U" && !counter.isEmpty() && counter.toDouble() == 0)
            return fail(tr("%1 sends differences, not new values, which Decant cannot apply.").arg(m_set.name),
                        tr("Load it in full each time (--no-delta)."));
        if (mode == "U" && counter.toDouble() < 0) // The row as it was before.
            return Entry::Other;
        return isDelta && m_set.isV4 && std::ranges::any_of(row.first(m_width), &Cell::isAbsent) ? Entry::Partial
                                                                                                 : Entry::Row;
    }

    std::optional<Key> keyOfEntry(std::span<const Cell> row, Entry kind) const
    {
        const QString id =
            text(row, kind == Entry::Deleted ? QStringList{"@odata.id", "@id", "id"} : QStringList{"@odata.id", "@id"});
        const bool hasKeyFields = std::ranges::none_of(m_keyCells, [&](size_t cell) { return row[cell].isAbsent(); });
        // A key field that is itself called "id" holds the whole id in a deletion.
        if (hasKeyFields && (kind != Entry::Deleted || !id.endsWith(u')')))
            return keyOf(row, m_keyCells);
        return parseKeyPredicate(id, m_set);
    }

    EntitySet m_set;
    size_t m_width;
    std::vector<size_t> m_keyCells;
    QHash<QString, size_t> m_cells;
};

class ChangesCursor : public Cursor {
public:
    ChangesCursor(HttpClient& http, Selection selection, QString link)
        : m_http(http), m_selection(std::move(selection)), m_entries(m_selection), m_link(std::move(link))
    {
    }

    Result<> start()
    {
        // Counting an ODP source would extract it once more.
        if (m_link.isEmpty() && m_selection.set.isV4) {
            TRY_SET(m_expected, Feed(m_http, m_selection).count());
        }
        m_selection.tracksChanges = true;
        m_fetch.emplace(m_http.session(), std::vector<ParallelFetch::Job>{std::bind_front(&ChangesCursor::read, this)});
        return {};
    }

    Position position() const override { return {m_expected}; }
    QString method() const override
    {
        return m_link.isEmpty() ? tr("Reading with change tracking.")
                                : tr("Reading the changes behind the delta link.");
    }
    Result<std::optional<RowBatch>> next() override { return m_fetch->next(); }
    QString deltaLink() const override { return m_nextLink; }

    /// A delta link marks the end. Without one, the service has ignored the wish, and its links alone prove too little.
    Result<qint64> confirmComplete(qint64 distinctRows) override
    {
        if (m_nextLink.isEmpty())
            return fail(Error::Kind::ReadAgain, tr("The service sent no delta link."));
        if (distinctRows < m_expected)
            return fail(Error::Kind::ReadAgain,
                        tr("With change tracking, the service sent fewer rows than it counts."));
        return 0;
    }

private:
    Result<> read(HttpClient& http, const ParallelFetch::Deliver& deliver)
    {
        Feed feed(http, m_selection);
        Result<Page> page = m_link.isEmpty() ? feed.first({}) : feed.at(m_link.toUtf8());
        if (!page &&
            (page.error().httpStatus == 410 || (isUnsupported(page.error()) && page.error().httpStatus != 500)))
            return fail(Error::Kind::ReadAgain, (m_link.isEmpty() ? tr("The service refuses change tracking. %1")
                                                                  : tr("The delta link has expired. %1"))
                                                    .arg(page.error().message));
        if (page && m_link.isEmpty() && m_selection.set.isV4 && !page->tracksChanges && page->deltaLink.isEmpty())
            return fail(Error::Kind::ReadAgain, tr("The service ignores the wish for change tracking."));
        return readPages(http, feed, std::move(page), deliver);
    }

    Result<> readPages(HttpClient& http, Feed& feed, Result<Page> page, const ParallelFetch::Deliver& deliver)
    {
        while (true) {
            TRY(page);
            if (page->hasTombstones)
                return fail(Error::Kind::ReadAgain,
                            tr("The service reports deletes in a form that Decant does not read."));
            TRY_SET(std::vector<RowBatch> batches, m_entries.split(page->rows, !m_link.isEmpty()));
            for (RowBatch& batch : batches)
                TRY(deliver(std::move(batch)));
            // ODP may put its token in a last next link.
            if (page->nextLink.contains("!deltatoken=") && !page->nextLink.contains("skiptoken"))
                page->deltaLink = std::exchange(page->nextLink, {});
            if (page->nextLink.isEmpty())
                break;
            page = feed.following(*page);
        }
        if (!page->deltaLink.isEmpty())
            m_nextLink = feed.resolved(*page, page->deltaLink)
                             .toString(QUrl::RemoveScheme | QUrl::RemoveAuthority | QUrl::FullyEncoded);
        return m_nextLink.isEmpty() && !m_selection.set.isV4 ? lookUpToken(http) : Result<>();
    }

    /// ODP lists its tokens in a set of their own.
    Result<> lookUpToken(HttpClient& http)
    {
        const QByteArray& path = m_selection.path;
        const QByteArray tokens =
            path.first(path.lastIndexOf('/') + 1) + "DeltaLinksOf" + path.sliced(path.lastIndexOf('/') + 1);
        const auto listed = http.retrying([&] {
            return http.get(addressOf(http.session()->connection().system, tokens), {{"Accept", "application/json"}});
        });
        if (!listed)
            return isUnsupported(listed.error()) ? Result<>() : Failure(listed.error());
        QString newest;
        for (const QJsonValue each : QJsonDocument::fromJson(listed->body)["d"]["results"].toArray())
            newest = std::max(newest, each["DeltaToken"].toString()); // A token starts with its time.
        if (!newest.isEmpty() && !m_link.contains(newest))
            m_nextLink = QString::fromLatin1(path + "?!deltatoken='" + QUrl::toPercentEncoding(newest) + '\'');
        else if (!newest.isEmpty())
            m_nextLink = m_link;
        return {};
    }

    HttpClient& m_http;
    Selection m_selection;
    Entries m_entries;
    QString m_link;
    QString m_nextLink;
    std::optional<qint64> m_expected;
    std::optional<ParallelFetch> m_fetch; ///< Last, since its job uses the other members.
};

} // namespace

std::optional<Key> parseKeyPredicate(const QString& id, const EntitySet& set)
{
    static const QRegularExpression part(uR"((?:(\w+)=)?(?:[\w.]*'((?:[^']|'')*)'|([^,']+))(?:,|$))"_s,
                                         QRegularExpression::UseUnicodePropertiesOption);
    QString text = QUrl::fromPercentEncoding(id.toUtf8());
    if (const qsizetype start = text.indexOf(set.name + u'('); start >= 0 && text.endsWith(u')'))
        text = text.sliced(start + set.name.size() + 1).chopped(1);
    else if (text.endsWith(u')'))
        return std::nullopt;
    Key key(set.key.size());
    for (const QRegularExpressionMatch& match : part.globalMatch(text))
        if (const qsizetype place = match.hasCaptured(1) ? set.key.indexOf(match.captured(1)) : 0; place >= 0)
            key[place] =
                (match.hasCaptured(2) ? match.captured(2).replace("''", "'") : match.captured(3)).toStdString();
    return std::ranges::all_of(key, [](const auto& value) { return value.has_value(); }) ? std::optional(key)
                                                                                         : std::nullopt;
}

Result<std::unique_ptr<Cursor>> openChanges(HttpClient& http, Selection selection, const QString& link)
{
    auto cursor = std::make_unique<ChangesCursor>(http, std::move(selection), link);
    TRY(cursor->start());
    return cursor;
}

} // namespace decant::odata
