// SPDX-License-Identifier: MIT
#pragma once

#include "core/workspace/Workspace.h"
#include "ui/models/InputsPanel.h"
#include "ui/models/JoinPanel.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/ListModel.h"
#include "ui/widgets/PreviewGrid.h"
#include "ui/widgets/Task.h"

#include <QTabWidget>

namespace decant::ui {

/// An entity's fields, joins and inputs, over a live preview of its rows.
class EntityView : public QWidget {
    Q_OBJECT

public:
    EntityView(Workspace workspace, const QString& id);

    /// Starts the preview. An entity without a locator clears the view.
    void setEntity(Id systemId, const Entity& entity);

    /// The locator as the user has edited it, which may not be checked yet.
    const QString& wanted() const { return m_wanted; }

signals:
    void wantedChanged();
    /// The user has changed its joins or its inputs.
    void redefined(const decant::Entity& entity);

private:
    void readRows();
    void want(const QString& locator);
    void redefine(const QString& locator);

    Workspace m_workspace;
    Id m_systemId = 0;
    Entity m_entity;
    QString m_wanted;
    ListModel<Field> m_fields;
    QTabWidget* m_tabs = new QTabWidget;
    JoinPanel* m_joins;
    InputsPanel* m_inputs;
    QLabel* m_previewTitle = heading({});
    QPushButton* m_read;
    PreviewGrid* m_preview;
    Banner* m_notes;
    Banner* m_banner;
    Task m_task;
    Task m_describing;
};

} // namespace decant::ui
