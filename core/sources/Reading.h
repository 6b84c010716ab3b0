// SPDX-License-Identifier: MIT
#pragma once

#include "core/query/Matcher.h"
#include "core/sources/Source.h"

/// What previews, counts and runs do alike with any source.
namespace decant {

/// The field at the end of a dot-walk like `caller_id.department.name`, under that name.
Result<Field> walk(Source& source, const Entity& entity, const QString& path);

/// The entity with a field for each of `names` that is a dot-walk.
Result<Entity> withWalks(Source& source, Entity entity, const QStringList& names);

/// A request with its filter checked, and shared between the source and Decant.
struct Reading {
    ReadRequest request; ///< Its fields include those that `pushdown.local` needs.
    Pushdown pushdown;
};

/// Rows must meet all of the encoded queries.
Result<Reading> prepareReading(Source& source, const Entity& entity, const QStringList& fields,
                               const QStringList& queries, const Calendar& calendar);

/// Removes the rows that fail the filter from the batch, after showing each to `dropped`.
void applyFilter(RowFilter& filter, RowBatch& batch, const std::function<void(std::span<const Cell>)>& dropped);

} // namespace decant
