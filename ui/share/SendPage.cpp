// SPDX-License-Identifier: MIT
#include "ui/share/SendPage.h"

#include <QApplication>
#include <QClipboard>
#include <QFileDialog>
#include <QHeaderView>
#include <QMenu>

namespace decant::ui {

namespace {

constexpr int toFile = 0;
constexpr int toSnapshots = 1;

/// Keeps the choice where it is still there.
void refill(QComboBox& combo, const std::vector<Listed>& entries)
{
    const QString chosen = combo.currentText();
    combo.clear();
    for (const Listed& each : entries)
        combo.addItem(each.name, each.id);
    combo.setCurrentIndex(std::max(combo.findText(chosen), 0));
}

} // namespace

SendPage::SendPage(Session& session)
    : Page(session), m_saved({{{}, [](const Listed& each) { return Look{each.name}; }}})
{
    m_days->setObjectName("sendDays");
    m_days->setAccessibleName(tr("How long snapshots are kept"));
    m_days->setRange(0, 36'600);
    m_days->setValue(30);
    m_days->setPrefix(tr("Days kept: "));
    m_days->setSpecialValueText(tr("Kept for ever"));
    m_repeats->setObjectName("sendRepeats");
    m_query->setAccessibleName(tr("Filter"));
    m_path->setAccessibleName(tr("Path"));
    for (QComboBox* combo : {m_what, m_role, m_target})
        combo->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    QPushButton* choose = iconButton(tr("Choose…"), "sendBrowse", "folder");
    m_file = panel(row({Grow{m_query}, Grow{m_path}, choose, m_days}));
    QPushButton* ddl = button(tr("Copy DDL") + u"  "_s, "sendDdl");
    ddl->setMenu(new QMenu(ddl));
    for (int dialect = 0; const char* title : {"PostgreSQL", "SQL Server", "Synapse", "Snowflake", "SQLite"})
        ddl->menu()->addAction(QLatin1String(title), this,
                               [this, chosen = static_cast<SqlDialect>(dialect++)] { copyDdl(chosen); });
    auto* saved = new Grid("sendSaved", tr("After each run"), &m_saved);
    saved->horizontalHeader()->hide();
    saved->setFixedHeight(fontMetrics().height() * 7);
    QPushButton* stop = button(tr("Stop it"), "sendStop", "remove");
    m_standing = panel(column({row({Grow{heading(tr("After each run"))}, stop}), saved}));
    arrange(tr("Export and publish"), {},
            panel(column({row({buddyLabel(tr("Send"), m_what), Grow{m_what}, buddyLabel(tr("for"), m_role),
                               Grow{m_role}, buddyLabel(tr("to"), m_target), Grow{m_target}}),
                          m_file, Grow{m_rows}, m_banner, row({ddl, Stretch(), m_repeats, m_send}), m_standing})));

    for (const QComboBox* combo : {m_what, m_role, m_target})
        connect(combo, &QComboBox::activated, this, &SendPage::preview);
    connect(m_query, &QLineEdit::textEdited, this, &SendPage::preview);
    connect(choose, &QPushButton::clicked, this, &SendPage::browse);
    connect(m_send, &QPushButton::clicked, this, &SendPage::send);
    connect(stop, &QPushButton::clicked, this, [this, saved] {
        if (const Listed* chosen = m_saved.at(m_saved.rowCount() == 1 ? 0 : saved->currentRow()))
            if (const Result<> removed = removeDelivery(workspace(), chosen->id); !removed)
                m_banner->sayError(removed.error());
        refresh();
    });
}

void SendPage::open(Id)
{
    m_sources = orReport(listShared(workspace()));
    std::vector<Listed> names;
    std::ranges::transform(m_sources, std::back_inserter(names),
                           [](const SharedName& each) { return Listed{0, each.name}; });
    std::vector<Listed> roles{{0, tr("Me, with no role")}};
    std::ranges::copy(orReport(workspace().list<Role>()), std::back_inserter(roles));
    std::vector<Listed> targets{{0, tr("A file")}, {0, tr("Dated Parquet snapshots")}};
    std::ranges::copy(orReport(workspace().list<Warehouse>()), std::back_inserter(targets));
    refill(*m_what, names);
    refill(*m_role, roles);
    refill(*m_target, targets);
    refresh();
    preview();
}

void SendPage::refresh()
{
    m_saved.setItems(orReport(workspace().list<Delivery>()));
    m_standing->setVisible(m_saved.rowCount() > 0);
}

Delivery SendPage::edited() const
{
    Delivery delivery{.what = m_sources.empty() ? Shared() : m_sources[m_what->currentIndex()].what,
                      .roleId = m_role->currentData().toLongLong(),
                      .warehouseId = m_target->currentData().toLongLong()};
    if (delivery.warehouseId == 0) {
        delivery.path = m_path->text().trimmed();
        delivery.query = m_query->text();
        delivery.keptDays = m_target->currentIndex() == toSnapshots ? std::optional(m_days->value()) : std::nullopt;
    }
    return delivery;
}

void SendPage::adapt()
{
    const int target = m_target->currentIndex();
    m_file->setVisible(target <= toSnapshots);
    m_days->setVisible(target == toSnapshots);
    m_path->setPlaceholderText(target == toFile ? tr("A file ending in .xlsx, .csv, .jsonl, .parquet or .db")
                                                : tr("A folder"));
    m_send->setText(target <= toSnapshots ? tr("Export") : tr("Publish"));
    m_send->setEnabled(!m_sources.empty());
}

void SendPage::preview()
{
    adapt();
    m_rows->setRows({});
    m_rows->setPlaceholder(m_sources.empty() ? tr("There is nothing to send yet. Begin with a new extraction.")
                                             : QString());
    if (m_sources.empty())
        return;
    const Delivery delivery = edited();
    const Result<std::optional<Role>> role = roleWithId(workspace(), delivery.roleId);
    m_previewing.start(
        std::bind_front(previewShared, workspace(), delivery.what, role.value_or(Role()), delivery.query),
        [this](Result<RowSet>& rows) {
            m_rows->setPlaceholder(rows ? tr("No row matches.") : rows.error().text());
            m_rows->setRows(rows ? std::move(*rows) : RowSet());
        });
}

void SendPage::browse()
{
    const QString path = m_target->currentIndex() == toFile ? m_banner->askForFile(m_what->currentText())
                                                            : QFileDialog::getExistingDirectory(this);
    if (!path.isEmpty())
        m_path->setText(path);
}

void SendPage::send()
{
    if (m_target->currentIndex() <= toSnapshots && m_path->text().trimmed().isEmpty())
        browse();
    const Delivery delivery = edited();
    if (delivery.warehouseId == 0 && delivery.path.isEmpty())
        return;
    m_banner->send(
        {},
        [workspace = workspace(), delivery, repeats = m_repeats->isChecked()](Sending sending,
                                                                              const Cancel& cancel) -> Result<Sent> {
            sending.separator = repeats ? ',' : sending.separator; // As it will be after runs.
            TRY_SET(Sent sent, deliver(workspace, delivery, sending, cancel));
            if (repeats)
                TRY(saveDelivery(workspace, delivery, cancel));
            return sent;
        },
        [this] { refresh(); });
}

void SendPage::copyDdl(SqlDialect dialect)
{
    const Delivery delivery = edited();
    const QString schema = workspace().get<Warehouse>(delivery.warehouseId).value_or(Warehouse()).schema;
    m_describing.start(std::bind_front(ddlFor, workspace(), delivery.what, delivery.roleId, dialect, schema),
                       [this](const Result<QString>& sql) {
                           if (!sql) {
                               m_banner->sayError(sql.error());
                               return;
                           }
                           QApplication::clipboard()->setText(*sql);
                           m_banner->say(Tone::Good, tr("The statements are in the clipboard."));
                       });
}

} // namespace decant::ui
