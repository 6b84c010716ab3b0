// SPDX-License-Identifier: MIT
#include "app/cli/TableEdit.h"
#include "core/catalog/MapEdits.h"
#include "core/catalog/ValuePairs.h"
#include "core/workspace/Maps.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace decant::cli {
namespace {

using Notation = Conversions::Notation;

std::optional<QString> given(const Call& call, const QString& name)
{
    return call.has(name) ? std::optional(call.text(name)) : std::nullopt;
}

Result<> readTranslation(const Call& call, Conversions& how)
{
    if (call.has("--values") || call.has("--lookup")) {
        how.values.clear();
        how.lookup = {};
    }
    if (!call.text("--values").isEmpty()) {
        TRY_SET(const QString text, call.fileText("--values"));
        TRY_SET(how.values, readValuePairs(text));
    }
    if (call.has("--match") && call.text("--lookup").isEmpty())
        return invalid(tr("--match goes with --lookup."));
    if (!call.text("--lookup").isEmpty()) {
        TRY_SET(how.lookup, lookupNamed(call.workspace, call.text("--lookup"), call.text("--match")));
    }
    const bool isCleared =
        (call.has("--values") || call.has("--lookup")) && how.values.empty() && how.lookup == Lookup();
    TRY_SET(how.unknown, call.choice("--unknown", isCleared ? Conversions::Unknown::Keep : how.unknown));
    return {};
}

Result<Conversions> conversionsIn(const Call& call, Conversions how)
{
    TRY_SET(how.trims, call.isOn("--trim", how.trims));
    TRY_SET(how.letterCase, call.choice("--case", how.letterCase));
    if (call.has("--zeros") && call.text("--zeros").toInt() > 0) {
        how.zeros = Conversions::Zeros::Pad;
        how.width = call.text("--zeros").toInt();
    } else if (const Result<Conversions::Zeros> zeros = call.choice("--zeros", how.zeros);
               zeros && (!call.has("--zeros") || *zeros != Conversions::Zeros::Pad)) {
        how.zeros = *zeros;
    } else {
        return invalid(tr("--zeros takes keep, strip, or the width to pad to."));
    }
    TRY(readTranslation(call, how));
    how.dateFormat = given(call, "--date-format").value_or(how.dateFormat);
    how.timeField = given(call, "--time-from").value_or(how.timeField);
    how.zone = given(call, "--zone").value_or(how.zone);
    const bool namesDate = !(call.text("--date-format") + call.text("--time-from") + call.text("--zone")).isEmpty();
    TRY_SET(how.notation, call.choice("--notation", namesDate ? Notation::Date : how.notation));
    if (namesDate && how.notation != Notation::Date)
        return invalid(tr("A date format, a time field and a zone go with the notation date."));
    how.fallback = given(call, "--default").value_or(how.fallback);
    return how;
}

Result<> map(const Call& call)
{
    return editTable(call, [&](Table& table, const Entity& entity) -> Result<> {
        ColumnChange wanted{call.text("COLUMN"),      call.text("--from"),  {},
                            call.text("--rename"),    call.has("--remove"), given(call, "--script"),
                            given(call, "--constant")};
        const Column* existing = findNamed(table.columns, wanted.column);
        const Column before = existing ? *existing : Column();
        if (call.has("--type")) {
            TRY_SET(wanted.type, call.choice("--type", FieldType::Text));
        }
        TRY_SET(wanted.conversions, conversionsIn(call, call.has("--plain") ? Conversions() : before.conversions));
        TRY_SET(wanted.isMandatory, call.isOn("--mandatory", before.isMandatory, "--optional"));
        TRY_SET(wanted.ignoresCase, call.isOn("--ignore-case", before.ignoresCase, "--exact-case"));
        return changeColumn(table, entity, wanted);
    });
}

Result<> rules(const Call& call)
{
    return editTable(call, [&](Table& table, const Entity&) -> Result<> {
        TRY_SET(table.rules.copiesEmpty, call.isOn("--copy-empty", table.rules.copiesEmpty));
        TRY_SET(table.rules.emptyKeys, call.choice("--empty-keys", table.rules.emptyKeys));
        TRY_SET(table.limits.rejectPercent, call.number("--reject-limit", table.limits.rejectPercent));
        TRY_SET(table.limits.scriptSeconds, call.number("--script-seconds", table.limits.scriptSeconds));
        const QStringList options{"--on-start", "--on-before", "--on-after", "--on-complete"};
        for (qsizetype event = 0; event < options.size(); ++event)
            if (call.has(options[event]))
                table.rules.scripts.at(event) = {call.text(options[event])};
        return {};
    });
}

Result<> names(const Call& call)
{
    TRY_SET(const Naming naming, call.choice("STYLE", Naming::Source));
    return editTable(call, [&](Table& table, const Entity& entity) { return nameColumns(table, entity, naming); });
}

Result<> preview(const Call& call)
{
    TRY_SET(const Table table, call.workspace.get<Table>(call.text("TABLE")));
    TRY_SET(const Extraction extraction, loadExtraction(call.workspace, table.id));
    TRY_SET(const int limit, call.number("--limit", LiveRows::usualCount));
    TRY_SET(const auto sample, sampleFor(call.workspace, extraction, limit, call.cancel));
    TRY_SET(const MapPreview mapped,
            previewMap(call.workspace, extraction, *sample, call.cancel, call.out.rows().get()));
    for (const QString& line : mapped.log)
        Output::note(line);
    if (mapped.fails())
        return fail(mapped.text());
    if (!mapped.text().isEmpty())
        Output::note(mapped.text());
    return {};
}

Result<> showRejects(const Call& call)
{
    TRY_SET(const int runId, call.number("RUN", 0));
    TRY_SET(const int limit, call.number("--limit", INT_MAX));
    TRY_SET(const std::vector<Reject> rejects, rejectsOf(call.workspace, runId, limit));
    QJsonArray records;
    for (const Reject& reject : rejects)
        records << QJsonObject{{"key", reject.key},
                               {"reason", reject.reason},
                               {"values", call.out.isJson()
                                              ? QJsonValue(QJsonDocument::fromJson(reject.values.toUtf8()).object())
                                              : reject.values}};
    call.out.records(records, {"key", "reason", "values"});
    return {};
}

} // namespace

Commands mapCommands()
{
    return {
        {"table map", tr("Add or change one column"),
         withEditOptions(
             {{"TABLE"},
              {"COLUMN"},
              {"--from", "FIELD", tr("The field that it takes")},
              {"--constant", "TEXT", tr("The value that it takes")},
              {"--script", "JS", tr("An expression over source, or statements that set answer")},
              {"--type", "TYPE",
               tr("text, integer, boolean, decimal, real, date, time, datetime, duration, binary or json")},
              {"--trim", {}, tr("Remove blanks at both ends")},
              {"--no-trim", {}, tr("Keep them")},
              {"--case", "HOW", tr("upper, lower or keep")},
              {"--zeros", "HOW", tr("Leading zeros: strip, keep, or the width to pad to")},
              {"--values", "FILE", tr("A value map of two columns, or - for standard input")},
              {"--lookup", "TABLE.COLUMN", tr("Take the value from the matching row of another table")},
              {"--match", "COLUMN", tr("The column to match there (its key)")},
              {"--unknown", "HOW", tr("A value that is not found: keep, empty or reject (keep)")},
              {"--notation", "HOW", tr("point for 1,234.56-, comma for 1.234,56-, flag for SAP's X, date, or plain")},
              {"--date-format", "PATTERN", tr("Like dd.MM.yyyy HH:mm:ss")},
              {"--time-from", "FIELD", tr("Join the date with this time of day")},
              {"--zone", "IANA", tr("The zone that the source's times are in (UTC)")},
              {"--default", "TEXT", tr("In place of an empty value")},
              {"--plain", {}, tr("Drop its conversions")},
              {"--mandatory", {}, tr("Reject rows in which it is empty")},
              {"--optional", {}, tr("Take them")},
              {"--ignore-case", {}, tr("As a part of the coalesce key")},
              {"--exact-case", {}, tr("Compare it exactly (the default)")},
              {"--rename", "NAME", tr("A new name")},
              {"--remove", {}, tr("Remove the column")}}),
         map},
        {"table rules", tr("Change a map's rules and event scripts"),
         withEditOptions({{"TABLE"},
                          {"--copy-empty", {}, tr("An empty value replaces the stored one (the default)")},
                          {"--no-copy-empty", {}, tr("The stored one stays")},
                          {"--empty-keys", "HOW", tr("Rows with an empty key: match, insert or reject (match)")},
                          {"--reject-limit", "PERCENT", tr("A run fails when more of the rows are rejected (10)")},
                          {"--script-seconds", "N", tr("The time limit of one call (5)")},
                          {"--on-start", "JS", tr("Runs once, before the rows")},
                          {"--on-before", "JS", tr("Runs for each row, after its key and before its other columns")},
                          {"--on-after", "JS", tr("Runs for each row, after its columns")},
                          {"--on-complete", "JS", tr("Runs once, before the commit")}}),
         rules},
        {"table automap", tr("Give each field that has none a column"), withEditOptions({{"TABLE"}}),
         [](const Call& call) { return editTable(call, autoMap); }},
        {"table names", tr("Name all columns in one way"),
         withEditOptions({{"TABLE"}, {"STYLE", {}, tr("source, label or snake")}}), names},
        {"table revert", tr("Go back to the map and filter that the stored rows have"), withEditOptions({{"TABLE"}}),
         [](const Call& call) {
             return editTable(call, [&](Table& table, const Entity&) { return revertMap(call.workspace, table); });
         }},
        {"table preview",
         tr("Show live rows as the table would store them"),
         {{"TABLE"}, {"--limit", "N", tr("How many to read (100)")}},
         preview},
        {"rejects",
         tr("Show the rows that a run has rejected"),
         {{"RUN", {}, tr("Its id")}, {"--limit", "N", tr("How many (all)")}},
         showRejects}};
}

} // namespace decant::cli
