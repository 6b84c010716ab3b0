// SPDX-License-Identifier: MIT
#pragma once

#include "core/catalog/System.h"

namespace decant {

/// A view or a table of the copy that is defined in SQL.
struct Mart {
    Id id = 0;
    QString name;
    QString sql;
    bool isMaterialized = false;

    bool operator==(const Mart&) const = default;
};

/// What a role can be granted, and a warehouse be sent.
struct Shared {
    enum class Kind { Table, Display, Mart };

    Kind kind = Kind::Table;
    Id id = 0; ///< Of the mart, or else of the table.

    /// A display view comes with its table.
    Shared granted() const { return {kind == Kind::Display ? Kind::Table : kind, id}; }
    bool operator==(const Shared&) const = default;
};
constexpr auto namesOf(Shared::Kind)
{
    return std::array{"table", "display", "mart"};
}

enum class Treatment { Show, Hide, Redact, Last4, Hash };
constexpr auto namesOf(Treatment)
{
    return std::array{"show", "hide", "redact", "last4", "hash"};
}

struct ColumnRule {
    QString name; ///< As the grant's query spells it.
    /// Tells the column through renames, and changes when its values come from elsewhere.
    QString origin;
    Treatment treatment = Treatment::Show;

    bool operator==(const ColumnRule&) const = default;
};

/// A column without a rule is hidden.
struct Grant {
    Shared what;
    bool isReadable = false; ///< Otherwise it only restricts the marts that are built on it.
    std::vector<ColumnRule> columns;
    QString query;

    bool operator==(const Grant&) const = default;
};

struct Role {
    Id id = 0;
    QString name;
    QString databaseRole; ///< That may read what is published for it; empty for one of its own name.
    std::vector<Grant> grants;

    const Grant* grantOf(Shared what) const
    {
        const auto found = std::ranges::find(grants, what.granted(), &Grant::what);
        return found == grants.end() ? nullptr : &*found;
    }
    bool operator==(const Role&) const = default;
};

enum class SqlDialect { Postgresql, SqlServer, Synapse, Snowflake, Sqlite };
constexpr auto namesOf(SqlDialect)
{
    return std::array{"postgresql", "sqlserver", "synapse", "snowflake", "sqlite"};
}

struct Warehouse {
    Id id = 0;
    QString name;
    bool isOdbc = false;
    QString address; ///< A PostgreSQL URL or a connection string, without the password.
    SqlDialect dialect = SqlDialect::Postgresql;
    QString schema = u"decant"_s;
    SecretRef secret;

    bool operator==(const Warehouse&) const = default;
};

/// An export or a publish. A saved one follows each run that feeds it.
struct Delivery {
    Id id = 0;
    QString name;
    Shared what;
    Id roleId = 0;
    Id warehouseId = 0; ///< Otherwise it goes to the path.
    QString path;
    QString query;
    std::optional<int> keptDays; ///< Makes the path a folder of dated snapshots; 0 keeps them for ever.

    bool operator==(const Delivery&) const = default;
};

} // namespace decant
