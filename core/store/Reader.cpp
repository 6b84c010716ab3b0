// SPDX-License-Identifier: MIT
#include "core/store/Reader.h"

#include "core/store/Schema.h"
#include "core/store/Selection.h"

namespace decant {

Entity entityOf(const Applied& applied)
{
    Entity entity{.name = applied.table.name, .isUntyped = applied.model.entity.isUntyped};
    for (const Column& column : applied.table.columns) {
        const Field* source = column.isCopy() ? findNamed(applied.model.entity.fields, column.field) : nullptr;
        Field& field = entity.fields.emplace_back(source ? *source : Field{.label = column.name});
        field.name = column.name;
        field.type = column.type;
        field.isLost = false;
    }
    for (const Column& own : schema::ownColumns())
        entity.fields.push_back({own.name, own.name, own.type});
    return entity;
}

Result<Applied> storedTable(Copy& copy, Id tableId)
{
    TRY_SET(std::optional<Applied> applied, copy.applied(tableId));
    if (!applied)
        return fail(tr("The copy does not hold this table yet."), tr("Run it."));
    return std::move(*applied);
}

Result<> readRows(Copy& copy, Id tableId, const RowRequest& request, RowSink& sink)
{
    return copy.database().read([&]() -> Result<> {
        TRY_SET(const Applied applied, storedTable(copy, tableId));
        TRY_SET(const Criteria criteria, criteriaOf(request, entityOf(applied)));
        TRY_SET(const auto selection, RowSelection::make(copy.database(), applied, criteria));
        return selection->readSlice(request.offset, request.limit, sink);
    });
}

} // namespace decant
