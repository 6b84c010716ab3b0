// SPDX-License-Identifier: MIT
#pragma once

#include "core/workspace/Recipes.h"
#include "ui/models/JoinDiagram.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Task.h"

#include <QComboBox>

namespace decant::ui {

/// An entity's joins, drawn, with the chosen one's settings.
class JoinPanel : public QWidget {
    Q_OBJECT

public:
    JoinPanel(Workspace workspace, const QString& id);

    void setEntity(Id systemId, const Entity& entity);

signals:
    /// With each key that is typed. `edited` follows.
    void drafted(const QString& locator);
    void edited(const QString& locator);
    void failed(const decant::Error& error);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void propose();
    void add();
    void choose(int join);
    void present(const std::optional<Join>& join);
    Join typed() const;
    void apply();

    Workspace m_workspace;
    Id m_systemId = 0;
    Entity m_entity;
    QString m_proposedFor;
    int m_chosen = -1;
    std::optional<Join> m_shown; ///< The chosen join, or a new one that lacks its fields.
    JoinDiagram* m_diagram = new JoinDiagram;
    QComboBox* m_target;
    QLineEdit* m_alias;
    QComboBox* m_kind;
    QLineEdit* m_pairs;
    QLineEdit* m_filter;
    QWidget* m_settings;
    Task m_proposing;
    Task m_suggesting;
};

} // namespace decant::ui
