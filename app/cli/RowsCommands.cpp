// SPDX-License-Identifier: MIT
#include "app/cli/Command.h"
#include "core/store/DisplayViews.h"
#include "core/workspace/Indexing.h"
#include "core/workspace/SavedFilters.h"
#include "core/workspace/Sharing.h"

#include <QElapsedTimer>

namespace decant::cli {
namespace {

constexpr qint64 slowMilliseconds = 2000;

Result<RowRequest> requestIn(const Call& call, Subject subject)
{
    RowRequest request{.columns = call.names("--fields"),
                       .query = call.text("--query"),
                       .search = call.text("--search"),
                       .labels = call.has("--labels"),
                       .sortBy = call.text("--sort"),
                       .descending = call.has("--descending")};
    if (call.has("--filter")) {
        if (call.has("--query"))
            return invalid(tr("Give %1 or %2, not both.").arg(u"--filter", u"--query"));
        TRY_SET(const SavedFilter saved, savedFilter(call.workspace, subject, call.text("--filter")));
        request.query = saved.query;
        request.search += u' ' + saved.search;
    }
    TRY_SET(request.offset, call.number("--offset", 0));
    if (call.has("--limit")) {
        TRY_SET(request.limit, call.number("--limit", 0));
    }
    return request;
}

Result<> noteIndex(const Call& call, Subject table, const RowRequest& request)
{
    TRY_SET(const std::optional<IndexAdvice> advice, adviseIndex(call.workspace, table.id, request));
    TRY_SET(const QString name, nameOf(call.workspace, table));
    if (advice)
        Output::note(
            advice->text() + u' ' +
            tr("To build it: table index %1 %2").arg(name, advice->column.isEmpty() ? u"--search"_s : advice->column));
    return {};
}

/// A mart, or anything for a role.
Result<> sharedRows(const Call& call)
{
    TRY_SET(Shared what, sharedNamed(call.workspace, call.text("TABLE")));
    TRY_SET(const RowRequest request,
            requestIn(call, {Subject::Kind::Table, what.kind == Shared::Kind::Mart ? 0 : what.id}));
    what.kind = request.labels && what.kind == Shared::Kind::Table ? Shared::Kind::Display : what.kind;
    std::optional<Role> role;
    if (call.has("--role")) {
        TRY_SET(role, call.workspace.get<Role>(call.text("--role")));
    }
    TRY_SET(const auto shared, openShared(call.workspace, what, role, call.cancel));
    return shared->read(request, *call.out.rows());
}

Result<> rows(const Call& call)
{
    const QString name = call.text("TABLE");
    if (call.has("--role") || call.workspace.get<Mart>(name))
        return sharedRows(call);
    const QString suffix = displayViewName({});
    const bool namesDisplayView = name.endsWith(suffix, Qt::CaseInsensitive) && !subjectNamed(call.workspace, name);
    TRY_SET(const Subject subject, subjectNamed(call.workspace, namesDisplayView ? name.chopped(suffix.size()) : name));
    TRY_SET(RowRequest request, requestIn(call, subject));
    request.labels |= namesDisplayView;
    QElapsedTimer timer;
    timer.start();
    TRY(readRows(call.workspace, subject, request, *call.out.rows(), call.cancel));
    return subject.kind == Subject::Kind::Table && timer.hasExpired(slowMilliseconds)
               ? noteIndex(call, subject, request)
               : Result<>();
}

Result<> profile(const Call& call)
{
    TRY_SET(const Subject subject, subjectNamed(call.workspace, call.text("TABLE")));
    TRY_SET(const RowRequest request, requestIn(call, subject));
    TRY_SET(const Profile found, profileColumn(call.workspace, subject, call.text("COLUMN"), request, call.cancel));
    QJsonArray bars;
    for (const Profile::Bar& bar : found.bars)
        bars << QJsonObject{{"value", bar.label}, {"rows", bar.count}};
    const auto value = [](const QString& text) { return text.isEmpty() ? QJsonValue() : text; };
    call.out.result(found.text(), QJsonObject{{"rows", found.rows},
                                              {"empty", found.empty},
                                              {"distinct", found.distinct},
                                              {"lowest", value(found.lowest)},
                                              {"highest", value(found.highest)},
                                              {"sample", found.isSample},
                                              {found.isHistogram ? u"histogram"_s : u"top"_s, bars}});
    if (!call.out.isJson() && !bars.isEmpty())
        call.out.records(bars, {"value", "rows"});
    return {};
}

Result<> saveNamedFilter(const Call& call)
{
    TRY_SET(const Subject subject, subjectNamed(call.workspace, call.text("TABLE")));
    TRY(saveFilter(call.workspace, subject, call.text("NAME"), call.text("--query"), call.text("--search")));
    call.out.result(tr("Saved the filter %1.").arg(call.text("NAME")), QJsonObject{{"name", call.text("NAME")}});
    return {};
}

Result<> listFilters(const Call& call)
{
    TRY_SET(const Subject subject, subjectNamed(call.workspace, call.text("TABLE")));
    TRY_SET(const std::vector<SavedFilter> filters, savedFilters(call.workspace, subject));
    QJsonArray records;
    for (const SavedFilter& filter : filters)
        records << QJsonObject{{"name", filter.name}, {"query", filter.query}, {"search", filter.search}};
    call.out.records(records, {"name", "query", "search"});
    return {};
}

Result<> removeNamedFilter(const Call& call)
{
    TRY_SET(const Subject subject, subjectNamed(call.workspace, call.text("TABLE")));
    TRY(removeFilter(call.workspace, subject, call.text("NAME")));
    call.out.result(tr("Removed the filter %1.").arg(call.text("NAME")), QJsonObject{{"removed", call.text("NAME")}});
    return {};
}

} // namespace

Commands rowsCommands()
{
    const Parameter table{"TABLE", {}, tr("Or a view, or live_MODEL")};
    const Parameter search{"--search", "TEXT", tr("Rows whose text has words that start with these")};
    const Parameter filter{"--filter", "NAME", tr("A saved filter")};
    const Parameter labels{"--labels", {}, tr("Show choices and references by their labels, as TABLE_display does")};
    return {{"rows",
             tr("Show rows of a table, a view or a live model"),
             {table,
              {"--fields", "A,B", tr("Only these columns; Decant's own can be named too")},
              queryOption(),
              search,
              filter,
              labels,
              {"--role", "ROLE", tr("Only what this role gets")},
              {"--sort", "COLUMN", tr("Sort by this column")},
              {"--descending", {}, tr("Highest first")},
              {"--offset", "N", tr("Leave out the first rows")},
              {"--limit", "N", tr("How many rows; all by default")}},
             rows},
            {"profile",
             tr("Show what a column holds"),
             {table, {"COLUMN"}, queryOption(), search, filter, labels},
             profile},
            {"filter save",
             tr("Keep a query and a search under a name"),
             {table, {"NAME"}, queryOption(), search},
             saveNamedFilter},
            {"filter list", tr("List a table's saved filters"), {table}, listFilters},
            {"filter remove", tr("Remove a saved filter"), {table, {"NAME"}}, removeNamedFilter}};
}

} // namespace decant::cli
