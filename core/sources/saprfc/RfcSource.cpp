// SPDX-License-Identifier: MIT
#include "core/sources/saprfc/RfcSource.h"

#include "core/sources/saprfc/BapiCursor.h"
#include "core/sources/saprfc/Options.h"
#include "core/sources/saprfc/TableCursor.h"
#include "core/sources/saprfc/TableShape.h"

namespace decant::saprfc {

namespace {

class RfcSource : public Source {
public:
    explicit RfcSource(const std::shared_ptr<HttpSession>& session)
        : m_http(session, session->connection().cancel), m_dictionary(m_http)
    {
    }

    Result<QString> test() override
    {
        TRY_SET(const Dictionary::Greeting greeting, m_dictionary.greet());
        return tr("Connected to SAP: %1").arg(greeting.text);
    }

    Result<> ping(const Entity&) override
    {
        TRY(m_dictionary.greet());
        return {};
    }

    QDateTime clock() const override { return m_clock; }

    Result<std::vector<EntitySummary>> entities(const QString& search) override
    {
        if (const std::optional<BapiCall> call = callIn(search))
            return resultsOf(m_dictionary, call->function);
        TRY_SET(std::vector<EntitySummary> found, m_dictionary.searchTables(search));
        TRY_SET(const std::vector<EntitySummary> functions, m_dictionary.searchFunctions(search));
        std::ranges::copy(functions, std::back_inserter(found));
        if (found.empty()) { // A search that may not look is told from one that finds nothing.
            TRY_SET(const TableFunction function, m_dictionary.tableFunction());
            TRY(readTable(m_http, function, {"DD02T", {"TABNAME"}, {}, 1}));
        }
        return found;
    }

    Result<Entity> describe(const QString& entity) override
    {
        TRY_SET(const auto greeting, m_dictionary.connection().metadata->get<Dictionary::Greeting>(
                                         "greeting", [this] { return m_dictionary.greet(); }));
        m_clock = greeting->clock;
        if (const std::optional<BapiCall> call = callIn(
                entity.startsWith("BAPI_", Qt::CaseInsensitive) && !entity.contains(u'/') ? entity + u'/' : entity)) {
            TRY_SET(const Bapi bapi, Bapi::of(m_dictionary, *call));
            return bapi.entity;
        }
        TRY_SET(const auto shape, TableShape::of(m_http, entity));
        return shape->entity;
    }

    Result<QStringList> neighboursOf(const Entity& entity) override
    {
        return callIn(entity.locator) ? QStringList() : m_dictionary.neighboursOf(entity.locator);
    }

    Result<Pushdown> pushDown(const Entity& entity, const Query& filter) override
    {
        if (const std::optional<BapiCall> call = callIn(entity.locator)) {
            TRY_SET(const Bapi bapi, Bapi::of(m_dictionary, *call));
            return bapi.pushDown(filter);
        }
        TRY_SET(const auto shape, TableShape::of(m_http, entity.locator));
        return shareFilter(filter, shape->table);
    }

    Result<std::optional<qint64>> count(const ReadRequest&) override { return std::nullopt; }

    Result<std::unique_ptr<Cursor>> read(const ReadRequest& request) override
    {
        if (const std::optional<BapiCall> call = callIn(request.entity.locator)) {
            TRY_SET(Bapi bapi, Bapi::of(m_dictionary, *call));
            return readResult(m_http, std::move(bapi), request);
        }
        return readRows(m_http, request);
    }

    Result<std::vector<RowBatch>> readKeys(const ReadRequest& request, std::span<const Key> keys) override
    {
        if (callIn(request.entity.locator))
            return std::vector<RowBatch>();
        return readRowsByKey(m_http, request, keys);
    }

private:
    HttpClient m_http;
    Dictionary m_dictionary;
    QDateTime m_clock;
};

} // namespace

void complete(System& system)
{
    system.tableReader = system.tableReader.trimmed().toUpper();
}

Result<std::unique_ptr<Source>> open(Connection connection)
{
    // Each call without a cookie opens a session at SAP, and a hundred of those block the user's other logons.
    const auto cookies = connection.retryRefusedLogon ? HttpSession::Cookies::Keep : HttpSession::Cookies::Share;
    TRY_SET(const auto session, HttpSession::open(std::move(connection), cookies));
    return std::make_unique<RfcSource>(session);
}

} // namespace decant::saprfc
