// SPDX-License-Identifier: MIT
#include "ui/share/RolesPage.h"

namespace decant::ui {

namespace {

QString wordFor(Treatment treatment)
{
    return QStringList{tr("Show"), tr("Hide"), tr("Redact"), tr("Last four"), tr("Hash")}.at(
        static_cast<int>(treatment));
}

Look ruleLook(const ColumnRule& rule)
{
    return {wordFor(rule.treatment), rule.treatment == Treatment::Show ? Tone::Muted : Tone::Accent};
}

} // namespace

RolesPage::RolesPage(Session& session)
    : EditorPage(session, "role", tr("Search roles")),
      m_sources({{tr("Table or mart"), [](const SharedName& each) { return Look{each.name}; }},
                 {tr("Access"), [this](const SharedName& each) { return accessLook(each); }}}),
      m_rules({{tr("Column"), [](const ColumnRule& rule) { return Look{rule.name}; }}, {tr("Treatment"), ruleLook}})
{
    QPushButton* add = button(tr("New role"), "roleNew", "add");
    QPushButton* first = primaryButton(tr("New role"), "roleFirst");
    setUp({.title = tr("Roles"),
           .newButton = add,
           .editor = editor(),
           .ownButtons = row({}),
           .invitation = {"key",
                          tr("No roles yet"),
                          tr("A role says which tables, columns and rows an audience gets in exports and warehouses."),
                          {first}},
           .remove = removeRole});
    for (const QPushButton* each : {add, first})
        connect(each, &QPushButton::clicked, this, [this] {
            if (mayLeave())
                display(newItem);
        });
    for (const auto& [edit, member] : {std::pair(m_name, &Role::name), {m_databaseRole, &Role::databaseRole}})
        connect(edit, &QLineEdit::textEdited, this, [this, text = member](const QString& typed) {
            m_role.*text = typed;
            updateButtons();
        });
    connect(m_sourceList->selectionModel(), &QItemSelectionModel::selectionChanged, this, &RolesPage::showGrant);
    connect(m_isGranted, &QCheckBox::clicked, this, &RolesPage::takeGrant);
    connect(m_query, &QLineEdit::textEdited, this, &RolesPage::takeGrant);
}

QWidget* RolesPage::editor()
{
    m_isGranted->setObjectName("roleGranted");
    m_query->setAccessibleName(tr("Row filter"));
    m_sourceList->setWidths({22});
    m_ruleList->setWidths({30});
    m_ruleList->setSelectionMode(Grid::ExtendedSelection);
    QHBoxLayout* treatments = row({});
    for (const QString& name : allNames<Treatment>()) {
        QPushButton* each = button(wordFor(*fromName<Treatment>(name)), "role_" + name);
        connect(each, &QPushButton::clicked, this, [this, name] { treatSelected(*fromName<Treatment>(name)); });
        treatments->addWidget(each);
    }
    QWidget* grant = panel(column({row({m_isGranted, Grow{m_query}}), Grow{m_ruleList}, treatments}));
    return panel(column({row({buddyLabel(tr("Name"), m_name), Grow{m_name},
                              buddyLabel(tr("Database role"), m_databaseRole), Grow{m_databaseRole}}),
                         Grow{splitter(Qt::Vertical, splitter(Qt::Horizontal, m_sourceList, 40, grant, 60), 58,
                                       panel(column({heading(tr("View as role")), Grow{m_rows}})), 42)}}));
}

Look RolesPage::accessLook(const SharedName& source) const
{
    const Grant* grant = m_role.grantOf(source.what);
    if (grant && grant->isReadable)
        return {.text = tr("Granted"), .iconName = "succeeded", .iconTone = Tone::Good};
    return {grant ? tr("Limits marts") : tr("None"), Tone::Muted};
}

std::vector<Picker::Entry> RolesPage::entries() const
{
    std::vector<Picker::Entry> entries;
    for (const Listed& role : orReport(workspace().list<Role>()))
        entries.push_back({role.id, {.text = role.name, .iconName = "key"}});
    return entries;
}

Result<> RolesPage::load(Id id)
{
    TRY_SET(m_loaded, id == newItem ? Role() : workspace().get<Role>(id));
    TRY_SET(std::vector<SharedName> sources, listShared(workspace()));
    std::erase_if(sources, [](const SharedName& each) { return each.what.kind == Shared::Kind::Display; });
    m_role = m_loaded;
    m_name->setText(m_role.name);
    m_databaseRole->setText(m_role.databaseRole);
    const auto granted =
        std::ranges::find_if(sources, [this](const SharedName& each) { return m_role.grantOf(each.what) != nullptr; });
    const int line = granted == sources.end() ? 0 : static_cast<int>(granted - sources.begin());
    m_sources.setItems(std::move(sources));
    m_sourceList->selectRow(line);
    showGrant();
    return {};
}

void RolesPage::showGrant()
{
    const SharedName* source = m_sources.at(m_sourceList->selectionModel()->selectedRows().value(0).row());
    m_grant = source ? orReport(grantFor(workspace(), m_role, source->what)) : Grant();
    m_isGranted->setChecked(m_grant.isReadable);
    m_query->setText(m_grant.query);
    m_ruleList->clearSelection();
    m_rules.setItems(m_grant.columns);
    preview();
}

void RolesPage::treatSelected(Treatment treatment)
{
    for (const QModelIndex& index : m_ruleList->selectionModel()->selectedRows())
        m_grant.columns[index.row()].treatment = treatment;
    takeGrant();
}

void RolesPage::takeGrant()
{
    if (m_grant.what.id == 0)
        return;
    m_grant.isReadable = m_isGranted->isChecked();
    m_grant.query = m_query->text().trimmed();
    setGrant(m_role, m_grant);
    m_rules.setItems(m_grant.columns);
    m_sources.refresh();
    updateButtons();
    preview();
}

void RolesPage::preview()
{
    m_previewing.abandon();
    m_rows->setRows({});
    m_rows->setPlaceholder(
        m_grant.isReadable ? QString()
                           : tr("The role cannot read this itself. A granted mart on it gets what these rules allow."));
    if (m_grant.isReadable)
        m_previewing.start(std::bind_front(previewShared, workspace(), m_grant.what, m_role, QString()),
                           [this](Result<RowSet>& rows) {
                               m_rows->setPlaceholder(rows ? tr("No row matches.") : rows.error().text());
                               m_rows->setRows(rows ? std::move(*rows) : RowSet());
                           });
}

EditorPage::Action RolesPage::saving() const
{
    return [workspace = workspace(), role = m_role](Approval, const Cancel& cancel) -> Result<Id> {
        TRY_SET(const Role saved, saveRole(workspace, role, cancel));
        return saved.id;
    };
}

} // namespace decant::ui
