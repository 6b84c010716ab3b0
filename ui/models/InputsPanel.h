// SPDX-License-Identifier: MIT
#pragma once

#include "core/workspace/Recipes.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/ListModel.h"

namespace decant::ui {

struct GivenInput {
    Input input;
    Argument argument;
};

/// A function's inputs, each with its value and a tick for asking.
class InputsModel : public ListModel<GivenInput> {
public:
    enum Section { Name, Label, Value, Asked };

    InputsModel();

    QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
};

/// How a BAPI is called: its confirmation, its inputs, its key and the messages that mean no rows.
class InputsPanel : public QWidget {
    Q_OBJECT

public:
    InputsPanel(Workspace workspace, const QString& id);

    void setEntity(Id systemId, const Entity& entity);
    bool awaitsConfirmation() const { return !m_banner->isHidden(); }

signals:
    /// With each key that is typed. `edited` follows.
    void drafted(const QString& locator);
    void edited(const QString& locator);

private:
    BapiCall typed() const;
    void apply();
    void askToAllow();

    Workspace m_workspace;
    Id m_systemId = 0;
    QString m_locator;
    std::optional<BapiCall> m_call;
    InputsModel m_inputs;
    Banner* m_banner;
    QLineEdit* m_key;
    QLineEdit* m_empty;
};

} // namespace decant::ui
