// SPDX-License-Identifier: MIT
#include "core/sources/saprfc/TableShape.h"

namespace decant::saprfc {

namespace {

bool canBeRead(const AbapField& field, const TableShape& shape)
{
    static const QStringList never{"RSTR", "LRAW", "LCHR", "D16R", "D34R", "D16S", "D34S", "GGM1"};
    const bool keyFitsDelimitedRows = std::ranges::all_of(
        shape.table.fields, [](const AbapField& each) { return !each.isKey || each.fitsDelimitedRows(); });
    if (shape.isDelimited || field.needsDelimitedRows() || (!field.isKey && field.width() > shape.room()))
        return shape.function.hasDelimitedRows && keyFitsDelimitedRows && field.fitsDelimitedRows();
    return !never.contains(field.dataType);
}

/// A float in a table can abort the standard function, even when it is not asked for.
Result<TableFunction> functionFor(HttpClient& http, const AbapTable& table)
{
    Dictionary dictionary(http);
    TRY_SET(const TableFunction usual, dictionary.tableFunction());
    if (std::ranges::count(table.fields, u"FLTP"_s, &AbapField::dataType) == 0 || usual.name != tableReaders().front())
        return usual;
    const TableCall one{table.name, {table.fields.front().name}, {}, 1};
    if (const Result<StoredRows> rows = readTable(http, usual, one); rows || rows.error().httpStatus != 500)
        return usual;
    const Result<TableFunction> other = dictionary.tableFunction(u"BBP_RFC_READ_TABLE"_s);
    return other && readTable(http, *other, one) ? *other : usual;
}

Result<std::optional<TableShape::Currency>> currencyOf(const AbapField& amount, const AbapTable& table,
                                                       Dictionary& dictionary)
{
    const auto holder = dictionary.table(amount.currencyTable);
    if (!holder && holder.error().kind != Error::Kind::Invalid)
        return Failure(holder.error());
    if (!holder || !findNamed((*holder)->fields, amount.currencyField))
        return std::nullopt;
    if ((*holder)->name == table.name)
        return TableShape::Currency{table.name, amount.currencyField};
    const QStringList key = (*holder)->key();
    if (key.isEmpty() || !std::ranges::all_of(key, [&](const QString& part) { return findNamed(table.fields, part); }))
        return std::nullopt;
    return TableShape::Currency{(*holder)->name, amount.currencyField, key};
}

/// Only a pair says what it means: in EKKO, which has no ERDAT, AEDAT is the day of creation.
void findStamps(Entity& entity)
{
    for (const auto& [changed, created] : Members{{"AEDAT", "ERDAT"}, {"LAEDA", "ERSDA"}}) {
        const Field* change = findNamed(entity.fields, changed);
        if (const Field* creation = findNamed(entity.fields, created); creation && entity.changeField.isEmpty()) {
            entity.creationField = creation->name;
            if (change && change->type == FieldType::Date && !entity.key.isEmpty() && entity.name != "EKKO")
                entity.changeField = change->name;
        }
    }
}

Result<> describeFields(TableShape& shape, Dictionary& dictionary)
{
    QStringList unshifted;
    for (const AbapField& each : shape.table.fields) {
        Field& field = shape.entity.fields.emplace_back(each.field());
        if (!each.checkTable.isEmpty())
            shape.entity.links.push_back({each.checkTable, {each.name}});
        if (each.dataType != "CURR")
            continue;
        TRY_SET(const auto currency, currencyOf(each, shape.table, dictionary));
        if (currency) {
            shape.currencies.insert(each.name, *currency);
        } else {
            field.label = tr("%1 (unshifted)").arg(field.label);
            unshifted << each.name;
        }
    }
    if (!unshifted.isEmpty())
        shape.entity.notes << tr("These amounts are as SAP stores them, with two decimals in any currency, since the "
                                 "row does not lead to theirs: %1.")
                                  .arg(abridged(unshifted));
    return {};
}

Result<TableShape> shapeOf(HttpClient& http, const AbapTable& all)
{
    Dictionary dictionary(http);
    TableShape shape{.table = all,
                     .entity = {.name = all.name, .locator = all.name, .baseName = all.name, .key = all.key()}};
    if (all.fields.empty())
        return invalid(tr("%1 has no fields to read.").arg(all.name));
    TRY_SET(shape.function, functionFor(http, all));
    TRY_SET(shape.entity.label, dictionary.labelOf(all.name));
    shape.isDelimited =
        shape.room() < 0 ||
        std::ranges::any_of(all.fields, [](const AbapField& each) { return each.isKey && each.needsDelimitedRows(); });

    std::vector<AbapField> readable;
    QStringList leftOut;
    for (const AbapField& field : all.fields) {
        if (canBeRead(field, shape))
            readable.push_back(field);
        else if (field.isKey)
            return invalid(tr("%1 cannot be read exactly: this system would cut its key field %2, of type %3, short.")
                               .arg(all.name, field.name, field.dataType),
                           tr("Read it through OData or a BAPI."));
        else
            leftOut << u"%1 (%2)"_s.arg(field.name, field.dataType);
    }
    shape.table.fields = std::move(readable);
    if (!leftOut.isEmpty())
        shape.entity.notes
            << tr("These fields are left out, since this system cannot send them exactly: %1.").arg(abridged(leftOut));
    TRY(describeFields(shape, dictionary));
    findStamps(shape.entity);
    return shape;
}

} // namespace

Result<std::shared_ptr<const TableShape>> TableShape::of(HttpClient& http, const QString& name)
{
    TRY_SET(const auto all, Dictionary(http).table(name));
    return http.session()->connection().metadata->get<TableShape>("shape " + all->name,
                                                                  [&] { return shapeOf(http, *all); });
}

int TableShape::room() const
{
    int left = function.rowWidth();
    for (const AbapField& field : table.fields)
        left -= field.isKey ? field.width() + 1 : 0;
    return left;
}

} // namespace decant::saprfc
