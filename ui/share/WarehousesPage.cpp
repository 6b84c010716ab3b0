// SPDX-License-Identifier: MIT
#include "ui/share/WarehousesPage.h"

namespace decant::ui {

WarehouseForm::WarehouseForm() : m_address(text("warehouseAddress", m_warehouse.address))
{
    using decant::tr;
    connect(m_secret, &SecretField::edited, this, [this] { set(m_warehouse.secret, m_secret->secret()); });
    onLoad([this] { m_secret->setSecret(m_warehouse.secret); });
    addSection(tr("Connection"));
    addRow(tr("Name"), text("warehouseName", m_warehouse.name));
    addRow(tr("Through"), choice("warehouseOdbc", m_warehouse.isOdbc, {tr("PostgreSQL"), tr("ODBC")}));
    addRow(tr("Database"),
           choice("warehouseDialect", m_warehouse.dialect,
                  {tr("PostgreSQL"), tr("SQL Server or Azure SQL"), tr("Synapse"), tr("Snowflake")}),
           [this] { return m_warehouse.isOdbc; });
    addRow(tr("Address"), m_address);
    addRow(tr("Password"), m_secret);
    addRow(tr("Schema"), text("warehouseSchema", m_warehouse.schema));
}

void WarehouseForm::setWarehouse(const Warehouse& warehouse)
{
    m_warehouse = warehouse;
    reload();
}

void WarehouseForm::adapt()
{
    m_address->setPlaceholderText(m_warehouse.isOdbc ? decant::tr("Driver={…};Server=…;Database=…;UID=…")
                                                     : u"postgresql://user@host:5432/database"_s);
}

WarehousesPage::WarehousesPage(Session& session) : EditorPage(session, "warehouse", tr("Search warehouses"))
{
    QPushButton* add = button(tr("New warehouse"), "warehouseNew", "add");
    QPushButton* first = primaryButton(tr("New warehouse"), "warehouseFirst");
    QPushButton* check = button(tr("Test connection"), "warehouseTest");
    setUp({.title = tr("Warehouses"),
           .newButton = add,
           .editor = m_form,
           .ownButtons = row({check}),
           .invitation = {"data",
                          tr("No warehouses yet"),
                          tr("A warehouse is a PostgreSQL or ODBC database that tables are published to."),
                          {first}},
           .remove = removeWarehouse});
    for (const QPushButton* each : {add, first})
        connect(each, &QPushButton::clicked, this, [this] {
            if (mayLeave())
                display(newItem);
        });
    connect(m_form, &Form::edited, this, [this] { updateButtons(); });
    connect(check, &QPushButton::clicked, this, &WarehousesPage::test);
}

std::vector<Picker::Entry> WarehousesPage::entries() const
{
    std::vector<Picker::Entry> entries;
    for (const Listed& warehouse : orReport(workspace().list<Warehouse>()))
        entries.push_back({warehouse.id, {.text = warehouse.name, .iconName = "data"}});
    return entries;
}

Result<> WarehousesPage::load(Id id)
{
    TRY_SET(m_loaded, id == newItem ? Warehouse() : workspace().get<Warehouse>(id));
    m_form->setWarehouse(m_loaded);
    return {};
}

EditorPage::Action WarehousesPage::saving() const
{
    return [workspace = workspace(), warehouse = m_form->warehouse(),
            password = m_form->password()](Approval, const Cancel& cancel) -> Result<Id> {
        TRY_SET(const Warehouse saved, saveWarehouse(workspace, warehouse, password, cancel));
        return saved.id;
    };
}

void WarehousesPage::test()
{
    banner().sayBusy(tr("Connecting"), [this] { task().cancel(); });
    task().start(std::bind_front(testWarehouse, workspace(), m_form->warehouse(), m_form->password()),
                 [this](const Result<QString>& found) {
                     if (found)
                         banner().say(Tone::Good, *found);
                     else
                         banner().sayError(found.error());
                 });
}

} // namespace decant::ui
