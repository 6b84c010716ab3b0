// SPDX-License-Identifier: MIT
#include "core/extract/Replay.h"

#include "core/base/Json.h"
#include "core/extract/Loader.h"
#include "core/sources/Sources.h"

namespace decant {
namespace {

using Lines = std::span<const LandedLine>;

} // namespace

Result<std::vector<Landing>> chainToReplay(Copy& copy, const Described& described, const QString& origin)
{
    const auto& [table, model] = described;
    TRY_SET(const std::optional<Applied> stored, copy.applied(table.id));
    const QStringList fields = fieldsToRead(table, model.entity);
    const QString advice = tr("Run it in full instead.");
    TRY_SET(std::vector<Landing> chain, landingsOf(copy.database(), table.id));
    const auto lastFull = std::ranges::find_if(chain.rbegin(), chain.rend(), &Landing::isFull);
    if (lastFull == chain.rend() ||
        std::any_of(chain.rbegin(), lastFull + 1, [](const Landing& each) { return each.file.isEmpty(); }))
        return fail(tr("The raw landing of %1 does not reach back to a full load with rows.").arg(table.name), advice);
    chain.erase(chain.begin(), lastFull.base() - 1);
    if (stored->origin != origin || stored->model.entity.locator != model.entity.locator ||
        stored->table.filter != table.filter)
        return fail(tr("The raw landing of %1 was read from another address or with another filter.").arg(table.name),
                    advice);
    for (const Landing& landing : chain)
        for (const QString& field : fields)
            if (!landing.fields.contains(field))
                return fail(tr("The raw landing of %1 lacks the field %2.").arg(table.name, field), advice);
    return chain;
}

Result<> replay(const Plan& plan, Journal& journal, Copy& copy)
{
    TRY(copy.follow(plan.table, plan.model));
    TRY_SET(const std::optional<Applied> stored, copy.applied(plan.table.id));
    const Reading reading{{.entity = plan.model.entity, .fields = fieldsToRead(plan.table, plan.model.entity)}};
    TRY_SET(const std::vector<Landing> chain, chainToReplay(copy, {plan.table, plan.model}, plan.origin));
    TRY_SET(const SourceKind kind, sourceKind(plan.kind));
    std::vector<Field> fields;
    for (const QString& name : reading.request.fields) {
        TRY_SET(fields.emplace_back(), plan.model.entity.field(name));
    }
    const RecordDecoder decode = recordDecoderOf(kind, plan.model.entity, fields);
    TRY_SET(const auto loader,
            Loader::begin(plan, journal, copy,
                          {{plan.table, plan.model}, reading, {.firstRunId = journal.run().id}, false, false}));
    journal.log(tr("Replaying the raw landing since run %1, with no request.").arg(chain.front().runId));
    journal.enter(Run::Phase::Reading);
    const QString folder = plan.paths.landing(plan.table.id) + u'/';

    // First where each key was last deleted or changed, counting lines. No record before that is needed.
    std::map<std::string, qint64, std::less<>> lastChange;
    qint64 place = 0;
    for (const Landing& landing : chain)
        TRY(readLanding(folder + landing.file, [&](Lines lines) {
            for (const LandedLine& line : lines)
                if (++place; line.record.empty() || (!landing.isFull && !line.key.empty()))
                    lastChange[std::string(line.key)] = place;
            return Result<>();
        }));

    place = 0;
    const auto takePage = [&](Lines lines) -> Result<> {
        QByteArray records;
        for (const LandedLine& line : lines) {
            ++place;
            if (const auto last = lastChange.find(line.key);
                !line.record.empty() && (last == lastChange.end() || last->second <= place))
                records.append(records.isEmpty() ? "" : ",").append(QByteArrayView(line.record));
        }
        TRY_SET(RowBatch batch, decode(records));
        return loader->take(batch);
    };
    for (const Landing& landing : chain)
        TRY(readLanding(folder + landing.file, takePage));
    TRY(loader->stage().seal());
    TRY(loader->suspectUnseen());
    TRY(loader->settleSuspects(nullptr, true));
    return loader->commit(stored->sync, stored->freshness.extractedAt);
}

Result<QString> findRawRecord(const Paths& paths, Copy& copy, Id tableId, const QString& sourceKey,
                              const Cancel& cancel)
{
    std::string key;
    appendJsonString(key, sourceKey.toStdString());
    TRY_SET(const std::vector<Landing> landings, landingsOf(copy.database(), tableId));
    QString record;
    for (auto landing = landings.rbegin(); landing != landings.rend() && record.isEmpty() && !sourceKey.isEmpty();
         ++landing) {
        if (landing->file.isEmpty())
            continue;
        TRY(readLanding(paths.landing(tableId) + u'/' + landing->file, [&](Lines lines) {
            for (const LandedLine& line : lines)
                if (line.key == key && !line.record.empty())
                    record = toQString(line.record);
            return cancel.check();
        }));
    }
    return record;
}

} // namespace decant
