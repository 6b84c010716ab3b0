// SPDX-License-Identifier: MIT
#include "core/catalog/DefinitionJson.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace decant {
namespace {

/// A member that is left out while it has its default, as most columns' have.
template <class T>
struct Sparse {
    T& member;
};

template <class T>
Sparse(T&) -> Sparse<T>;

// Each type lists its members once, for both directions.

void members(SecretRef& secret, const auto& visit)
{
    visit("place", secret.place);
    visit("name", secret.name);
}

void members(Logon& logon, const auto& visit)
{
    visit("method", logon.method);
    visit("user", logon.user);
    visit("secret", logon.secret);
    visit("token_url", logon.tokenUrl);
    visit("scope", logon.scope);
    visit("token_basic", logon.clientInHeader);
    visit("grant", logon.grant);
    visit("account", logon.account);
    visit("grant_secret", logon.grantSecret);
    visit("header", logon.header);
    visit("certificate_file", logon.certificateFile);
    visit("key_file", logon.keyFile);
}

void members(Proxy& proxy, const auto& visit)
{
    visit("mode", proxy.mode);
    visit("address", proxy.address);
    visit("user", proxy.user);
    visit("secret", proxy.secret);
}

void members(System& system, const auto& visit)
{
    visit("name", system.name);
    visit("kind", system.kind);
    visit("url", system.url);
    visit("client", system.client);
    visit("language", system.language);
    visit("logon", system.logon);
    visit("proxy", system.proxy);
    visit("ca_file", system.caFile);
    visit("allow_http", system.allowHttp);
    visit("parallel", system.parallel);
    visit("timeout", system.timeoutSeconds);
    visit("allowed_hours", system.allowedHours);
    visit("paused", system.isPaused);
    visit("sample", system.isSample);
}

void members(Health& health, const auto& visit)
{
    visit("status", health.status);
    visit("checked_at", health.checkedAt);
    visit("error", health.error);
}

void members(Choice& choice, const auto& visit)
{
    visit("value", choice.value);
    visit("label", choice.label);
    visit("class", choice.rowClass);
}

void members(Field& field, const auto& visit)
{
    visit("name", field.name);
    visit("label", field.label);
    visit("type", field.type);
    visit("length", field.length);
    visit("scale", field.scale);
    visit("reference", field.reference);
    visit("reference_key", field.referenceKey);
    visit("choices", field.choices);
    visit("classChoices", field.classChoices);
    visit("path", field.path);
    visit("local_time", field.isLocalTime);
    visit("journal", field.isJournal);
    visit("lost", field.isLost);
}

void members(Entity& entity, const auto& visit)
{
    visit("name", entity.name);
    visit("label", entity.label);
    visit("locator", entity.locator);
    visit("base_name", entity.baseName);
    visit("key", entity.key);
    visit("change_field", entity.changeField);
    visit("change_time_field", entity.changeTimeField);
    visit("creation_field", entity.creationField);
    visit("delta_links", entity.offersDeltaLinks);
    visit("fields", entity.fields);
    visit("notes", entity.notes);
    visit("on_instance", entity.isOnInstance);
    visit("untyped", entity.isUntyped);
    visit("view", entity.isView);
    visit("outdated", entity.isOutdated);
    visit("display_field", entity.displayField);
    visit("lineage", entity.lineage);
}

void members(Model& model, const auto& visit)
{
    visit("name", model.name);
    visit("system_id", model.systemId);
    visit("entity", model.entity);
}

void members(Script& script, const auto& visit)
{
    visit("code", script.code);
    visit("fields", script.fields);
}

void members(ValuePair& pair, const auto& visit)
{
    visit("from", pair.from);
    visit("to", pair.to);
}

void members(Conversions& conversions, const auto& visit)
{
    visit("trim", conversions.trims);
    visit("case", conversions.letterCase);
    visit("zeros", conversions.zeros);
    visit("width", conversions.width);
    visit("values", conversions.values);
    visit("lookup_table_id", conversions.lookup.tableId);
    visit("lookup_match_id", conversions.lookup.matchColumnId);
    visit("lookup_value_id", conversions.lookup.valueColumnId);
    visit("unknown", conversions.unknown);
    visit("notation", conversions.notation);
    visit("date_format", conversions.dateFormat);
    visit("time_field", conversions.timeField);
    visit("zone", conversions.zone);
    visit("default", conversions.fallback);
}

void members(Column& column, const auto& visit)
{
    visit("id", column.id);
    visit("name", column.name);
    visit("field", column.field);
    visit("type", column.type);
    visit("key", column.isKey);
    visit("ignore_case", Sparse{column.ignoresCase});
    visit("mandatory", Sparse{column.isMandatory});
    visit("constant", Sparse{column.constant});
    visit("script", Sparse{column.script});
    visit("conversions", Sparse{column.conversions});
}

void members(KnownField& field, const auto& visit)
{
    visit("name", field.name);
    visit("type", field.type);
}

void members(Loading& loading, const auto& visit)
{
    visit("delta", loading.tracksChanges);
    visit("delta_field", loading.changeField);
    visit("delta_time_field", loading.changeTimeField);
    visit("overlap_seconds", loading.overlapSeconds);
    visit("sweep_hours", loading.sweepHours);
    visit("full_load_days", loading.fullLoadDays);
    visit("vanished", loading.vanished);
    visit("delete_limit", loading.deleteLimitPercent);
    visit("drift", loading.drift);
    visit("history", loading.keepsHistory);
    visit("raw", loading.keepsRaw);
    visit("raw_days", loading.rawDays);
    visit("archive", loading.archiveFolder);
}

void members(Table& table, const auto& visit)
{
    visit("name", table.name);
    visit("model_id", table.modelId);
    visit("columns", table.columns);
    visit("last_column_id", table.lastColumnId);
    visit("query", table.filter);
    visit("known_fields", table.knownFields);
    visit("rest_days", table.restDays);
    visit("loading", table.loading);
    visit("copy_empty", table.rules.copiesEmpty);
    visit("empty_keys", table.rules.emptyKeys);
    visit("on_start", Sparse{table.rules.on(MapRules::Event::Start)});
    visit("on_before", Sparse{table.rules.on(MapRules::Event::Before)});
    visit("on_after", Sparse{table.rules.on(MapRules::Event::After)});
    visit("on_complete", Sparse{table.rules.on(MapRules::Event::Complete)});
    visit("reject_limit", table.limits.rejectPercent);
    visit("script_seconds", table.limits.scriptSeconds);
}

void members(TableState& state, const auto& visit)
{
    visit("stale", state.isStale);
}

void members(KeySpan& span, const auto& visit)
{
    visit("after", span.after);
    visit("up_to", span.upTo);
}

void members(HiddenRows& rows, const auto& visit)
{
    members(rows.span, visit);
    visit("count", rows.count);
}

void members(Sync& sync, const auto& visit)
{
    visit("watermark", sync.watermark);
    visit("delta_link", sync.deltaLink);
    visit("scope", sync.scope);
    visit("last_full_load", sync.lastFullLoad);
    visit("last_sweep", sync.lastSweep);
    visit("hidden", sync.hiddenSpans);
    visit("parts", sync.parts);
    visit("schedule_id", sync.scheduleId);
    visit("counted", sync.counted);
    visit("stored_in_part", sync.storedInPart);
}

void members(Progress& progress, const auto& visit)
{
    visit("plan", progress.plan);
    visit("first_run", progress.firstRunId);
    visit("delta", progress.isDelta);
    visit("now", progress.now);
    visit("source_clock", progress.sourceClock);
    visit("expected", progress.position.expected);
    visit("tracks_changes", progress.tracksChanges);
    visit("way", progress.position.way);
    visit("spans", progress.position.spans);
    visit("link", progress.position.link);
    visit("offset", progress.position.offset);
    visit("read", progress.read);
    visit("dropped", progress.dropped);
    visit("warnings", progress.warnings);
    visit("landed_bytes", progress.landedBytes);
}

void members(RunCounts& counts, const auto& visit)
{
    visit("read", counts.read);
    visit("inserted", counts.inserted);
    visit("updated", counts.updated);
    visit("unchanged", counts.unchanged);
    visit("deleted", counts.deleted);
    visit("rejected", counts.rejected);
    visit("warnings", counts.warnings);
    visit("unreadable", counts.unreadable);
    visit("ignored", counts.ignored);
}

void members(Occasion& occasion, const auto& visit)
{
    visit("trigger", occasion.trigger);
    visit("note", occasion.note);
    visit("schedule_id", occasion.scheduleId);
    visit("schedule", occasion.schedule);
    visit("job_time", occasion.time);
    visit("query", occasion.query);
    visit("refusal", occasion.refusal);
}

void members(Run& run, const auto& visit)
{
    visit("mode", run.mode);
    visit("status", run.status);
    visit("phase", run.phase);
    visit("started", run.started);
    visit("seconds", run.seconds);
    visit("attempts", run.attempts);
    visit("expected", run.expected);
    visit("counts", run.counts);
    visit("waiting_for", run.waitingFor);
    visit("error", run.error);
    visit("error_kind", run.errorKind);
    visit("phase_seconds", run.phaseSeconds);
    members(run.occasion, visit);
    visit("address", run.reached.address);
    visit("client", run.reached.client);
    visit("account", run.reached.account);
    visit("retry_at", run.retryAt);
}

void members(Schedule& schedule, const auto& visit)
{
    Timing& timing = schedule.timing;
    visit("name", schedule.name);
    visit("system_id", schedule.systemId);
    visit("table_ids", schedule.tableIds);
    visit("active", schedule.isActive);
    visit("frequency", timing.frequency);
    visit("time", timing.time);
    visit("zone", timing.zone);
    visit("weekday", timing.weekday);
    visit("day_of_month", timing.dayOfMonth);
    visit("date", timing.date);
    visit("every_seconds", timing.everySeconds);
    visit("after_id", timing.afterId);
    visit("after_any_end", timing.afterAnyEnd);
    visit("catch_up", schedule.catchesUp);
    visit("retries", schedule.retries);
    visit("retry_seconds", schedule.retrySeconds);
    visit("retry_all", schedule.retriesAll);
    visit("full", schedule.isFull);
    visit("query", schedule.query);
    visit("query_script", schedule.queryScript);
}

void members(Job::Part& part, const auto& visit)
{
    visit("table_id", part.tableId);
    visit("status", part.status);
    visit("error", part.error);
}

void members(Job& job, const auto& visit)
{
    members(job.occasion, visit);
    visit("due", job.due);
    visit("parts", job.parts);
    visit("retries", job.retries);
    visit("under_way", job.isUnderWay);
    visit("interruptions", job.interruptions);
    visit("stopped", job.isStopped);
}

void members(ScheduleState& state, const auto& visit)
{
    visit("since", state.since);
    visit("next", state.next);
    visit("planned_at", state.plannedAt);
    visit("job", state.job);
    visit("last_success", state.lastSuccess);
    visit("last_error", state.lastError);
}

void members(Event& event, const auto& visit)
{
    visit("kind", event.kind);
    visit("subject", event.subject);
    visit("text", event.text);
    visit("time", event.time);
    visit("before", event.before);
    visit("after", event.after);
    visit("user", event.user);
}

void members(Settings& settings, const auto& visit)
{
    visit("first_day", settings.firstDay);
    visit("run_days", settings.runDays);
    visit("stale_after", settings.staleIntervals);
    visit("notify", settings.notifiesDesktop);
    visit("webhook", settings.webhookUrl);
    visit("ping", settings.pingUrl);
}

template <class T>
concept Scalar = std::is_arithmetic_v<T> || std::is_same_v<T, QString> || std::is_same_v<T, QDateTime> ||
                 std::is_same_v<T, QDate> || std::is_same_v<T, QTime>;

template <class T>
concept Optional = requires(T value) { value.has_value(); };

template <class T>
QJsonValue encode(const T& value)
{
    if constexpr (std::is_enum_v<T>) {
        return nameOf(value);
    } else if constexpr (std::is_same_v<T, QDateTime>) {
        return value.isValid() ? QJsonValue(value.toUTC().toString(Qt::ISODateWithMs)) : QJsonValue();
    } else if constexpr (std::is_same_v<T, QDate> || std::is_same_v<T, QTime>) {
        return value.isValid() ? QJsonValue(value.toString(Qt::ISODate)) : QJsonValue();
    } else if constexpr (Scalar<T>) {
        return QJsonValue::fromVariant(QVariant::fromValue(value));
    } else if constexpr (Optional<T>) {
        return value ? encode(*value) : QJsonValue();
    } else if constexpr (std::ranges::range<T>) {
        QJsonArray array;
        for (const auto& item : value)
            array.append(encode(item));
        return array;
    } else {
        QJsonObject object;
        T copy = value;
        members(copy, [&](const char* name, const auto& each) {
            if constexpr (!requires { each.member; })
                object.insert(QLatin1String(name), encode(each));
            else if (each.member != std::remove_cvref_t<decltype(each.member)>())
                object.insert(QLatin1String(name), encode(each.member));
        });
        return object;
    }
}

template <class T>
void decode(const QJsonValue& json, T& value)
{
    if (json.isUndefined() || json.isNull())
        return;
    if constexpr (std::is_enum_v<T>) {
        value = fromName<T>(json.toString()).value_or(value);
    } else if constexpr (Scalar<T>) {
        value = json.toVariant().value<T>();
    } else if constexpr (Optional<T>) {
        decode(json, value.emplace());
    } else if constexpr (std::ranges::range<T>) {
        for (const QJsonValueConstRef item : json.toArray())
            decode(item, value.emplace_back());
    } else {
        const QJsonObject object = json.toObject();
        members(value, [&](const char* name, auto&& each) {
            if constexpr (requires { each.member; })
                decode(object.value(QLatin1String(name)), each.member);
            else
                decode(object.value(QLatin1String(name)), each);
        });
    }
}

} // namespace

template <class T>
QJsonObject toJson(const T& value)
{
    return encode(value).toObject();
}

template <class T>
T fromJson(const QJsonObject& json)
{
    T value;
    decode(json, value);
    return value;
}

template <class T>
QString toJsonText(const T& value)
{
    return QString::fromUtf8(QJsonDocument(toJson(value)).toJson(QJsonDocument::Compact));
}

template <class T>
T fromJsonText(const QString& text)
{
    return fromJson<T>(QJsonDocument::fromJson(text.toUtf8()).object());
}

#define DECANT_STORED(T)                                                                                               \
    template QJsonObject toJson(const T&);                                                                             \
    template T fromJson<T>(const QJsonObject&);                                                                        \
    template QString toJsonText(const T&);                                                                             \
    template T fromJsonText<T>(const QString&)

DECANT_STORED(System);
DECANT_STORED(Entity);
DECANT_STORED(Model);
DECANT_STORED(Table);
DECANT_STORED(Sync);
DECANT_STORED(Progress);
DECANT_STORED(RunCounts);
DECANT_STORED(Run);
DECANT_STORED(Health);
DECANT_STORED(TableState);
DECANT_STORED(Schedule);
DECANT_STORED(ScheduleState);
DECANT_STORED(Event);
DECANT_STORED(Settings);

} // namespace decant
