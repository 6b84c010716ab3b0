// SPDX-License-Identifier: MIT
#include "core/sources/odata/Changes.h"

#include "core/base/KeyText.h"
#include "core/sources/http/ParallelFetch.h"
#include "core/sources/odata/KeyLookup.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>
#include <set>

namespace decant::odata {
namespace {

enum class Entry { Row, Partial, Deleted, Other };

struct ChangePage {
    std::vector<RowBatch> batches; ///< One for each run of entries of one kind, so that they apply in their order.
    std::vector<Key> partial;      ///< Rows of which the service sent only a part.
    std::vector<Key> keys;         ///< Of all entries.
};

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

    Result<ChangePage> split(const RowBatch& page, bool isDelta) const
    {
        ChangePage changes;
        Entry last = Entry::Other;
        for (size_t i = 0; i < page.size(); ++i) {
            const std::span<const Cell> row = page.row(i);
            TRY_SET(const Entry kind, kindOf(row, isDelta));
            if (kind == Entry::Other)
                continue;
            const std::optional<Key> key = keyOfEntry(row, kind);
            if (!key)
                return fail(Error::Kind::ReadAgain,
                            tr("The service sent a change of %1 whose key cannot be read.").arg(m_set.name));
            changes.keys.push_back(*key);
            if (kind == Entry::Partial) {
                changes.partial.push_back(*key);
                continue;
            }
            if (std::exchange(last, kind) != kind)
                changes.batches.push_back({.width = m_width});
            RowBatch& batch = changes.batches.back();
            if (kind == Entry::Deleted) {
                batch.deleted.push_back(*key);
                continue;
            }
            for (const Cell& cell : row.first(m_width))
                batch.cells.push_back(cell.keptIn(batch.arena));
            batch.records.push_back(batch.arena.keep(page.records[i]));
        }
        return changes;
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
        : m_http(http),
          m_plain(std::move(selection)),
          m_selection(m_plain),
          m_entries(m_selection),
          m_link(std::move(link))
    {
    }

    Result<> start(const std::optional<Position>& resumeFrom)
    {
        if (resumeFrom && resumeFrom->link.isEmpty())
            return cannotResume();
        if (resumeFrom) {
            m_start = *resumeFrom;
        } else if (m_link.isEmpty() && m_selection.set.isV4) { // Counting an ODP source would extract it once more.
            TRY_SET(m_start.expected, Feed(m_http, m_selection).count());
        }
        m_selection.tracksChanges = true;
        m_fetch.emplace(m_http.session(), std::vector<ParallelFetch::Job>{std::bind_front(&ChangesCursor::read, this)});
        return {};
    }

    Position position() const override { return m_start; }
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
        if (distinctRows < m_start.expected)
            return fail(Error::Kind::ReadAgain,
                        tr("With change tracking, the service sent fewer rows than it counts."));
        return 0;
    }

private:
    Result<> read(HttpClient& http, const ParallelFetch::Deliver& deliver)
    {
        Feed feed(http, m_selection);
        if (!m_start.link.isEmpty())
            return resume(http, feed, deliver);
        Result<Page> page = m_link.isEmpty() ? feed.first({}) : feed.at(m_link);
        if (!page && isExpired(page.error()))
            return fail(Error::Kind::ReadAgain, (m_link.isEmpty() ? tr("The service refuses change tracking. %1")
                                                                  : tr("The delta link has expired. %1"))
                                                    .arg(page.error().message));
        if (page && m_link.isEmpty() && m_selection.set.isV4 && !page->tracksChanges && page->deltaLink.isEmpty())
            return fail(Error::Kind::ReadAgain, tr("The service ignores the wish for change tracking."));
        return readPages(http, feed, std::move(page), deliver);
    }

    /// Takes the last page again, which shows that the service still knows the read.
    Result<> resume(HttpClient& http, Feed& feed, const ParallelFetch::Deliver& deliver)
    {
        Result<Page> page = feed.at(m_start.link);
        if (!page && (isExpired(page.error()) || isUnsupported(page.error())))
            return cannotResume();
        TRY(page);
        TRY_SET(const ChangePage changes, m_entries.split(page->rows, !m_link.isEmpty()));
        if (std::ranges::count(changes.keys, keyIn(m_start.spans.front().after)) == 0)
            return cannotResume();
        return readPages(http, feed, std::move(page), deliver);
    }

    Result<std::vector<RowBatch>> wholeRows(HttpClient& http, const std::vector<Key>& keys)
    {
        Feed feed(http, m_plain);
        const std::set<Key> distinct(keys.begin(), keys.end());
        TRY_SET(std::vector<RowBatch> batches, m_lookup.read(feed, std::vector(distinct.begin(), distinct.end())));
        if (m_lookup.hasGivenUp())
            return fail(Error::Kind::ReadAgain, tr("The source cannot be asked for single rows."));
        return batches;
    }

    Result<> deliverPage(HttpClient& http, const Page& page, const QString& link, const ParallelFetch::Deliver& deliver)
    {
        TRY_SET(ChangePage changes, m_entries.split(page.rows, !m_link.isEmpty()));
        TRY_SET(std::vector<RowBatch> whole,
                changes.partial.empty() ? std::vector<RowBatch>() : wholeRows(http, changes.partial));
        std::ranges::move(whole, std::back_inserter(changes.batches));
        if (!changes.batches.empty())
            changes.batches.back().bookmark = {.lastKey = toQString(keyText(changes.keys.back())), .link = link};
        for (RowBatch& batch : changes.batches)
            TRY(deliver(std::move(batch)));
        return {};
    }

    Result<> readPages(HttpClient& http, Feed& feed, Result<Page> page, const ParallelFetch::Deliver& deliver)
    {
        // Asking for a first load's first page again would begin another read.
        for (bool canAskAgain = !m_link.isEmpty() || !m_start.link.isEmpty();; canAskAgain = true) {
            TRY(page);
            if (page->hasTombstones)
                return fail(Error::Kind::ReadAgain,
                            tr("The service reports deletes in a form that Decant does not read."));
            TRY(deliverPage(http, *page, canAskAgain ? feed.latestLink() : QString(), deliver));
            // ODP may put its token in a last next link.
            if (page->nextLink.contains("!deltatoken=") && !page->nextLink.contains("skiptoken"))
                page->deltaLink = std::exchange(page->nextLink, {});
            if (page->nextLink.isEmpty())
                break;
            page = feed.following(*page);
        }
        if (!page->deltaLink.isEmpty())
            m_nextLink = feed.storedLink(*page, page->deltaLink);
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
    const Selection m_plain; ///< Without the members that say what an entry is.
    Selection m_selection;
    Entries m_entries;
    QString m_link;
    QString m_nextLink;
    Position m_start{.way = u"changes"_s, .spans = {{}}};
    KeyLookup m_lookup;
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

Result<std::unique_ptr<Cursor>> openChanges(HttpClient& http, Selection selection, const ReadRequest& request)
{
    auto cursor = std::make_unique<ChangesCursor>(http, std::move(selection), request.deltaLink.value_or(QString()));
    TRY(cursor->start(request.resumeFrom));
    return cursor;
}

} // namespace decant::odata
