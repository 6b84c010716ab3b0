// SPDX-License-Identifier: MIT
#include "core/sources/servicenow/ServiceNowSource.h"

#include "core/sources/servicenow/Dictionary.h"
#include "core/sources/servicenow/QueryText.h"
#include "core/sources/servicenow/TableCursor.h"

#include <QRegularExpression>

#include <set>

namespace decant::servicenow {
namespace {

constexpr size_t mostIdsPerLookup = 100;

class ServiceNowSource : public Source {
public:
    explicit ServiceNowSource(const std::shared_ptr<HttpSession>& session)
        : m_http(session, session->connection().cancel), m_dictionary(m_http)
    {
    }

    Result<QString> test() override
    {
        const Result<Entity> users = m_dictionary.describe(u"sys_user"_s);
        if (!users && users.error().httpStatus != 403 && users.error().kind != Error::Kind::Invalid)
            return Failure(users.error());
        if (!users && users.error().kind == Error::Kind::Invalid)
            TRY(readRecords(m_http, "sys_db_object", {}, {}, 1));
        if (users)
            TRY(checkTimeZone(*users));
        return (tr("Connected to a ServiceNow instance.") + u' ' + (users ? users->notes.join(u' ') : QString()))
            .trimmed();
    }

    QDateTime clock() const override { return m_http.session()->firstDate(); }

    Result<> ping(const Entity& entity) override
    {
        const Result<Page> page = TableApi(m_http, {entity.name, {{idField()}}}).page({.limit = 1});
        return page || page.error().httpStatus == 403 || page.error().httpStatus == 400 ? Result<>()
                                                                                        : Failure(page.error());
    }

    Result<std::vector<EntitySummary>> entities(const QString& search) override { return m_dictionary.search(search); }

    Result<Entity> describe(const QString& entity) override { return m_dictionary.describe(entity); }

    Result<Pushdown> pushDown(const Entity& entity, const Query& filter) override
    {
        Pushdown pushdown = shareFilter(entity, filter);
        if (pushdown.sent.has(
                [](const Condition& each) { return each.type == FieldType::DateTime && !each.values.empty(); }))
            TRY(checkTimeZone(entity));
        if (!entity.isView)
            TRY(checkTermsAreKept(entity, pushdown.sent));
        return pushdown;
    }

    Result<std::optional<qint64>> count(const ReadRequest& request) override
    {
        return TableApi(m_http, {request.entity.name, {{idField()}}, request.filter}).count({});
    }

    Result<std::unique_ptr<Cursor>> read(const ReadRequest& request) override
    {
        const Entity& entity = request.entity;
        TableRead read{.order = request.limit ? request.order : std::vector<SortKey>(),
                       .limit = request.limit,
                       .offset = request.offset.value_or(0),
                       .resumeFrom = request.resumeFrom};
        TRY_SET(read.selection, select(request));
        TRY_SET(const bool isRotated, request.limit || entity.isView ? false : m_dictionary.isRotated(entity.name));
        if (isRotated)
            read.shape = TableRead::Shape::RotatedTable;
        if (entity.isView)
            read.shape = TableRead::Shape::View;
        // Offsets need an order without ties. A view's own sys_id is made up, but those of its tables are real.
        for (const Field& field : entity.fields)
            if (entity.isView && field.name.endsWith("_sys_id"))
                read.order.push_back({field.name});
        if (entity.isView || !read.order.empty())
            read.order.push_back({idField()});
        return openCursor(m_http, read);
    }

    Result<std::vector<RowBatch>> readKeys(const ReadRequest& request, std::span<const Key> keys) override
    {
        TRY_SET(const Selection selection, select(request));
        TableApi api(m_http, selection);
        std::vector<RowBatch> batches;
        std::set<Key> missing;
        std::vector<std::string> ids;
        for (const Key& key : keys) {
            if (!request.entity.isView && fitsInQuery(key[0].value_or("")) && key[0]->find(',') == std::string::npos) {
                ids.push_back(*key[0]);
                missing.insert(key);
            }
        }
        for (std::span<const std::string> rest = ids; !rest.empty();) {
            const Query some = idsThatFit(request.filter, rest);
            rest = rest.subspan(some.condition.values.size());
            TRY(readRange(api, {.scope = some, .isMetadata = true}, [&](RowBatch rows) -> Result<> {
                // The instance ignores case, and may answer with a row that has been read already.
                rows.keepIf([&](std::span<const Cell> row) {
                    return missing.erase({std::string(row[api.idCell()].text())}) > 0;
                });
                batches.push_back(std::move(rows));
                return {};
            }));
        }
        batches.push_back({.deleted = {missing.begin(), missing.end()}});
        return batches;
    }

    Result<> tryOut(const ReadRequest& request) override
    {
        TRY_SET(const Selection selection, select(request));
        const Query paging = request.entity.isView ? Query() : Query::where(idField(), Operator::Greater, "0");
        TRY(TableApi(m_http, selection).page({.filter = paging, .order = {{idField()}}, .limit = 1}));
        return {};
    }

    Result<Companion> companionOf(const Entity& entity, const Field& field) override
    {
        if (!field.isJournal)
            return Source::companionOf(entity, field);
        // An entry is filed under its row's real class, or under the table that defines the field.
        TRY_SET(const QStringList family, m_dictionary.family(entity));
        const QString names = family.join(u',');
        const bool fits = names.size() < TableApi::longestAddress / 4;
        return Companion{u"sys_journal_field"_s, "element=" + field.name + (fits ? "^nameIN" + names : QString())};
    }

private:
    static Result<Selection> select(const ReadRequest& request)
    {
        Selection selection{.table = request.entity.name, .filter = request.filter};
        for (const QString& name : request.fields) {
            TRY_SET(selection.fields.emplace_back(), request.entity.field(name));
        }
        if (!request.fields.contains(idField()))
            return invalid(tr("A read of %1 must include sys_id.").arg(request.entity.name));
        return selection;
    }

    /// Leaves half of the address to the fields, where the filter allows that.
    static Query idsThatFit(const Query& filter, std::span<const std::string> ids)
    {
        for (size_t count = std::min(ids.size(), mostIdsPerLookup);; count /= 2) {
            const auto first = ids.first(count);
            Query some = Query::of({.field = idField(), .op = Operator::In, .values = {first.begin(), first.end()}});
            if (count == 1 ||
                QUrl::toPercentEncoding(printQuery(Query::allOf({filter, some}))).size() < TableApi::longestAddress / 2)
                return some;
        }
    }

    /// An instance drops a term on a field that it will not search, whatever its dictionary says. No row is both empty
    /// and not, so one that comes back shows it. Naming the row spares the instance a scan.
    Result<> checkTermsAreKept(const Entity& entity, const Query& filter)
    {
        for (const QString& name : filter.fields()) {
            const Field* field = findNamed(entity.fields, name);
            if (!field || field->isJournal || name == idField())
                continue;
            const QString key = u"drops terms on %1.%2"_s.arg(entity.name, name);
            TRY_SET(const auto isDropped,
                    m_http.session()->connection().metadata->get<bool>(key, [&]() -> Result<bool> {
                        TRY_SET(const Record any, anyRow(entity));
                        if (any.isEmpty())
                            return false;
                        const Query never = Query::allOf(
                            {Query::where(idField(), Operator::Equal, any[idField()].toStdString()),
                             Query::where(name, Operator::Empty, {}), Query::where(name, Operator::NotEmpty, {})});
                        TRY_SET(const std::vector<Record> found, readRecords(m_http, entity.name, {}, never, 1));
                        return !found.empty();
                    }));
            if (*isDropped)
                return fail(
                    tr("The instance ignores conditions on %1, and would send rows that do not match.").arg(name),
                    tr("Check that this user may query the field, or take it out of the filter."));
        }
        return {};
    }

    /// Its id and creation time. Empty when there is none that a query can name.
    Result<Record> anyRow(const Entity& entity)
    {
        const QString key = u"any row of "_s + entity.name;
        TRY_SET(const auto row, m_http.session()->connection().metadata->get<Record>(key, [&]() -> Result<Record> {
            TRY_SET(const std::vector<Record> any, readRecords(m_http, entity.name, {u"sys_created_on"_s}, {}, 1));
            return !any.empty() && fitsInQuery(any[0][idField()].toStdString()) ? any[0] : Record();
        }));
        return *row;
    }

    /// Decant sends times as plain literals in UTC. Asking for a row by its own creation time shows how they are read.
    Result<> checkTimeZone(const Entity& entity)
    {
        const QString created = u"sys_created_on"_s;
        if (!findNamed(entity.fields, created))
            return {};
        const auto inUtc = m_http.session()->connection().metadata->get<bool>(u"times in UTC"_s, [&]() -> Result<bool> {
            TRY_SET(const Record any, anyRow(entity));
            if (any[created].isEmpty())
                return true;
            const Key key{any[idField()].toStdString(), any[created].toStdString()};
            TRY_SET(const std::vector<Record> same,
                    readRecords(m_http, entity.name, {}, keyEquals({idField(), created}, key), 1));
            return !same.empty();
        });
        if (inUtc && !**inUtc)
            return fail(tr("The instance reads times in a query in this user's time zone, not in UTC."),
                        tr("Set the integration user's time zone to GMT."));
        if (!inUtc && inUtc.error().httpStatus != 403)
            return Failure(inUtc.error());
        return {};
    }

    HttpClient m_http;
    Dictionary m_dictionary;
};

} // namespace

Result<std::unique_ptr<Source>> open(Connection connection)
{
    // Requests that share a session cookie are run one at a time.
    TRY_SET(const auto session, HttpSession::open(std::move(connection), HttpSession::Cookies::Drop));
    return std::make_unique<ServiceNowSource>(session);
}

RecordDecoder recordDecoder(const std::vector<Field>& fields)
{
    return [decoder = std::make_shared<PageDecoder>(fields)](const QByteArray& records) {
        return decoder->decode("{\"result\":[" + records + "]}");
    };
}

void complete(System& system)
{
    static const QRegularExpression page(uR"((?<!/)(/(api|now)(/.*)?|/[\w$]+\.do.*|/*(\?.*)?)$)"_s);
    system.url = system.url.trimmed().remove(page);
    system.client.clear();
    if (system.logon.method == Logon::Method::OAuth && system.logon.tokenUrl.trimmed().isEmpty())
        system.logon.tokenUrl = system.url + "/oauth_token.do";
    if (system.logon.method == Logon::Method::ApiKey && system.logon.header.isEmpty())
        system.logon.header = "x-sn-apikey";
}

} // namespace decant::servicenow
