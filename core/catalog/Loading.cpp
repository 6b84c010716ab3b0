// SPDX-License-Identifier: MIT
#include "core/catalog/Loading.h"

#include <QDir>

namespace decant {
namespace {

Result<> checkFields(Loading& loading, const Entity& entity)
{
    if (loading.changeField.isEmpty()) {
        loading.changeTimeField.clear();
        return {};
    }
    TRY_SET(const Field change, entity.field(loading.changeField));
    loading.changeField = change.name;
    if (!canBeChangeField(change, entity))
        return invalid(tr("%1 cannot be a change field.").arg(change.name),
                       tr("Choose a date, a datetime, or a field of 8 or 14 digits like 20270328013000."));
    if (entity.key.isEmpty() || entity.isView)
        return invalid(tr("The source has no key for %1, so it can only be loaded in full.").arg(entity.name));
    if (loading.changeTimeField.isEmpty())
        return {};
    TRY_SET(const Field time, entity.field(loading.changeTimeField));
    loading.changeTimeField = time.name;
    if (!canBeChangeTimeField(time))
        return invalid(tr("%1 is not a time of day.").arg(time.name));
    return {};
}

} // namespace

QStringList Loading::changeFields(const Entity& entity) const
{
    QStringList fields = changeField.isEmpty() ? QStringList{entity.changeField, entity.changeTimeField}
                                               : QStringList{changeField, changeTimeField};
    fields.removeAll(QString());
    return tracksChanges ? fields : QStringList();
}

bool Loading::usesDeltaLinks(const Entity& entity) const
{
    return tracksChanges && entity.offersDeltaLinks && changeField.isEmpty();
}

bool canBeChangeField(const Field& field, const Entity& entity)
{
    using enum FieldType;
    if (field.isWalked() || field.isJournal)
        return false;
    if (field.type == Date || field.type == DateTime || entity.isUntyped)
        return true;
    if (entity.isOnInstance)
        return false;
    // SAP's numeric time stamps are declared with 15 digits, or with 21 of which 7 are a fraction.
    const int digits = field.length - field.scale;
    return (field.type == Text && (digits == 8 || digits == 14)) ||
           (field.type == Decimal && (digits == 14 || digits == 15));
}

bool canBeChangeTimeField(const Field& field)
{
    return field.type == FieldType::Time || (field.type == FieldType::Text && field.length == 6);
}

Result<Loading> checked(Loading loading, const Entity& entity)
{
    const auto isOutside = [](int value, int most) { return value < 0 || value > most; };
    if (isOutside(loading.deleteLimitPercent, 100))
        return invalid(tr("The delete limit is a percentage, from 0 to 100."));
    if (isOutside(loading.overlapSeconds, Loading::longestOverlap))
        return invalid(tr("The overlap is 30 days at most."));
    if (isOutside(loading.sweepHours, Loading::mostDaysApart * 24) ||
        isOutside(loading.fullLoadDays, Loading::mostDaysApart))
        return invalid(tr("Sweeps and full loads are a year apart at most. 0 turns them off."));
    if (isOutside(loading.rawDays, Loading::mostRawDays))
        return invalid(tr("Raw records are kept for 100 years at most. 0 keeps them for ever."));
    loading.archiveFolder = loading.archiveFolder.trimmed();
    if (!loading.archiveFolder.isEmpty() && QDir::isRelativePath(loading.archiveFolder))
        return invalid(tr("Give the archive folder's full path."));
    TRY(checkFields(loading, entity));
    return loading;
}

} // namespace decant
