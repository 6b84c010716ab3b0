// SPDX-License-Identifier: MIT
#include "core/catalog/DefinitionJson.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace decant {
namespace {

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
    visit("sample", system.isSample);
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
    visit("display_field", entity.displayField);
    visit("lineage", entity.lineage);
}

void members(Model& model, const auto& visit)
{
    visit("name", model.name);
    visit("system_id", model.systemId);
    visit("entity", model.entity);
}

void members(Column& column, const auto& visit)
{
    visit("id", column.id);
    visit("name", column.name);
    visit("field", column.field);
    visit("type", column.type);
    visit("key", column.isKey);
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
}

void members(Progress& progress, const auto& visit)
{
    visit("plan", progress.plan);
    visit("first_run", progress.firstRunId);
    visit("delta", progress.isDelta);
    visit("now", progress.now);
    visit("source_clock", progress.sourceClock);
    visit("expected", progress.position.expected);
    visit("spans", progress.position.spans);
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
    visit("needs_approval", run.needsApproval);
}

template <class T>
concept Scalar = std::is_arithmetic_v<T> || std::is_same_v<T, QString> || std::is_same_v<T, QDateTime>;

template <class T>
concept Optional = requires(T value) { value.has_value(); };

template <class T>
QJsonValue encode(const T& value)
{
    if constexpr (std::is_enum_v<T>) {
        return nameOf(value);
    } else if constexpr (std::is_same_v<T, QDateTime>) {
        return value.isValid() ? QJsonValue(value.toUTC().toString(Qt::ISODateWithMs)) : QJsonValue();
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
        members(copy,
                [&](const char* name, const auto& member) { object.insert(QLatin1String(name), encode(member)); });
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
        members(value, [&](const char* name, auto& member) { decode(object.value(QLatin1String(name)), member); });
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

} // namespace decant
