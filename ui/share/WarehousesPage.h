// SPDX-License-Identifier: MIT
#pragma once

#include "core/workspace/Warehouses.h"
#include "ui/EditorPage.h"
#include "ui/systems/SecretField.h"
#include "ui/widgets/Form.h"

namespace decant::ui {

class WarehouseForm : public Form {
public:
    WarehouseForm();

    void setWarehouse(const Warehouse& warehouse);
    const Warehouse& warehouse() const { return m_warehouse; }
    std::optional<QString> password() const { return m_secret->typed(); }

protected:
    void adapt() override;

private:
    Warehouse m_warehouse;
    QLineEdit* m_address;
    SecretField* m_secret = new SecretField("warehouseSecret");
};

class WarehousesPage : public EditorPage {
public:
    explicit WarehousesPage(Session& session);

protected:
    std::vector<Picker::Entry> entries() const override;
    Result<> load(Id id) override;
    bool isDirty() const override { return m_form->warehouse() != m_loaded || m_form->password(); }
    bool isCurrent() const override { return workspace().get<Warehouse>(m_loaded.id) == m_loaded; }
    Action saving() const override;

private:
    void test();

    Warehouse m_loaded;
    WarehouseForm* m_form = new WarehouseForm;
};

} // namespace decant::ui
