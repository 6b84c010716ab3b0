// SPDX-License-Identifier: MIT
#include "core/sources/odata/ODataSource.h"

#include "core/sources/odata/Directory.h"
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

    Result<std::vector<EntitySummary>> entities(const QString& search) override { return m_directory.search(search); }

    Result<Entity> describe(const QString& entity) override
    {
        TRY_SET(const Located located, m_directory.locate(entity));
        return located.entity();
    }

    Result<std::unique_ptr<Cursor>> read(const ReadRequest& request) override
    {
        TRY_SET(const Selection selection, select(request));
        return openCursor(m_http, selection, request.limit, m_bestPaging);
    }

    Result<std::vector<RowBatch>> readKeys(const ReadRequest& request, std::span<const Key> keys) override
    {
        TRY_SET(Selection selection, select(request));
        Feed feed(m_http, std::move(selection));
        return m_lookup.read(feed, keys);
    }

private:
    Result<Selection> select(const ReadRequest& request)
    {
        TRY_SET(Located located, m_directory.locate(request.entity));
        Selection selection{.path = located.service.path + QUrl::toPercentEncoding(located.set.name, "/"),
                            .set = std::move(located.set),
                            .filter = request.filter};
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

Result<std::unique_ptr<Source>> open(Connection connection)
{
    TRY_SET(const auto session, HttpSession::open(std::move(connection)));
    return std::make_unique<ODataSource>(session);
}

} // namespace decant::odata
