// SPDX-License-Identifier: MIT
#include "ui/tables/ReferenceOffer.h"

#include "core/workspace/Related.h"

namespace decant::ui {

void ReferenceOffer::showTable(Id tableId)
{
    using decant::tr;
    if (m_task.isBusy())
        return;
    const Result<Extraction> table = loadExtraction(m_session.workspace(), tableId);
    const QStringList missing =
        table ? missingReferences(m_session.workspace(), *table).value_or(QStringList()) : QStringList();
    say(Tone::Muted, missing.isEmpty()
                         ? QString()
                         : tr("References to %1 show as ids. Decant can extract their names, and reload them weekly.")
                               .arg(abridged(missing)));
    offer(tr("Add these tables"), [this, tableId] { add(tableId); });
}

void ReferenceOffer::add(Id tableId)
{
    sayBusy(decant::tr("Adding the tables"), [this] { m_task.cancel(); });
    m_task.start([workspace = m_session.workspace(),
                  tableId](const Cancel& cancel) { return addReferencedTables(workspace, tableId, cancel); },
                 [this](const Result<Added>& added) {
                     hide();
                     m_session.runAdded(added);
                 });
}

} // namespace decant::ui
