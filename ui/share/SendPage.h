// SPDX-License-Identifier: MIT
#pragma once

#include "ui/Page.h"
#include "ui/share/SendBanner.h"
#include "ui/widgets/ListModel.h"
#include "ui/widgets/PreviewGrid.h"

#include <QCheckBox>
#include <QSpinBox>

namespace decant::ui {

/// Exports and publishes, now and after runs, over the rows that would go.
class SendPage : public Page {
public:
    explicit SendPage(Session& session);

    void open(Id id) override;
    void refresh() override;

private:
    Delivery edited() const;
    void adapt();
    void preview();
    void browse();
    void send();
    void copyDdl(SqlDialect dialect);

    std::vector<SharedName> m_sources;
    ListModel<Listed> m_saved;
    QComboBox* m_what = comboBox("sendWhat", {});
    QComboBox* m_role = comboBox("sendRole", {});
    QComboBox* m_target = comboBox("sendTarget", {});
    QLineEdit* m_path = lineEdit("sendPath");
    QLineEdit* m_query = lineEdit("sendQuery", tr("Only rows like CompanyCode=1000"));
    QSpinBox* m_days = new QSpinBox;
    QWidget* m_file;
    QCheckBox* m_repeats = new QCheckBox(tr("Again after each run that feeds it"));
    QPushButton* m_send = primaryButton({}, "sendNow");
    PreviewGrid* m_rows = new PreviewGrid("sendRows", tr("The rows that would go"));
    SendBanner* m_banner = new SendBanner("sendBanner");
    QWidget* m_standing;
    Task m_previewing;
    Task m_describing;
};

} // namespace decant::ui
