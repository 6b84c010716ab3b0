// SPDX-License-Identifier: MIT
#include "ui/widgets/Look.h"

#include "ui/widgets/Parts.h"

#include <QRegularExpression>

namespace decant::ui {

namespace {

/// A view breaks lines only between words, so a long one gets zero-width spaces.
QString breakable(const QString& text)
{
    static const QRegularExpression run(uR"((\S{16})(?=\S{4}))"_s);
    return text.left(4000).replace(run, u"\\1\u200b"_s);
}

} // namespace

QVariant Look::data(int role) const
{
    constexpr qsizetype longestShown = 300;
    constexpr qsizetype longestWithoutTip = 24;
    switch (role) {
    case Qt::DisplayRole:
        return wraps ? breakable(text) : text.left(longestShown).replace(u'\n', u' ');
    case copyRole:
        return copied();
    case Qt::ForegroundRole:
        return tone == Tone::Plain ? QVariant() : colorOf(tone);
    case Qt::DecorationRole:
        return iconName.isEmpty() ? QVariant() : icon(iconName, iconTone);
    case Qt::TextAlignmentRole:
        return static_cast<int>(Qt::AlignVCenter | (alignRight ? Qt::AlignRight : Qt::AlignLeft));
    case Qt::ToolTipRole:
        return plainToolTip(toolTip.isEmpty() && text.size() > longestWithoutTip ? text : toolTip);
    case Qt::FontRole:
        if (QFont font; isNull || isStruck) {
            font.setItalic(isNull);
            font.setStrikeOut(isStruck);
            return font;
        }
        return {};
    case stripRole:
        return QVariant::fromValue(strip);
    case shareRole:
        return share ? *share : QVariant();
    default:
        return {};
    }
}

QString Look::copied() const
{
    const QString cell = isNull ? QString() : spreadsheetCell(text, u'\t');
    return hasDecimalPoint ? QString(cell).replace(u'.', QLocale().decimalPoint()) : cell;
}

Look countLook(qint64 count)
{
    return {.text = formatCount(count), .tone = count == 0 ? Tone::Muted : Tone::Plain, .alignRight = true};
}

Look statusLook(const std::optional<Run>& run)
{
    if (!run)
        return {tr("Not run yet"), Tone::Muted, "cancelled"};
    const auto look = [&](const QString& word, const QString& iconName, Tone tone) {
        return Look{.text = word, .iconName = iconName, .iconTone = tone, .toolTip = run->error};
    };
    switch (run->status) {
    case Run::Status::Running:
        return look(tr("Running"), "running", Tone::Accent);
    case Run::Status::Succeeded:
        return look(tr("Succeeded"), "succeeded", Tone::Good);
    case Run::Status::Failed:
        return run->awaitsRetry(QDateTime::currentDateTimeUtc()) ? look(tr("Will retry"), "refresh", Tone::Warning)
                                                                 : look(tr("Failed"), "failed", Tone::Bad);
    case Run::Status::Cancelled:
        return look(tr("Cancelled"), "cancelled", Tone::Muted);
    case Run::Status::Interrupted:
        break;
    }
    return look(tr("Interrupted"), "warning", Tone::Warning);
}

QString triggerWord(Occasion::Trigger trigger)
{
    return QStringList{tr("By hand"), tr("Schedule"), tr("Catch-up"), tr("After a job"), tr("Replay"), tr("Repair")}.at(
        static_cast<int>(trigger));
}

Look keyedLook(const QString& name, bool isKey)
{
    return {.text = name, .iconName = isKey ? u"key"_s : QString(), .iconTone = Tone::Accent};
}

Look valueLook(const RowSet::Shown& value, FieldType type)
{
    Look look{.text = value.text.value_or(u"NULL"_s),
              .tone = value.text ? Tone::Plain : Tone::Muted,
              .alignRight = isNumber(type),
              .isNull = !value.text,
              .hasDecimalPoint = isNumber(type) && value.label.isEmpty()};
    if (type == FieldType::Boolean && value.text)
        look.text = value.text == u"0" ? u"false"_s : u"true"_s;
    if (!value.label.isEmpty()) {
        look.toolTip = tr("%1, stored as %2").arg(value.label, look.text);
        look.text = value.label;
        look.alignRight = false;
    }
    if (!value.asSent.isEmpty() && value.asSent != value.text) {
        look.iconName = "warning";
        look.iconTone = Tone::Warning;
        look.toolTip =
            tr("The source sent \"%1\", which is not exactly a value of type %2.").arg(value.asSent, nameOf(type));
    }
    if (value.isLeftOut) {
        look.tone = Tone::Muted;
        look.isStruck = value.problem.isEmpty();
        look.toolTip = tr("This row is not stored.");
    }
    if (!value.problem.isEmpty()) {
        look.iconName = "failed";
        look.tone = look.iconTone = Tone::Bad;
        look.toolTip = value.problem;
    }
    return look;
}

QVariant columnHeader(const Column& column, int role, const QString& description)
{
    Look look = keyedLook(column.name, column.isKey);
    look.alignRight = isNumber(column.type);
    look.toolTip = tr("%1, of type %2").arg(column.name, nameOf(column.type));
    if (!description.isEmpty() && description != column.name)
        look.toolTip += u'\n' + description;
    return look.data(role);
}

QString formatInstant(const QDateTime& instant)
{
    if (!instant.isValid())
        return tr("Never");
    const QDateTime local = instant.toLocalTime();
    if (local.date() == QDate::currentDate())
        return tr("Today %1").arg(local.toString(u"HH:mm"));
    return local.toString(u"yyyy-MM-dd HH:mm");
}

QString formatDay(const QDateTime& instant)
{
    const QDate day = instant.toLocalTime().date();
    return day == QDate::currentDate() ? formatInstant(instant) : day.toString(Qt::ISODate);
}

QString formatType(const Field& field)
{
    if (field.isJournal)
        return tr("journal");
    if (!field.reference.isEmpty())
        return u"→ "_s + field.reference;
    if (field.length == 0)
        return nameOf(field.type);
    const QString scale = field.type == FieldType::Decimal ? u", %1"_s.arg(field.scale) : QString();
    return u"%1 (%2%3)"_s.arg(nameOf(field.type), QString::number(field.length), scale);
}

} // namespace decant::ui
