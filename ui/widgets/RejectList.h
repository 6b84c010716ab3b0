// SPDX-License-Identifier: MIT
#pragma once

#include "ui/widgets/Grid.h"
#include "ui/widgets/ListModel.h"

namespace decant::ui {

/// A run's rejected rows, with the source's values of the chosen one beside them.
class RejectList : public QWidget {
public:
    RejectList();

    void setRejects(std::vector<Reject> rejects, const QString& placeholder);

private:
    using Member = std::pair<QString, RowSet::Shown>;

    void showValues();

    ListModel<Reject> m_rejects;
    ListModel<Member> m_values;
    Grid* m_list;
};

} // namespace decant::ui
