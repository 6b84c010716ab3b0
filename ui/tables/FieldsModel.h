// SPDX-License-Identifier: MIT
#pragma once

#include "ui/tables/TableDraft.h"
#include "ui/widgets/ListModel.h"

namespace decant::ui {

/// The fields of a draft's entity that match a search, each with a tick. Their order is that of the table's columns.
class FieldsModel : public ListModel<Field> {
public:
    explicit FieldsModel(TableDraft& draft);

    void setFilter(const QString& search, bool selectedOnly);
    /// Ticks or unticks all that are listed.
    void tickListed(bool on);
    /// Swaps a field with the listed one before or after it. False at the end of the list.
    bool move(int line, int step);
    qsizetype selectedCount() const { return m_selected.size(); }

    QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;

private:
    enum Section { Name, Role, Indexed };

    std::vector<Heading> headings() const;
    Look roleLook(const Field& field) const;
    Look filledLook(const Field& field) const;
    bool canBeIndexed(const QString& field) const;
    void followDraft();
    void list();
    void select(const QSet<QString>& fields);

    TableDraft& m_draft;
    std::vector<Field> m_all;
    QSet<QString> m_selected;
    QStringList m_key;
    QHash<QString, FieldSample> m_samples;
    QString m_search;
    bool m_selectedOnly = false;
};

} // namespace decant::ui
