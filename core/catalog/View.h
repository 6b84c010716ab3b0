// SPDX-License-Identifier: MIT
#pragma once

#include "core/catalog/Table.h"

namespace decant {

/// What can be browsed: a table of the copy, a model as a remote table, or a semantic view.
struct Subject {
    enum class Kind { Table, Model, View };

    Kind kind = Kind::Table;
    Id id = 0;

    /// One id across the kinds, for lists. A table keeps its own.
    Id number() const { return (static_cast<Id>(kind) << kindShift) + id; }
    static Subject numbered(Id number)
    {
        return {static_cast<Kind>(number >> kindShift), number % (Id{1} << kindShift)};
    }

    bool operator==(const Subject&) const = default;

private:
    static constexpr int kindShift = 40;
};

constexpr auto namesOf(Subject::Kind)
{
    return std::array{"table", "model", "view"};
}

/// How a definition refers to a subject's column so that renames do no harm: by its id, where it has one.
inline QString handleOf(const Column& column)
{
    return column.id == 0 ? column.name : u'#' + QString::number(column.id);
}

/// Leads from a view's base row to the one row of the target that has its key.
struct Relation {
    QString name;
    Subject target;
    QStringList by; ///< The handle of a base column for each part of that key.

    bool operator==(const Relation&) const = default;
};

struct ViewColumn {
    QString name;
    QString description;
    QString relation; ///< Empty for the base.
    QString handle;

    bool operator==(const ViewColumn&) const = default;
};

/// Business names and descriptions over a table or a live model, and over what its rows relate to. It stores no rows.
struct View {
    static constexpr size_t mostRelations = 20;

    Id id = 0;
    QString name;
    QString description;
    Subject base;
    std::vector<Relation> relations;
    std::vector<ViewColumn> columns;

    bool operator==(const View&) const = default;
};

/// Its name is unique within its subject.
struct SavedFilter {
    Id id = 0;
    QString name;
    Subject subject;
    QString query;
    QString search;
    QStringList columnNames; ///< As the query spells them, each with its handle in the next.
    QStringList columnHandles;

    bool operator==(const SavedFilter&) const = default;
};

} // namespace decant
