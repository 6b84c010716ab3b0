// SPDX-License-Identifier: MIT
#include "core/workspace/Pace.h"

#include <QRegularExpression>

namespace decant {

PaceAdvice advisePace(const Entity& entity)
{
    constexpr auto anyCase = QRegularExpression::CaseInsensitiveOption;
    static const QRegularExpression fleeting(u"stock|inventory|availab|balances?$|open.?item|session|queue"_s, anyCase);
    static const QRegularExpression transactions(
        u"order|invoice|posting|journal|document|doc(item|header)|deliver|payment|billing|requisition|shipment|"
        u"transaction|"
        "movement|confirmation|task|incident|request|problem|approv|event|audit|(?<!cata)log$"_s,
        anyCase);
    static const QRegularExpression settings(u"(type|terms|method|category|group|reason|text)s?$"_s, anyCase);

    const QString names = (entity.lineage + QStringList{entity.label, entity.baseName}).join(u' ');
    if (entity.baseName.contains(fleeting))
        return {Pace::Live, tr("This looks like a state that is out of date within minutes, so it is best read live.")};
    if (!names.contains(transactions) || entity.baseName.contains(settings))
        return {Pace::Nightly, tr("This looks like master data, for which a nightly run is enough.")};
    if (entity.changeField.isEmpty() && !entity.offersDeltaLinks)
        return {Pace::Nightly, tr("These look like transactions, but each run must read them all: nightly, or live "
                                  "where that is too old.")};
    return {Pace::Hourly, tr("These look like transactions, and an hourly run reads only the changes.")};
}

Timing timingOf(Pace pace)
{
    using enum Timing::Frequency;
    if (pace == Pace::Hourly)
        return {.frequency = Every, .everySeconds = 3600};
    return {.frequency = pace == Pace::Nightly ? Daily : OnDemand};
}

} // namespace decant
