// SPDX-License-Identifier: MIT
#include "sample/Control.h"
#include "sample/ErpData.h"
#include "sample/ItsmData.h"
#include "sample/Server.h"
#include "sample/Sketch.h"
#include "sample/StandardData.h"

#include <CLI/CLI.hpp>

#include <iostream>
#include <span>
#include <thread>

namespace {

void addQuirks(CLI::App& app, sample::odata::Quirks& quirks)
{
    using enum sample::odata::Quirks::Links;
    const std::map<std::string, sample::odata::Quirks::Links> links{
        {"relative", PathRelative},    {"root", RootRelative}, {"wrong-origin", WrongOrigin},
        {"wrong-prefix", WrongPrefix}, {"token", TokenOnly},   {"none", None}};
    app.add_option("--page-cap", quirks.pageCap, "The most rows in one answer");
    app.add_option("--links", quirks.links, "The form of next links")
        ->transform(CLI::CheckedTransformer(links).description("relative|root|wrong-origin|wrong-prefix|token|none"));
    app.add_option("--count-error", quirks.countError, "Added to every count");
    app.add_flag("--empty-first-page", quirks.emptyFirstPage, "Rows begin behind a next link");
    app.add_flag("--ignore-filter", quirks.ignoresFilter, "Ignore $filter");
    app.add_flag("--ignore-orderby", quirks.ignoresOrderBy, "Ignore $orderby");
    app.add_flag("--ignore-top", quirks.ignoresTop, "Ignore $top");
    app.add_flag("--ignore-skip", quirks.ignoresSkip, "Ignore $skip");
    app.add_flag("--refuse-or", quirks.refusesOrAcrossProperties, "Refuse 'or' across properties");
    app.add_flag("--v401", quirks.isV401, "Send changes as OData 4.01 does, and only in part");
    app.add_flag("--hide-catalogs", quirks.hidesCatalogs, "Answer 403 for the service catalogs");
}

void addQuirks(CLI::App& app, sample::servicenow::Quirks& quirks)
{
    using enum sample::servicenow::Quirks::Cancel;
    const std::map<std::string, sample::servicenow::Quirks::Cancel> forms{
        {"stray", StrayString}, {"invalid", InvalidJson}, {"cut", CutOff}, {"500", ServerError}};
    app.add_option("--cancel-above", quirks.cancelsAbove, "Cancel the transaction of a ServiceNow page with more rows");
    app.add_option("--cancel-form", quirks.cancel, "How it says so")
        ->transform(CLI::CheckedTransformer(forms).description("stray|invalid|cut|500"));
    app.add_flag("--omit-count", quirks.omitsCount, "Send no X-Total-Count");
    app.add_flag("--strict-queries", quirks.invalidTermMatchesNothing,
                 "An invalid term matches nothing, and is not dropped");
    app.add_flag("--user-zone", quirks.readsTimesInUserZone, "Read times in a query in the user's zone");
    app.add_flag("--hibernate", quirks.isHibernating, "Answer as a hibernating instance");
}

void addQuirks(CLI::App& app, sample::rfc::Quirks& quirks)
{
    app.add_flag("--old-release", quirks.isOld, "RFC_READ_TABLE knows neither GET_SORTED nor ET_DATA");
    app.add_flag("--shuffle", quirks.shuffles, "Send a table's unsorted rows in a new order each time");
    app.add_flag("--ignore-sorted", quirks.ignoresSorted, "Ignore GET_SORTED");
    app.add_flag("--inactive-rfc", quirks.isInactive, "Answer 403 at the SOAP-RFC endpoint");
}

void applyAccessRules(sample::servicenow::Instance& instance, size_t hiddenIncidents, bool closeDictionary)
{
    sample::servicenow::Table& incident = instance.table("incident");
    const size_t first = incident.rows.size() / 5;
    if (hiddenIncidents > 0 && first < incident.rows.size())
        incident.hidesRow = [from = *incident.rows.value(first, 0),
                             to = *incident.rows.value(std::min(first + hiddenIncidents, incident.rows.size()) - 1, 0)](
                                const std::string& id) { return id >= from && id <= to; };
    for (const char* name : {"sys_db_object", "sys_dictionary", "sys_choice"})
        instance.table(name).isClosed = closeDictionary;
}

int serve(std::span<char*> arguments)
{
    sample::State state{.ecc = sample::eccData(), .keepsRequests = false};
    sample::ErpSize size;
    sample::ItsmSize itsm;
    sample::servicenow::Quirks instanceQuirks;
    size_t hiddenIncidents = 0;
    bool closeDictionary = false;
    sample::Listening listening;
    int latency = 0;
    int timePerValue = 0;
    std::string prerender;
    bool untilInputEnds = false;
    bool tracksChanges = false;

    CLI::App app("Serves seeded data on 127.0.0.1: as an SAP Gateway host with SOAP-RFC, as OData services at /v2/ and "
                 "/v4/, and as a "
                 "ServiceNow instance.");
    app.add_option("--port", listening.port, "By default any free one; the address is printed");
    app.add_option("--orders", size.orders, "How many purchase orders");
    app.add_option("--postings", size.postings, "How many rows of 40 columns in Postings");
    app.add_option("--incidents", itsm.incidents, "How many incidents");
    app.add_option("--events", itsm.events, "How many rows of 40 columns in u_event");
    app.add_option("--hide-incidents", hiddenIncidents, "Hide so many adjacent incidents by an ACL");
    app.add_flag("--close-dictionary", closeDictionary, "Answer 403 for ServiceNow's metadata tables");
    app.add_option("--seed", size.seed, "Another seed gives other data");
    app.add_option("--user", state.guard.user, "Demand Basic logon with this user");
    app.add_option("--password", state.guard.secret, "And this password");
    app.add_option("--latency", latency, "Milliseconds for each request");
    app.add_option("--value-time", timePerValue, "Microseconds for each value");
    app.add_option("--prerender", prerender, "Hold Postings, ZPOSTINGS or u_event ready to send, for benchmarks")
        ->check(CLI::IsMember({"v2", "v4", "rfc", "servicenow"}));
    app.add_flag("--until-input-ends", untilInputEnds,
                 "Take 'change SET UPDATES DELETES' and 'stats' from standard input, and end when that closes");
    app.add_flag("--track-changes", tracksChanges, "Offer delta links in V4, and ODP in V2");
    addQuirks(app, state.odata.quirks);
    addQuirks(app, instanceQuirks);
    addQuirks(app, state.ecc.quirks);
    CLI11_PARSE(app, static_cast<int>(arguments.size()), arguments.data());

    std::ranges::move(sample::erpData(size), std::back_inserter(state.odata.sets));
    for (sample::Dataset& set : state.odata.sets)
        set.tracksChanges = tracksChanges;
    sample::addStandardServices(state.odata);
    state.ecc.tables.push_back(sample::asTable(state.odata.set("Postings"), "ZPOSTINGS"));
    state.ecc.describeTables();
    itsm.seed = size.seed;
    state.instance = sample::itsmData(itsm);
    state.instance.quirks = instanceQuirks;
    state.instance.quirks.pageCap = state.odata.quirks.pageCap;
    applyAccessRules(state.instance, hiddenIncidents, closeDictionary);
    if (prerender == "servicenow")
        state.instance.prerender("u_event");
    else if (prerender == "rfc")
        state.ecc.table("ZPOSTINGS").prerender();
    else if (!prerender.empty())
        state.odata.prerender("Postings", prerender == "v4");
    if (!state.guard.user.empty())
        state.guard.method = sample::Guard::Method::Basic;
    state.latency = std::chrono::milliseconds(latency);
    state.timePerValue = std::chrono::microseconds(timePerValue);

    sample::Server server(std::move(state), listening);
    std::cout << server.origin() << '\n' << std::flush;
    for (std::string line; untilInputEnds && std::getline(std::cin, line);)
        std::cout << sample::control(*server.state(), line) << '\n' << std::flush;
    if (!untilInputEnds)
        std::this_thread::sleep_for(std::chrono::years(100));
    return 0;
}

} // namespace

int main(int argc, char* argv[])
{
    try {
        return serve({argv, static_cast<size_t>(argc)});
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
