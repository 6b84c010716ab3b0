// SPDX-License-Identifier: MIT
#include "core/extract/Sweep.h"

#include "core/base/KeyText.h"

namespace decant {
namespace {

using Compare = Suspects::Compare;
using Hidden = std::span<const HiddenRows>;

constexpr qint64 keysPerSweep = 1000;

Query queryFor(const KeyIndex& keys, const KeySpan& span)
{
    const std::optional<Key> after = keyIn(span.after);
    const std::optional<Key> upTo = keyIn(span.upTo);
    return Query::allOf(
        {after ? keyAfter(keys.fields(), *after) : Query(), upTo ? keyUpTo(keys.fields(), *upTo) : Query()});
}

ReadRequest within(ReadRequest request, const Query& part)
{
    request.filter = Query::allOf({request.filter, part});
    return request;
}

struct Swept {
    std::optional<qint64> counted;
    qint64 kept = 0; ///< By the filter.
};

/// One part of a table, in the source's terms and in the copy's.
struct Scope {
    Query query;
    QString condition;
    QString outsideKeys; ///< A query; empty when they cannot be told.
};

Result<Swept> sweep(Source& source, Loader& loader, const Scope& scope, Compare how)
{
    ReadRequest request = within(loader.reading().request, scope.query);
    Table table = loader.table();
    if (how == Compare::Stamps) {
        table.columns.clear();
        table.rules = {};
        request.fields = fieldsToRead(table, loader.entity()) + loader.reading().pushdown.local.fields();
        request.fields.removeDuplicates();
    }

    TRY_SET(Mapper mapper, Mapper::create(table, loader.entity(), request.fields,
                                          how == Compare::Stamps ? MapContext() : loader.mapContext()));
    TRY(mapper.start());
    RowFilter filter(loader.reading().pushdown.local, request.fields);
    TRY_SET(const std::unique_ptr<Cursor> cursor, source.read(request));
    Swept swept{cursor->position().expected};
    qint64 received = 0;
    while (true) {
        TRY_SET(std::optional<RowBatch> batch, cursor->next());
        if (!batch)
            break;
        received += std::ssize(*batch);
        applyFilter(filter, *batch, [](std::span<const Cell>) {});
        swept.kept += std::ssize(*batch);
        TRY_SET(const std::span<const MappedRow> rows, mapper.map(*batch));
        TRY(loader.suspects().compare(rows, how));
        loader.journal().tick();
    }
    TRY(cursor->confirmComplete(received));
    TRY(loader.suspects().addAbsent(scope.condition, Suspects::From::Comparison));
    // They need no proof: the table has no row to lose, and the next count would find one that is still there.
    RowBatch gone;
    TRY_SET(gone.deleted,
            scope.outsideKeys.isEmpty() ? std::vector<Key>() : loader.suspects().absentSkips(scope.outsideKeys));
    TRY(loader.take(gone));
    return swept;
}

/// Splits key spans, with the source's count and the copy's for each part.
class Splitter {
public:
    struct Part {
        KeySpan span;
        qint64 counted;
        qint64 known;
    };

    Splitter(Source& source, const ReadRequest& request, const KeyIndex& keys)
        : m_source(source), m_request(request), m_keys(keys)
    {
    }

    /// Whether the source takes conditions on its key's ranges.
    Result<bool> works() const
    {
        TRY_SET(const QString key, m_keys.keyAt({}, 0));
        if (key.isEmpty())
            return false;
        const Query range = queryFor(m_keys, {key, key});
        TRY_SET(const Pushdown pushdown, m_source.pushDown(m_request.entity, range));
        return pushdown.sent == range;
    }

    /// Nothing when the key is no inner one, or the source gives no count.
    Result<std::optional<std::array<Part, 2>>> split(const Part& whole, const QString& key) const
    {
        if (key.isEmpty() || key == whole.span.after || key == whole.span.upTo)
            return std::nullopt;
        const KeySpan low{whole.span.after, key};
        TRY_SET(const std::optional<qint64> counted, m_source.count(within(m_request, queryFor(m_keys, low))));
        if (!counted)
            return std::nullopt;
        TRY_SET(const qint64 known, m_keys.count(low));
        return std::array{Part{low, *counted, known},
                          Part{{key, whole.span.upTo}, whole.counted - *counted, whole.known - known}};
    }

    /// Adds the spans of at most a sweep's size in which the source counts more rows than the copy has.
    Result<> locate(const Part& part, std::vector<HiddenRows>& found) const
    {
        if (part.counted <= part.known)
            return {};
        TRY_SET(const QString middle, part.known > keysPerSweep ? m_keys.keyAt(part.span, part.known / 2) : QString());
        TRY_SET(const auto halves, split(part, middle));
        if (!halves)
            found.push_back({part.span, part.counted - part.known});
        for (size_t i = 0; halves && i < halves->size(); ++i)
            TRY(locate(halves->at(i), found));
        return {};
    }

private:
    Source& m_source;
    const ReadRequest& m_request;
    const KeyIndex& m_keys;
};

class Narrowing {
public:
    Narrowing(Source& source, Loader& loader, const KeyIndex& keys)
        : m_source(source), m_loader(loader), m_keys(keys), m_splitter(source, loader.reading().request, keys)
    {
    }

    std::vector<HiddenRows> hiddenNow;
    int sweptSpans = 0;

    Result<bool> works() const { return m_splitter.works(); }

    /// `hidden` are the spans within this part. A split never cuts one, since nobody knows where in it the rows are.
    Result<> narrow(const Splitter::Part& part, Hidden hidden)
    {
        qint64 difference = part.counted - part.known;
        for (const HiddenRows& each : hidden)
            difference -= each.count;
        if (difference == 0) {
            hiddenNow.insert(hiddenNow.end(), hidden.begin(), hidden.end());
            return {};
        }

        const bool isWorthSplitting = part.known > keysPerSweep && part.counted > 0;
        size_t lower = hidden.size() / 2;
        QString key;
        if (isWorthSplitting && hidden.empty()) {
            TRY_SET(key, m_keys.keyAt(part.span, part.known / 2));
        } else if (isWorthSplitting) {
            key = hidden[lower].span.after == part.span.after ? hidden[lower++].span.upTo : hidden[lower].span.after;
        }
        TRY_SET(const auto halves, m_splitter.split(part, key));
        if (halves) {
            TRY(narrow(halves->front(), hidden.first(lower)));
            return narrow(halves->back(), hidden.subspan(lower));
        }
        ++sweptSpans;
        TRY_SET(const Swept swept,
                sweep(m_source, m_loader,
                      {queryFor(m_keys, part.span), m_keys.where(part.span), m_keys.outsideKeys(part.span)},
                      Compare::Stamps));
        if (swept.counted > swept.kept)
            hiddenNow.push_back({part.span, *swept.counted - swept.kept});
        return {};
    }

private:
    Source& m_source;
    Loader& m_loader;
    const KeyIndex& m_keys;
    Splitter m_splitter;
};

/// False when the difference could not be explained that way.
Result<bool> sweepWhereCountsDiffer(Source& source, Loader& loader, Sync& sync, qint64 counted)
{
    Stage& stage = loader.stage();
    TRY_SET(const std::optional<KeyIndex> keys, KeyIndex::open(loader.database(), stage.stored(), &stage));
    if (!keys)
        return false;
    Narrowing narrowing(source, loader, *keys);
    TRY_SET(const bool works, narrowing.works());
    if (!works)
        return false;
    TRY(narrowing.narrow({{}, counted, stage.knownAfter()}, sync.hiddenSpans));
    loader.journal().log(tr("The source counts %1 rows, and %2 were expected. Key ranges swept: %3.")
                             .arg(formatCount(counted), formatCount(stage.knownAfter() + sync.hidden()),
                                  formatCount(narrowing.sweptSpans)));
    // The source's order of keys may not be the copy's. Then rows seem gone that are not, and a difference can hide
    // between two spans.
    TRY_SET(const std::optional<MassDeletion> deletion, massDeletionOf(stage, loader.suspects()));
    if (deletion)
        return false;
    TRY(loader.settleSuspects(&source, false));
    sync.hiddenSpans = narrowing.hiddenNow;
    if (counted == stage.knownAfter() + sync.hidden())
        return true;
    // Where the source has moved on meanwhile, the next run's count takes it from there.
    TRY_SET(const std::optional<qint64> recounted, source.count(loader.reading().request));
    return recounted != counted;
}

} // namespace

Result<std::optional<qint64>> sweepAll(Source& source, Loader& loader, Compare how)
{
    const Stage& stage = loader.stage();
    TRY_SET(const Swept swept,
            sweep(source, loader,
                  {{}, loader.scopeSql(), stage.target().isPart ? QString() : stage.skips().outsideKeys()}, how));
    return swept.counted;
}

Result<> reconcile(Source& source, Loader& loader, Sync& sync, const QDateTime& now, bool sweepsAll)
{
    TRY_SET(std::optional<qint64> counted, sweepsAll ? std::nullopt : source.count(loader.reading().request));
    if (counted == loader.stage().knownAfter() + sync.hidden())
        return loader.settleSuspects(&source, false);
    if (counted) {
        TRY_SET(const bool isExplained, sweepWhereCountsDiffer(source, loader, sync, *counted));
        if (isExplained)
            return {};
        TRY(loader.suspects().clear());
    }

    loader.journal().log(tr("Comparing all keys and change stamps with the source."));
    TRY_SET(counted, sweepAll(source, loader, Compare::Stamps));
    TRY(loader.settleSuspects(&source, true));
    sync.lastSweep = now;
    sync.setHidden(counted.value_or(0) - loader.stage().knownAfter());
    return {};
}

Result<> locateHiddenRows(Source& source, Copy& copy, Id tableId, const Reading& reading)
{
    TRY_SET(std::optional<Applied> applied, copy.applied(tableId));
    std::vector<HiddenRows>& spans = applied->sync.hiddenSpans;
    const qint64 live = applied->freshness.rows - applied->vanishedRows;
    if (spans.size() != 1 || spans.front().span != KeySpan() || live <= keysPerSweep)
        return {};
    TRY_SET(const std::optional<KeyIndex> keys, KeyIndex::open(copy.database(), *applied, nullptr));
    if (!keys)
        return {};
    TRY_SET(const qint64 known, keys->count({}));
    const Splitter::Part all{{}, known + spans.front().count, known};
    spans.clear();
    TRY(Splitter(source, reading.request, *keys).locate(all, spans));
    return copy.database().write([&] { return copy.record(*applied); });
}

} // namespace decant
