// SPDX-License-Identifier: MIT
#include "ui/share/MartsPage.h"

#include "core/workspace/Sql.h"

namespace decant::ui {

MartsPage::MartsPage(Session& session) : EditorPage(session, "mart", tr("Search marts"))
{
    m_name->setFixedWidth(charWidths(32));
    m_isMaterialized->setObjectName("martMaterialized");
    m_sql->setObjectName("martSql");
    m_sql->setPlaceholderText(tr("SELECT … FROM the copy's tables, or other marts"));
    QPushButton* show = button(tr("Preview"), "martPreview", "run");
    QPushButton* add = button(tr("New mart"), "martNew", "add");
    QPushButton* first = primaryButton(tr("New mart"), "martFirst");
    setUp({.title = tr("Marts"),
           .newButton = add,
           .editor = panel(column({row({buddyLabel(tr("Name"), m_name), m_name, m_isMaterialized, Stretch(), show}),
                                   Grow{splitter(Qt::Vertical, m_sql, 35, m_rows, 65)}})),
           .ownButtons = row({}),
           .invitation = {"share",
                          tr("No marts yet"),
                          tr("A mart is a view or a table that you define in SQL, such as the spend by vendor."),
                          {first}},
           .remove = removeMart});
    for (const QPushButton* each : {add, first})
        connect(each, &QPushButton::clicked, this, [this] {
            if (mayLeave())
                display(newItem);
        });
    connect(show, &QPushButton::clicked, this, &MartsPage::preview);
    connect(m_name, &QLineEdit::textChanged, this, [this] { updateButtons(); });
    connect(m_sql, &SqlEdit::textChanged, this, [this] { updateButtons(); });
    connect(m_isMaterialized, &QCheckBox::toggled, this, [this] { updateButtons(); });
}

std::vector<Picker::Entry> MartsPage::entries() const
{
    std::vector<Picker::Entry> entries;
    for (const Listed& mart : orReport(workspace().list<Mart>()))
        entries.push_back({mart.id, {.text = mart.name, .iconName = "tables"}});
    return entries;
}

Result<> MartsPage::load(Id id)
{
    TRY_SET(m_loaded, id == newItem ? Mart() : workspace().get<Mart>(id));
    m_name->setText(m_loaded.name);
    m_sql->setPlainText(m_loaded.sql);
    m_isMaterialized->setChecked(m_loaded.isMaterialized);
    m_listing.start([workspace = workspace()](const Cancel&) { return sqlNames(workspace); },
                    [this](const Result<QHash<QString, QStringList>>& names) {
                        m_sql->setTables(names.value_or(QHash<QString, QStringList>()));
                    });
    preview();
    return {};
}

void MartsPage::preview()
{
    m_previewing.abandon();
    m_rows->setRows({});
    m_rows->setPlaceholder(edited().sql.isEmpty() ? tr("The first rows show here.") : tr("Reading the first rows…"));
    if (!edited().sql.isEmpty())
        m_previewing.start(std::bind_front(previewMart, workspace(), edited().sql), [this](Result<RowSet>& rows) {
            m_rows->setPlaceholder(rows ? tr("There are no rows.") : rows.error().text());
            m_rows->setRows(rows ? std::move(*rows) : RowSet());
        });
}

EditorPage::Action MartsPage::saving() const
{
    return [workspace = workspace(), mart = edited()](Approval, const Cancel& cancel) -> Result<Id> {
        TRY_SET(const Mart saved, saveMart(workspace, mart, cancel));
        return saved.id;
    };
}

} // namespace decant::ui
