// SPDX-License-Identifier: MIT
#include "core/catalog/JsonCodec.h"
#include "core/catalog/Library.h"
#include "core/catalog/View.h"

/// The stored form of what a user defines.
namespace decant {
// Inline, so that the codec finds these by their arguments.
inline namespace {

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
    visit("table_reader", Sparse{system.tableReader});
    visit("read_functions", Sparse{system.readFunctions});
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

void members(Link& link, const auto& visit)
{
    visit("entity", link.entity);
    visit("fields", link.fields);
    visit("target_fields", link.targetFields);
}

void members(Input& input, const auto& visit)
{
    visit("name", input.name);
    visit("label", input.label);
    visit("range", input.isRange);
    visit("needed", input.isNeeded);
    visit("default", input.fallback);
}

void members(Argument& argument, const auto& visit)
{
    visit("name", argument.name);
    visit("value", argument.value);
    visit("asked", Sparse{argument.isAsked});
}

void members(BapiCall& call, const auto& visit)
{
    visit("function", call.function);
    visit("result", call.result);
    visit("key", Sparse{call.key});
    visit("inputs", Sparse{call.arguments});
    visit("empty", Sparse{call.emptyMessages});
}

void members(Join& join, const auto& visit)
{
    visit("entity", join.entity);
    visit("alias", join.alias);
    visit("kind", join.kind);
    visit("fields", join.fields);
    visit("target_fields", join.targetFields);
    visit("query", Sparse{join.filter});
}

void members(JoinedEntity& joined, const auto& visit)
{
    visit("first", joined.first);
    visit("joins", joined.joins);
}

void members(Template& standard, const auto& visit)
{
    visit("name", standard.name);
    visit("title", standard.title);
    visit("class", standard.dataClass);
    visit("entity", standard.entity);
    visit("joins", standard.joins);
    visit("query", standard.filter);
    visit("change_field", standard.changeField);
    visit("change_time_field", standard.changeTimeField);
    visit("indexes", standard.indexes);
    visit("fields", standard.fields);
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
    visit("links", Sparse{entity.links});
    visit("inputs", Sparse{entity.inputs});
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
    visit("indexes", Sparse{table.indexes});
    visit("search_index", Sparse{table.hasSearchIndex});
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

void members(Subject& subject, const auto& visit)
{
    visit("kind", subject.kind);
    visit("id", subject.id);
}

void members(Relation& relation, const auto& visit)
{
    visit("name", relation.name);
    visit("target", relation.target);
    visit("by", relation.by);
}

void members(ViewColumn& column, const auto& visit)
{
    visit("name", column.name);
    visit("description", column.description);
    visit("relation", column.relation);
    visit("column", column.handle);
}

void members(View& view, const auto& visit)
{
    visit("name", view.name);
    visit("description", view.description);
    visit("base", view.base);
    visit("relations", view.relations);
    visit("columns", view.columns);
}

void members(SavedFilter& filter, const auto& visit)
{
    visit("name", filter.name);
    visit("subject", filter.subject);
    visit("query", filter.query);
    visit("search", filter.search);
    visit("column_names", filter.columnNames);
    visit("columns", filter.columnHandles);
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

} // namespace

DECANT_STORED(System);
DECANT_STORED(Entity);
DECANT_STORED(BapiCall);
DECANT_STORED(Template);
DECANT_STORED(JoinedEntity);
DECANT_STORED(Model);
DECANT_STORED(Table);
DECANT_STORED(Schedule);
DECANT_STORED(View);
DECANT_STORED(SavedFilter);
DECANT_STORED(Settings);

} // namespace decant
