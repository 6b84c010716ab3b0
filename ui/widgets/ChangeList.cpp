// SPDX-License-Identifier: MIT
#include "ui/widgets/ChangeList.h"

namespace decant::ui {
namespace {

Look kindLook(const Change& change)
{
    if (change.kind == "update")
        return {change.column.isEmpty() ? tr("Updated") : change.column, Tone::Plain, "refresh"};
    return change.kind == "insert" ? Look{tr("Inserted"), Tone::Plain, "add", Tone::Good}
                                   : Look{tr("Deleted"), Tone::Plain, "remove", Tone::Bad};
}

std::vector<ListModel<Change>::Heading> headings(ChangeList::By by)
{
    const auto value = [](std::optional<QString> Change::* member) {
        return [member](const Change& change) {
            return change.column.isEmpty() ? Look() : valueLook({change.*member}, FieldType::Text);
        };
    };
    const bool isByKey = by == ChangeList::By::Key;
    return {{isByKey ? tr("Key") : tr("Time"),
             [isByKey](const Change& change) { return Look{isByKey ? change.key : formatInstant(change.time)}; }},
            {tr("Change"), kindLook},
            {tr("Before"), value(&Change::before)},
            {tr("After"), value(&Change::after)}};
}

} // namespace

ChangeList::ChangeList(const QString& id, By by) : Grid(id, decant::tr("Changes"), new ListModel<Change>(headings(by)))
{
    model()->setParent(this);
    setWidths({by == By::Key ? 34 : 18, 24, 26});
}

void ChangeList::setChanges(std::vector<Change> changes)
{
    this->changes().setItems(std::move(changes));
}

} // namespace decant::ui
