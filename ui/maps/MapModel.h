// SPDX-License-Identifier: MIT
#pragma once

#include "ui/tables/TableDraft.h"
#include "ui/widgets/ListModel.h"

namespace decant::ui {

/// A draft's transform map, a line for each column, to edit in place and to drop source fields on.
class MapModel : public ListModel<Column> {
public:
    enum Section { Source, Name, Type, Key };
    /// The values that a cell may take, where it is not free text.
    static constexpr int choicesRole = Qt::UserRole + 10;

    explicit MapModel(TableDraft& draft);

    static QString fieldMimeType() { return u"application/x-decant-field"_s; }
    /// Gives the field a new column before this line, or at the end for -1.
    void addColumn(const QString& field, int line);

    QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    QStringList mimeTypes() const override { return {fieldMimeType()}; }
    bool dropMimeData(const QMimeData* data, Qt::DropAction, int line, int, const QModelIndex& onto) override;

private:
    TableDraft& m_draft;
};

} // namespace decant::ui
