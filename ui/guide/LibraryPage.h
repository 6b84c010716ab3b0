// SPDX-License-Identifier: MIT
#pragma once

#include "core/workspace/Library.h"
#include "ui/Page.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/ListModel.h"
#include "ui/widgets/Task.h"

#include <QCheckBox>

namespace decant::ui {

/// A system's standard models, each with a tick and with what its check has found.
class TemplatesModel : public ListModel<Template> {
public:
    TemplatesModel();

    void load(const System& system);
    void tickAll(bool isOn);
    void setFittings(const std::vector<Fitting>& fittings);
    QStringList ticked() const;

    QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;

private:
    QSet<QString> m_ticked;
    QHash<QString, Look> m_findings;
};

/// From standard models to running tables, in one step.
class LibraryPage : public Page {
public:
    explicit LibraryPage(Session& session);

    void open(Id systemId) override;
    void refresh() override {}

private:
    Id systemId() const { return m_systems->currentData().toLongLong(); }
    void check();
    void add();
    void updateButtons();

    TemplatesModel m_templates;
    QComboBox* m_systems = comboBox("librarySystem", {});
    QCheckBox* m_schedules = new QCheckBox(tr("With the suggested schedules"));
    QPushButton* m_check = button(tr("Check against the system"), "libraryCheck");
    QPushButton* m_add = primaryButton({}, "libraryAdd");
    Banner* m_banner = new Banner("libraryBanner");
    Task m_task;
};

} // namespace decant::ui
