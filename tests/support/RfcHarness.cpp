// SPDX-License-Identifier: MIT
#include "tests/support/RfcHarness.h"

#include "sample/Dice.h"
#include "sample/StandardData.h"

namespace decant::test {

RfcHarness::RfcHarness() : Harness(0)
{
    state()->ecc = sample::eccData();
    system = {.name = "ECC", .kind = "sap-rfc", .url = QString::fromStdString(server.origin()), .client = "100"};
    saveSystem();
}

sample::rfc::Table& RfcHarness::addTable(const std::vector<sample::Property>& fields,
                                         const std::vector<sample::Row>& rows)
{
    sample::rfc::Table& table = ecc().tables.emplace_back();
    table.rows.name = table.rows.label = "ZT";
    table.rows.properties = fields;
    for (const sample::Row& row : rows)
        table.rows.put(row);
    ecc().describeTables();
    return table;
}

void RfcHarness::addWideTable(size_t rows)
{
    std::vector<sample::Property> fields{sample::rfc::field("ID", "NUMC", 8)};
    for (const char* name : {"A", "B", "C", "D", "E", "F"})
        fields.push_back(sample::rfc::field(name, "CHAR", 100));
    addTable(fields).rows.generate(rows, [](size_t row, size_t column) {
        return column == 0 ? sample::padded(row + 1, 8) : std::to_string((row + 1) * column);
    });
}

void RfcHarness::onCall(
    const std::string& text,
    const std::function<std::optional<sample::Reply>(int, const sample::Request&, sample::State&)>& hook)
{
    state()->hook = [text, hook, call = 0](const sample::Request& request, sample::State& state) mutable {
        return request.body.find(text) == std::string::npos ? std::nullopt : hook(++call, request, state);
    };
}

void RfcHarness::rewrite(const std::string& text, const QByteArray& before, const QByteArray& after)
{
    onCall(text, [before, after](int, const sample::Request& request, sample::State& state) {
        sample::Reply reply = state.answer(request);
        reply.body = QByteArray::fromStdString(reply.body).replace(before, after).toStdString();
        return reply;
    });
}

QStringList RfcHarness::takeCalls(const std::string& text)
{
    QStringList bodies;
    for (const sample::Request& request : std::exchange(state()->requests, {}))
        if (request.body.find(text) != std::string::npos)
            bodies << QString::fromStdString(request.body);
    return bodies;
}

} // namespace decant::test
