// SPDX-License-Identifier: MIT
#pragma once

#include "core/catalog/Share.h"
#include "core/catalog/Table.h"
#include "core/query/Calendar.h"
#include "core/store/Sqlite.h"

namespace decant {

/// The copy in one state, attached under a name that no stored statement can know.
struct AttachedCopy {
    struct Stored {
        Table table;
        Entity entity;
        Id runId = 0;
        QString extractedAt;
    };

    sqlite::Database database;
    QString schema;
    std::map<Id, Stored> tables;
    std::vector<Mart> marts;

    static Result<AttachedCopy> open(const QString& path, std::vector<Mart> marts, const Cancel& cancel);
    Result<QString> nameOf(Shared what) const;
    /// Without Decant's own. Those of a mart have no types yet.
    Result<std::vector<Column>> columnsOf(Shared what);
    /// Gives each column the type of the table's column that it is, or else that of its values in `rows`.
    Result<> findTypes(const QString& definition, const QString& rows, std::vector<Column>& columns);
};

QString originOf(const Column& column);
Treatment treatmentOf(const Column& column, const Grant& grant);

/// Enforces a role. Every table and view of the copy gets a TEMP view of its name, which has only what the role may
/// have, and views and marts are computed anew over those. So no statement can reach the rest. With `forMart`, a table
/// that the role says nothing about is whole, since a mart's grant covers what it shows of that.
Result<> castShadows(AttachedCopy& copy, const Role& role, bool forMart, const Calendar& calendar);

} // namespace decant
