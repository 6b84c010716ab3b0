// SPDX-License-Identifier: MIT
#include "tests/support/Notes.h"

#include "sample/Dice.h"

namespace decant::test {
namespace {

using enum Notes::Way;

/// The stamp's fields, each with its format.
std::vector<std::pair<sample::Property, const char*>> stampsOf(Notes::Way way)
{
    using enum sample::Type;
    if (way == ServiceNow)
        return {{sample::servicenow::column("sys_updated_on", "Updated", "glide_date_time"), "%Y-%m-%d %H:%M:%S"}};
    if (way == DateOnly)
        return {{{"LastChangeDate", "Changed on", Date}, "%Y-%m-%d"}};
    if (way == DateAndTime)
        return {{{"LastChangeDate", "Changed on", Date}, "%Y-%m-%d"},
                {{"LastChangeTime", "Changed at", Time}, "%H:%M:%S"}};
    if (way == Digits)
        return {{{"Stamp", "Stamp", String, 14}, "%Y%m%d%H%M%S"}};
    return {{{"LastChangeDateTime", "Changed", Timestamp}, "%Y-%m-%dT%H:%M:%SZ"}};
}

} // namespace

Notes::Notes(Way way, int count) : m_way(way)
{
    if (way == ServiceNow) {
        auto instance = std::make_unique<InstanceHarness>(10);
        instance
            ->addTable("u_note", {sample::servicenow::column("score", "Score", "integer"), stampsOf(way).front().first})
            .hidesRow = [this](const std::string& id) { return m_hidden.contains(id); };
        h = std::move(instance);
    } else {
        h = std::make_unique<Harness>(0, way == V4 || way == DeltaLinks || way == PartialDeltaLinks ? u"/v4/"_s
                                                                                                    : u"/v2/"_s);
        rows().properties = {{"Id", "Number", sample::Type::String, 10}, {"score", "Score", sample::Type::Int32}};
        for (const auto& [property, format] : stampsOf(way))
            rows().properties.push_back(property);
        h->quirks().isV401 = way == PartialDeltaLinks;
    }
    for (int number = 1; number <= count; ++number)
        put(number, number % 10, 30 * oneDay);
    rows().tracksChanges = way == DeltaLinks || way == PartialDeltaLinks || way == Odp;
}

sample::Dataset& Notes::rows() const
{
    return m_way == ServiceNow ? h->state()->instance.table("u_note").rows : h->set();
}

std::string Notes::keyOf(int number) const
{
    return sample::padded(number, m_way == ServiceNow ? 32 : 10);
}

Table Notes::add(TableOptions options) // NOLINT(readability-make-member-function-const): it changes the workspace.
{
    options.name = "notes";
    if (m_way == Digits)
        options.loading.changeField = "stamp";
    return h->add(QString::fromStdString(rows().name), options);
}

void Notes::edit(const std::function<void(Table&)>& change) // NOLINT(readability-make-member-function-const): likewise.
{
    Extraction extraction = must(loadExtraction(h->workspace, must(h->workspace.get<Table>(u"notes"_s)).id));
    change(extraction.table);
    must(saveTable(h->workspace, extraction, {}));
}

void Notes::put(int number, int score, int secondsAgo)
{
    const auto state = h->state();
    sample::Row row{keyOf(number), std::to_string(score)};
    for (const auto& [property, format] : stampsOf(m_way))
        row.emplace_back(state->time(format, std::chrono::seconds(-secondsAgo)));
    rows().put(row);
    m_scores[number] = score;
}

void Notes::erase(int number)
{
    if (const auto state = h->state(); m_scores.erase(number) > 0)
        rows().erase(rows().seek({keyOf(number)}, false));
}

void Notes::hide(int number, bool isHidden)
{
    if (const auto state = h->state(); isHidden && m_way == ServiceNow)
        m_hidden.insert(keyOf(number));
    else
        m_hidden.erase(keyOf(number));
}

void Notes::wait(int seconds) // NOLINT(readability-make-member-function-const): it changes the server.
{
    h->state()->clockAhead += std::chrono::seconds(seconds);
}

Rows Notes::expected(int lowestScore) const
{
    Rows all;
    for (const auto& [number, score] : m_scores)
        if (score >= lowestScore && !m_hidden.contains(keyOf(number)))
            all << u"%1|%2"_s.arg(number).arg(score);
    return all;
}

Rows Notes::stored(const QString& condition) const
{
    return h->sql(u"SELECT CAST(%1 AS INTEGER), score FROM notes WHERE %2 ORDER BY 1"_s.arg(
        m_way == ServiceNow ? u"sys_id"_s : u"Id"_s, condition));
}

void addWays(std::vector<Notes::Way> ways)
{
    QTest::addColumn<QString>("way");
    for (const QString& name : allNames<Notes::Way>())
        if (ways.empty() || std::ranges::count(ways, fromName<Notes::Way>(name)) > 0)
            QTest::newRow(qPrintable(name)) << name;
}

Notes::Way fetchWay()
{
    QFETCH(const QString, way);
    return *fromName<Notes::Way>(way);
}

} // namespace decant::test
