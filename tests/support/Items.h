// SPDX-License-Identifier: MIT
#pragma once

#include "core/workspace/Maps.h"
#include "tests/support/Harness.h"

namespace decant::test {

/// A source to try maps on: `Things` with an Id, the texts A and B, a decimal Amount, a long integer Big and a change
/// stamp, and its table. The reject limit is off.
class Items : public Harness {
public:
    explicit Items(const std::vector<sample::Row>& rows = {}, bool hasKey = true);

    /// Missing values are null. An hour passes first.
    void put(sample::Row row);
    void erase(int id);
    Result<Table> edit(const std::function<void(Table&)>& change, const QString& table = u"Things"_s);
    Result<Table> map(const ColumnChange& change);
    void on(MapRules::Event event, const QString& code);
    Extraction extraction(const QString& table = u"Things"_s) const;
    /// Of these columns, by Id.
    Rows shown(const QString& columns) const { return sql(u"SELECT %1 FROM Things ORDER BY Id"_s.arg(columns)); }
    /// Like "key|reason".
    Rows rejects(const Run& run) const;
    /// The schema, the rows and their own columns.
    Rows everything() const;
};

} // namespace decant::test
