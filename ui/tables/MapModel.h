// SPDX-License-Identifier: MIT
#pragma once

#include "ui/tables/TableDraft.h"
#include "ui/widgets/ListModel.h"

namespace decant::ui {

/// A draft's transform map, a line for each column, to edit in place.
class MapModel : public ListModel<Column> {
public:
    enum Section { SourceField, SourceType, Name, Type, Key };
    /// The values that a cell may take, where it is not free text.
    static constexpr int choicesRole = Qt::UserRole + 10;

    explicit MapModel(TableDraft& draft);

    QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;

private:
    std::vector<Heading> headings() const;

    TableDraft& m_draft;
};

} // namespace decant::ui
