// SPDX-License-Identifier: MIT
#pragma once

#include "core/workspace/Workspace.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/ListModel.h"
#include "ui/widgets/PreviewGrid.h"
#include "ui/widgets/Task.h"

namespace decant::ui {

/// An entity's fields, over a live preview of its rows.
class EntityView : public QWidget {
    Q_OBJECT

public:
    EntityView(Workspace workspace, const QString& id);

    /// Starts the preview. An entity without a locator clears the view.
    void setEntity(Id systemId, const Entity& entity);

private:
    void readRows();

    Workspace m_workspace;
    Id m_systemId = 0;
    Entity m_entity;
    ListModel<Field> m_fields;
    QLabel* m_fieldsTitle = heading({});
    QLabel* m_previewTitle = heading({});
    QPushButton* m_read;
    PreviewGrid* m_preview;
    Banner* m_notes;
    Banner* m_banner;
    Task m_task;
};

} // namespace decant::ui
