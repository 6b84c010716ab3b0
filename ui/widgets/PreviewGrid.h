// SPDX-License-Identifier: MIT
#pragma once

#include "ui/widgets/Grid.h"
#include "ui/widgets/Look.h"

namespace decant::ui {

/// A few rows that are all in memory.
class PreviewGrid : public Grid {
public:
    PreviewGrid(const QString& id, const QString& accessibleName);

    void setRows(RowSet rows);

private:
    class Rows;
};

} // namespace decant::ui
