// SPDX-License-Identifier: MIT
#include "core/sources/odata/ODataSource.h"

#include "core/sources/odata/Changes.h"
#include "core/sources/odata/Directory.h"
#include "core/sources/odata/Filter.h"
#include "core/sources/odata/KeyLookup.h"
#include "core/sources/odata/ODataCursor.h"

namespace decant::odata {
namespace {

class ODataSource : public Source {
public:
    explicit ODataSource(const std::shared_ptr<HttpSession>& session)
        : m_http(session, session->connection().cancel), m_directory(m_http)
    {
    }

    Result<QString> test() override { return m_directory.summary(); }
    QDateTime clock() const override { return m_http.session()->firstDate(); }

    /// Asks for the service document. Not every service has one, but to say so it has answered.
    Result<> ping(const Entity& entity) override
    {
        const System& system = m_http.session()->connection().system;
        const QByteArray path = entity.locator.startsWith(u'/')
                                    ? entity.locator.first(entity.locator.lastIndexOf(u'/') + 1).toLatin1()
                                    : rootPath(system);
        const Result<Response> answer =
            m_http.get(addressOf(system, path), {{"Accept", "application/json, */*;q=0.1"}});
        return answer || (answer.error().kind == Error::Kind::Failed && answer.error().httpStatus / 100 == 4)
                   ? Result<>()
                   : Failure(answer.error());
    }

    Result<std::vector<EntitySummary>> entities(const QString& search) override { return m_directory.search(search); }

    Result<Entity> describe(const QString& entity) override
    {
        TRY_SET(const Located located, m_directory.locate(entity));
        return located.entity();
    }

    Result<QStringList> neighboursOf(const Entity& entity) override { return m_directory.neighboursOf(entity.locator); }

    /// Every row is tested again here, since hand-written services ignore conditions without a word.
    Result<Pushdown> pushDown(const Entity& entity, const Query& filter) override
    {
        if (filter.selectsEverything())
            return Pushdown();
        TRY_SET(const Selection selection, select({entity, filter.fields().first(1)}));
        const Query sendable = filter.widened([&](const Condition& each) { return canSend(each, selection.set); });
        TRY_SET(const bool takesAll, accepts(selection, sendable));
        Query sent = takesAll ? sendable : Query();
        if (!takesAll && sendable.kind == Query::Kind::All) {
            for (const Query& part : sendable.terms) {
                TRY_SET(const bool takesPart, accepts(selection, Query::allOf({sent, part})));
                if (takesPart)
                    sent = Query::allOf({sent, part});
            }
        }
        TRY_SET(const QString text, sent.selectsEverything() ? QString() : printFilter(sent, selection.set));
        return Pushdown{sent, text.isEmpty() ? text : "$filter=" + text, filter,
                        sent == filter && !sent.has(std::not_fn(selectsExactly))};
    }

    Result<std::optional<qint64>> count(const ReadRequest& request) override
    {
        TRY_SET(Selection selection, select(request));
        return Feed(m_http, std::move(selection)).count();
    }

    Result<std::unique_ptr<Cursor>> read(const ReadRequest& request) override
    {
        TRY_SET(const Selection selection, select(request));
        if (request.deltaLink)
            return openChanges(m_http, selection, request);
        return openCursor(m_http, selection, request, m_bestPaging);
    }

    Result<std::vector<RowBatch>> readKeys(const ReadRequest& request, std::span<const Key> keys) override
    {
        TRY_SET(Selection selection, select(request));
        Feed feed(m_http, std::move(selection));
        return m_lookup.read(feed, keys);
    }

private:
    /// Metadata does not say which filters a service has implemented, so it is asked for one row.
    Result<bool> accepts(const Selection& selection, const Query& filter)
    {
        constexpr qsizetype longestFilter = 3000;
        if (filter.selectsEverything())
            return true;
        TRY_SET(const QString text, printFilter(filter, selection.set));
        if (QUrl::toPercentEncoding(text).size() > longestFilter)
            return false;
        const Result<Page> page = Feed(m_http, selection).first({.filter = filter, .top = 1});
        if (!page && !isUnsupported(page.error()))
            return Failure(page.error());
        return page.has_value();
    }

    Result<Selection> select(const ReadRequest& request)
    {
        TRY_SET(Located located, m_directory.locate(request.entity.locator));
        Selection selection{.path = located.service.path + QUrl::toPercentEncoding(located.set.name, "/"),
                            .set = std::move(located.set),
                            .filter = request.filter,
                            .order = request.limit ? request.order : std::vector<SortKey>()};
        if (request.offset && selection.set.canSortByKey())
            for (const QString& field : selection.set.pagingKey())
                if (std::ranges::count(selection.order, field, &SortKey::field) == 0)
                    selection.order.push_back({field});
        for (const QString& field : request.fields) {
            const Property* property = selection.set.property(field);
            if (!property)
                return invalid(tr("%1 has no field %2.").arg(selection.set.name, field));
            selection.properties.push_back(*property);
        }
        if (selection.properties.empty())
            return invalid(tr("%1 has no fields to read.").arg(selection.set.name));
        if (selection.set.hasDrafts())
            selection.filter =
                Query::allOf({Query::where(EntitySet::draftField(), Operator::Equal, "true"), request.filter});
        return selection;
    }

    HttpClient m_http;
    Directory m_directory;
    Paging m_bestPaging = Paging::ByKey;
    KeyLookup m_lookup;
};

} // namespace

void complete(System& system)
{
    if (system.logon.method == Logon::Method::ApiKey && system.logon.header.isEmpty())
        system.logon.header = "APIKey";
}

Result<std::unique_ptr<Source>> open(Connection connection)
{
    TRY_SET(const auto session, HttpSession::open(std::move(connection)));
    return std::make_unique<ODataSource>(session);
}

RecordDecoder recordDecoder(const std::vector<Field>& fields)
{
    std::vector<Property> properties;
    properties.reserve(fields.size());
    for (const Field& field : fields)
        properties.push_back({field, field.path.isEmpty() ? QStringList{field.name} : field.path});
    return [decoder = std::make_shared<PageDecoder>(properties)](const QByteArray& records) -> Result<RowBatch> {
        TRY_SET(Page page, decoder->decode("{\"value\":[" + records + "]}"));
        return std::move(page.rows);
    };
}

} // namespace decant::odata
