// SPDX-License-Identifier: MIT
#pragma once

#include "ui/models/EntitiesModel.h"
#include "ui/models/EntityView.h"

#include <QComboBox>
#include <QPlainTextEdit>
#include <QTimer>

namespace decant::ui {

/// Finds an entity of a system by name or label, and shows it.
class EntityBrowser : public QWidget {
    Q_OBJECT

public:
    enum class Choose { One, Several };

    EntityBrowser(const Workspace& workspace, const QString& id, Choose choose = Choose::One);

    /// Begins a search in this system, or in the one searched last for 0.
    void browse(Id systemId);
    /// Shows one entity, without the search.
    void showOnly(Id systemId, const Entity& entity);

    Id systemId() const { return m_systemId; }
    /// Without a locator while none is chosen.
    const Entity& entity() const { return m_entity; }

    /// As EntityView::wanted.
    const QString& wanted() const { return m_view->wanted(); }
    /// The names that are ticked or pasted.
    QStringList listed() const { return splitNames(m_listed->toPlainText()); }

signals:
    void listChanged();
    void entityChanged();
    void wantedChanged();

private:
    void search();
    void tick(const QString& name, bool on);
    void choose(int line);
    void setEntity(const Entity& entity);

    Workspace m_workspace;
    Id m_systemId = 0;
    Entity m_entity;
    EntitiesModel m_found;
    QPlainTextEdit* m_listed = new QPlainTextEdit;
    QComboBox* m_systems = new QComboBox;
    QLineEdit* m_search;
    Grid* m_list;
    Banner* m_banner;
    EntityView* m_view;
    QWidget* m_finder;
    QTimer m_typing;
    Task m_searching;
    Task m_describing;
};

} // namespace decant::ui
