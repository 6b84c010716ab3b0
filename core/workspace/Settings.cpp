// SPDX-License-Identifier: MIT
#include "core/workspace/Settings.h"

#include <QLocale>

namespace decant {

Result<> setFirstDayOfWeek(const Workspace& workspace, Qt::DayOfWeek day)
{
    TRY_SET(const Catalog catalog, workspace.catalog());
    return catalog.setSetting(Catalog::firstDaySetting, static_cast<int>(day));
}

QString nameOfDay(Qt::DayOfWeek day)
{
    return QLocale::c().dayName(day).toLower();
}

Result<Qt::DayOfWeek> dayNamed(const QString& name)
{
    for (int day = Qt::Monday; day <= Qt::Sunday; ++day)
        if (sameName(name.trimmed(), nameOfDay(static_cast<Qt::DayOfWeek>(day))))
            return static_cast<Qt::DayOfWeek>(day);
    return invalid(tr("\"%1\" is not a day such as monday.").arg(name));
}

} // namespace decant
