// SPDX-License-Identifier: MIT
#pragma once

#include "core/catalog/Run.h"
#include "core/store/RowSink.h"
#include "ui/widgets/Theme.h"

#include <QVariant>

namespace decant::ui {

/// How one cell of a list or a grid appears.
struct Look {
    static constexpr int shareRole = Qt::UserRole;
    static constexpr int copyRole = Qt::UserRole + 1;

    static constexpr int stripRole = Qt::UserRole + 2;

    QString text;
    Tone tone = Tone::Plain;
    QString iconName;
    Tone iconTone = Tone::Muted;
    bool alignRight = false;
    bool isNull = false;
    std::optional<double> share; ///< Drawn as a bar behind the text.
    QString toolTip;
    QList<QIcon> strip; ///< A row of small icons, in place of text.
    bool isStruck = false;
    bool hasDecimalPoint = false;
    bool wraps = false; ///< Its grid shows several lines.

    QVariant data(int role) const;
    /// As a cell of tab-separated text for a spreadsheet.
    QString copied() const;
};

Look countLook(qint64 count);
Look statusLook(const std::optional<Run>& run);
QString triggerWord(Occasion::Trigger trigger);
/// The first icon of a field or column that is part of a key.
Look keyedLook(const QString& name, bool isKey);
Look valueLook(const RowSet::Shown& value, FieldType type);
QVariant columnHeader(const Column& column, int role, const QString& description = {});

/// In the machine's zone, like "Today 14:05" or "2027-03-28 14:05".
QString formatInstant(const QDateTime& instant);
/// The same, with the time only for today.
QString formatDay(const QDateTime& instant);
/// Like "decimal (15, 2)".
QString formatType(const Field& field);

} // namespace decant::ui
