// SPDX-License-Identifier: MIT
#include "core/browse/Browsable.h"

#include "core/store/Schema.h"
#include "core/transform/Convert.h"

#include <QJsonDocument>
#include <QJsonObject>

namespace decant {
namespace {

constexpr qint64 rowsOfASample = 2000;

Value valueOf(const RowSet::Shown& cell, FieldType type, Arena& arena)
{
    if (type == FieldType::Text && !cell.label.isEmpty())
        return arena.keep(cell.label.toStdString());
    return cell.text ? convert(arena.keep(cell.text->toStdString()), type, arena).value : Value();
}

} // namespace

std::vector<Column> Shape::key() const
{
    std::vector<Column> parts;
    std::ranges::copy_if(columns, std::back_inserter(parts), &Column::isKey);
    return parts;
}

const Column* Shape::columnOf(const QString& field) const
{
    const auto found =
        std::ranges::find_if(columns, [&](const Column& each) { return each.field == field && each.isCopy(); });
    return found == columns.end() ? nullptr : &*found;
}

Result<Column> Shape::columnWith(const QString& handle) const
{
    const auto found = std::ranges::find(columns, handle, handleOf);
    if (found == columns.end())
        return invalid(tr("%1 no longer has a column that the view uses.").arg(name), tr("Edit the view."));
    return *found;
}

std::string spelledForQuery(const QString& shown, FieldType type)
{
    if (type == FieldType::Boolean)
        return shown == u"0" ? "false" : "true";
    return shown.toStdString();
}

Result<> readPages(Pager& pager, const Cancel& cancel, const std::function<bool(RowPage&)>& take)
{
    for (qint64 number = 0;; ++number) {
        TRY(cancel.check());
        TRY_SET(RowPage page, pager.page(number, cancel));
        if (!take(page) || page.isLast)
            return {};
    }
}

void passOn(const RowSet::Row& row, const std::vector<Column>& columns, RowSink& sink)
{
    Arena arena;
    std::vector<Value> values;
    QJsonObject asSent;
    for (size_t i = 0; i < columns.size(); ++i) {
        values.push_back(valueOf(row[i], columns[i].type, arena));
        if (!row[i].asSent.isEmpty())
            asSent.insert(columns[i].name, row[i].asSent);
    }
    const QByteArray json = QJsonDocument(asSent).toJson(QJsonDocument::Compact);
    sink.add({columns, values, asSent.isEmpty() ? Value() : viewOf(json)});
}

Result<RowSet> Browsable::lookUp(const std::vector<ShownKey>& keys, Criteria criteria, const Cancel& cancel) const
{
    std::vector<Query> terms;
    for (qsizetype part = 0; const Column& column : m_shape.key()) {
        Condition oneOf{.field = column.name, .op = Operator::In, .type = column.type};
        QSet<QString> values;
        for (const ShownKey& key : keys)
            values << key[part];
        for (const QString& value : values)
            if (!value.isEmpty())
                oneOf.values.push_back(spelledForQuery(value, column.type));
        const Query isEmpty = Query::of({.field = column.name, .op = Operator::Empty, .type = column.type});
        if (oneOf.values.empty())
            terms.push_back(isEmpty);
        else
            terms.push_back(values.contains(QString()) ? Query::anyOf({Query::of(oneOf), isEmpty}) : Query::of(oneOf));
        ++part;
    }
    criteria.query = Query::allOf(terms);
    RowSet found;
    TRY(readPages(*pager(criteria, rowsOfASample), cancel, [&](RowPage& page) {
        std::ranges::move(page.rows.rows, std::back_inserter(found.rows));
        return true;
    }));
    return found;
}

Result<Profile> Browsable::profile(const Column& column, Criteria criteria, const Cancel& cancel) const
{
    criteria.columns = {column.name};
    TRY_SET(const RowPage first, pager(criteria, rowsOfASample)->page(0, cancel));
    TRY_SET(sqlite::Database memory, sqlite::Database::open(u":memory:"_s, cancel));
    TRY(memory.execute(
        u"CREATE TABLE sample (%1 %2)"_s.arg(sqlite::quoted(column.name), schema::sqlType(column.type))));
    TRY_SET(sqlite::Statement insert, memory.prepare(u"INSERT INTO sample VALUES (?)"_s));
    Arena arena;
    for (const RowSet::Row& row : first.rows.rows) {
        insert.restart({valueOf({row[0].text}, column.type, arena)});
        TRY(insert.run());
    }
    TRY_SET(Profile profile, profileOf(memory, u"sample"_s, column));
    profile.isSample = !first.isLast;
    return profile;
}

} // namespace decant
